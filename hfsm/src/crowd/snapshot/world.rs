//! Saving and restoring a whole world.

use core::num::NonZeroU32;
use std::boxed::Box;
use std::sync::Arc;
use std::vec::Vec;

use super::error::WorldSnapshotError;
use super::kinds::{self, Codecs, Rebuilt, SavedKinds};
use super::post;
use crate::crowd::entity::Shared;
use crate::crowd::error::Error;
use crate::crowd::parallel::lock;
use crate::crowd::stage::{Scratch, Stage};
use crate::crowd::storage::{Place, Slot, Storage};
use crate::crowd::visible::Visible;
use crate::crowd::world::World;
use crate::snapshot::dictionary::MOST_NAMES;
use crate::snapshot::format::crowd::{Crowd, SavedKind};
use crate::snapshot::input::{Input, collect_changes};
use crate::snapshot::value::Data;
use crate::snapshot::{Malformed, Reader, Writer, envelope};
use crate::{Change, ChangeKind, SnapshotError, SnapshotKind};

/// These need the feature `serde`, and serde's traits on the message and on each kind of entity.
// The bounds are on the methods, where the compiler shows a missing trait's notes.
impl<S: Shared> World<S> {
    /// Saves the entities with their ids and machines, the messages in flight and the count of frames.
    ///
    /// The shared data, the constraints and the limits are the owner's, and are left out.
    ///
    /// # Errors
    /// If a frame is in flight or has panicked, or a value fails to serialise.
    pub fn snapshot(&self) -> Result<Vec<u8>, WorldSnapshotError>
    where
        S::Kinds: SavedKinds<S>,
        S::Message: Data,
    {
        let (mut bytes, room, mut saved) = (Vec::new(), &mut [""; MOST_NAMES], Ok(()));
        Writer::growing(&mut bytes).with_dictionary(room).envelope(
            SnapshotKind::Crowd,
            0,
            |body| {
                saved = self.write(body);
                Ok(())
            },
        )?;
        saved.map(|()| bytes)
    }

    /// A 64-bit hash of what a [`snapshot`](Self::snapshot) would hold, in which all NaNs are alike. Peers
    /// whose checksums differ have drifted apart.
    ///
    /// Once its buffers have grown it allocates only what the entities' `clone_from` and any
    /// [`SavedBehaviour::save`](super::SavedBehaviour::save) of yours do.
    ///
    /// # Errors
    /// As for `snapshot`.
    pub fn checksum(&self) -> Result<u64, WorldSnapshotError>
    where
        S::Kinds: SavedKinds<S>,
        S::Message: Data,
    {
        let (mut hash, room) = (fnv::FnvHasher::default(), &mut [""; MOST_NAMES]);
        self.write(&mut Writer::hashing(&mut hash).with_dictionary(room))?;
        Ok(core::hash::Hasher::finish(&hash))
    }

    /// Makes the world what it was, even after a panic. `shared` becomes its shared data, and timers
    /// go on from the time that they had, on that clock. The constraints and limits stay.
    ///
    /// It is always [silent](crate::Restore::Silent). An entity's callbacks can change only its data
    /// and what it sends, and the snapshot already holds what they did to those.
    ///
    /// Kinds, states and fields are found by name, so a later build can have changed them.
    ///
    /// # Errors
    /// If a frame is in flight; if the bytes are truncated or corrupt; if this build has no place for something
    /// that they hold; or if the entities break a local constraint or are more than the limit. The world then
    /// keeps its old shared data too.
    pub fn restore(&mut self, bytes: &[u8], shared: S) -> Result<(), WorldSnapshotError>
    where
        S::Kinds: SavedKinds<S>,
        S::Message: Data,
    {
        self.read(bytes, shared, None)
    }

    /// The same, but it leaves out what this build has no place for, and gives a list of that.
    ///
    /// # Errors
    /// As for `restore`, but of the losses only if an entity's own data does not fit its type, or if a
    /// [`SavedBehaviour::restore`](super::SavedBehaviour::restore) of yours fails.
    pub fn restore_mended(
        &mut self,
        bytes: &[u8],
        shared: S,
    ) -> Result<Vec<Change>, WorldSnapshotError>
    where
        S::Kinds: SavedKinds<S>,
        S::Message: Data,
    {
        collect_changes(|mend| self.read(bytes, shared, Some(mend)))
    }

