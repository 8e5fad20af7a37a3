//! The program behind `cargo chart-bench`.

#![expect(clippy::cast_precision_loss, reason = "the counts are small")]

mod loading;
mod typed;
mod workload;

use std::fmt;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Parser;
use hfsm_chart::Chart;
use hfsm_harness::timing::{Times, nanoseconds_each, take_turns};
use workload::{Frame, INSTANCES, Workload};

const MOST_TIMES_TYPED: f64 = 3.0;
const MOST_TIMES_PLAIN: f64 = 1.5;
/// For eight times the states. Quadratic loading would give 8; caches explain a little over 1.
const MOST_GROWTH_A_STATE: f64 = 2.0;

fn sentry() -> Chart {
    Chart::parse("sentry.xml", include_str!("../sentry.xml")).expect("the sentry is a valid chart")
}

/// The sentry with 300 more states that stay inactive, in three places. Each has an event and a
/// property of its own, and also waits for those of the sentry.
fn padded_sentry() -> Chart {
    let mut xml =
        include_str!("../sentry.xml").replace(r#"id="Sentry""#, r#"id="Sentry" initial="Duty""#);
    let places = [r#"<state id="Duty""#, r#"<state id="Post""#, r#"<state id="Drink""#];
    for (group, place) in places.into_iter().enumerate() {
        let state = |at| {
            let next = format!("S{group}_{}", (at + 1) % 100);
            format!(
                "<state id='S{group}_{at}'><transition event='e{next}' cond='p{next}' target='{next}'/>\
                 <transition event='bell' cond='calm' target='Walk'/></state>"
            )
        };
        xml = xml.replace(place, &((0..100).map(state).collect::<String>() + place));
    }
    Chart::parse("sentry.xml", xml).expect("the padded sentry is a valid chart")
}

/// Times charts beside a typed machine, and their loading.
#[derive(Parser)]
struct Options {
    /// More charts to time
    files: Vec<PathBuf>,
    /// The frames of which the median is taken
    #[arg(long, default_value = "1000")]
    frames: NonZeroUsize,
    /// Fail if a figure misses its target
    #[arg(long)]
    check: bool,
}

fn main() -> Result<()> {
    let Options { files, frames, check } = Options::parse();
    let (frames, charts) =
        (frames.get(), files.iter().map(Chart::load).collect::<Result<Vec<_>, _>>()?);
    let sentry = sentry();
    let plain = Workload::new(&sentry, &sentry, true);
    let padded = Workload::new(&padded_sentry(), &sentry, true);
    let observed = Workload::new(&sentry, &sentry, true);
    let [plain, padded, observed] =
        measure([(plain, false), (padded, false), (observed, true)], frames);
    let ratio = plain.chart / plain.typed;
    println!("sentry.xml: {plain}");
    println!("  as a typed machine: {:.1} ns; the chart takes {ratio:.2} times that", plain.typed);
    let mut cliff = 0.0_f64;
    for (name, variant) in
        [("with 300 inactive states", padded), ("with an idle observer", observed)]
    {
        println!(
            "  {name}: {:.1} ns, {:.2} times the plain chart",
            variant.chart,
            variant.chart / plain.chart
        );
        cliff = cliff.max(variant.chart / plain.chart);
    }
    for chart in &charts {
        let [timing] = measure([(Workload::new(chart, chart, false), false)], frames);
        println!("{}: {timing}", chart.file());
    }
    let growth = report_loading("state")?.max(report_loading("scxml")?);
    if check {
        ensure!(ratio <= MOST_TIMES_TYPED, "the chart takes over {MOST_TIMES_TYPED} times as long");
        ensure!(cliff <= MOST_TIMES_PLAIN, "a variant takes over {MOST_TIMES_PLAIN} times as long");
        ensure!(growth <= MOST_GROWTH_A_STATE, "loading grows faster than the chart");
    }
    Ok(())
}

/// Nanoseconds an instance.
struct Timing {
    chart: f64,
    typed: f64,
    percent_changed: f64,
}

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{:.1} ns an instance; {:.1}% of steps change state",
            self.chart, self.percent_changed
        )
    }
}

/// Each workload comes with whether it is observed.
fn measure<const N: usize>(mut workloads: [(Workload, bool); N], frames: usize) -> [Timing; N] {
    let samples =
        take_turns(&mut workloads, frames, |(workload, is_observed)| workload.frame(*is_observed));
    std::array::from_fn(|index| {
        let median = |time: fn(&Frame) -> Duration| {
            nanoseconds_each(samples[index].iter().map(time).collect::<Times>().median(), INSTANCES)
        };
        let changed: usize = samples[index].iter().map(|frame| frame.changed).sum();
        Timing {
            chart: median(|frame| frame.chart),
            typed: median(|frame| frame.typed),
            percent_changed: 100.0 * changed as f64 / (frames * INSTANCES) as f64,
        }
    })
}

/// Gives the time for each state in the largest chart, over that in the smallest.
fn report_loading(root: &str) -> Result<f64> {
    let mut each = Vec::new();
    print!("loading <{root}>, µs a state:");
    for states in [1250, 2500, 5000, loading::LARGEST] {
        let microseconds =
            nanoseconds_each(loading::fastest(root, states)?, loading::LARGEST) / 1e3;
        print!("  {microseconds:.2} at {states}");
        each.push(microseconds);
    }
    println!();
    Ok(each[each.len() - 1] / each[0])
}
