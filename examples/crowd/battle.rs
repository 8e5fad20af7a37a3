//! Sets up the world, steps it and draws it.

use std::time::{Duration, Instant};

use hfsm::crowd::{Constraint, Error, Pool, StepReport, World};

use crate::buildings::{Camp, Door};
use crate::field::{Army, BAND, Field, Look, Tile, WALL, WIDTH, What, chance};
use crate::soldier::{HEALTH, Soldier};

/// Two doors, two camps, and soldiers.
const ENTITIES_IN_A_BAND: u32 = 84;
pub const BUILDINGS_IN_A_BAND: u32 = 4;

pub struct Battle {
    pub world: World<Field>,
    pub report: StepReport,
    pub frame_time: Duration,
}

impl Battle {
    /// The armies start locked together, so that the first frames are the busiest.
    pub fn new(entities: u32, pool: Pool) -> Result<Self, Error> {
        let bands = entities.div_ceil(ENTITIES_IN_A_BAND);
        let mut world = World::with_pool(Field { height: bands * BAND }, pool);
        world.add_global_constraint(Constraint::unique(Look::claim))?;
        world.index_positions(1.0, Look::position)?;
        let soldiers = entities - bands * BUILDINGS_IN_A_BAND;
        for band in 0..bands {
            let in_band = soldiers / bands + u32::from(band < soldiers % bands);
            for (army, count) in [(Army::West, in_band.div_ceil(2)), (Army::East, in_band / 2)] {
                let on_road =
                    |distance| Tile { x: army.column(distance), y: band * BAND + BAND / 2 };
                let door = world.spawn(Door { tile: on_road(WALL) })?;
                let camp = world.spawn(Camp { army, tile: on_road(0), door, owed: 0 })?;
                world.spawn_all((0..count).map(|number| {
                    // Every other column, so that the ranks of the two armies alternate.
                    let x = army.column(WIDTH / 2 + 3 - number / BAND * 2);
                    let tile = Tile { x, y: band * BAND + number % BAND };
                    let wounds = u8::try_from(chance(tile.index() as u64) % u64::from(HEALTH));
                    Soldier { army, tile, health: HEALTH - wounds.unwrap_or(0), camp, door }
                }))?;
            }
        }
        Ok(Self { world, report: StepReport::default(), frame_time: Duration::ZERO })
    }

    /// Never inlined, so that `cargo battle` can count it.
    #[inline(never)]
    pub fn step(&mut self) {
        let start = Instant::now();
        self.report = self.world.step();
        self.frame_time = start.elapsed();
    }

    /// The top of the field.
    pub fn picture(&self, rows: u32) -> String {
        let tiles = (0..rows.min(self.world.shared().height))
            .flat_map(|y| (0..WIDTH).map(move |x| Tile { x, y }));
        let mut glyphs: Vec<_> = tiles.map(|tile| if tile.is_wall() { '#' } else { ' ' }).collect();
        // Backwards, so that a soldier covers an open door.
        let shown: Vec<_> =
            self.world.roster().iter().filter(|(_, look)| look.tile.y < rows).collect();
        for (_, look) in shown.into_iter().rev() {
            glyphs[look.tile.index()] = match look.what {
                What::Soldier { army: Army::West, is_fighting: false } => '>',
                What::Soldier { army: Army::West, is_fighting: true } => '}',
                What::Soldier { army: Army::East, is_fighting: false } => 'o',
                What::Soldier { army: Army::East, is_fighting: true } => '@',
                What::Camp => 'A',
                What::ShutDoor => '+',
                What::OpenDoor => '/',
            };
        }
        glyphs.chunks(WIDTH as usize).flat_map(|row| row.iter().chain(&['\n'])).collect()
    }
}
