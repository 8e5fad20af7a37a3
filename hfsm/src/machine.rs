use crate::rules::{Configuration, FollowUps, Stored};
use crate::{CompactSnapshot, Has, HasPlan, Observer, Plan, StateId, StateInfo, Tree};

/// A type declared with [`machine`](macro@crate::machine), which alone implements this trait.
///
/// The core calls (`update`, `react`, `change_to` and so on) are inherent methods of the machine.
/// The rest are here, and in [`Requests`](crate::Requests) and [`Runs`](crate::Runs).
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a state machine",
    note = "declare it with `#[hfsm::machine] type Name = CompositeRoot<..>;`"
)]
pub trait Machine: Stored<Watcher = <Self as Machine>::Observer> {
    /// What every callback is lent.
    ///
    /// A context that borrows cannot be named here. This is then a marker, and states name the
    /// context themselves: `impl State<Fsm, Frame<'_>> for Idle`.
    type Context: ?Sized;

    /// What [`State::react`](crate::State::react) receives.
    type Event<'e>: ?Sized
    where
        Self: 'e;

    /// What [`State::query`](crate::State::query) fills in.
    type Query<'q>: ?Sized
    where
        Self: 'q;

    /// The type that the option `observer` names; `()` without it.
    type Observer: Observer;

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
        self.parts().store.regions.is_entered()
    }

    /// Whether it is entered and no request of the owner waits, so that `apply` would do nothing.
    #[inline(always)]
    fn is_settled(&self) -> bool {
        self.parts().store.regions.is_ready()
    }

    /// Whether the state `id` is active. False for an id outside the machine.
    fn is_active_id(&self, id: StateId) -> bool {
        self.parts().store.regions.is_active_id(id)
    }

    /// Whether the state `id` is inactive and remembered. False for an id outside the machine.
    fn is_resumable_id(&self, id: StateId) -> bool {
        self.parts().store.regions.is_resumable_id(id)
    }

    /// The active states, outermost first. Parents with no head are left out.
    fn active_states(&self) -> impl Iterator<Item = StateInfo<'static>> {
        Self::TREE.active(|id| self.is_active_id(id))
    }

    /// The data of the state `S`, if it is active. A scoped state has none otherwise.
    fn active_state<S>(&self) -> Option<&S>
    where
        Self: Has<S>,
    {
        Self::__value(&self.parts().states).filter(|_| self.is_active_id(Self::ID))
    }

    /// How many events are [deferred](crate::Control::defer). They wait even while the machine is left.
    fn deferred_events(&self) -> usize {
        self.parts().store.queue.deferred()
    }

    /// Drops the deferred events.
    fn drop_deferred_events(&mut self) {
        self.parts_mut().store.queue.drop_deferred();
    }

    /// The active and remembered states, to send or keep. See
    /// [`Runs::restore_compact`](crate::Runs::restore_compact).
    fn compact_snapshot(&self) -> CompactSnapshot<Self> {
        CompactSnapshot(Configuration::of(self.parts().store.regions))
    }

    /// The plan of `Head`.
    fn plan<Head>(&mut self) -> Plan<'_, Self, Head>
    where
        Self: HasPlan<Head>,
    {
        Plan::of(&mut self.parts_mut().store)
    }

    /// The machine's [`Observer`](crate::Observer); `()` if it has none.
    fn observer(&self) -> &Self::Observer {
        &self.parts().store.observer
    }

    /// The machine's [`Observer`](crate::Observer); `()` if it has none.
    fn observer_mut(&mut self) -> &mut Self::Observer {
        &mut self.parts_mut().store.observer
    }
}

/// Stands for a context that borrows. Its name is the advice that a type mismatch then shows.
#[derive(Debug)]
pub enum NameTheContextAsSecondParameterOfState {}

/// Stands for the query of a machine that has none. Its name is advice too.
#[derive(Debug)]
pub enum AddTheQueryOptionToTheMachine {}
