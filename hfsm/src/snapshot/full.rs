//! All of a machine, by name.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

use super::checksum::fingerprint;
use super::data::SavedData;
use super::position::Position;
use super::{
    Mapping, Reader, Restore, SnapshotError, SnapshotKind, Writer, implied, plans, states,
};
use crate::Runs;
use crate::engine;
use crate::rules::{FollowUps, Steps};

/// Full snapshots, for a machine with the option `snapshot`. This trait is sealed.
///
/// A snapshot holds the configuration, the history, the owner's pending requests, the plans, the
/// orthogonal branches that have succeeded, the timers and the data of every state. It holds neither
/// the observer nor the context, which is read only for its clock.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no full snapshots with the context `{C}`",
    note = "add the option: `#[hfsm::machine(snapshot)]`"
)]
pub trait Snapshots<C: ?Sized>: Runs<C> + SavedData<C> {
    /// Writes a snapshot at the start of `buffer`, and gives that part. Nothing is allocated.
    ///
    /// # Errors
    /// If the buffer is too small, with the length needed, if a state fails to serialise, or if the
    /// format [cannot hold](SnapshotError::CannotHold) the machine as it is.
    fn snapshot_into<'b>(
        &self,
        buffer: &'b mut [u8],
        context: &C,
    ) -> Result<&'b [u8], SnapshotError> {
        let length = write(self, Writer::new(buffer), context)?;
        Ok(&buffer[..length])
    }

    /// A snapshot in a new vector. It needs the feature `alloc` or `std`.
    ///
    /// # Errors
    /// If a state fails to serialise, or the format [cannot hold](SnapshotError::CannotHold) the machine
    /// as it is.
    #[cfg(feature = "alloc")]
    fn snapshot(&self, context: &C) -> Result<Vec<u8>, SnapshotError> {
        let mut bytes = Vec::new();
        write(self, Writer::growing(&mut bytes), context)?;
        Ok(bytes)
    }

    /// Makes the machine what it was. Timers go on from the time that they had, on the context's clock.
    ///
    /// States may have been added or reordered since. An added state keeps the data that it has.
    ///
    /// # Errors
    /// If the bytes are truncated, corrupt or foreign, or if a saved state is gone, has moved or has
    /// changed its data's type. The machine is then unchanged, and nothing has been called.
    fn restore(
        &mut self,
        bytes: &[u8],
        how: Restore,
        context: &mut C,
    ) -> Result<(), SnapshotError> {
        let (saved_tree, mut body) = Reader::open(bytes, SnapshotKind::Machine)?;
        let mut links = Self::LINKS;
        let mapping = if saved_tree == const { fingerprint(Self::TREE) } {
            body.block()?;
            Mapping::identity(Self::TREE)
        } else {
            Mapping::read(&mut body, Self::TREE, links.as_mut())?
        };
        let decoded = Decoded::<Self, C>::read(&mut body, mapping, context)?;
        body.finish()?;
        decoded.restore(self, how, context);
        Ok(())
    }
}

#[diagnostic::do_not_recommend]
impl<M: SavedData<C>, C: ?Sized> Snapshots<C> for M {}

fn write<M: SavedData<C>, C: ?Sized>(
    machine: &M,
    mut writer: Writer<'_>,
    context: &C,
) -> Result<usize, SnapshotError> {
    writer.envelope(SnapshotKind::Machine, const { fingerprint(M::TREE) }, |body| {
        body.names(M::TREE);
        encode_machine(machine, body, context)
    })?;
    writer.finish()
}

/// Appends one machine with no header and no names. Any number can follow one [`Writer::names`].
///
/// # Errors
/// If a state fails to serialise, or the format cannot hold the machine as it is.
pub fn encode_machine<M: SavedData<C>, C: ?Sized>(
    machine: &M,
    writer: &mut Writer<'_>,
    context: &C,
) -> Result<(), SnapshotError> {
    let parts = machine.parts();
    implied::check(&parts.store)?;
    Position::encode(&parts.store, writer);
    plans::encode::<M, C>(&parts.store, writer)?;
    states::encode::<M, C>(&parts.states, writer, context)
}

/// One machine that has been read and found good. Restoring it cannot fail.
pub struct Decoded<'a, M: SavedData<C>, C: ?Sized> {
    position: Position<M>,
    payloads: M::Payloads,
    steps: M::Steps,
    staged: M::Staged,
    mapping: Mapping<'a>,
    /// At the first state, for its timers.
    states: Reader<'a>,
}

impl<'a, M: SavedData<C>, C: ?Sized> Decoded<'a, M, C> {
    /// Takes what [`encode_machine`] wrote. `mapping` must lead to the tree of `M`.
    ///
    /// # Errors
    /// If it is malformed, or does not fit the machine's types and options.
    pub fn read<'b: 'a>(
        reader: &mut Reader<'b>,
        mapping: Mapping<'a>,
        context: &C,
    ) -> Result<Self, SnapshotError> {
        let (mut flags, mut staged) = (M::MARKS, M::STAGED);
        let position = Position::decode(reader, &mapping, flags.as_mut())?;
        let payloads = plans::decode_payloads::<M, C>(reader.block()?, &mapping)?;
        let steps = plans::decode_steps::<M, C>(
            reader.block()?,
            &mapping,
            position.configuration.regions(),
        )?;
        let states = reader.clone();
        states::decode::<M, C>(&mut staged, reader, &mapping, context)?;
        Ok(Self { position, payloads, steps, staged, mapping, states })
    }

    /// Puts it in `machine`.
    pub fn restore(mut self, machine: &mut M, how: Restore, context: &mut C) {
        engine::restoring(machine.parts_mut(), |parts| {
            let mut changed = false;
            parts.store.queue.drop_deferred();
            let mut swap = |states: &mut _| states::swap::<M, C>(states, &mut self.staged);
            if how == Restore::Silent && !self.mapping.has_added() && M::OPENED.is_empty() {
                swap(&mut parts.states);
            } else {
                // A head that plans in `enter` must find room. The saved plans replace what it adds.
                parts.store.steps = Steps::EMPTY;
                changed =
                    engine::go_to(parts, &self.position.configuration, how, &mut swap, context);
                swap(&mut parts.states);
                states::reset_timers::<M, C>(
                    &mut parts.states,
                    self.states,
                    &self.mapping,
                    context,
                );
            }
            (parts.store.payloads, parts.store.steps) = (self.payloads, self.steps);
            self.position.install(&mut parts.store);
            changed
        });
    }
}
