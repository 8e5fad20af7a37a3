//! Finds the lines that a game's set-up lacks.

use std::any::{TypeId, type_name};
use std::cell::Cell;
use std::collections::HashSet;

use bevy_app::{App, First, Last};
use bevy_ecs::component::Components;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use bevy_ecs::world::{DeferredWorld, WorldId};
use disqualified::ShortName;

use crate::behaviour::Behaviour;
use crate::clock::ClockSystems;
use crate::lock::lock;
use crate::marker::{self, Marker};
use crate::problem::{Problem, ProblemKind};
use crate::runtime::Runtime;

/// The markers that some plugin keeps, or whose want of one has been reported.
#[derive(Resource, Default)]
struct Marked(HashSet<TypeId>);

/// The machines that are watched for a plugin.
#[derive(Resource, Default)]
struct Unplugged(HashSet<TypeId>);

pub fn install<M: Behaviour>(app: &mut App, markers: &[Marker]) {
    if !app.world().contains_resource::<Marked>() {
        app.init_resource::<Marked>().add_systems(Last, check_markers);
    }
    app.world_mut().resource_mut::<Marked>().0.extend(markers.iter().map(|it| it.component));
    app.add_systems(First, check_time::<M>.after(ClockSystems));
}

fn check_markers(components: &Components, mut marked: ResMut<Marked>, mut commands: Commands) {
    for &(marker, state) in lock(&marker::KNOWN).iter() {
        if components.get_id(marker).is_some() && marked.0.insert(marker) {
            let state = ShortName(state);
            let text = format!(
                "`Active<{state}>` is in a query, and no entity will ever have it: add \
                 `.mark::<{state}>()` to the `MachinePlugin`, or `.mark_named::<{state}>(..)` for a chart"
            );
            Problem::of_app(ProblemKind::MissingMarker, text).report(&mut commands);
        }
    }
}

fn check_time<M: Behaviour>(
    machines: Query<Entity, With<M>>,
    runtime: Res<Runtime<M>>,
    mut is_reported: Local<bool>,
    mut commands: Commands,
) {
    if !*is_reported
        && runtime.clock.is_missing
        && let Some(entity) = machines.iter().next()
    {
        *is_reported = true;
        Problem::lack::<M>(entity, ProblemKind::MissingTime, "tell the time").report(&mut commands);
    }
}

/// For the hook of a component that needs the plugin of `M`. That may yet be added before the next frame.
#[inline]
pub fn expect_plugin<M: Behaviour>(world: &mut DeferredWorld<'_>, entity: Entity) {
    thread_local! {
        /// The last answer, since looking up a resource is a twentieth of a spawn.
        static PLUGGED: Cell<Option<(WorldId, TypeId)>> = const { Cell::new(None) };
    }
    let this = Some((world.id(), TypeId::of::<M>()));
    if PLUGGED.get() == this {
        return;
    }
    if world.contains_resource::<Runtime<M>>() {
        PLUGGED.set(this);
    } else {
        world.commands().queue(move |world: &mut World| watch_for_plugin::<M>(world, entity));
    }
}

fn watch_for_plugin<M: Behaviour>(world: &mut World, entity: Entity) {
    if !world.get_resource_or_init::<Unplugged>().0.insert(TypeId::of::<M>()) {
        return;
    }
    let report = move |runtime: Option<Res<Runtime<M>>>, mut commands: Commands| {
        if runtime.is_none() {
            let machine = ShortName(type_name::<M>());
            let what =
                format_args!("will never run: add `MachinePlugin::<{machine}>::new()` to the app");
            Problem::new::<M>(entity, ProblemKind::MissingPlugin, what).report(&mut commands);
        }
    };
    if let Some(mut schedules) = world.get_resource_mut::<Schedules>() {
        // The schedule that is running is out of this list, and cannot be added to.
        let label = if schedules.contains(First) { First.intern() } else { Last.intern() };
        schedules.add_systems(label, report.run_if(run_once));
    }
}
