//! Times the `player` crowd in all its forms, side by side.
//!
//! `cargo bench --bench crowd` runs criterion. With `-- --ratios` it prints each target beside its
//! measured ratio instead, in seconds. `-- --play FORM COUNT` plays one form, for a profiler.

#![allow(clippy::cast_precision_loss, reason = "the counts are far below 2⁵²")]

use std::alloc::System;
use std::collections::HashMap;
use std::env;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, Throughput};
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

fn main() {
    let arguments: Vec<_> = env::args().skip(1).filter(|argument| argument != "--bench").collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["--ratios"] => print_ratios(),
        ["--play", form, count] => play(form, count.parse().expect("a count of entities")),
        _ => run_criterion(),
    }
}

fn time_frame(crowd: &mut dyn Crowd) -> Duration {
    crowd.prepare();
    let start = Instant::now();
    measured_frame(crowd);
    start.elapsed()
}

/// Named for callgrind's `--toggle-collect`.
#[inline(never)]
fn measured_frame(crowd: &mut dyn Crowd) {
    crowd.frame();
    std::hint::black_box(());
}

/// Plays `FRAMES` frames unmeasured, then as many measured.
fn play(form: &str, count: usize) {
    let (_, make) = FORMS.iter().find(|(name, _)| *name == form).expect("the name of a form");
    let mut crowd = make(count);
    warm_up(&mut *crowd);
    println!("{:?}", (0..FRAMES).map(|_| time_frame(&mut *crowd)).sum::<Duration>());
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

fn run_criterion() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    // A debug build is too slow for the larger crowds.
    for count in COUNTS.into_iter().take(if cfg!(debug_assertions) { 1 } else { COUNTS.len() }) {
        let mut group = criterion.benchmark_group(format!("crowd/{count}"));
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(count as u64));
        for &(name, make) in FORMS {
            let mut crowd = None;
            group.bench_function(name, |bencher| {
                let crowd = crowd.get_or_insert_with(|| verified(name, make, count));
                bencher.iter_custom(|frames| (0..frames).map(|_| time_frame(&mut **crowd)).sum());
            });
        }
        group.finish();
    }
    criterion.final_summary();
}

/// Nanoseconds an entity: the forms take turns, and each frame of the inputs counts at its fastest.
fn measure(count: usize) -> HashMap<&'static str, f64> {
    let start = |&(name, make)| (name, verified(name, make, count), [Duration::MAX; FRAMES]);
    let mut runs: Vec<_> = FORMS.iter().map(start).collect();
    for _ in 0..if count < 1_000_000 { 8 } else { 3 } {
        for (_, crowd, fastest) in &mut runs {
            for time in fastest {
                *time = time_frame(&mut **crowd).min(*time);
            }
        }
    }
    let nanoseconds = |times: &[Duration]| times.iter().sum::<Duration>().as_secs_f64() * 1e9;
    runs.iter()
        .map(|(name, _, times)| (*name, nanoseconds(times) / (FRAMES * count) as f64))
        .collect()
}

/// The heap that a warm world holds.
fn world_bytes(count: usize) -> f64 {
    let region = Region::new(ALLOCATOR);
    let mut world = crowds::world(count, 1);
    warm_up(&mut *world);
    (region.change().bytes_allocated - region.change().bytes_deallocated) as f64
}

fn print_ratios() {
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
