//! How entities and their machines become bytes.

use core::any::type_name;
use std::vec::Vec;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::kinds::for_tuples;
use super::outbox::Outbox;
use super::roster::{Frame, Place};
use super::stage::Stage;
use super::{Behaviour, Entity, EntityId, Error, Kinds, Me, Roster, Shared, WorldSnapshotError};
use crate::snapshot::exports::{
    Data, Decoded, Malformed, Mapping, Reader, SavedData, Writer, encode_machine, fingerprint,
};
use crate::{Machine, Restore, SnapshotError, StateNames};

/// A [`Behaviour`] that a world's snapshot can hold. A machine with the option `snapshot` and with
/// `Default` has it already.
///
/// The methods get a copy of the entity's data. What they send or change through it is dropped. In
/// `restore`, the shared data and the count of steps are the restored ones, and the roster is empty.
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
}

impl<E: Entity, M> SavedBehaviour<E> for M
where
    M: Behaviour<E> + Machine + for<'a> SavedData<Me<'a, E>> + Default,
{
    fn legend(_: &E::Shared) -> Vec<u8> {
        let mut legend = Vec::new();
        let mut writer = Writer::growing(&mut legend);
        writer.number(const { fingerprint(M::TREE) });
        writer.names(M::TREE);
        legend
    }

    fn save(&self, bytes: &mut Vec<u8>, me: &Me<'_, E>) -> Result<(), SnapshotError> {
        encode_machine(self, &mut Writer::growing(bytes), me)
    }

    fn restore(legend: &[u8], bytes: &[u8], me: &mut Me<'_, E>) -> Result<Self, SnapshotError> {
        let (mut legend, mut reader) = (Reader::new(legend), Reader::new(bytes));
        let mut links = <M as SavedData<Me<'_, E>>>::LINKS;
        let mapping = if legend.number::<u32>()? == const { fingerprint(M::TREE) } {
            Mapping::identity(M::TREE)
        } else {
            Mapping::read(&mut legend, M::TREE, links.as_mut())?
        };
        let decoded = Decoded::<M, _>::read(&mut reader, mapping, me)?;
        reader.finish()?;
        let mut machine = M::default();
        decoded.restore(&mut machine, Restore::Silent, me);
        Ok(machine)
    }
}

/// [`Kinds`] whose data has serde's traits, and whose machines are [`SavedBehaviour`]. It is sealed.
#[diagnostic::on_unimplemented(
    message = "the entities `{Self}` cannot all be saved",
    note = "derive `Serialize` and `Deserialize` for each of them",
    note = "a typed machine needs `#[hfsm::machine(.., snapshot)]`, and `Default`",
    note = "an entity that runs a chart needs `impl SavedChartEntity`; any other behaviour, `SavedBehaviour`"
)]
pub trait SavedKinds<S: Shared>: Kinds<S> + Codecs<S> {}

pub trait Codecs<S: Shared> {
    const CODECS: &'static [Codec<S>];
}

type Done = Result<(), WorldSnapshotError>;

/// Saves and restores the rows of one kind.
pub struct Codec<S: Shared> {
    pub save: fn(&Stage<S>, &Frame<S>, &mut Writer<'_>) -> Done,
    /// Fills the second stage and the roster. The first stage has the constraints.
    #[allow(clippy::type_complexity)]
    pub restore: fn(&Stage<S>, &Frame<S>, &mut Reader<'_>, &mut Stage<S>, &mut Roster<S>) -> Done,
}

macro_rules! saved_kinds {
    ($($kind:ident $number:tt)+) => {
        #[diagnostic::do_not_recommend]
        impl<S: Shared, $($kind: Entity<Shared = S, Machine: SavedBehaviour<$kind>> + Data),+>
            SavedKinds<S> for ($($kind,)+) {}

        impl<S: Shared, $($kind: Entity<Shared = S, Machine: SavedBehaviour<$kind>> + Data),+>
            Codecs<S> for ($($kind,)+)
        {
            const CODECS: &'static [Codec<S>] = &[$(Codec { save: save::<$kind>, restore: restore::<$kind> }),+];
        }
    };
}
for_tuples!(saved_kinds);

/// Stands for the type in an error, which has little room.
pub fn short_name<T>() -> StateNames {
    let name = type_name::<T>();
    let path = name.split('<').next().unwrap_or(name);
    StateNames::of(&name[path.rfind(':').map_or(0, |colon| colon + 1)..])
}

fn save<E: Entity<Machine: SavedBehaviour<E>> + Data>(
    stage: &Stage<E::Shared>,
    frame: &Frame<E::Shared>,
    writer: &mut Writer<'_>,
) -> Done {
    let column = stage.column::<E>()?;
    let ids = &frame.roster.lists[column.kind].ids;
    let (outbox, mut bytes) = (&mut stage.new_outbox(), Vec::new());
    writer.block(|block| block.bytes(&E::Machine::legend(&frame.shared)));
    writer.count(ids.len());
    for ((&id, data), machine) in ids.iter().zip(&column.data).zip(&column.machines) {
        writer.number(id.index);
        if !writer.data(data) {
            return Err(SnapshotError::CannotSave(short_name::<E>()).into());
        }
        bytes.clear();
        machine
            .save(&mut bytes, &Me { data: &mut data.clone(), id, sender: None, frame, outbox })?;
        writer.block(|block| block.bytes(&bytes));
    }
    Ok(())
}

fn restore<E: Entity<Machine: SavedBehaviour<E>> + Data>(
    old: &Stage<E::Shared>,
    frame: &Frame<E::Shared>,
    reader: &mut Reader<'_>,
    stage: &mut Stage<E::Shared>,
    roster: &mut Roster<E::Shared>,
) -> Done {
    let outbox: &mut Outbox<_> = &mut old.new_outbox();
    let (old, column) = (old.column::<E>()?, stage.column_mut::<E>()?);
    let legend = reader.block()?.rest();
    for _ in 0..reader.number::<u32>()? {
        let id = roster.next_id(reader.number()?);
        Malformed::unless(
            roster.slots.get(id.index()).is_some_and(|slot| slot.place == Place::NOWHERE),
        )?;
        let data: E = reader.data().map_err(|_| SnapshotError::DataDiffers(short_name::<E>()))?;
        if !old.allows(&data) {
            return Err(Error::Constraint(type_name::<E>()).into());
        }
        let me = &mut Me { data: &mut data.clone(), id, sender: None, frame, outbox };
        let machine = E::Machine::restore(legend, reader.block()?.rest(), me)?;
        roster.push(id, column.kind, data.public(&machine));
        column.data.push(data);
        column.machines.push(machine);
    }
    Ok(())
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
