//! A copy of a world in memory, for rollback.

use core::{fmt, iter};
use std::boxed::Box;
use std::sync::Arc;

use super::entity::Shared;
use super::error::Error;
use super::stage::Stage;
use super::visible::Visible;
use super::world::World;

/// A [`World`] as it was between two frames: its shared data, its entities with their machines, the messages in
/// flight and the count of frames. It needs no serde. The constraints, the positions' index and the limits are no part of it.
pub struct Checkpoint<S: Shared> {
    visible: Visible<S>,
    stage: Stage<S>,
}

impl<S: Shared> Checkpoint<S> {
    /// The number of frames that the world had finished.
    #[must_use]
    pub fn steps(&self) -> u64 {
        self.visible.steps
    }
}

impl<S: Shared> fmt::Debug for Checkpoint<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checkpoint").field("steps", &self.steps()).finish_non_exhaustive()
    }
}

/// These copy with `clone_from`. So once the buffers have grown, they allocate only what that does for your
/// own types. Keep a large part of the shared data that never changes, such as a map, in an `Arc`.
impl<S: Shared<Message: Clone> + Clone> World<S> {
    /// A new checkpoint.
    ///
    /// # Errors
    /// If a frame is in flight or has panicked.
    pub fn checkpoint(&self) -> Result<Checkpoint<S>, Error> {
        let stage = Stage::new(0);
        let visible =
            Visible { shared: self.shared().clone(), roster: stage.empty_roster(), steps: 0 };
        let mut checkpoint = Checkpoint { visible, stage };
        self.checkpoint_into(&mut checkpoint).map(|()| checkpoint)
    }

    /// Overwrites an older checkpoint, and reuses its buffers.
    ///
    /// # Errors
    /// If a frame is in flight or has panicked.
    pub fn checkpoint_into(&self, checkpoint: &mut Checkpoint<S>) -> Result<(), Error> {
        copy((self.stage()?, &self.visible), (&mut checkpoint.stage, &mut checkpoint.visible));
        Ok(())
    }

    /// Makes the world what it was at `checkpoint`, even after a panic. No callback runs.
    ///
    /// # Errors
    /// If a frame is in flight, or if the entities break a local constraint or a limit that has been set since.
    pub fn roll_back(&mut self, checkpoint: &Checkpoint<S>) -> Result<(), Error> {
        let old = self.stage.as_deref_mut().ok_or(Error::Stepping)?;
        iter::zip(&old.columns, &checkpoint.stage.columns)
            .try_for_each(|(own, saved)| own.admit(saved.as_any()))?;
        let limit = self.limits.clamped().entities;
        if checkpoint.visible.roster.len() > limit {
            return Err(Error::TooManyEntities(limit));
        }
        if self.is_poisoned {
            // The buffers of a frame that has panicked are half full.
            let mut stage = Box::new(Stage::new(self.runner.pool.threads()));
            let visible = Visible {
                shared: checkpoint.visible.shared.clone(),
                roster: stage.empty_roster(),
                steps: 0,
            };
            stage.take_settings(old);
            (self.stage, self.visible, self.is_poisoned) = (Some(stage), Arc::new(visible), false);
        }
        self.guarded(|stage, visible| {
            copy((&checkpoint.stage, &checkpoint.visible), (&mut *stage, &mut *visible));
            stage.start_over(&visible.roster.0);
        })
    }
}

fn copy<S: Shared<Message: Clone> + Clone>(
    from: (&Stage<S>, &Visible<S>),
    (stage, visible): (&mut Stage<S>, &mut Visible<S>),
) {
    visible.shared.clone_from(&from.1.shared);
    visible.roster.0.copy_from(&from.1.roster.0);
    visible.steps = from.1.steps;
    iter::zip(&mut stage.columns, &from.0.columns)
        .for_each(|(own, other)| own.copy_entities(other.as_any()));
    stage.post.pending.clone_from(&from.0.post.pending);
    stage.post.waking.clone_from(&from.0.post.waking);
    stage.post.from_owner = from.0.post.from_owner;
    stage.losses.of_owner.clone_from(&from.0.losses.of_owner);
    stage.conflicts.violators.clone_from(&from.0.conflicts.violators);
    (stage.knows_alarms, stage.report) = (from.0.knows_alarms, from.0.report);
}
