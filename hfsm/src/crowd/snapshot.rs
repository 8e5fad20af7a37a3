//! A whole world as bytes. `docs/snapshots.md` gives the format.

use core::any::type_name;
use core::fmt;
use core::num::NonZeroU32;
use std::boxed::Box;
use std::sync::Arc;
use std::vec::Vec;

use super::capped::Signed;
use super::id::narrow;
use super::post::{Letter, Post};
use super::roster::{Frame, Place, Slot};
use super::runner::lock;
use super::saved_kinds::{self, Codecs, Rebuilt, short_name};
use super::stage::Stage;
use super::{EntityId, Error, Roster, SavedKinds, Shared, World};
use crate::snapshot::dictionary::{Dictionary, MOST_NAMES};
use crate::snapshot::format::crowd::{Crowd, SavedKind};
use crate::snapshot::input::{Input, collect_changes};
use crate::snapshot::machine::access::read_stopped_timer;
use crate::snapshot::value::Data;
use crate::snapshot::{Malformed, Reader, Writer, envelope};
use crate::{Change, ChangeKind, SnapshotError, SnapshotKind, StateNames};

/// Why a [`World`] could not be saved or restored. It is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WorldSnapshotError {
    /// A step is in flight or has panicked, or the saved entities break a limit or a constraint.
    World(Error),
    /// The bytes are at fault, or a value failed to serialise.
    Snapshot(SnapshotError),
}

impl From<Error> for WorldSnapshotError {
    fn from(error: Error) -> Self {
        Self::World(error)
    }
}

impl From<SnapshotError> for WorldSnapshotError {
    fn from(error: SnapshotError) -> Self {
        Self::Snapshot(error)
    }
}

#[doc(hidden)]
impl From<Malformed> for WorldSnapshotError {
    fn from(error: Malformed) -> Self {
        Self::Snapshot(error.into())
    }
}

impl fmt::Display for WorldSnapshotError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::World(error) => error.fmt(f),
            Self::Snapshot(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for WorldSnapshotError {
    fn source(&self) -> Option<&(dyn core::error::Error + 'static)> {
        Some(match self {
            Self::World(error) => error,
            Self::Snapshot(error) => error,
        })
    }
}

/// These need the feature `serde`, and serde's traits on the message and on each kind of entity.
// The bounds are on the methods, where the compiler shows a missing trait's notes.
impl<S: Shared> World<S> {
    /// Saves the entities with their ids and machines, the messages in flight and the count of steps.
    ///
    /// The shared data, the constraints and the limits are the owner's, and are left out.
    ///
    /// # Errors
    /// If a step is in flight or has panicked, or a value fails to serialise.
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
        let (mut hash, room) = (0xcbf2_9ce4_8422_2325, &mut [""; MOST_NAMES]);
        self.write(&mut Writer::hashing(&mut hash).with_dictionary(room))?;
        Ok(hash)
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
    /// If a step is in flight; if the bytes are truncated or corrupt; if this build has no place for something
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
        let (order, scratch) = &mut *lock(&stage.scratch);
        body.number(self.steps());
        body.count(self.roster().slots.len());
        for slot in &self.roster().slots {
            body.number(slot.generation.get());
        }
        body.count(codecs.len());
        for codec in codecs {
            if !body.is_hashing() {
                body.text(&saved_kinds::saved_name(codec, codecs));
            }
            (codec.save)(stage, &self.frame, scratch, body)?;
        }
        write_post(&stage.post, order, body)?;
        Dictionary::write_last(body);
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
        let dictionary = Dictionary::read_last(&mut crowd.rest, crowd.version, room)?;
        let input = &mut Input { dictionary, ..Input::new(crowd.version, mend.map(|it| it as _)) };
        let mut stage = Box::new(Stage::new(self.runner.pool.threads()));
        let mut roster = stage.empty_roster();

        let frame = Frame { shared, roster: stage.empty_roster(), steps: crowd.number()? };
        for _ in 0..crowd.count()? {
            let generation = NonZeroU32::new(crowd.count()?).ok_or(Malformed)?;
            roster.slots.push(Slot { generation, place: Place::NOWHERE });
        }
        let world = &mut Rebuilt { old, frame: &frame, stage: &mut stage, roster: &mut roster };
        for place in 0..crowd.count()? as usize {
            let (kind, codecs) = (crowd.kind()?, S::Kinds::CODECS);
            let codec = match kind.name {
                Some(name) => saved_kinds::find(name, codecs),
                None => Some(codecs.get(place).ok_or(SnapshotError::OtherTree)?),
            };
            match codec {
                _ if kind.count == 0 => {}
                Some(codec) => (codec.restore)(kind, &mut crowd, input, world)?,
                None => drop_kind(kind, &mut crowd, input, world.roster)?,
            }
        }
        read_post(&mut crowd, input, &mut stage.post, &roster)?;
        crowd.rest.finish()?;
        let limit = self.limits.clamped().entities;
        if roster.len() > limit {
            return Err(Error::TooManyEntities(limit).into());
        }

        stage.find_vacancies(&roster);
        stage.take_constraints(old, &roster);
        (self.stage, self.frame, self.is_poisoned) =
            (Some(stage), Arc::new(Frame { roster, ..frame }), false);
        Ok(())
    }
}

