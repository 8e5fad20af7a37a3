//! The observers that pass events to machines.

use std::any::type_name;
use std::borrow::Cow;

use bevy_app::App;
use bevy_ecs::prelude::*;
use disqualified::ShortName;
use hfsm::Outcome;

use crate::behaviour::Behaviour;
use crate::call::Occasion;
use crate::machines::Machines;
use crate::me::Me;
use crate::problem::{Problem, ProblemKind};

/// The call that passes the event `E` to a machine.
pub trait Reaction<M: Behaviour, E>:
    Fn(&E, &mut M, &mut Me<'_, M::Needs>) -> Outcome + Copy + Send + Sync + 'static
{
}

impl<M: Behaviour, E, F> Reaction<M, E> for F where
    F: Fn(&E, &mut M, &mut Me<'_, M::Needs>) -> Outcome + Copy + Send + Sync + 'static
{
}

/// What the record of moves calls an event.
pub type Label<E> = fn(&E) -> Cow<'static, str>;

pub fn by_type<E>(_: &E) -> Cow<'static, str> {
    ShortName(type_name::<E>()).to_string().into()
}

/// Passes each `E` to its target's machine.
pub fn to_target<M: Behaviour, E: EntityEvent>(
    app: &mut App,
    label: Label<E>,
    reaction: impl Reaction<M, E>,
) {
    app.add_observer(move |event: On<E>, mut machines: Machines<M>| {
        deliver(&mut machines, event.event_target(), event.event(), label, reaction);
    });
}

/// Passes each `E` to every machine.
pub fn to_all<M: Behaviour, E: Event>(
    app: &mut App,
    label: Label<E>,
    reaction: impl Reaction<M, E>,
) {
    app.add_observer(move |event: On<E>, mut machines: Machines<M>| {
        for entity in machines.entities() {
            deliver(&mut machines, entity, event.event(), label, reaction);
        }
    });
}

fn deliver<M: Behaviour, E>(
    machines: &mut Machines<M>,
    entity: Entity,
    event: &E,
    label: Label<E>,
    reaction: impl Reaction<M, E>,
) {
    let occasion = Occasion::Event(&|| label(event));
    let delivered = machines.call_for(entity, occasion, |machine, me| {
        reaction(event, machine.bypass_change_detection(), me)
    });
    match delivered {
        // The same type of event may serve entities that have no such machine.
        Ok(()) | Err(ProblemKind::NoMachine) => {}
        Err(kind) => machines.lender.report(Problem::lack::<M>(entity, kind, "take an event")),
    }
}
