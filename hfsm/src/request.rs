use core::fmt;

use crate::StateId;

/// A kind of request, for [`Requests::request`](crate::Requests::request). Each is named after the method that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Request {
    /// See [`Control::change_to`](crate::Control::change_to).
    ChangeTo,
    /// See [`Control::reenter`](crate::Control::reenter).
    Reenter,
    /// See [`Control::resume`](crate::Control::resume).
    Resume,
    /// See [`Control::resume_shallow`](crate::Control::resume_shallow).
    ResumeShallow,
    /// See [`Control::schedule`](crate::Control::schedule).
    Schedule,
    /// See [`Requests::restart`](crate::Requests::restart).
    Restart,
    /// See [`Requests::utilize`](crate::Requests::utilize).
    Utilize,
    /// See [`Requests::randomize`](crate::Requests::randomize).
    Randomize,
}

impl Request {
    /// The opposite of `as u8`, since a const parameter cannot be an enum.
    pub(crate) const fn from_number(number: u8) -> Self {
        use Request::{
            ChangeTo, Randomize, Reenter, Restart, Resume, ResumeShallow, Schedule, Utilize,
        };
        [ChangeTo, Reenter, Resume, ResumeShallow, Schedule, Restart, Utilize, Randomize]
            [number as usize]
    }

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
    /// No composite is above this state, so none can remember it.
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