/// Passes over the entities of a kind that is gone, as if they had died.
fn drop_kind<S: Shared>(
    kind: SavedKind<'_>,
    crowd: &mut Crowd<'_>,
    input: &mut Input<'_>,
    roster: &mut Roster<S>,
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

fn write_post<S: Shared<Message: Data>>(
    post: &Post<S>,
    order: &mut Vec<u32>,
    body: &mut Writer<'_>,
) -> Result<(), SnapshotError> {
    body.count(post.waking.len());
    for id in &post.waking {
        body.number(id.to_bits());
    }
    let letters = &post.pending.items;
    order.clear();
    order.reserve(letters.capacity());
    order.extend(0..narrow(letters.len()));
    order.sort_unstable_by_key(|&letter| letters[letter as usize].order());
    body.count(letters.len());
    for Signed { author, item, .. } in order.iter().map(|&letter| &letters[letter as usize]) {
        body.number(author.map_or(0, EntityId::to_bits));
        body.number(item.to.to_bits());
        let written = body.value(&item.message, &mut read_stopped_timer);
        written.map_err(|error| error.of(&short_name(type_name::<S::Message>())))?;
    }
    Ok(())
}

fn read_post<S: Shared<Message: Data>>(
    crowd: &mut Crowd<'_>,
    input: &mut Input<'_>,
    post: &mut Post<S>,
    roster: &Roster<S>,
) -> Result<(), SnapshotError> {
    let known = |bits| EntityId::from_bits(bits).ok_or(Malformed);
    for _ in 0..crowd.count()? {
        let id = known(crowd.number()?)?;
        Malformed::unless(id.index() < roster.slots.len())?;
        post.waking.push(id);
    }
    let name = &|| StateNames::of(&short_name(type_name::<S::Message>()));
    for _ in 0..crowd.count()? {
        let (letter, position) = (crowd.letter()?, post.pending.items.len());
        let (author, to) =
            ((letter.author != 0).then(|| known(letter.author)).transpose()?, known(letter.to)?);
        let message = match input.decode(letter.message, name) {
            Ok(message) => message,
            Err(error) => {
                input.mend(ChangeKind::Message, error)?;
                continue;
            }
        };
        // The owner's come first, and its next message must be numbered after them.
        if author.is_none() {
            Malformed::unless(post.from_owner == position)?;
            post.from_owner += 1;
        }
        post.pending.items.push(Signed {
            author,
            number: narrow(position),
            item: Letter { to, message },
        });
    }
    Ok(())
}
