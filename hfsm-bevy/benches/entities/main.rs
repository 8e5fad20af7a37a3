//! Whole frames of 100,000 entities, as machines and as a hand-written enum component.

mod by_hand;
mod machine;
mod world;

use std::env;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};
use bevy_app::{App, TaskPoolPlugin};
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use clap::{Parser, Subcommand, ValueEnum};
use hfsm_harness::callgrind;
use hfsm_harness::mode::Mode;
use hfsm_harness::timing::{Times, take_turns, time};

use world::{BEAT, Body, Rules};

const ENTITIES: u32 = 100_000;
const FRAME_TARGET: f64 = 1.1;
const SPAWN_TARGET: f64 = 3.0;
/// Enough for the guards to spread over all of their states.
const WARM_UP_FRAMES: u32 = 60;
const COUNTED_FRAMES: u32 = 20;
const TIMED_FRAMES: usize = 1001;

/// Times frames and spawning, and fails if a ratio is over its target.
#[derive(Parser)]
struct Options {
    #[command(subcommand)]
    task: Option<Task>,
    #[command(flatten)]
    mode: Mode,
}

#[derive(Subcommand)]
enum Task {
    /// Counts the instructions of the serial versions instead
    Instructions,
    /// Plays one serial version, for a profiler
    Play { version: Version, frames: u32 },
    /// Spawns one version, for a profiler
    Spawn { version: Version },
}

#[derive(Clone, Copy, ValueEnum)]
enum Version {
    ByHand,
    Machine,
}

const VERSIONS: [Version; 2] = [Version::ByHand, Version::Machine];

impl Version {
    fn warm_app(self, parallel: bool) -> App {
        match self {
            Self::ByHand => warm_app::<by_hand::Guard>(|app| by_hand::install(app, parallel)),
            Self::Machine => warm_app::<machine::Brain>(|app| machine::install(app, parallel)),
        }
    }

    fn spawn(self, way: Way) -> Duration {
        match self {
            Self::ByHand => spawn::<by_hand::Guard>(|app| by_hand::install(app, false), way),
            Self::Machine => spawn::<machine::Brain>(|app| machine::install(app, false), way),
        }
    }
}

fn main() -> Result<()> {
    let Options { task, mode: Mode { bench: true } } = Options::parse() else { return Ok(()) };
    match task {
        None => {
            let (frame, spawn) = (time_frames(false).max(time_frames(true)), time_spawns());
            ensure!(
                frame <= FRAME_TARGET && spawn <= SPAWN_TARGET,
                "the targets are {FRAME_TARGET} and {SPAWN_TARGET}"
            );
        }
        Some(Task::Instructions) => count()?,
        Some(Task::Play { version, frames }) => {
            let mut app = version.warm_app(false);
            (0..frames).for_each(|_| app.update());
        }
        Some(Task::Spawn { version }) => _ = version.spawn(Way::World),
    }
    Ok(())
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
fn time_frames(parallel: bool) -> f64 {
    let mut apps = VERSIONS.map(|version| version.warm_app(parallel));
    let samples = take_turns(&mut apps, TIMED_FRAMES, |app| time(|| app.update()));
    let [by_hand, machine] = [0, 1].map(|at| Times::from_iter(samples[at].clone()).percentile(10));
    let [expected, bodies] = apps.map(|mut app| {
        app.world_mut().query::<&Body>().iter(app.world()).copied().collect::<Vec<_>>()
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
    let world = app.world_mut();
    time(|| {
        match way {
            Way::World => guards.for_each(|guard| _ = world.spawn(guard)),
            Way::Commands => guards.for_each(|guard| _ = world.commands().spawn(guard)),
            Way::Batch => drop(world.spawn_batch(guards)),
        }
        world.flush();
    })
}

/// Gives the worst ratio, each of the fastest of some runs.
fn time_spawns() -> f64 {
    let ratio = |way| {
        let samples = take_turns(&mut { VERSIONS }, 21, |version| version.spawn(way));
        let [by_hand, machine] = [0, 1].map(|at| Times::from_iter(samples[at].clone()).fastest());
        let ratio = machine.div_duration_f64(by_hand);
        println!(
            "spawning by {way:?}: by hand {by_hand:.2?}, machine {machine:.2?}, ratio {ratio:.2}"
        );
        ratio
    };
    [Way::World, Way::Commands, Way::Batch].map(ratio).into_iter().fold(0.0, f64::max)
}

fn count() -> Result<()> {
    let each = |version| -> Result<f64> {
        let frames = instructions(version, COUNTED_FRAMES)? - instructions(version, 0)?;
        Ok(frames / f64::from(COUNTED_FRAMES * ENTITIES))
    };
    let (by_hand, machine) = (each("by-hand")?, each("machine")?);
    let ratio = machine / by_hand;
    println!("instructions a step: by hand {by_hand:.1}, machine {machine:.1}, ratio {ratio:.2}");
    Ok(())
}

/// All that this program executes to play `frames` frames, set-up included.
fn instructions(version: &str, frames: u32) -> Result<f64> {
    let mut play = Command::new(env::current_exe()?);
    play.args(["--bench", "play", version, &frames.to_string()]);
    callgrind::instructions(&format!("bevy-{version}-{frames}"), &play, None)
}
