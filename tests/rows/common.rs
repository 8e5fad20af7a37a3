//! What most of these tests use.

pub use hfsm::prelude::*;

pub use crate::support::*;

/// Gives each event to the machine, and takes the moves that they made.
pub fn send<M, E>(
    fsm: &mut M,
    script: &mut Script<M>,
    events: impl IntoIterator<Item = E>,
) -> String
where
    M: Runs<Script<M>> + Machine<Event<'static> = E> + 'static,
{
    events.into_iter().for_each(|event| _ = fsm.react(&event, script));
    script.moves()
}

/// Updates the machine at the tick `now`, and takes its moves.
pub fn tick<M: Runs<Script<M>>>(fsm: &mut M, script: &mut Script<M>, now: u16) -> String {
    fsm.update(script.at(now));
    script.moves()
}
