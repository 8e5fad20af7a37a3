//! A whole world as bytes. `docs/crowds.md` gives the format.

use core::num::NonZeroU32;
use core::{fmt, iter, mem};
use std::boxed::Box;
use std::sync::Arc;
use std::vec::Vec;

use super::capped::Signed;
use super::id::narrow;
use super::post::{Letter, Post};
use super::roster::{Frame, Place, Slot};
use super::saved::{Codecs, short_name};
use super::stage::Stage;
use super::{EntityId, Error, Roster, SavedKinds, Shared, World};
use crate::snapshot::exports::{Data, Malformed, Reader, Writer};
use crate::{SnapshotError, SnapshotKind};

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
        let (stage, mut bytes) = (self.stage()?, Vec::new());
        let mut saved = Ok(());
        Writer::growing(&mut bytes).envelope(SnapshotKind::Crowd, 0, |body| {
            saved = self.write(stage, body);
            Ok(())
        })?;
        saved.map(|()| bytes)
    }

    /// A 64-bit hash of the [`snapshot`](Self::snapshot), and as costly. Peers whose checksums differ
    /// have drifted apart.
    ///
    /// # Errors
    /// As for `snapshot`.
    pub fn checksum(&self) -> Result<u64, WorldSnapshotError>
    where
        S::Kinds: SavedKinds<S>,
        S::Message: Data,
    {
        let fnv1a = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Ok(self.snapshot()?.iter().fold(0xcbf2_9ce4_8422_2325, fnv1a))
    }

    /// Makes the world what it was, even after a panic. `shared` becomes its shared data, and timers
    /// go on from the time that they had, on that clock. The constraints and limits stay.
    ///
    /// It is always [silent](crate::Restore::Silent). An entity's callbacks can change only its data
    /// and what it sends, and the snapshot already holds what they did to those.
    ///
    /// Machines may have gained states since, and `Kinds` may have gained kinds at its end.
    ///
    /// # Errors
    /// If a step is in flight; if the bytes are truncated, corrupt or do not fit the world's types; or
    /// if the entities break a local constraint or are more than the limit. The world then keeps
    /// its old shared data too.
    pub fn restore(&mut self, bytes: &[u8], shared: S) -> Result<(), WorldSnapshotError>
    where
        S::Kinds: SavedKinds<S>,
        S::Message: Data,
    {
        let old = self.stage.as_deref_mut().ok_or(Error::Stepping)?;
        let (_, mut body) = Reader::open(bytes, SnapshotKind::Crowd)?;
        let mut stage = Box::new(Stage::new(self.runner.pool.threads()));
        let mut roster = stage.empty_roster();

        let frame = Frame { shared, roster: stage.empty_roster(), steps: body.number()? };
        for _ in 0..body.number::<u32>()? {
            let generation = NonZeroU32::new(body.number()?).ok_or(Malformed)?;
            roster.slots.push(Slot { generation, place: Place::NOWHERE });
            stage.vacancies.take();
        }
        for codec in S::Kinds::CODECS.get(..body.number()?).ok_or(SnapshotError::OtherTree)? {
            (codec.restore)(old, &frame, &mut body, &mut stage, &mut roster)?;
        }
        read_post(&mut body, &mut stage.post, &roster)?;
        body.finish()?;
        let limit = self.limits.clamped().entities;
        if roster.len() > limit {
            return Err(Error::TooManyEntities(limit).into());
        }

        for (index, _) in (0..).zip(&roster.slots).filter(|(_, slot)| slot.place == Place::NOWHERE)
        {
            stage.vacancies.give_back(index);
        }
        for (new, old) in iter::zip(&mut stage.columns, &mut old.columns) {
            new.take_constraints(old.as_any_mut());
        }
        stage.referee.take_constraints(&mut old.referee, &roster);
        mem::swap(old, &mut stage);
        (self.frame, self.is_poisoned) = (Arc::new(Frame { roster, ..frame }), false);
        Ok(())
    }

    fn write(&self, stage: &Stage<S>, body: &mut Writer<'_>) -> Result<(), WorldSnapshotError>
    where
        S::Kinds: SavedKinds<S>,
        S::Message: Data,
    {
        body.number(self.steps());
        body.count(self.roster().slots.len());
        for slot in &self.roster().slots {
            body.number(slot.generation.get());
        }
        body.count(S::Kinds::CODECS.len());
        for codec in S::Kinds::CODECS {
            (codec.save)(stage, &self.frame, body)?;
        }
        Ok(write_post(&stage.post, body)?)
    }
}

fn write_post<S: Shared<Message: Data>>(
    post: &Post<S>,
    body: &mut Writer<'_>,
) -> Result<(), SnapshotError> {
    body.count(post.waking.len());
    for id in &post.waking {
        body.number(id.to_bits());
    }
    let mut letters: Vec<_> = post.pending.items.iter().collect();
    letters.sort_unstable_by_key(|letter| letter.order());
    body.count(letters.len());
    for Signed { author, item, .. } in letters {
        body.number(author.map_or(0, EntityId::to_bits));
        body.number(item.to.to_bits());
        if !body.data(&item.message) {
            return Err(SnapshotError::CannotSave(short_name::<S::Message>()));
        }
    }
    Ok(())
}

fn read_post<S: Shared<Message: Data>>(
    body: &mut Reader<'_>,
    post: &mut Post<S>,
    roster: &Roster<S>,
) -> Result<(), SnapshotError> {
    let known = |bits| EntityId::from_bits(bits).ok_or(Malformed);
    for _ in 0..body.number::<u32>()? {
        let id = known(body.number()?)?;
        Malformed::unless(id.index() < roster.slots.len())?;
        post.waking.push(id);
    }
    for position in 0..body.number::<usize>()? {
        let author = match body.number()? {
            0 => None,
            bits => Some(known(bits)?),
        };
        let to = known(body.number()?)?;
        let message =
            body.data().map_err(|_| SnapshotError::DataDiffers(short_name::<S::Message>()))?;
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
