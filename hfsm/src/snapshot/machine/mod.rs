//! All of a typed machine, by name.

pub mod access;
mod decoded;
mod implied;
pub mod mapping;
mod position;
mod rows;
mod states;
mod timers;
mod waiting;

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

use access::SavedData;
pub use decoded::restore as restore_body;
use mapping::Mapping;

use super::checksum::fingerprint;
use super::dictionary::MACHINE_NAMES;
use super::format::table::Table;
use super::input::Input;
use super::value::NewId;
use super::{Change, Reader, Restore, SnapshotError, SnapshotKind, Writer, envelope};
use crate::Runs;

/// Full snapshots, for a machine with the option `snapshot`. This trait is sealed.
///
/// A snapshot holds the configuration, the history, the owner's pending requests, the plans, the results that
/// are kept, the deferred events, the timers and the data of every state. It holds neither the observer nor
/// the context, which is read only for its clock.
///
/// States and fields are saved by name, so a later build can have added, reordered, renamed or removed some.
/// Data nests at most 256 deep.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no full snapshots with the context `{C}`",
    note = "add the option: `#[hfsm::machine(snapshot)]`"
)]
pub trait Snapshots<C: ?Sized>: Runs<C> + SavedData<C> {
    /// Writes a snapshot at the start of `buffer`, and gives that part. It needs no allocator, but reads each
    /// value back once, which allocates if that value's type does.
    ///
    /// # Errors
    /// If the buffer is too small, with the length needed, or if a value fails to serialise or to be read back.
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
    /// If a value fails to serialise or to be read back.
    #[cfg(feature = "alloc")]
    fn snapshot(&self, context: &C) -> Result<Vec<u8>, SnapshotError> {
        let mut bytes = Vec::new();
        write(self, Writer::growing(&mut bytes), context)?;
        Ok(bytes)
    }

    /// Makes the machine what it was. Timers go on from the time that they had, on the context's clock.
    ///
    /// # Errors
    /// If the bytes are truncated, corrupt or foreign, or if this build has no place for something that they
    /// hold. The machine is then unchanged, and nothing has been called.
    fn restore(
        &mut self,
        bytes: &[u8],
        how: Restore,
        context: &mut C,
    ) -> Result<(), SnapshotError> {
        restore(self, bytes, how, None, None, context)
    }

    /// Like [`restore`](Self::restore), but it leaves out what this build has no place for, and lists that. It
    /// needs the feature `alloc` or `std`.
    ///
    /// # Errors
    /// If the bytes are at fault, or if an active scoped state has neither a value that fits nor a `Default`.
    #[cfg(feature = "alloc")]
    fn restore_mended(
        &mut self,
        bytes: &[u8],
        how: Restore,
        context: &mut C,
    ) -> Result<Vec<Change>, SnapshotError> {
        super::input::collect_changes(|mend| restore(self, bytes, how, Some(mend), None, context))
    }

    /// Like `restore_mended`, with no allocator: `on_change` is told of each change.
    ///
    /// # Errors
    /// As `restore_mended`. The machine is then unchanged, whatever `on_change` has been told.
    fn restore_mended_with(
        &mut self,
        bytes: &[u8],
        how: Restore,
        context: &mut C,
        mut on_change: impl FnMut(Change),
    ) -> Result<(), SnapshotError> {
        restore(self, bytes, how, Some(&mut on_change), None, context)
    }

    /// A snapshot whose values of the type `Id` can be replaced in a restore, with a sorted list of them. It
    /// is for the handles of a world that will number its things anew, and needs the feature `std`.
    ///
    /// `Id` must serialise as a `u64`, or as a newtype of one. It is found anywhere in states, payloads and
    /// events, except behind serde's `transparent`, `with` and `into`, and as a whole variant of an
    /// `untagged` enum.
    ///
    /// # Errors
    /// As [`snapshot`](Self::snapshot).
    #[cfg(feature = "std")]
    fn snapshot_with_ids<Id>(&self, context: &C) -> Result<(Vec<u8>, Vec<u64>), SnapshotError> {
        let (mut bytes, mut ids) = (Vec::new(), super::ids::Ids::of::<Id>());
        let mut writer = Writer::growing(&mut bytes);
        writer.ids = Some(&mut ids);
        write(self, writer, context)?;
        ids.found.sort_unstable();
        ids.found.dedup();
        Ok((bytes, ids.found))
    }