    fn write(&self, body: &mut Writer<'_>) -> Result<(), WorldSnapshotError>
    where
        S::Kinds: SavedKinds<S>,
        S::Message: Data,
    {
        let (stage, codecs) = (self.stage()?, S::Kinds::CODECS);
        let mut scratch = lock(&stage.scratch);
        let scratch = scratch.get_or_insert_with(|| Scratch {
            order: Vec::new(),
            bytes: Vec::new(),
            outbox: stage.new_outbox(),
        });
        body.number(self.steps());
        body.count(self.roster().0.slots.len());
        for slot in &self.roster().0.slots {
            body.number(slot.generation.get());
        }
        body.count(codecs.len());
        for codec in codecs {
            if !body.is_hashing() {
                body.text(&kinds::saved_name(codec, codecs));
            }
            (codec.save)(stage, &self.visible, scratch, body)?;
        }
        post::write(&stage.post, &mut scratch.order, body)?;
        body.dictionary();
        Ok(())
    }

    fn read(
        &mut self,
        bytes: &[u8],
        shared: S,
        mend: Option<&mut dyn FnMut(Change)>,
    ) -> Result<(), WorldSnapshotError>
    where
        S::Kinds: SavedKinds<S>,
        S::Message: Data,
    {
        let old = self.stage.as_deref_mut().ok_or(Error::Stepping)?;
        let (_, body) = Reader::open(bytes, SnapshotKind::Crowd)?;
        let (mut crowd, room) =
            (Crowd { version: envelope::version(bytes), rest: body }, &mut [""; MOST_NAMES]);
        let dictionary = crowd.rest.dictionary(crowd.version, room)?;
        let input = &mut Input { dictionary, ..Input::new(crowd.version, mend.map(|it| it as _)) };
        let mut stage = Box::new(Stage::new(self.runner.pool.threads()));
        let mut roster = stage.empty_roster();

        let visible = Visible { shared, roster: stage.empty_roster(), steps: crowd.number()? };
        for _ in 0..crowd.count()? {
            let generation = NonZeroU32::new(crowd.count()?).ok_or(Malformed)?;
            roster.0.slots.push(Slot { generation, place: Place::NOWHERE });
        }
        let world =
            &mut Rebuilt { old, visible: &visible, stage: &mut stage, roster: &mut roster.0 };
        for place in 0..crowd.count()? as usize {
            let (kind, codecs) = (crowd.kind()?, S::Kinds::CODECS);
            let codec = match kind.name {
                Some(name) => kinds::find(name, codecs),
                None => Some(codecs.get(place).ok_or(SnapshotError::OtherTree)?),
            };
            match codec {
                _ if kind.count == 0 => {}
                Some(codec) => (codec.restore)(kind, &mut crowd, input, world)?,
                None => drop_kind(kind, &mut crowd, input, world.roster)?,
            }
        }
        post::read(&mut crowd, input, &mut stage.post, roster.0.slots.len())?;
        crowd.rest.finish()?;
        let limit = self.limits.clamped().entities;
        if roster.len() > limit {
            return Err(Error::TooManyEntities(limit).into());
        }

        stage.take_settings(old);
        stage.knows_alarms = false;
        let replaced = (
            self.stage.replace(stage),
            core::mem::replace(&mut self.visible, Arc::new(Visible { roster, ..visible })),
        );
        self.is_poisoned = false;
        Ok(self.guarded(|stage, visible| {
            drop(replaced);
            stage.start_over(&visible.roster.0);
        })?)
    }
}

/// Passes over the entities of a kind that is gone, as if they had died.
fn drop_kind<P>(
    kind: SavedKind<'_>,
    crowd: &mut Crowd<'_>,
    input: &mut Input<'_>,
    roster: &mut Storage<P>,
) -> Result<(), SnapshotError> {
    let change = Change {
        kind: ChangeKind::Entities,
        names: kind.name.into_iter().collect(),
        count: kind.count,
    };
    input.mend(change.kind, SnapshotError::WouldLose(change))?;
    for _ in 0..kind.count {
        let slot = roster.slots.get_mut(crowd.entity()?.index as usize);
        slot.filter(|slot| slot.place == Place::NOWHERE).ok_or(Malformed)?.vacate();
    }
    Ok(())
}
