//! How an entity's behaviour becomes bytes.

use std::vec::Vec;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::crowd::entity::{Behaviour, Entity, Me};
use crate::crowd::id::EntityId;
use crate::snapshot::exports::SavedData;
use crate::snapshot::fingerprint;
use crate::snapshot::format::crowd::Legend;
use crate::snapshot::format::table::Table;
use crate::snapshot::input::Input;
use crate::snapshot::{Reader, Writer, machine};
use crate::{Machine, Restore, SnapshotError, SnapshotKind};

/// A [`Behaviour`] that a world's snapshot can hold. A machine with the option `snapshot` and with
/// `Default` has it already.
///
/// The methods get a copy of the entity's data. What they send or change through it is dropped. In
/// `restore`, the shared data and the count of frames are the restored ones, and the roster is empty.
pub trait SavedBehaviour<E: Entity>: Behaviour<E> {
    /// What all entities of the kind have in common, such as the names of states. It is saved once.
    fn legend(_shared: &E::Shared) -> Vec<u8> {
        Vec::new()
    }

    /// Writes into `bytes`, which is empty. Equal behaviours must give equal bytes.
    ///
    /// # Errors
    /// If it cannot be saved.
    fn save(&self, bytes: &mut Vec<u8>, me: &Me<'_, E>) -> Result<(), SnapshotError>;

    /// Reads what `legend` and `save` wrote.
    ///
    /// # Errors
    /// If the bytes hold anything else.
    fn restore(legend: &[u8], bytes: &[u8], me: &mut Me<'_, E>) -> Result<Self, SnapshotError>;

    /// Typed machines override these three, to share the world's names, its links and its list of changes.
    #[doc(hidden)]
    const __IS_TYPED: bool = false;

    #[doc(hidden)]
    fn __write(
        &self,
        writer: &mut Writer<'_>,
        scratch: &mut Vec<u8>,
        me: &Me<'_, E>,
    ) -> Result<(), SnapshotError> {
        scratch.clear();
        self.save(scratch, me).map(|()| writer.bytes(scratch))
    }

    #[doc(hidden)]
    fn __with_reader<T>(
        legend: &[u8],
        with: impl FnOnce(Read<'_, E, Self>) -> T,
    ) -> Result<T, SnapshotError> {
        Ok(with(&|bytes, _, me| Self::restore(legend, bytes, me)))
    }
}

/// Reads one behaviour of a kind whose legend is known.
pub type Read<'a, E, B> =
    &'a dyn Fn(&[u8], &mut Input<'_>, &mut Me<'_, E>) -> Result<B, SnapshotError>;

impl<E: Entity, M> SavedBehaviour<E> for M
where
    M: Behaviour<E> + Machine + for<'a> SavedData<Me<'a, E>> + Default,
{
    fn legend(_: &E::Shared) -> Vec<u8> {
        let mut legend = Vec::new();
        let writer = &mut Writer::growing(&mut legend);
        writer.number(const { fingerprint(M::TREE) });
        Table::write(writer, M::TREE, <M as SavedData<Me<'_, E>>>::SCOPED);
        writer.byte(SnapshotKind::Machine.version());
        legend
    }

    fn save(&self, bytes: &mut Vec<u8>, me: &Me<'_, E>) -> Result<(), SnapshotError> {
        machine::write_body(self, &mut Writer::growing(bytes), me)
    }

    fn restore(legend: &[u8], bytes: &[u8], me: &mut Me<'_, E>) -> Result<Self, SnapshotError> {
        let input = &mut Input::new(Legend::read(legend)?.version, None);
        Self::__with_reader(legend, |read| read(bytes, input, me))?
    }

    const __IS_TYPED: bool = true;

    fn __write(
        &self,
        writer: &mut Writer<'_>,
        _: &mut Vec<u8>,
        me: &Me<'_, E>,
    ) -> Result<(), SnapshotError> {
        machine::write_body(self, writer, me)
    }

    fn __with_reader<T>(
        legend: &[u8],
        with: impl FnOnce(Read<'_, E, Self>) -> T,
    ) -> Result<T, SnapshotError> {
        let (mut legend, mut links) = (Legend::read(legend)?, <M as SavedData<Me<'_, E>>>::LINKS);
        let mapping = machine::read_mapping::<M, Me<'_, E>>(
            legend.fingerprint,
            &mut legend.table,
            links.as_mut(),
        )?;
        Ok(with(&|bytes, input, me| {
            let mut machine = M::default();
            machine::restore_body(
                &mut machine,
                (Reader::new(bytes), &mapping),
                Restore::Silent,
                input,
                me,
            )?;
            Ok(machine)
        }))
    }
}

/// As [`to_bits`](EntityId::to_bits).
impl Serialize for EntityId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(self.to_bits())
    }
}

impl<'de> Deserialize<'de> for EntityId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_bits(u64::deserialize(deserializer)?)
            .ok_or_else(|| D::Error::custom("not an entity's id"))
    }
}
