use crate::requester::{Requester, locate};
use crate::rules::{CallerSlot, TOP, Words, in_composite};
use crate::{CanForce, CanRandomize, CanUtilize, Control, Guard, Has, HasPayload, Machine};
use crate::{Notice, Request, RequestError, StateId};

/// The requests beyond the core five, for a machine, a [`Control`] and a [`Guard`] alike.
///
/// This trait is sealed.
pub trait Requests<M: Machine>: Requester<M> {
    /// Gives the reason for the next request, which the [observer](crate::Record::Request) sees:
    /// `control.because("saw the player").change_to::<Chase>()`.
    ///
    /// A reason that no request has used is dropped before the next callback. With no observer this
    /// does nothing, except for the record of moves in Bevy.
    #[inline(always)]
    fn because(&mut self, reason: &'static str) -> &mut Self {
        if M::OBSERVED {
            if let Some(caller) = Requester::store(self).caller.get() {
                caller.reason.0 = Some(reason);
            }
        }
        if M::IS_COMPONENT {
            M::notify_context(move || Notice::Reason(reason));
        }
        self
    }

    /// Like `change_to`, with a payload that [`Scope::payload`](crate::Scope::payload) gives to the
    /// guards and the entering states.
    ///
    /// An active `S` leaves and enters again, so that it gets the payload. The payload is dropped as soon as
    /// the request is replaced or refused. Otherwise it is dropped when the machine has settled.
    #[inline]
    #[track_caller]
    fn change_to_with<S>(&mut self, payload: M::Value)
    where
        M: HasPayload<S>,
    {
        locate!(M, Requester::store(self));
        Self::request_with::<S>(self, Request::ChangeTo, payload);
    }

    /// The same as [`change_to_with`](Self::change_to_with).
    #[inline]
    #[track_caller]
    fn reenter_with<S>(&mut self, payload: M::Value)
    where
        M: HasPayload<S>,
    {
        locate!(M, Requester::store(self));
        Self::request_with::<S>(self, Request::Reenter, payload);
    }

    /// Like `resume`, with a payload as for [`change_to_with`](Self::change_to_with). An active `S` leaves,
    /// and is resumed at the sub-states that it has.
    #[inline]
    #[track_caller]
    fn resume_with<S>(&mut self, payload: M::Value)
    where
        M: HasPayload<S>,
    {
        locate!(M, Requester::store(self));
        Self::request_with::<S>(self, Request::Resume, payload);
    }

    /// UML's local transition: every state below `Outer` leaves, even one on the way to `S`, and `Outer`
    /// stays. `S` is `Outer` or lies below it, or else this does not build. If `Outer` is inactive this is
    /// `change_to`.
    ///
    /// This, `resume_within` and `reenter_at` keep the payload of an earlier request for `S`.
    #[inline]
    #[track_caller]
    fn change_within<Outer, S>(&mut self)
    where
        M: Has<Outer> + Has<S>,
    {
        locate!(M, Requester::store(self));
        Self::request_within::<Outer, S>(self, Request::ChangeTo, false);
    }

    /// Like [`change_within`](Self::change_within), but `S` is resumed.
    #[inline]
    #[track_caller]
    fn resume_within<Outer, S>(&mut self)
    where
        M: Has<Outer> + Has<S>,
    {
        locate!(M, Requester::store(self));
        Self::request_within::<Outer, S>(self, Request::Resume, false);
    }

    /// UML's external transition: like [`change_within`](Self::change_within), but `Outer` leaves and enters
    /// too.
    #[inline]
    #[track_caller]
    fn reenter_at<Outer, S>(&mut self)
    where
        M: Has<Outer> + Has<S>,
    {
        locate!(M, Requester::store(self));
        Self::request_within::<Outer, S>(self, Request::ChangeTo, true);
    }

    /// Like `change_to`, but no `leave_guard` is asked about this move, so no `MinDuration` stops it.
    /// `substitute` still is. It needs the option `force`.
    ///
    /// If a pending request already leads to `S`, that one is forced, with its kind and its payload.
    #[inline]
    #[track_caller]
    fn force<S>(&mut self)
    where
        M: Has<S> + CanForce,
    {
        if !Requester::store(self).leads_to(M::ID) {
            locate!(M, Requester::store(self));
            Self::request_state::<S, { Request::ChangeTo as u8 }>(self);
        }
        _ = Self::prepare(self, true);
        Requester::store(self).forced.insert(M::ID.index());
    }

    /// Like `change_to`, but every composite from `S` down takes its first sub-state, whatever its kind.
    #[inline]
    #[track_caller]
    fn restart<S>(&mut self)
    where
        M: Has<S>,
    {
        locate!(M, Requester::store(self));
        Self::request_state::<S, { Request::Restart as u8 }>(self);
    }

    /// Like `change_to`, but every composite from `S` down chooses as a `Utilitarian` does.
    #[inline]
    #[track_caller]
    fn utilize<S>(&mut self)
    where
        M: Has<S> + CanUtilize,
    {
        locate!(M, Requester::store(self));
        Self::request_state::<S, { Request::Utilize as u8 }>(self);
    }

    /// Like `change_to`, but every composite from `S` down chooses as a `Random` does.
    #[inline]
    #[track_caller]
    fn randomize<S>(&mut self)
    where
        M: Has<S> + CanRandomize,
    {
        locate!(M, Requester::store(self));
        Self::request_state::<S, { Request::Randomize as u8 }>(self);
    }

    /// Makes a request whose kind and target are known only at run time.
    ///
    /// # Errors
    /// If the machine has no such id, or cannot make this request for it.
    #[track_caller]
    fn request(&mut self, kind: Request, target: StateId) -> Result<(), RequestError> {
        match kind {
            _ if M::TREE.get(target).is_none() => return Err(RequestError::NoSuchState(target)),
            Request::Utilize if !M::SCORES => return Err(RequestError::NotEnabled(kind)),
            Request::Randomize if !M::ROLLS => return Err(RequestError::NotEnabled(kind)),
            Request::Schedule if in_composite::<M>(target).region() == TOP => {
                return Err(RequestError::CannotSchedule(target));
            }
            _ => locate!(M, Requester::store(self)),
        }
        match kind {
            Request::Schedule => Self::schedule_id(self, target, in_composite::<M>(target)),
            _ => Self::request_id(self, kind, target),
        }
        Ok(())
    }
}

impl<M: Machine> Requests<M> for M {}
impl<M: Machine> Requests<M> for Control<'_, M> {}
impl<M: Machine> Requests<M> for Guard<'_, M> {}
