use crate::engine::{Layout, Region};
use crate::{StateId, StateInfo, Tree};

/// A type declared with [`machine`](macro@crate::machine), which alone implements this trait.
///
/// The core calls (`update`, `react`, `change_to` and so on) are inherent methods of the machine.
/// Those here work with run-time ids.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a state machine",
    note = "declare it with `#[hfsm::machine] type Name = CompositeRoot<..>;`"
)]
pub trait Machine: Layout {
    /// What every callback is lent.
    ///
    /// A context that borrows cannot be named here. This is then a marker, and states name the
    /// context themselves: `impl State<Fsm, Frame<'_>> for Idle`.
    type Context: ?Sized;

    /// What [`State::react`](crate::State::react) receives.
    type Event<'e>: ?Sized
    where
        Self: 'e;

    /// The machine's structure and names.
    const TREE: Tree<'static>;

    /// The run-time id of the state `S`.
    #[must_use]
    fn id_of<S>() -> StateId
    where
        Self: Has<S>,
    {
        <Self as Has<S>>::ID
    }

    /// Whether the machine has been entered and not left since.
    fn is_entered(&self) -> bool {
        self.parts().is_entered()
    }

    /// Whether the state `id` is active. False for an id outside the machine.
    fn is_active_id(&self, id: StateId) -> bool {
        self.parts().view().is_active_id(id)
    }

    /// Whether the state `id` is inactive and remembered. False for an id outside the machine.
    fn is_resumable_id(&self, id: StateId) -> bool {
        self.parts().view().is_resumable_id(id)
    }

    /// The active states, outermost first. Regions with no head are left out.
    fn active_states(&self) -> impl Iterator<Item = StateInfo<'static>> {
        Self::TREE.active(|id| self.is_active_id(id))
    }
}

/// A machine that has the state `S`.
///
/// Use it as a bound to write a state for any machine with the targets that it needs:
/// `impl<M: Has<Firing>, C: Ammo> State<M, C> for Idle`.
#[diagnostic::on_unimplemented(
    message = "`{S}` is not a state of `{Self}`",
    label = "this names a state that is not in the machine",
    note = "add `{S}` to the tree of `{Self}`, or name one of its states"
)]
pub trait Has<S>: Machine {
    /// The run-time id of `S`.
    const ID: StateId;

    #[doc(hidden)]
    type Parent: Region<Self>;

    #[doc(hidden)]
    fn __state(states: &Self::States) -> &S;

    #[doc(hidden)]
    fn __state_mut(states: &mut Self::States) -> &mut S;
}

/// A machine that has the state `S` below a composite region, which can remember it.
#[diagnostic::on_unimplemented(
    message = "`{S}` cannot be scheduled in `{Self}`",
    label = "not a state below a composite region of this machine",
    note = "only a composite region remembers a sub-state: put `{S}` below one, or use `change_to`"
)]
pub trait CanSchedule<S>: Has<S> {}

#[diagnostic::do_not_recommend]
impl<M: Has<S, Parent: UnderComposite>, S> CanSchedule<S> for M {}

/// A region that is a composite or has one above it.
pub trait UnderComposite {}

/// Stands for a context that borrows. Its name is the advice that a type mismatch then shows.
#[derive(Debug)]
pub enum NameTheContextAsSecondParameterOfState {}
