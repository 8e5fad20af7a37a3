use core::fmt;

use crate::rules::{FollowUps, Journey, NOWHERE, Store, in_composite};
use crate::{Below, CanRaise, Has, HasPayload, HasPlan, Machine, Plan, StateId, StateInfo};

/// What `enter`, `update` and `leave` can ask of their machine.
///
/// [`Control`](crate::Control) and [`Guard`](crate::Guard) dereference to it. It reports the states as they
/// stand: a composite's active sub-state changes after the old one has left and before the new one enters.
pub struct Scope<'a, M: Machine> {
    pub(crate) store: &'a mut Store<M>,
    pub(crate) heads: M::Heads<'a>,
    /// The switch under way, in `enter` and `leave`.
    pub(crate) journey: Option<&'a Journey<'a, M>>,
}

impl<M: Machine> Scope<'_, M> {
    /// Whether the state `S` is active.
    #[must_use]
    #[inline]
    pub fn is_active<S>(&self) -> bool
    where
        M: Has<S>,
    {
        self.store.regions.holds(const { in_composite::<M>(M::ID) })
    }

    /// Whether `S` is inactive and the nearest composite above it remembers the sub-state that is or holds `S`.
    #[must_use]
    #[inline]
    pub fn is_resumable<S>(&self) -> bool
    where
        M: Has<S>,
    {
        self.store.regions.only_remembers(const { in_composite::<M>(M::ID) })
    }

    /// Whether the state `id` is active. False for an id outside the machine.
    #[must_use]
    pub fn is_active_id(&self, id: StateId) -> bool {
        self.store.regions.is_active_id(id)
    }

    /// Whether the state `id` is inactive and remembered. False for an id outside the machine.
    #[must_use]
    pub fn is_resumable_id(&self, id: StateId) -> bool {
        self.store.regions.is_resumable_id(id)
    }

    /// In `enter`: whether the state is being resumed rather than started afresh. That holds for the
    /// target of `resume` or `resume_shallow`, the states entered on the way to it, and those picked
    /// from history.
    #[must_use]
    #[inline]
    pub fn is_resume(&self) -> bool {
        self.journey.is_some_and(|journey| journey.resumes(journey.entering))
    }

    /// In the `enter` of a head: whether it starts by itself, because neither a request nor history has picked
    /// a state below it. That is the time for UML's initial action.
    #[must_use]
    pub fn starts_at_initial(&self) -> bool {
        let journey = self.journey.filter(|journey| journey.entering != NOWHERE);
        journey.is_some_and(|journey| {
            journey.starts_unnamed(journey.entering, self.store.regions.active(journey.entering))
        })
    }

    /// In `enter` and `leave`: the outermost state that the present switch leaves. `None` when the
    /// machine is being entered, and in other callbacks.
    #[must_use]
    pub fn source(&self) -> Option<StateInfo<'static>> {
        M::TREE.get(self.journey?.source()?)
    }

    /// In `enter` and `leave`: the outermost state that the present switch enters. `None` when the
    /// machine is being left, and in other callbacks.
    #[must_use]
    pub fn destination(&self) -> Option<StateInfo<'static>> {
        M::TREE.get(self.journey?.destination()?)
    }

    /// In `enter` and `leave`: whether the present switch leaves `S`, at any depth.
    #[must_use]
    pub fn comes_from<S>(&self) -> bool
    where
        M: Has<S>,
    {
        self.source().is_some_and(|source| source.contains(M::ID))
            && self.journey.is_some_and(|journey| journey.before.is_active_id(M::ID))
    }

    /// In `enter` and `leave`: whether the present switch enters `S`, at any depth.
    #[must_use]
    pub fn goes_to<S>(&self) -> bool
    where
        M: Has<S>,
    {
        self.destination().is_some_and(|destination| destination.contains(M::ID))
            && self.journey.is_some_and(|journey| journey.before.will_enter(M::ID))
    }

    /// The payload of the pending request for `S`, if it has one. It is there from the request until
    /// the machine has settled, so any guard and any state that leaves or enters can read it.
    #[must_use]
    #[inline]
    pub fn payload<S>(&self) -> Option<&M::Value>
    where
        M: HasPayload<S>,
    {
        M::__waiting(&self.store.payloads)
    }

    /// Like [`payload`](Self::payload), but takes it, so later callbacks find none.
    #[inline]
    pub fn take_payload<S>(&mut self) -> Option<M::Value>
    where
        M: HasPayload<S>,
    {
        M::__take(&mut self.store.payloads)
    }

    /// The data of a head above the calling state: `scope.ancestor::<Head>(self)`. The head must be
    /// listed in the option `share`, or be scoped.
    ///
    /// # Panics
    /// If `caller` is not the calling state, and `Head` is not above that one.
    #[must_use]
    #[inline]
    #[track_caller]
    pub fn ancestor<Head>(&self, caller: &impl Below<M, Head>) -> &Head {
        fn find<'a, M: Machine, Head, S: Below<M, Head>>(
            heads: &'a M::Heads<'_>,
            payloads: &'a M::Payloads,
            _: &S,
        ) -> Option<&'a Head> {
            S::__head(heads, payloads)
        }
        find(&self.heads, &self.store.payloads, caller).expect(WRONG_CALLER)
    }

    /// Like [`ancestor`](Self::ancestor), to write.
    ///
    /// # Panics
    /// As for `ancestor`.
    #[must_use]
    #[inline]
    #[track_caller]
    pub fn ancestor_mut<Head>(&mut self, caller: &impl Below<M, Head>) -> &mut Head {
        fn find<'a, M: Machine, Head, S: Below<M, Head>>(
            heads: &'a mut M::Heads<'_>,
            payloads: &'a mut M::Payloads,
            _: &S,
        ) -> Option<&'a mut Head> {
            S::__head_mut(heads, payloads)
        }
        find(&mut self.heads, &mut self.store.payloads, caller).expect(WRONG_CALLER)
    }

    /// Queues an event. The active states get it in this same call, once the machine has settled.
    ///
    /// Raised events are handled in order. One that finds the queue full is dropped, and the call's
    /// outcome says [`overflowed`](crate::Outcome::overflowed); [`try_raise`](Self::try_raise) hands it
    /// back instead.
    #[inline]
    pub fn raise<E>(&mut self, event: E)
    where
        M: CanRaise<E>,
    {
        self.store.queue.push(M::__queued(event));
    }

    /// Like [`raise`](Self::raise), but nothing is dropped.
    ///
    /// # Errors
    /// If the queue is full. The error is the event, and the outcome is not `overflowed`.
    #[inline]
    pub fn try_raise<E>(&mut self, event: E) -> Result<(), E>
    where
        M: CanRaise<E>,
    {
        if self.store.queue.is_full() {
            return Err(event);
        }
        self.raise(event);
        Ok(())
    }

    /// The plan of `Head`.
    pub fn plan<Head>(&mut self) -> Plan<'_, M, Head>
    where
        M: HasPlan<Head>,
    {
        Plan::of(self.store)
    }
}

