//! Two armies in a `World`. `soldier.rs` and `buildings.rs` have the states.
//!
//! In a terminal it draws the top of the field. Anywhere else, or with `--json`, it measures.

mod battle;
mod buildings;
mod field;
mod soldier;
#[path = "../terminal/mod.rs"]
#[allow(dead_code, reason = "this example has no script")]
mod terminal;

use std::alloc::System;
use std::error::Error;
use std::io::{self, IsTerminal, Write};
use std::time::Instant;

use battle::{BUILDINGS_IN_A_BAND, Battle};
use clap::{Parser, value_parser};
use hfsm::crowd::Pool;
use soldier::{Drill, Soldier};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Enough frames for the first clash to pass, and so for the buffers to reach their size.
const WARM_UP: u32 = 50;

/// Two armies fight, with the same result on any number of threads.
#[derive(Parser)]
struct Options {
    /// Soldiers, doors and camps at the start
    #[arg(long, default_value_t = 10_000, value_parser = value_parser!(u32).range(i64::from(BUILDINGS_IN_A_BAND)..=16_000_000))]
    entities: u32,
    /// Frames to draw, or to measure after 50 of warm-up [default: endless, or 100]
    #[arg(long, value_parser = value_parser!(u32).range(1..))]
    frames: Option<u32>,
    /// Threads; 0 is one for each core
    #[arg(long, default_value_t = 0)]
    threads: usize,
    /// Draw nothing, and end with one line of JSON
    #[arg(long)]
    json: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    let Options { entities, frames, threads, json } = Options::parse();
    let mut battle = Battle::new(entities, Pool::new(threads))?;
    if !json && io::stdin().is_terminal() && io::stdout().is_terminal() {
        return Ok(terminal::play(&mut Show { battle, frames, idle: Drill::default() })?);
    }

    let measured = frames.unwrap_or(100);
    (0..WARM_UP).for_each(|_| battle.step());
    let (region, start) = (Region::new(ALLOCATOR), Instant::now());
    (0..measured).for_each(|_| battle.step());
    let (time, change) = (start.elapsed(), region.change());

    let ms = time.as_secs_f64() * 1000.0 / f64::from(measured);
    let allocations =
        f64::from(u32::try_from(change.allocations + change.reallocations)?) / f64::from(measured);
    let checksum = battle.world.checksum()?;
    let line = if json {
        format!(
            r#"{{"checksum": "{checksum:016x}", "ms_per_frame": {ms:.4}, "allocations_per_frame": {allocations}}}"#
        )
    } else {
        format!("checksum {checksum:016x}; {ms:.3} ms and {allocations} allocations a frame")
    };
    Ok(writeln!(io::stdout(), "{}\n{line}", status(&battle))?)
}

fn status(Battle { world, report, frame_time }: &Battle) -> String {
    format!(
        "frame {}: {:.2} ms, {} entities, {} messages, {} died, {} joined, {} rolled back",
        world.steps(),
        frame_time.as_secs_f64() * 1000.0,
        world.roster().len(),
        report.delivered,
        report.died,
        report.spawned,
        report.rolled_back
    )
}

struct Show {
    battle: Battle,
    frames: Option<u32>,
    /// Shown when no soldier is alive.
    idle: Drill,
}

impl terminal::Game for Show {
    const KEYS: &str = "> o: marching  } @: fighting  + /: door  A: camp";
    const SCRIPT: &[(char, u64)] = &[];

    type Fsm = Drill;

    fn machine(&self) -> &Drill {
        let first = self.battle.world.entities::<Soldier>().ok().and_then(|mut all| all.next());
        first.map_or(&self.idle, |(_, _, drill)| drill)
    }

    fn press(&mut self, _: char) {}

    fn step(&mut self) {
        self.battle.step();
    }

    fn status(&self) -> String {
        status(&self.battle)
    }

    fn scene(&self) -> String {
        self.battle.picture(15)
    }

    fn is_over(&self) -> bool {
        self.frames.is_some_and(|frames| self.battle.world.steps() >= frames.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_battle_is_the_same_on_any_number_of_threads() {
        let [one, three] = [1, 3].map(|threads| {
            let mut battle = Battle::new(300, Pool::new(threads).with_batch(16)).unwrap();
            let (mut died, mut spawned, mut rolled_back) = (0, 0, 0);
            for _ in 0..150 {
                battle.step();
                assert_eq!(battle.report.violations, 0);
                died += battle.report.died;
                spawned += battle.report.spawned;
                rolled_back += battle.report.rolled_back;
            }
            assert!(died > 0 && spawned > 0 && rolled_back > 0);
            battle.world.checksum().unwrap()
        });
        assert_eq!(one, three);
    }
}
