//! Runs machines in a real headless `App`.

#![allow(clippy::needless_pass_by_value, reason = "systems take their parameters by value")]

pub mod api;
#[cfg(feature = "asset")]
mod assets;
mod cadence;
#[cfg(feature = "chart")]
mod chart;
#[cfg(feature = "chart")]
mod chart_calls;
mod cloning;
mod context;
mod door;
mod lifecycle;
mod moves;
mod parallel;
mod params;
mod pausing;
mod peers;
mod problems;
mod rows;
#[cfg(all(feature = "chart", feature = "serde"))]
mod saving;
#[cfg(all(feature = "asset", feature = "reflect"))]
mod scenes;
mod waking;
mod watching;

use std::time::Duration;

use bevy_app::{App, Plugin, TaskPoolPlugin};
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use hfsm_bevy::{Problem, ProblemKind};

const FRAME: Duration = Duration::from_millis(100);

#[derive(Resource, Default)]
pub(crate) struct Log(Vec<String>);

#[derive(Resource, Default)]
struct Problems(Vec<Problem>);

/// An app whose time is zero, and moves on by [`FRAME`] in each update.
fn app(plugin: impl Plugin) -> App {
    let mut app = App::new();
    // By default a small computer gets one compute thread, and then parallel steps are serial.
    let mut pools = TaskPoolPlugin::default();
    pools.task_pool_options.compute.min_threads = 3;
    app.add_plugins((plugin, pools, TimePlugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
        .init_resource::<Log>();
    collect_problems(&mut app);
    app.update();
    app
}

fn collect_problems(app: &mut App) {
    app.init_resource::<Problems>().add_observer(
        |problem: On<Problem>, mut all: ResMut<Problems>| all.0.push(problem.clone()),
    );
}

/// What was logged since the last call.
fn log(app: &mut App) -> String {
    app.world_mut().flush();
    std::mem::take(&mut app.world_mut().resource_mut::<Log>().0).join(", ")
}

/// What is logged in each of the next frames.
fn frames<const N: usize>(app: &mut App) -> [String; N] {
    std::array::from_fn(|_| {
        app.update();
        log(app)
    })
}

/// The problems since the last call.
fn problems(app: &mut App) -> Vec<ProblemKind> {
    app.world_mut().flush();
    app.world_mut().resource_mut::<Problems>().0.drain(..).map(|problem| problem.kind()).collect()
}

fn trigger<'a>(app: &mut App, event: impl Event<Trigger<'a>: Default>) {
    app.world_mut().trigger(event);
    app.world_mut().flush();
}
