//! A machine as data, from which each version is written.

use std::iter::successors;

/// The number of different events, and of keys that a move can wait for.
pub const EVENTS: u32 = 16;

/// For each lane of a character, the bits of its byte of the input that it compares with its keys.
/// A lane with more bits moves less often. These make about one step in four move.
const SENSE_MASKS: [u32; 3] = [31, 31, 63];

/// A state's place in [`Machine::states`].
pub type Id = usize;

/// The argument of a call to the program's own code. `None` if there is no call.
pub type Effect = Option<u32>;

/// What a machine stands for.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Kind {
    /// Polled by `update`, with three orthogonal lanes and history
    Character,
    /// Given events by `react`, with one lane and guards
    Device,
}

/// A move to another state of the lane, which is neither above nor below the one that makes it.
#[derive(Debug, PartialEq)]
pub struct Move {
    /// The event or sensed value that sets it off.
    pub key: u32,
    /// The state that it names.
    pub target: Id,
    /// Whether the target's remembered sub-states enter, and not its initial ones.
    pub resumes: bool,
    /// Made with the request, even if a guard then cancels.
    pub effect: Effect,
}

/// A leaf, or the head of a composite region.
#[derive(Debug, Default, PartialEq)]
pub struct State {
    /// `None` for the head of a lane, which has no behaviour of its own.
    pub parent: Option<Id>,
    /// The first is the initial one.
    pub children: Vec<Id>,
    /// Each has a different key.
    pub moves: Vec<Move>,
    /// Made on entering.
    pub enter: Effect,
    /// Made on leaving.
    pub leave: Effect,
    /// Made in each step of a character.
    pub update: Effect,
    /// The bit of the input that makes its guard cancel, or 0 if it has no guard.
    pub guard: u32,
}

/// One or more trees of states, all active at once.
#[derive(Debug, PartialEq)]
pub struct Machine {
    /// How it is stepped.
    pub kind: Kind,
    /// A parent comes before its children.
    pub states: Vec<State>,
    /// The head of each tree.
    pub lanes: Vec<Id>,
}

impl Machine {
    /// All the states.
    pub fn ids(&self) -> impl Iterator<Item = Id> {
        0..self.states.len()
    }

    /// Whether the state has no sub-states.
    pub fn is_leaf(&self, id: Id) -> bool {
        self.states[id].children.is_empty()
    }

    /// The state and those above it, from the inside out.
    pub fn upwards(&self, id: Id) -> impl Iterator<Item = Id> {
        successors(Some(id), |&id| self.states[id].parent)
    }

    /// Whether `inner` is `outer` or lies below it.
    pub fn contains(&self, outer: Id, inner: Id) -> bool {
        self.upwards(inner).any(|id| id == outer)
    }

    /// The state and the initial ones below it, from the outside in.
    pub fn initial_path(&self, id: Id) -> impl Iterator<Item = Id> {
        successors(Some(id), |&id| self.states[id].children.first().copied())
    }

    /// The leaf that a plain move to this state ends in.
    pub fn initial_leaf(&self, id: Id) -> Id {
        self.initial_path(id).last().unwrap_or(id)
    }

    /// The shift and the mask that take what a character's state senses from the input.
    pub fn sense(&self, id: Id) -> (usize, u32) {
        let lane = self.lanes.iter().take_while(|&&lane| !self.contains(lane, id)).count();
        (8 * lane, SENSE_MASKS[lane])
    }

    /// The states that a move leaves, from `source` outwards. Those below `source` leave too.
    pub fn leaving(&self, source: Id, to: &Move) -> impl Iterator<Item = Id> {
        self.upwards(source).take_while(|&id| !self.contains(id, to.target))
    }

    /// The states that a move enters, from the outside in, but for those that history chooses.
    pub fn entering(&self, source: Id, to: &Move) -> Vec<Id> {
        let last = if to.resumes { to.target } else { self.initial_leaf(to.target) };
        let mut path: Vec<_> =
            self.upwards(last).take_while(|&id| !self.contains(id, source)).collect();
        path.reverse();
        path
    }

    /// The bits of the input that make some guard cancel a move.
    pub fn guards(&self, source: Id, to: &Move) -> u32 {
        self.entering(source, to).iter().fold(0, |bits, &id| bits | self.states[id].guard)
    }
}
