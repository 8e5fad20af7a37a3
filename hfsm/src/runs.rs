use crate::engine::{self, Dispatch};
use crate::{Clock, CompactSnapshot, Graph, Instant, Machine, Outcome, Restore, Span};

/// A machine that runs with the context `C`.
///
/// `enter`, `apply`, `update`, `react` and `leave` are inherent methods too. The trait is for code that steps
/// any machine: `fn step<M: Runs<C>, C>(machine: &mut M, context: &mut C)`. It is sealed.
#[diagnostic::on_unimplemented(message = "`{Self}` does not run with the context `{C}`")]
pub trait Runs<C: ?Sized>: Machine + Dispatch<C> {
    /// Enters the machine, at the requested states if there are any. Does nothing if it is already
    /// entered.
    #[inline]
    fn enter(&mut self, context: &mut C) -> Outcome {
        engine::enter(self.parts_mut(), context)
    }

    /// Enters the machine if need be, and settles the owner's requests.
    #[inline]
    fn apply(&mut self, context: &mut C) -> Outcome {
        engine::apply(self.parts_mut(), context)
    }

    /// Runs one step: `apply`, then `update` and `transition` of each active state, outermost
    /// first, then the moves that they requested.
    #[inline(always)]
    fn update(&mut self, context: &mut C) -> Outcome {
        engine::update(self.parts_mut(), context)
    }

    /// Runs `apply`, fires the timers that are overdue, gives the event to the states that are active
    /// then, and makes the moves that they requested.
    #[inline]
    fn react(&mut self, event: &Self::Event<'_>, context: &mut C) -> Outcome {
        engine::react(self.parts_mut(), event, context)
    }

    /// Leaves every active state, without asking guards. Pending requests are dropped, as are events
    /// that the leaving states raise. History and deferred events stay, and so do plans, for a `resume`.
    #[inline]
    fn leave(&mut self, context: &mut C) {
        engine::leave(self.parts_mut(), context);
    }

    /// How long the owner may sleep before the next `update`, unless an event comes. `None` if nothing
    /// waits for a time.
    ///
    /// It is the earliest of the active states' timers and [`deadlines`](crate::State::deadlines), and zero
    /// while a request of the owner waits. A move that a guard has refused is due again when its
    /// [`MinDuration`](crate::MinDuration) ends, or else after an event or another move.
    #[doc(alias = "deadline", alias = "sleep")]
    fn next_due(&self, context: &C) -> Option<Span<C>>
    where
        C: Clock<Instant: Instant>,
    {
        engine::next_due(self.parts(), context)
    }

    /// The machine's transitions, as far as they can be known without running it: `Door::graph()`.
    #[must_use]
    fn graph() -> Graph {
        engine::graph::<Self, C>()
    }

    /// Takes on the active and remembered states of `snapshot`, and drops pending requests.
    ///
    /// The states' data and the plans stay. Even in a silent restore, the timers of states that become
    /// active start from zero, and those of states that become inactive stop. A scoped state that becomes
    /// active gets its `Default`; for a machine with one that has none, this does not build.
    fn restore_compact(&mut self, snapshot: &CompactSnapshot<Self>, how: Restore, context: &mut C) {
        const {
            assert!(
                Self::OPENS_UNAIDED,
                "a compact snapshot has no value for a scoped state: give each a `Default`"
            );
        };
        engine::restoring(self.parts_mut(), |parts| {
            engine::go_to(parts, &snapshot.0, how, &mut |_| {}, context)
        });
    }

    /// Passes `query` to [`State::query`](crate::State::query) of each active state, outermost
    /// first. It needs the option `query = Type`. The machine is only read, so its observer is not
    /// told.
    fn query(&self, query: &mut Self::Query<'_>, context: &C) {
        if self.is_entered() {
            Self::query_states(self.parts(), query, context);
        }
    }
}

#[diagnostic::do_not_recommend]
impl<M: Dispatch<C>, C: ?Sized> Runs<C> for M {}
