//! The observers that enter machines, leave them and pass events to them.

use bevy_app::App;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::lifecycle::Discard;
use bevy_ecs::prelude::*;
use bevy_ecs::query::Allow;
use hfsm::Outcome;

use crate::machines::Surroundings;
use crate::watch::Settings;
use crate::{Behaviour, MachineStepping, Machines, Me, Problem, ProblemKind};

pub fn enter<M: Behaviour>(
    inserted: On<Insert<M>>,
    mut machines: Machines<M>,
    mut stepping: ResMut<MachineStepping<M>>,
) {
    if machines.drive(inserted.entity, M::start).is_ok() {
        // This publishes a machine that arrives already entered, such as a clone.
        _ = machines.call(inserted.entity, |_, _| ());
    } else {
        // What it lacks may come with the next command. If not, the stepping system reports it.
        stepping.note_unentered(inserted.entity);
    }
}

/// Reports mistakes in the plugin's set-up that show only once there is a machine.
pub fn check<M: Behaviour>(
    inserted: On<Insert<M>>,
    machines: Query<&M, Allow<Disabled>>,
    surroundings: Surroundings<M>,
    mut has_missed_time: Local<bool>,
    mut commands: Commands,
) {
    let entity = inserted.entity;
    if surroundings.time().is_none() && !std::mem::replace(&mut *has_missed_time, true) {
        Problem::lack::<M>(entity, ProblemKind::MissingTime, "tell the time").report(&mut commands);
    }
    let Ok(machine) = machines.get(entity) else { return };
    for marker in &surroundings.settings.markers {
        if !machine.has_state(&marker.state) {
            let what = format_args!("has no state `{}` to mark", marker.state);
            Problem::new::<M>(entity, ProblemKind::UnknownState, what).report(&mut commands);
        }
    }
}

#[expect(clippy::type_complexity, reason = "a system's parameters")]
pub fn leave<M: Behaviour>(
    discarded: On<Discard<M>>,
    mut machines: ParamSet<(Machines<M, Allow<Disabled>>, Query<&M, Allow<Disabled>>)>,
    settings: Res<Settings<M>>,
    mut stepping: ResMut<MachineStepping<M>>,
    mut commands: Commands,
) {
    let entity = discarded.entity;
    stepping.forget(entity);
    let was_started = machines.p1().get(entity).is_ok_and(M::is_started);
    let mut machines = machines.p0();
    let left = machines.drive(entity, |machine, me| {
        machine.stop(me);
        Outcome::default()
    });
    if was_started && let Err(kind) = left {
        machines.report(Problem::lack::<M>(entity, kind, "leave its states"));
    }
    if let Some(journal) = settings.journal() {
        journal.note::<M>(entity, Vec::new(), &mut commands);
    }
}

/// The call that passes the event `E` to a machine.
pub trait Reaction<M: Behaviour, E>:
    Fn(&E, &mut M, &mut Me<'_, M::Needs>) -> Outcome + Copy + Send + Sync + 'static
{
}

impl<M: Behaviour, E, F> Reaction<M, E> for F where
    F: Fn(&E, &mut M, &mut Me<'_, M::Needs>) -> Outcome + Copy + Send + Sync + 'static
{
}

pub fn observe<M: Behaviour, E: EntityEvent>(app: &mut App, reaction: impl Reaction<M, E>) {
    app.add_observer(
        move |event: On<E>, mut machines: Machines<M>, mut stepping: ResMut<MachineStepping<M>>| {
            let (event, entity) = (event.event(), event.event_target());
            match machines.drive(entity, |machine, me| reaction(event, machine, me)) {
                Ok(()) => stepping.note_event(entity, machines.now()),
                // The same type of event may serve entities that have no such machine.
                Err(ProblemKind::NoMachine) => {}
                Err(kind) => machines.report(Problem::lack::<M>(entity, kind, "take an event")),
            }
        },
    );
}
