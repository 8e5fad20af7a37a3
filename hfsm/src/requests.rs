use crate::requester::Requester;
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
    /// An active `S` leaves and enters again, so that it gets the payload. That is dropped when the
    /// request is replaced or refused, or else when the machine has settled.
    #[inline]
    fn change_to_with<S>(&mut self, payload: M::Value)
    where
        M: HasPayload<S>,
    {
        Self::request_with::<S>(self, Request::ChangeTo, payload);
    }

    /// The same as [`change_to_with`](Self::change_to_with).
    #[inline]
    fn reenter_with<S>(&mut self, payload: M::Value)
    where
        M: HasPayload<S>,
    {
        Self::request_with::<S>(self, Request::Reenter, payload);
    }

    /// Like `resume`, with a payload as for [`change_to_with`](Self::change_to_with). An active `S` leaves,
    /// and is resumed at the sub-states that it has.
    #[inline]
    fn resume_with<S>(&mut self, payload: M::Value)
    where
        M: HasPayload<S>,
    {
        Self::request_with::<S>(self, Request::Resume, payload);
    }

    /// Like `change_to`, but every region from `S` down takes its first sub-state, whatever its kind.
    #[inline]
    fn restart<S>(&mut self)
    where
        M: Has<S>,
    {
        Self::request_state::<S, { Request::Restart as u8 }>(self);
    }

    /// Like `change_to`, but every region from `S` down chooses as a `Utilitarian` does.
    #[inline]
    fn utilize<S>(&mut self)
    where
        M: Has<S> + CanUtilize,
    {
        Self::request_state::<S, { Request::Utilize as u8 }>(self);
    }

    /// Like `change_to`, but every region from `S` down chooses as a `Random` does.
    #[inline]
    fn randomize<S>(&mut self)
    where
        M: Has<S> + CanRandomize,
    {
        Self::request_state::<S, { Request::Randomize as u8 }>(self);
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
            Request::Schedule => Self::schedule_id(self, target, in_composite::<M>(target)),
            _ => Self::request_id(self, kind, target),
        }
        Ok(())
    }
}

impl<M: Machine> Requests<M> for M {}
impl<M: Machine> Requests<M> for Control<'_, M> {}
impl<M: Machine> Requests<M> for Guard<'_, M> {}
