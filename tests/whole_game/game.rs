//! One night at the harbour: steps, saves and restores all the parts together.

use crate::Result;
use crate::harbour::{Dock, Harbour};
use crate::lighthouse::{Flashing, Lighthouse, Lit, Order, Tower};
use crate::ship::Ship;
use crate::weather::{Sky, Weather};
use hfsm::crowd::{EntityId, Pool, World};
use hfsm::debug::Diagram;
use hfsm::prelude::*;
use hfsm_chart::{Chart, Instance};
use serde::{Deserialize, Serialize};

pub struct Game {
    tower: Tower,
    lighthouse: Lighthouse,
    weather: Weather,
    world: World<Harbour>,
    dock: EntityId,
}

#[derive(Serialize, Deserialize)]
struct SavedGame {
    tower: Tower,
    lighthouse: Vec<u8>,
    weather: Vec<u8>,
    world: Vec<u8>,
    dock: EntityId,
}

impl Game {
    pub fn new(threads: usize) -> Result<Self> {
        let dock_chart = Chart::parse("dock.scxml", include_str!("dock.scxml"))?;
        let dock_machine = Instance::new(&dock_chart);
        let harbour = Harbour { tick: 0, passable: true, dock_chart };
        let mut world = World::with_pool(harbour, Pool::new(threads).with_batch(2));
        let dock = world.spawn_with(Dock::default(), dock_machine)?;
        world.spawn_all((1..=12).map(|place| Ship { miles_out: place * 4, dock }))?;
        Ok(Self {
            tower: Tower { oil: 10, ..Tower::default() },
            lighthouse: Lighthouse::default(),
            weather: Weather::load()?,
            world,
            dock,
        })
    }

    /// Plays one tick, and describes the game after it.
    pub fn tick(&mut self) -> Result<String> {
        self.tower.tick += 1;
        self.tower.sky = self.weather.tick();
        let order = match self.tower.sky {
            Sky::Clear => Order::Douse,
            Sky::Storm if self.lighthouse.is_active::<Lit>() => Order::Flash,
            Sky::Fog | Sky::Storm => Order::Light,
        };
        self.lighthouse.observer_mut().note(format_args!("{order:?}"));
        self.lighthouse.react(&order, &mut self.tower);
        self.lighthouse.update(&mut self.tower);

        let harbour = self.world.shared_mut()?;
        harbour.tick = self.tower.tick;
        harbour.passable = match self.tower.sky {
            Sky::Clear => true,
            Sky::Fog => self.lighthouse.is_active::<Lit>(),
            Sky::Storm => self.lighthouse.is_active::<Flashing>(),
        };
        self.world.step();

        let states: Vec<_> = self.lighthouse.active_states().map(hfsm::StateInfo::name).collect();
        let served = self.ships_served()?;
        Ok(format!(
            "{} {:?} oil {} {} served {served}",
            self.tower.tick,
            self.tower.sky,
            self.tower.oil,
            states.join(" ")
        ))
    }

    pub fn ships_served(&self) -> Result<u32> {
        Ok(self.world.get::<Dock>(self.dock)?.0.ships_served)
    }

    pub fn checksum(&self) -> Result<u64> {
        Ok(self.world.checksum()?)
    }

    pub fn save(&self) -> Result<Vec<u8>> {
        Ok(postcard::to_allocvec(&SavedGame {
            tower: self.tower.clone(),
            lighthouse: self.lighthouse.snapshot(&self.tower)?,
            weather: self.weather.save()?,
            world: self.world.snapshot()?,
            dock: self.dock,
        })?)
    }

    pub fn load(bytes: &[u8], threads: usize) -> Result<Self> {
        let saved: SavedGame = postcard::from_bytes(bytes)?;
        let mut game = Self { tower: saved.tower, dock: saved.dock, ..Self::new(threads)? };
        game.lighthouse.restore(&saved.lighthouse, Restore::Silent, &mut game.tower)?;
        game.weather.restore(&saved.weather)?;
        let harbour = Harbour { tick: game.tower.tick, ..game.world.shared().clone() };
        game.world.restore(&saved.world, harbour)?;
        Ok(game)
    }

    pub fn recording(&self) -> Diagram<'_> {
        Diagram::new(Lighthouse::TREE).with_recording(self.lighthouse.observer())
    }
}