const WRONG_CALLER: &str = "`ancestor` must be given the state whose callback is running";

/// Implemented by nothing: it turns a request in the wrong callback into a useful error.
#[diagnostic::on_unimplemented(
    message = "`enter`, `update` and `leave` cannot request a transition",
    label = "requested here",
    note = "make the request from `transition`, `react` or `substitute`"
)]
pub trait RequestedFromScope {}

#[doc(hidden)]
#[allow(clippy::unused_self)]
impl<M: Machine> Scope<'_, M> {
    pub fn change_to<S: RequestedFromScope>(&self) {}
    pub fn reenter<S: RequestedFromScope>(&self) {}
    pub fn resume<S: RequestedFromScope>(&self) {}
    pub fn resume_shallow<S: RequestedFromScope>(&self) {}
    pub fn schedule<S: RequestedFromScope>(&self) {}
    pub fn force<S: RequestedFromScope>(&self) {}
    pub fn restart<S: RequestedFromScope>(&self) {}
    pub fn utilize<S: RequestedFromScope>(&self) {}
    pub fn randomize<S: RequestedFromScope>(&self) {}
    pub fn change_to_with<S: RequestedFromScope>(&self, _: impl Sized) {}
    pub fn reenter_with<S: RequestedFromScope>(&self, _: impl Sized) {}
    pub fn resume_with<S: RequestedFromScope>(&self, _: impl Sized) {}
}

impl<M: Machine> fmt::Debug for Scope<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scope").field("active", &self.store).finish_non_exhaustive()
    }
}
