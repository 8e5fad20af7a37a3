//! What a test does as the owner of a scripted machine.

use hfsm::prelude::*;

use super::script::Script;

/// `start!(Fsm)` gives an entered machine and an empty script. `start!(Fsm, P2, A)` enters at `P2`
/// and then goes to `A`.
macro_rules! start {
    ($machine:ty $(, $state:ty)*) => {{
        let (mut fsm, mut script) = (<$machine>::default(), $crate::support::Script::new());
        $(
            fsm.change_to::<$state>();
            _ = fsm.apply(&mut script);
        )*
        _ = fsm.enter(&mut script);
        script.reset();
        (fsm, script)
    }};
}
pub(crate) use start;

/// Enters `fsm` at tick 0, and gives it with an empty script.
pub fn entered<M: Runs<Script<M>>>(mut fsm: M) -> (M, Script<M>) {
    fsm.enter(&mut Script::new());
    (fsm, Script::new())
}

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

/// The names of the active states, outermost first.
pub fn active(machine: &impl Machine) -> String {
    machine.active_states().map(hfsm::StateInfo::name).collect::<Vec<_>>().join(" ")
}

/// The names of the flags that are set.
pub fn flags(outcome: Outcome) -> String {
    let flags = [
        ("changed", outcome.changed()),
        ("handled", outcome.handled()),
        ("cancelled", outcome.cancelled()),
        ("looped", outcome.looped()),
        ("overflowed", outcome.overflowed()),
        ("succeeded", outcome.succeeded()),
        ("failed", outcome.failed()),
    ];
    flags.iter().filter(|(_, set)| *set).map(|(name, _)| *name).collect::<Vec<_>>().join(" ")
}
