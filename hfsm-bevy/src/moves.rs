//! An entity's last moves, and why it made them.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::fmt;
use std::marker::PhantomData;

use bevy_ecs::prelude::*;
use hfsm::Request;

use crate::behaviour::{Named, difference};

/// A component with the last moves of the entity's machine `M`. It displays as a line for each.
///
/// Ask for it with [`MachinePlugin::record_moves`](crate::MachinePlugin::record_moves). It follows by
/// commands, as markers do.
#[derive(Component)]
#[component(clone_behavior = Ignore)]
pub struct Moves<M: 'static> {
    moves: VecDeque<Move>,
    machine: PhantomData<fn() -> M>,
}

/// One call of a machine that entered or left a state.
///
/// It displays as `frame 12, on Noise: [Patrol] -> [Chase], asked at src/guard.rs:40 (heard a noise)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub(crate) cause: Cause,
    pub(crate) before: Vec<Named>,
    pub(crate) after: Vec<Named>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cause {
    pub frame: u32,
    pub event: Option<Cow<'static, str>>,
    pub requests: Vec<MoveRequest>,
}

/// A request that was made in the call of a [`Move`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveRequest {
    /// The name of the state that it asks for.
    pub target: Cow<'static, str>,
    /// Its kind.
    pub kind: Request,
    /// The file and line that asked, in Rust or in a chart. A timer or a plan has none.
    pub place: Option<(Cow<'static, str>, u32)>,
    /// What [`because`](hfsm::Requests::because) said, or a chart's condition.
    pub reason: Option<Cow<'static, str>>,
}

impl<M> Moves<M> {
    pub(crate) fn note(entity: &mut EntityWorldMut<'_>, made: Move, capacity: usize) {
        let Some(mut record) = entity.get_mut::<Self>() else {
            entity.insert(Self { moves: [made].into(), machine: PhantomData });
            return;
        };
        if record.moves.len() == capacity {
            record.moves.pop_front();
        }
        record.moves.push_back(made);
    }

    /// The moves, oldest first.
    #[must_use]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Move> + ExactSizeIterator {
        self.moves.iter()
    }

    /// The newest move.
    #[must_use]
    pub fn last(&self) -> Option<&Move> {
        self.moves.back()
    }
}

impl Move {
    /// How many frames had ended since the plugin was added, as Bevy's `FrameCount` counts them.
    #[must_use]
    pub fn frame(&self) -> u32 {
        self.cause.frame
    }

    /// The type of the event that it took, or the name of a chart's.
    #[must_use]
    pub fn event(&self) -> Option<&str> {
        self.cause.event.as_deref()
    }

    /// The requests of the call in their order, of which a later one may have replaced an earlier. Only the
    /// first 64 are kept.
    #[must_use]
    pub fn requests(&self) -> &[MoveRequest] {
        &self.cause.requests
    }

    /// The names of the states that became inactive, outermost first.
    pub fn left_names(&self) -> impl Iterator<Item = &str> {
        difference(&self.before, &self.after).map(|state| &*state.1)
    }

    /// The names of the states that became active, outermost first.
    pub fn entered_names(&self) -> impl Iterator<Item = &str> {
        difference(&self.after, &self.before).map(|state| &*state.1)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "frame {}", self.frame())?;
        self.event().iter().try_for_each(|event| write!(f, ", on {event}"))?;
        let left = self.left_names().collect::<Vec<_>>().join(", ");
        let entered = self.entered_names().collect::<Vec<_>>().join(", ");
        write!(f, ": [{left}] -> [{entered}]")?;
        self.requests().iter().try_for_each(|request| write!(f, ", {request}"))
    }
}

impl fmt::Display for MoveRequest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Some((file, line)) => write!(f, "asked at {file}:{line}")?,
            None => f.write_str("asked by a timer or a plan")?,
        }
        self.reason.iter().try_for_each(|reason| write!(f, " ({reason})"))
    }
}

impl<M> fmt::Display for Moves<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|made| writeln!(f, "{made}"))
    }
}

impl<M> fmt::Debug for Moves<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
