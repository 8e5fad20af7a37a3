use core::fmt;

use crate::engine::{Branch, Source};
use crate::{CanRandomize, CanUtilize, Control, Guard, Has, HasPayload, Machine, StateId};

/// A kind of request, for [`Requests::request`]. Each is named after the method that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Request {
    /// See [`Control::change_to`].
    ChangeTo,
    /// See [`Control::reenter`].
    Reenter,
    /// See [`Control::resume`].
    Resume,
    /// See [`Control::resume_shallow`].
    ResumeShallow,
    /// See [`Control::schedule`].
    Schedule,
    /// See [`Requests::restart`].
    Restart,
    /// See [`Requests::utilize`].
    Utilize,
    /// See [`Requests::randomize`].
    Randomize,
}

impl Request {
    /// The method's name.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::ChangeTo => "change_to",
            Self::Reenter => "reenter",
            Self::Resume => "resume",
            Self::ResumeShallow => "resume_shallow",
            Self::Schedule => "schedule",
            Self::Restart => "restart",
            Self::Utilize => "utilize",
            Self::Randomize => "randomize",
        }
    }
}

/// Why a request by id was refused. Nothing was changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RequestError {
    /// The machine has no state with this id.
    NoSuchState(StateId),
    /// No composite region is above this state, so none can remember it.
    CannotSchedule(StateId),
    /// The machine lacks the option of the same name as this request.
    NotEnabled(Request),
}

impl fmt::Display for RequestError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchState(id) => write!(f, "the machine has no state with id {}", id.index()),
            Self::CannotSchedule(id) => {
                write!(f, "state {} cannot be scheduled: no composite is above it", id.index())
            }
            Self::NotEnabled(kind) => write!(f, "the machine lacks the option `{}`", kind.name()),
        }
    }
}

impl core::error::Error for RequestError {}

/// The requests beyond the core five, for a machine, a [`Control`] and a [`Guard`] alike.
///
/// This trait is sealed.
pub trait Requests<M: Machine>: Source<M> {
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
        self.requester().request_with::<S>(Request::ChangeTo, payload);
    }

    /// Like `reenter`, with a payload as for [`change_to_with`](Self::change_to_with).
    #[inline]
    fn reenter_with<S>(&mut self, payload: M::Value)
    where
        M: HasPayload<S>,
    {
        self.requester().request_with::<S>(Request::Reenter, payload);
    }

    /// Like `resume`, with a payload as for [`change_to_with`](Self::change_to_with).
    #[inline]
    fn resume_with<S>(&mut self, payload: M::Value)
    where
        M: HasPayload<S>,
    {
        self.requester().request_with::<S>(Request::Resume, payload);
    }

    /// Like `change_to`, but every region from `S` down takes its first sub-state, whatever its kind.
    #[inline(always)]
    fn restart<S>(&mut self)
    where
        M: Has<S>,
    {
        self.requester().request::<S>(Request::Restart);
    }

    /// Like `change_to`, but every region from `S` down chooses as a `Utilitarian` does.
    #[inline(always)]
    fn utilize<S>(&mut self)
    where
        M: Has<S> + CanUtilize,
    {
        self.requester().request::<S>(Request::Utilize);
    }

    /// Like `change_to`, but every region from `S` down chooses as a `Random` does.
    #[inline(always)]
    fn randomize<S>(&mut self)
    where
        M: Has<S> + CanRandomize,
    {
        self.requester().request::<S>(Request::Randomize);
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
            Request::Schedule => {
                let branch = Branch::of::<M>(target);
                if branch.region.is_top() {
                    return Err(RequestError::CannotSchedule(target));
                }
                self.requester().remember(target, branch);
            }
            _ => self.requester().request_id(kind, target),
        }
        Ok(())
    }
}

impl<M: Machine> Requests<M> for M {}
impl<M: Machine> Requests<M> for Control<'_, M> {}
impl<M: Machine> Requests<M> for Guard<'_, M> {}