    /// Like [`restore_mended`](Self::restore_mended), but each id that
    /// [`snapshot_with_ids`](Self::snapshot_with_ids) found is replaced by `new_id(id)`. Other restores keep the ids.
    ///
    /// # Errors
    /// As `restore_mended`.
    #[cfg(feature = "std")]
    fn restore_with_ids(
        &mut self,
        bytes: &[u8],
        how: Restore,
        context: &mut C,
        new_id: impl Fn(u64) -> u64,
    ) -> Result<Vec<Change>, SnapshotError> {
        super::input::collect_changes(|mend| {
            restore(self, bytes, how, Some(mend), Some(&new_id), context)
        })
    }
}

#[diagnostic::do_not_recommend]
impl<M: SavedData<C>, C: ?Sized> Snapshots<C> for M {}

fn write<M: SavedData<C>, C: ?Sized>(
    machine: &M,
    writer: Writer<'_>,
    context: &C,
) -> Result<usize, SnapshotError> {
    let room = &mut [""; MACHINE_NAMES];
    let mut writer = writer.with_dictionary(room);
    writer.envelope(SnapshotKind::Machine, const { fingerprint(M::TREE) }, |body| {
        Table::write(body, M::TREE, M::SCOPED);
        write_body(machine, body, context).map(|()| body.dictionary())
    })?;
    writer.finish()
}

/// Appends one machine, with no header and no table. It runs to the end of its block.
pub fn write_body<M: SavedData<C>, C: ?Sized>(
    machine: &M,
    writer: &mut Writer<'_>,
    context: &C,
) -> Result<(), SnapshotError> {
    let parts = machine.parts();
    position::write_sets(&parts.store.regions, writer);
    writer.block(|records| {
        position::write_marks(&parts.store, records);
        rows::write(parts, records, context);
        waiting::write(&parts.store, records, context)
    })?;
    states::write(parts, writer, context)
}

fn restore<M: SavedData<C>, C: ?Sized>(
    machine: &mut M,
    bytes: &[u8],
    how: Restore,
    mend: Option<&mut dyn FnMut(Change)>,
    new_id: Option<NewId<'_>>,
    context: &mut C,
) -> Result<(), SnapshotError> {
    let (saved_tree, mut body) = Reader::open(bytes, SnapshotKind::Machine)?;
    let (version, room, mut links) = (envelope::version(bytes), &mut [""; MACHINE_NAMES], M::LINKS);
    let dictionary = body.dictionary(version, room)?;
    let mapping = read_mapping::<M, C>(saved_tree, &mut body, links.as_mut())?;
    let input =
        &mut Input { dictionary, new_id, ..Input::new(version, mend.map(|mend| mend as _)) };
    restore_body(machine, (body, &mapping), how, input, context)
}

/// Takes the table of the tree with this fingerprint. `links` has an element for each id of `M`.
pub fn read_mapping<'a, M: SavedData<C>, C: ?Sized>(
    saved_tree: u32,
    reader: &mut Reader<'a>,
    links: &'a mut [mapping::Link],
) -> Result<Mapping<'a>, SnapshotError> {
    if saved_tree == const { fingerprint(M::TREE) } {
        return Ok(Mapping::new(Table::read_known(reader, M::TREE)?, M::TREE, None));
    }
    let table = Table::read(reader)?;
    mapping::link(table, M::TREE, M::FORMER_NAMES, links);
    Ok(Mapping::new(table, M::TREE, Some(links)))
}
