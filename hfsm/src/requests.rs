use crate::requester::{Requester, request, request_any, schedule};
use crate::rules::{TOP, in_composite};
use crate::{CanRandomize, CanUtilize, Control, Guard, Has, HasPayload, Machine};
use crate::{Request, RequestError, StateId};

/// The requests beyond the core five, for a machine, a [`Control`] and a [`Guard`] alike.
///
/// This trait is sealed.
pub trait Requests<M: Machine>: Requester<M> {
    /// Like `change_to`, with a payload that [`Scope::payload`](crate::Scope::payload) gives to the
    /// guards and the entering states.
    ///
    /// The payload is dropped when the request is replaced or refused, or else when the machine has
    /// settled. An active `S` is not entered by this request, so it does not see the payload.
    #[inline]
    fn change_to_with<S>(&mut self, payload: M::Value)
    where
        M: HasPayload<S>,
    {
        request::<M, Self, { Request::ChangeTo as usize }>(self, M::ID);
        *M::__slot_mut(&mut Requester::store(self).payloads) = Some(payload);
    }

    /// Like `reenter`, with a payload as for [`change_to_with`](Self::change_to_with).
    #[inline]
    fn reenter_with<S>(&mut self, payload: M::Value)
    where
        M: HasPayload<S>,
    {
        request::<M, Self, { Request::Reenter as usize }>(self, M::ID);
        *M::__slot_mut(&mut Requester::store(self).payloads) = Some(payload);
    }

    /// Like `resume`, with a payload as for [`change_to_with`](Self::change_to_with).
    #[inline]
    fn resume_with<S>(&mut self, payload: M::Value)
    where
        M: HasPayload<S>,
    {
        request::<M, Self, { Request::Resume as usize }>(self, M::ID);
        *M::__slot_mut(&mut Requester::store(self).payloads) = Some(payload);
    }

    /// Like `change_to`, but every region from `S` down takes its first sub-state, whatever its kind.
    #[inline]
    fn restart<S>(&mut self)
    where
        M: Has<S>,
    {
        request::<M, Self, { Request::Restart as usize }>(self, M::ID);
    }

    /// Like `change_to`, but every region from `S` down chooses as a `Utilitarian` does.
    #[inline]
    fn utilize<S>(&mut self)
    where
        M: Has<S> + CanUtilize,
    {
        request::<M, Self, { Request::Utilize as usize }>(self, M::ID);
    }

    /// Like `change_to`, but every region from `S` down chooses as a `Random` does.
    #[inline]
    fn randomize<S>(&mut self)
    where
        M: Has<S> + CanRandomize,
    {
        request::<M, Self, { Request::Randomize as usize }>(self, M::ID);
    }

    /// Makes a request whose kind and target are known only at run time.
    ///
    /// # Errors
    /// If the machine has no such id, or cannot make this request for it.
    fn request(&mut self, kind: Request, target: StateId) -> Result<(), RequestError> {
        match kind {
            _ if M::TREE.get(target).is_none() => return Err(RequestError::NoSuchState(target)),
            Request::Utilize if !M::SCORES => return Err(RequestError::NotEnabled(kind)),
            Request::Randomize if !M::ROLLS => return Err(RequestError::NotEnabled(kind)),
            Request::Schedule if in_composite::<M>(target).region() == TOP => {
                return Err(RequestError::CannotSchedule(target));
            }
            Request::Schedule => schedule(self, target, in_composite::<M>(target)),
            _ => request_any(self, kind, target),
        }
        Ok(())
    }
}

impl<M: Machine> Requests<M> for M {}
impl<M: Machine> Requests<M> for Control<'_, M> {}
impl<M: Machine> Requests<M> for Guard<'_, M> {}
