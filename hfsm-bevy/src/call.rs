//! One call of one machine, and all that follows from its outcome.

use std::borrow::Cow;

use bevy_ecs::prelude::*;
use bevy_ecs::world::CommandQueue;
use hfsm::{Outcome, Report};

use crate::behaviour::Behaviour;
use crate::change::Completion;
use crate::journal::Origin;
use crate::listener::Listener;
use crate::me::{Frame, Me};
use crate::moves::Cause;
use crate::problem::{Problem, ProblemKind};
use crate::runtime::Runtime;

/// Why a machine is called.
#[derive(Clone, Copy)]
pub enum Occasion<'a> {
    Step,
    /// It is the name of the event.
    Event(&'a dyn Fn() -> Cow<'static, str>),
    /// An insertion or a call by hand. Its outcome does not tell all that has changed.
    Other,
}

/// Makes a call. The component counts as changed only if a state was entered.
#[inline]
pub fn call<M: Behaviour>(
    runtime: &Runtime<M>,
    occasion: Occasion<'_>,
    machine: &mut Mut<'_, M>,
    me: &mut Me<'_, M::Needs>,
    call: impl FnOnce(&mut Mut<'_, M>, &mut Me<'_, M::Needs>) -> Outcome,
) {
    let listener = runtime.is_recording().then(Listener::start);
    let outcome = call(machine, me) | std::mem::take(&mut me.outcome);
    let cause = listener.map(|listener| {
        let event = if let Occasion::Event(name) = occasion { Some(name()) } else { None };
        Cause { frame: 0, event, requests: listener.finish() }
    });
    if outcome.changed() {
        machine.set_changed();
    }
    if runtime.journal.is_none() && (outcome | Outcome::CHANGED) == Outcome::CHANGED {
        return;
    }
    let is_other = matches!(occasion, Occasion::Other);
    if is_other && let Some(journal) = &runtime.journal {
        journal.check_markers(me.entity(), machine, &mut me.commands());
    }
    let cause = (outcome.changed() || is_other).then(|| cause.unwrap_or_default());
    conclude(runtime, (me.entity(), &**machine), outcome, cause, &mut me.commands());
}

/// The one copy of a step, for all but the serial loop.
#[inline(never)]
pub fn update_apart<M: Behaviour>(machine: &mut M, me: &mut Me<'_, M::Needs>) -> Outcome {
    M::update(machine, me)
}

/// The same as the body of a [`call`].
pub fn update<M: Behaviour>(machine: &mut Mut<'_, M>, me: &mut Me<'_, M::Needs>) -> Outcome {
    update_apart(machine.bypass_change_detection(), me)
}

/// [`call`] for one step of many. Unless it `RECORDS`, no part of `machine` or `me` need lie in memory.
#[inline(always)]
pub fn step<M: Behaviour, const RECORDS: bool>(
    runtime: &Runtime<M>,
    mut machine: Mut<'_, M>,
    me: &mut Me<'_, M::Needs>,
    body: fn(&mut M, &mut Me<'_, M::Needs>) -> Outcome,
) {
    #[cold]
    #[inline(never)]
    fn finish<M: Behaviour>(
        runtime: &Runtime<M>,
        (entity, machine): (Entity, &M),
        outcome: Outcome,
        (frame, queue): (&Frame<'_>, &mut CommandQueue),
    ) {
        let cause = outcome.changed().then(Cause::default);
        conclude(runtime, (entity, machine), outcome, cause, &mut frame.commands(queue));
    }

    if RECORDS {
        return call(runtime, Occasion::Step, &mut machine, me, update);
    }
    let outcome = body(machine.bypass_change_detection(), me);
    // Most steps do nothing, and one test passes over them.
    if outcome == Outcome::NONE {
        return;
    }
    if outcome.changed() {
        machine.set_changed();
    }
    if outcome != Outcome::CHANGED || runtime.journal.is_some() {
        finish(runtime, (me.entity(), &*machine), outcome, (me.frame, me.queue));
    }
}

/// With a `cause`, the journal hears of the machine's states.
#[inline(never)]
fn conclude<M: Behaviour>(
    runtime: &Runtime<M>,
    (entity, machine): (Entity, &M),
    outcome: Outcome,
    cause: Option<Cause>,
    commands: &mut Commands,
) {
    if let Some(journal) = &runtime.journal
        && let Some(cause) = cause
    {
        let origin = Origin { cause, has_entered: outcome.changed(), is_silent: false };
        journal.note(entity, Some(machine), origin, commands);
    }
    if outcome.looped() || outcome.overflowed() {
        let what = format_args!("reached a limit, and dropped requests or events ({outcome})");
        Problem::new::<M>(entity, ProblemKind::Limit, what).report(commands);
    }
    if outcome.errored() {
        let what = "refused a move that would have entered a scoped state with no value";
        Problem::new::<M>(entity, ProblemKind::MissingValue, what).report(commands);
    }
    if outcome.succeeded() {
        commands.trigger(Completion::<M>::new(entity, Report::Success));
    }
    if outcome.failed() {
        commands.trigger(Completion::<M>::new(entity, Report::Failure));
    }
}
