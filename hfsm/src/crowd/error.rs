use core::fmt;

use super::id::EntityId;

/// Why a call on a [`World`](super::World) or a [`Pool`](super::Pool) was refused. It changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The entity is dead, or was never in this world.
    Stale(EntityId),
    /// The entity is of another kind than the one asked for.
    WrongKind(EntityId),
    /// This type is missing from [`Shared::Kinds`](super::Shared::Kinds).
    UnknownKind(&'static str),
    /// The data, of this type, would break a local constraint.
    Constraint(&'static str),
    /// The world would hold more than this many entities.
    TooManyEntities(usize),
    /// The owner has already sent this many messages since the last frame.
    TooManyMessages(usize),
    /// A frame has been started and not finished.
    Stepping,
    /// A frame, or the user's code in another call, panicked part of the way through.
    Poisoned,
    /// The slices differ in length.
    Lengths {
        /// The length of the first.
        machines: usize,
        /// The length of the second.
        contexts: usize,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stale(id) => write!(f, "the entity {id} is dead, or not of this world"),
            Self::WrongKind(id) => write!(f, "the entity {id} is of another kind"),
            Self::UnknownKind(kind) => write!(f, "`{kind}` is missing from the world's `Kinds`"),
            Self::Constraint(kind) => write!(f, "this `{kind}` would break a local constraint"),
            Self::TooManyEntities(limit) => {
                write!(f, "the world holds at most {limit} entities: raise `Limits::entities`")
            }
            Self::TooManyMessages(limit) => {
                write!(f, "a step takes at most {limit} messages: raise `Limits::messages`")
            }
            Self::Stepping => f.write_str("a step is in flight: finish it first"),
            Self::Poisoned => f.write_str("a step of this world panicked: restore it or drop it"),
            Self::Lengths { machines, contexts } => {
                write!(f, "there are {machines} machines but {contexts} contexts")
            }
        }
    }
}

impl core::error::Error for Error {}
