//! Whole frames of 100,000 entities, as machines and as a hand-written enum component.
//!
//! `cargo bench -p hfsm-bevy` times them and their spawning, and fails if a ratio is over its target. With `-- instructions` it counts the serial versions under callgrind instead.

mod by_hand;
mod machine;
mod world;

use std::error::Error;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs};

use bevy_app::{App, TaskPoolPlugin};
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};

use world::{BEAT, Body, Rules};

const ENTITIES: u32 = 100_000;
const FRAME_TARGET: f64 = 1.1;
const SPAWN_TARGET: f64 = 3.0;
/// Enough for the guards to spread over all of their states.
const WARM_UP_FRAMES: u32 = 60;
const COUNTED_FRAMES: u32 = 20;
const TIMED_FRAMES: usize = 1001;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args().skip(1).filter(|word| word != "--bench").collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => {
            let (frame, spawn) = (time(false).max(time(true)), time_spawns());
            if frame > FRAME_TARGET || spawn > SPAWN_TARGET {
                return Err(format!("the targets are {FRAME_TARGET} and {SPAWN_TARGET}").into());
            }
        }
        ["instructions"] => count()?,
        ["play", version, frames] => {
            let mut app = if version == "machine" { machines(false) } else { enums(false) };
            (0..frames.parse()?).for_each(|_: u32| app.update());
        }
        ["spawn", "machine"] => {
            _ = spawn::<machine::Brain>(|app| machine::install(app, false), Way::World);
        }
        ["spawn", _] => _ = spawn::<by_hand::Guard>(|app| by_hand::install(app, false), Way::World),
        _ => return Err("the only argument is `instructions`".into()),
    }
    Ok(())
}

fn machines(parallel: bool) -> App {
    warm_app::<machine::Brain>(|app| machine::install(app, parallel))
}

fn enums(parallel: bool) -> App {
    warm_app::<by_hand::Guard>(|app| by_hand::install(app, parallel))
}

fn empty_app(install: impl FnOnce(&mut App)) -> App {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(16)))
        .insert_resource(Rules { chase_factor: 2.0 });
    install(&mut app);
    app
}

fn warm_app<C: Component + Default>(install: impl FnOnce(&mut App)) -> App {
    let mut app = empty_app(install);
    let mut dice = 1_u32;
    let mut fraction = || {
        dice = dice.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        f32::from((dice >> 16) as u16) / 65536.0
    };
    for _ in 0..ENTITIES {
        let (position, speed) = (BEAT * fraction(), 50.0 + 100.0 * fraction());
        app.world_mut().spawn((C::default(), Body { position, speed, alarms: 0 }));
    }
    (0..WARM_UP_FRAMES).for_each(|_| app.update());
    app
}

/// Gives the ratio at the tenth percentile, which leaves out frames that another process interrupted.
/// The two versions take turns, so that both meet the same noise.
fn time(parallel: bool) -> f64 {
    let mut versions = [enums(parallel), machines(parallel)].map(|app| (app, Vec::new()));
    for _ in 0..TIMED_FRAMES {
        for (app, times) in &mut versions {
            let start = Instant::now();
            app.update();
            times.push(start.elapsed());
        }
    }
    let [(by_hand, expected), (machine, bodies)] = versions.map(|(mut app, mut times)| {
        times.sort();
        let bodies: Vec<_> = app.world_mut().query::<&Body>().iter(app.world()).copied().collect();
        (times[TIMED_FRAMES / 10], bodies)
    });
    assert!(bodies == expected, "the two versions did different work");
    let ratio = machine.div_duration_f64(by_hand);
    println!(
        "{}, a frame: by hand {by_hand:.2?}, machine {machine:.2?}, ratio {ratio:.2}",
        if parallel { "parallel" } else { "serial" },
    );
    ratio
}

#[derive(Clone, Copy, Debug)]
enum Way {
    World,
    Commands,
    Batch,
}

fn spawn<C: Component + Default>(install: impl FnOnce(&mut App), way: Way) -> Duration {
    let mut app = empty_app(install);
    let guards =
        (0..ENTITIES).map(|_| (C::default(), Body { position: 0.0, speed: 1.0, alarms: 0 }));
    let (world, start) = (app.world_mut(), Instant::now());
    match way {
        Way::World => guards.for_each(|guard| _ = world.spawn(guard)),
        Way::Commands => guards.for_each(|guard| _ = world.commands().spawn(guard)),
        Way::Batch => drop(world.spawn_batch(guards)),
    }
    world.flush();
    start.elapsed()
}

/// Gives the worst ratio, each of the fastest of some runs.
fn time_spawns() -> f64 {
    let ratio = |way| {
        let (mut by_hand, mut machine) = (Duration::MAX, Duration::MAX);
        for _ in 0..21 {
            by_hand = by_hand.min(spawn::<by_hand::Guard>(|app| by_hand::install(app, false), way));
            machine = machine.min(spawn::<machine::Brain>(|app| machine::install(app, false), way));
        }
        let ratio = machine.div_duration_f64(by_hand);
        println!(
            "spawning by {way:?}: by hand {by_hand:.2?}, machine {machine:.2?}, ratio {ratio:.2}"
        );
        ratio
    };
    [Way::World, Way::Commands, Way::Batch].map(ratio).into_iter().fold(0.0, f64::max)
}

fn count() -> Result<(), Box<dyn Error>> {
    let each = |version| -> Result<f64, Box<dyn Error>> {
        let frames = instructions(version, COUNTED_FRAMES)? - instructions(version, 0)?;
        Ok(frames / f64::from(COUNTED_FRAMES * ENTITIES))
    };
    let (by_hand, machine) = (each("by-hand")?, each("machine")?);
    let ratio = machine / by_hand;
    println!("instructions a step: by hand {by_hand:.1}, machine {machine:.1}, ratio {ratio:.2}");
    Ok(())
}

/// All that this program executes to play `frames` frames, set-up included.
fn instructions(version: &str, frames: u32) -> Result<f64, Box<dyn Error>> {
    let profile = format!("{}/callgrind.{version}.{frames}", env!("CARGO_TARGET_TMPDIR"));
    let status = Command::new("valgrind")
        .args(["--quiet", "--tool=callgrind", "--dump-instr=yes"])
        .arg(format!("--callgrind-out-file={profile}"))
        .arg(env::current_exe()?)
        .args(["play", version, &frames.to_string()])
        .status()
        .map_err(|error| format!("cannot run valgrind: {error}"))?;
    if !status.success() {
        return Err(format!("valgrind failed: {status}").into());
    }
    let text = fs::read_to_string(&profile)?;
    let total = text.lines().find_map(|line| line.strip_prefix("summary: "));
    Ok(total.ok_or(format!("{profile} has no summary"))?.trim().parse()?)
}
