//! Measures the `player` crowd in all its forms, side by side.

#![allow(clippy::cast_precision_loss, reason = "the counts are far below 2⁵²")]

use std::alloc::System;
use std::collections::HashMap;
use std::process::Command;
use std::time::Duration;
use std::{array, env};

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};
use hfsm_harness::callgrind;
use hfsm_harness::mode::Mode;
use hfsm_harness::timing::{Times, nanoseconds_each, take_turns, time};
use hfsm_workloads::crowds::{self, Crowd, FRAMES};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const COUNTS: [usize; 3] = [1_000, 100_000, 1_000_000];

type Make = fn(usize) -> Box<dyn Crowd>;

const FORMS: &[(&str, Make)] = &[
    ("by-hand", crowds::by_hand),
    ("pool-1", |count| crowds::pool(count, 1)),
    ("pool-2", |count| crowds::pool(count, 2)),
    ("boxed", crowds::boxed),
    ("world-1", |count| crowds::world(count, 1)),
    ("world-2", |count| crowds::world(count, 2)),
    ("overlapped", crowds::overlapped_world),
    ("idle", crowds::idle_world),
    ("spawn", crowds::spawning),
];

/// Each ratio of times, and its target.
const RATIOS: &[(&str, &str, &str)] = &[
    ("pool-1", "by-hand", "at most 1.1"),
    ("pool-1", "pool-2", "at least 1.7"),
    ("boxed", "pool-1", ""),
    ("world-1", "pool-1", "at most 2"),
    ("world-1", "world-2", ""),
    ("idle", "pool-1", "under 0.01 for a million"),
    ("overlapped", "world-2", ""),
];

/// Prints the time of each form, and each ratio beside its target.
#[derive(Parser)]
struct Options {
    #[command(subcommand)]
    task: Option<Task>,
    #[command(flatten)]
    mode: Mode,
}

#[derive(Subcommand)]
enum Task {
    /// Counts the instructions an entity instead
    Instructions,
    /// Plays one form, for a profiler
    Play { form: String, count: usize },
}

fn main() -> Result<()> {
    let Options { task, mode: Mode { bench: true } } = Options::parse() else { return Ok(()) };
    match task {
        None => print_times(),
        Some(Task::Instructions) => print_instructions()?,
        Some(Task::Play { form, count }) => play(&form, count)?,
    }
    Ok(())
}

fn print_instructions() -> Result<()> {
    const COUNT: usize = 20_000;
    for form in ["by-hand", "pool-1", "world-1"] {
        let mut play = Command::new(env::current_exe()?);
        play.args(["--bench", "play", form, &COUNT.to_string()]);
        let (name, steps) = (format!("crowd-{form}"), (2 * FRAMES * COUNT).try_into()?);
        let count = callgrind::instructions_a_step(&name, &play, "*Crowd>::frame*", steps)?;
        println!("{form:<24}{count:>10.1}  instructions an entity");
    }
    Ok(())
}

/// Plays the inputs twice.
fn play(form: &str, count: usize) -> Result<()> {
    let (_, make) = FORMS.iter().find(|(name, _)| *name == form).context("no such form")?;
    let mut crowd = make(count);
    warm_up(&mut *crowd);
    println!("{:?}", time_frames(&mut *crowd).iter().sum::<Duration>());
    Ok(())
}

fn time_frames(crowd: &mut dyn Crowd) -> [Duration; FRAMES] {
    array::from_fn(|_| {
        crowd.prepare();
        time(|| crowd.frame())
    })
}

fn warm_up(crowd: &mut dyn Crowd) -> Option<u64> {
    for _ in 0..FRAMES {
        crowd.prepare();
        crowd.frame();
    }
    crowd.checksum()
}

/// A crowd that has been seen to do the same work as the hand-written one, if it plays the whole workload.
fn verified(name: &str, make: Make, count: usize) -> Box<dyn Crowd> {
    let (mut crowd, expected) = (make(count), warm_up(&mut *crowds::by_hand(count)));
    let plays = !["overlapped", "idle", "spawn"].contains(&name);
    assert_eq!(warm_up(&mut *crowd), expected.filter(|_| plays), "`{name}` does other work");
    crowd
}

/// Nanoseconds an entity. Each frame of the inputs counts at its fastest.
fn measure(count: usize) -> HashMap<&'static str, f64> {
    let mut crowds: Vec<_> =
        FORMS.iter().map(|&(name, make)| verified(name, make, count)).collect();
    let rounds = if count < 1_000_000 { 8 } else { 3 };
    let samples = take_turns(&mut crowds, rounds, |crowd| time_frames(&mut **crowd));
    let each = |rounds: Vec<[Duration; FRAMES]>| {
        let fastest =
            |frame: usize| rounds.iter().map(|round| round[frame]).collect::<Times>().fastest();
        nanoseconds_each((0..FRAMES).map(fastest).sum(), FRAMES * count)
    };
    FORMS.iter().map(|(name, _)| *name).zip(samples.into_iter().map(each)).collect()
}

/// The heap that a warm world holds.
fn world_bytes(count: usize) -> f64 {
    let region = Region::new(ALLOCATOR);
    let mut world = crowds::world(count, 1);
    warm_up(&mut *world);
    (region.change().bytes_allocated - region.change().bytes_deallocated) as f64
}

fn print_times() {
    let row = |label: &str, [a, b, c]: [f64; 3], note: &str| {
        println!("{label:<24}{a:>10.3}{b:>10.3}{c:>10.3}  {note}");
    };
    // First, while no other thread is freeing anything.
    let empty = world_bytes(1);
    let bytes = COUNTS.map(|count| (world_bytes(count) - empty) / count as f64);
    let times = COUNTS.map(measure);
    let each = |value: &dyn Fn(&HashMap<&str, f64>) -> f64| times.each_ref().map(value);
    println!("{:<24}{:>10}{:>10}{:>10}", "entities", COUNTS[0], COUNTS[1], COUNTS[2]);
    for (name, _) in FORMS {
        row(name, each(&|time| time[name]), "ns an entity");
    }
    for (over, under, target) in RATIOS {
        row(&format!("{over} / {under}"), each(&|time| time[over] / time[under]), target);
    }
    row("world-1", bytes, "bytes an entity");
}
