//! What a restore would lose, and what it does about that.

use core::fmt;

use super::StateNames;

/// Something of a snapshot that this build has no place for. A restore that mends leaves it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// What it is.
    pub kind: ChangeKind,
    /// The states that it belongs to, or the kind of entity or the type of message.
    pub names: StateNames,
    /// How many such there are, as among the entities of a crowd.
    pub count: u32,
}

/// The kinds of [`Change`], each with how it is mended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ChangeKind {
    /// These active states are gone, with their data. Their composites start at their first sub-states.
    ActiveState,
    /// These states were active together, and the tree no longer allows that. The innermost stay.
    Configuration,
    /// This inactive state is gone, and a new one beside it could take its data, as if it were renamed
    /// with no `formerly`. Its data is dropped.
    InactiveState,
    /// This state's data does not fit its type. The state gets its `Default`, or else keeps what it has.
    Data,
    /// The type has lost these [`fields`](StateNames::fields). Their values are dropped.
    Fields,
    /// The owner's pending request for this state is dropped.
    Request,
    /// The payload that waits for this state is dropped.
    Payload,
    /// The plan step between these states is dropped.
    PlanStep,
    /// This state's success or failure is forgotten.
    Result,
    /// A deferred event of this machine is dropped.
    DeferredEvent,
    /// The entities of this kind are gone, and their ids are stale.
    Entities,
    /// A message in flight, of this type, is dropped.
    Message,
}

/// Names what is lost, as in "the payload for `Chase`".
impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [before, after] = match self.kind {
            ChangeKind::ActiveState => ["the active states that are gone:", ""],
            ChangeKind::Configuration => ["the configuration in which", " were active together"],
            ChangeKind::InactiveState => ["the data of", ", which is gone or lacks its `formerly`"],
            ChangeKind::Data => ["the data that no longer fits", ""],
            ChangeKind::Fields => ["fields of", ""],
            ChangeKind::Request => ["the pending request for", ""],
            ChangeKind::Payload => ["the payload for", ""],
            ChangeKind::PlanStep => ["the step of a plan at", ""],
            ChangeKind::Result => ["the success or failure of", ""],
            ChangeKind::DeferredEvent => ["a deferred event of", ""],
            ChangeKind::Entities => ["the entities of the kind", ""],
            ChangeKind::Message => ["a message of the type", ""],
        };
        write!(f, "{before} {}{after}", self.names)?;
        if self.count > 1 { write!(f, " ({} times)", self.count) } else { Ok(()) }
    }
}
