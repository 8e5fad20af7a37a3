//! How the entities of one kind become bytes, and how a saved kind finds its type.

use core::any::type_name;
use std::string::String;

use super::behaviour::SavedBehaviour;
use super::error::WorldSnapshotError;
use crate::StateNames;
use crate::crowd::entity::{Entity, Kinds, Me, Shared};
use crate::crowd::error::Error;
use crate::crowd::kinds::for_tuples;
use crate::crowd::parallel::lock;
use crate::crowd::stage::{Scratch, Stage};
use crate::crowd::storage::{Place, Storage};
use crate::crowd::visible::Visible;
use crate::snapshot::format::crowd::{Crowd, SavedKind};
use crate::snapshot::input::Input;
use crate::snapshot::machine::access::read_stopped_timer;
use crate::snapshot::value::Data;
use crate::snapshot::{Malformed, Writer};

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

type Save<S> =
    fn(&Stage<S>, &Visible<S>, &mut Scratch<<S as Shared>::Message>, &mut Writer<'_>) -> Done;

/// Saves and restores the rows of one kind.
pub struct Codec<S: Shared> {
    pub type_name: fn() -> &'static str,
    former_names: &'static [&'static str],
    pub save: Save<S>,
    pub restore:
        for<'a> fn(SavedKind<'a>, &mut Crowd<'a>, &mut Input<'_>, &mut Rebuilt<'_, S>) -> Done,
}

/// The world that a restore is building.
pub struct Rebuilt<'a, S: Shared> {
    /// It has the constraints.
    pub old: &'a Stage<S>,
    /// What behaviours see. Its roster stays empty.
    pub visible: &'a Visible<S>,
    pub stage: &'a mut Stage<S>,
    pub roster: &'a mut Storage<S::Public>,
}

macro_rules! saved_kinds {
    ($($kind:ident $number:tt)+) => {
        #[diagnostic::do_not_recommend]
        impl<S: Shared, $($kind: Entity<Shared = S, Machine: SavedBehaviour<$kind>> + Data),+>
            SavedKinds<S> for ($($kind,)+) {}

        impl<S: Shared, $($kind: Entity<Shared = S, Machine: SavedBehaviour<$kind>> + Data),+>
            Codecs<S> for ($($kind,)+)
        {
            const CODECS: &'static [Codec<S>] = &[$(Codec { type_name: type_name::<$kind>, former_names: $kind::FORMER_NAMES, save: save::<$kind>, restore: restore::<$kind> }),+];
        }
    };
}
for_tuples!(saved_kinds);

/// A type's name with no modules, so that it can move: `Unit<Orc>`.
pub fn short_name(type_name: &str) -> String {
    let words = type_name.split_inclusive(|it: char| !it.is_alphanumeric() && !"_:{}".contains(it));
    words.map(|path| path.rsplit("::").next().unwrap_or(path)).collect()
}

/// The name under which a kind is saved: its short one, unless another kind has that too.
pub fn saved_name<S: Shared>(codec: &Codec<S>, all: &[Codec<S>]) -> String {
    let short = short_name((codec.type_name)());
    let is_unique =
        all.iter().filter(|other| short_name((other.type_name)()) == short).count() == 1;
    if is_unique { short } else { (codec.type_name)().into() }
}

/// The kind that was saved under `name`.
pub fn find<'a, S: Shared>(name: &str, all: &'a [Codec<S>]) -> Option<&'a Codec<S>> {
    let present =
        all.iter().find(|codec| (codec.type_name)() == name || saved_name(codec, all) == name);
    present.or_else(|| all.iter().find(|codec| codec.former_names.contains(&name)))
}

fn save<E: Entity<Machine: SavedBehaviour<E>> + Data>(
    stage: &Stage<E::Shared>,
    visible: &Visible<E::Shared>,
    Scratch { bytes, outbox, .. }: &mut Scratch<<E::Shared as Shared>::Message>,
    writer: &mut Writer<'_>,
) -> Done {
    let column = stage.column::<E>()?;
    let (ids, mut lent) = (&visible.roster.0.lists[column.kind].ids, lock(&column.lent));
    let view = &visible.view(&stage.grid);
    if !writer.is_hashing() {
        writer.byte(E::Machine::__IS_TYPED.into());
        writer.block(|block| block.bytes(&E::Machine::legend(&visible.shared)));
    }
    writer.count(ids.len());
    for ((&id, data), machine) in ids.iter().zip(&column.data).zip(&column.machines) {
        writer.number(id.index);
        writer
            .value(data, &mut read_stopped_timer)
            .map_err(|error| error.of(&short_name(type_name::<E>())))?;
        let copy = lent.get_or_insert_with(|| data.clone());
        copy.clone_from(data);
        writer.block(|block| {
            machine.__write(block, bytes, &Me { data: copy, id, sender: None, view, outbox })
        })?;
    }
    // Only a checksum keeps the copy's buffers, and with them any handle that it holds.
    lent.take_if(|_| !writer.is_hashing());
    Ok(())
}

fn restore<'a, E: Entity<Machine: SavedBehaviour<E>> + Data>(
    kind: SavedKind<'a>,
    crowd: &mut Crowd<'a>,
    input: &mut Input<'_>,
    world: &mut Rebuilt<'_, E::Shared>,
) -> Done {
    let Rebuilt { visible, ref mut roster, .. } = *world;
    // Its queues are those of a stage of its own, so that what is sent through it is dropped.
    let (outbox, view) =
        (&mut Stage::<E::Shared>::new(0).new_outbox(), &visible.view(&world.old.grid));
    let (old, column) = (world.old.column::<E>()?, world.stage.column_mut::<E>()?);
    let name = &|| StateNames::of(&short_name(type_name::<E>()));
    E::Machine::__with_reader(kind.legend, |read| {
        for _ in 0..kind.count {
            let saved = crowd.entity()?;
            let id = roster.next_id(saved.index);
            Malformed::unless(
                roster.slots.get(id.index()).is_some_and(|slot| slot.place == Place::NOWHERE),
            )?;
            let data: E = input.decode(saved.data, name)?;
            if !old.allows(&data) {
                return Err(Error::Constraint(type_name::<E>()).into());
            }
            let me = &mut Me { data: &mut data.clone(), id, sender: None, view, outbox };
            let machine = read(saved.behaviour, input, me)?;
            roster.push(id, column.kind, data.public(&machine));
            column.data.push(data);
            column.machines.push(machine);
        }
        Ok(())
    })?
}
