//! `cargo chart-bench [--frames N] [--check] [FILE...]`. docs/charts.md explains it.

#![expect(clippy::cast_precision_loss, reason = "the counts are small")]

mod loading;
mod typed;
mod workload;

use std::error::Error;
use std::num::NonZeroUsize;
use std::time::Duration;

use hfsm_chart::Chart;
use lexopt::prelude::*;
use workload::{Frame, INSTANCES, Workload};

const MOST_TIMES_TYPED: f64 = 3.0;
/// For eight times the states. Quadratic loading would give 8; caches explain a little over 1.
const MOST_GROWTH_A_STATE: f64 = 2.0;

fn sentry() -> Chart {
    Chart::parse("sentry.xml", include_str!("../sentry.xml")).expect("the sentry is a valid chart")
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut frames, mut checks, mut charts) = (1000, false, Vec::new());
    let mut arguments = lexopt::Parser::from_env();
    while let Some(argument) = arguments.next()? {
        match argument {
            Long("frames") => frames = arguments.value()?.parse::<NonZeroUsize>()?.get(),
            Long("check") => checks = true,
            Value(path) => charts.push(Chart::load(path)?),
            other => return Err(other.unexpected().into()),
        }
    }
    let ratio = report_steps(&sentry(), true, frames);
    for chart in &charts {
        report_steps(chart, false, frames);
    }
    let growth = report_loading("state")?.max(report_loading("scxml")?);
    if checks && ratio > MOST_TIMES_TYPED {
        return Err(format!("the chart takes over {MOST_TIMES_TYPED} times as long").into());
    }
    if checks && growth > MOST_GROWTH_A_STATE {
        return Err("loading grows faster than the chart".into());
    }
    Ok(())
}

/// Gives the ratio to the typed machine. Medians leave out the frames that were interrupted.
fn report_steps(chart: &Chart, has_twins: bool, frames: usize) -> f64 {
    let mut workload = Workload::new(chart, has_twins);
    let frames: Vec<_> = (0..frames).map(|_| workload.frame()).collect();
    let median = |time: fn(&Frame) -> Duration| {
        let mut times: Vec<_> = frames.iter().map(time).collect();
        times.sort();
        times[times.len() / 2].as_secs_f64() * 1e9 / INSTANCES as f64
    };
    let (own, typed) = (median(|frame| frame.chart), median(|frame| frame.typed));
    let changed: usize = frames.iter().map(|frame| frame.changed).sum();
    let share = 100.0 * changed as f64 / (frames.len() * INSTANCES) as f64;
    println!("{}: {own:.1} ns an instance; {share:.1}% of steps change state", chart.file());
    if has_twins {
        println!(
            "  as a typed machine: {typed:.1} ns; the chart takes {:.2} times that",
            own / typed
        );
    }
    own / typed
}

/// Gives the time for each state in the largest chart, over that in the smallest.
fn report_loading(root: &str) -> Result<f64, Box<dyn Error>> {
    let mut each = Vec::new();
    print!("loading <{root}>, µs a state:");
    for states in [1250, 2500, 5000, loading::LARGEST] {
        let microseconds =
            loading::time(root, states)?.as_secs_f64() * 1e6 / loading::LARGEST as f64;
        print!("  {microseconds:.2} at {states}");
        each.push(microseconds);
    }
    println!();
    Ok(each[each.len() - 1] / each[0])
}
