//! A small game that uses typed machines, a crowd, charts and snapshots together.
//!
//! Every later version of the library must compile and run it unchanged. If a change breaks a file
//! in this folder, it breaks users' programs too: mend the library, and not the game.

#![allow(
    unused_must_use,
    reason = "it ignores the outcomes of its charts, and may be warned of that"
)]

mod army;
mod bell;
mod story;

use std::error::Error;

use hfsm::crowd::World;
use hfsm::prelude::*;
use serde::{Deserialize, Serialize};

use army::{Field, Sight};
use story::{News, Siege, Story};

type Fallible<T> = Result<T, Box<dyn Error>>;

const PAUSE_KEY_AT: [u32; 2] = [7, 9];
const LAST_TICK: u32 = 21;

struct Game {
    story: Story,
    world: World<Field>,
}

#[derive(Serialize, Deserialize)]
struct Save {
    field: Field,
    story: Vec<u8>,
    world: Vec<u8>,
}

impl Game {
    fn new() -> Fallible<Self> {
        Ok(Self { story: Story::default(), world: army::muster(World::new(Field::default()))? })
    }

    /// Plays a tick, and describes what it ends with.
    fn tick(&mut self) -> Fallible<String> {
        let field = self.world.shared_mut()?;
        field.ticks += 1;
        if PAUSE_KEY_AT.contains(&field.ticks) {
            self.story.react(&News::Pause, field);
        }
        self.story.update(field);
        if self.story.is_active::<Siege>() {
            self.world.step();
        }
        let gate = self.world.shared().gate.ok_or("there is no gate")?;
        if self.world.roster().get(gate)? == &Sight::Rubble {
            self.story.react(&News::GateBroke, self.world.shared_mut()?);
        }
        Ok(self.describe())
    }

    fn describe(&self) -> String {
        let field = self.world.shared();
        let mut words = vec![field.ticks.to_string()];
        words.extend(self.story.active_states().last().map(|state| state.name().to_owned()));
        words.push(if field.raining { "rain" } else { "dry" }.to_owned());
        let mut sights: Vec<_> = self.world.roster().iter().collect();
        sights.sort_by_key(|&(id, _)| id);
        words.extend(sights.into_iter().map(|(_, sight)| match sight {
            Sight::Raider { tile } => format!("@{tile}"),
            Sight::Gate { strength } => format!("gate:{strength}"),
            Sight::Rubble => "rubble".to_owned(),
            Sight::Bell { rings } => format!("rings:{rings}"),
        }));
        words.join(" ")
    }

    fn play_until(&mut self, tick: u32) -> Fallible<Vec<String>> {
        (self.world.shared().ticks..tick).map(|_| self.tick()).collect()
    }

    fn save(&self) -> Fallible<Save> {
        let field = self.world.shared().clone();
        Ok(Save { story: self.story.snapshot(&field)?, world: self.world.snapshot()?, field })
    }

    fn load(mut save: Save) -> Fallible<Self> {
        let mut game = Self::new()?;
        game.story.restore(&save.story, Restore::Silent, &mut save.field)?;
        game.world.restore(&save.world, save.field)?;
        Ok(game)
    }
}

fn chronicle() -> Vec<&'static str> {
    include_str!("chronicle.txt").lines().collect()
}

#[test]
fn the_siege_goes_as_the_chronicle_says() -> Fallible<()> {
    assert_eq!(Game::new()?.play_until(LAST_TICK)?, chronicle());
    Ok(())
}

#[test]
fn a_game_saved_at_any_tick_goes_on_the_same() -> Fallible<()> {
    for tick in 0..LAST_TICK {
        let mut game = Game::new()?;
        let mut lines = game.play_until(tick)?;
        let file = serde_json::to_string(&game.save()?)?;

        let mut loaded = Game::load(serde_json::from_str(&file)?)?;
        lines.extend(loaded.play_until(LAST_TICK)?);
        assert_eq!(lines, chronicle(), "saved at tick {tick}");

        game.play_until(LAST_TICK)?;
        assert_eq!(loaded.world.checksum()?, game.world.checksum()?, "saved at tick {tick}");
    }
    Ok(())
}
