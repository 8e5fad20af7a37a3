//! A world's save meets a later build.

use hfsm::crowd::{Entity, EntityId, Error, Me, Shared, World};
use hfsm::prelude::*;
use serde::{Deserialize, Serialize};

/// Declares a build of a farm with these kinds, whose machines have these states.
macro_rules! build {
    ($name:ident, $message:ty, [$($state:ident),+], $($kind:ident $(was $former:literal)? { $($fields:tt)* })+) => {
        mod $name {
            use super::*;

            pub struct Farm;

            impl Shared for Farm {
                type Kinds = ($($kind,)+);
                type Public = ();
                type Message = $message;
            }

            #[hfsm::machine(context = Me<'_, E>, event = $message, snapshot)]
            #[derive(Clone)]
            pub type Mind<E: Entity> = CompositeRoot<$($state),+>;

            $(
                #[derive(Clone, Serialize, Deserialize)]
                pub struct $kind { $($fields)* }

                impl Entity for $kind {
                    type Shared = Farm;
                    type Machine = Mind<Self>;
                    const FORMER_NAMES: &[&str] = &[$($former)?];
                    fn public(&self, _: &Mind<Self>) {}
                }
            )+
        }
    };
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Doing<const WHAT: char>;
impl<M: Machine, C, const WHAT: char> State<M, C> for Doing<WHAT> {}
type Grazing = Doing<'g'>;
type Resting = Doing<'r'>;

build!(first, Option<u8>, [Grazing, Resting], Sheep { pub weight: f32, pub age: u8 } Wolf { pub weight: f32, pub age: u8 });
build!(reordered, Option<u8>, [Resting, Grazing], Wolf { pub age: u8, pub weight: f64 } Ewe was "Sheep" { pub age: u8, pub weight: f32 });
build!(culled, bool, [Resting], Sheep { pub weight: f32 });

/// Two sheep and a wolf, to which a message is on its way.
fn farm(weight: f32) -> (World<first::Farm>, Vec<EntityId>) {
    let mut world = World::new(first::Farm);
    let mut ids = world.spawn_all([2, 3].map(|age| first::Sheep { weight, age })).unwrap().to_vec();
    ids.push(world.spawn(first::Wolf { weight: 60.0, age: 7 }).unwrap());
    world.step();
    world.send(ids[2], Some(1)).unwrap();
    (world, ids)
}

#[test]
fn kinds_states_and_fields_are_found_by_name() {
    let ((old, ids), mut new) = (farm(40.0), World::new(reordered::Farm));
    new.restore(&old.snapshot().unwrap(), reordered::Farm).unwrap();
    let ((ewe, mind), (wolf, _)) =
        (new.get::<reordered::Ewe>(ids[0]).unwrap(), new.get::<reordered::Wolf>(ids[2]).unwrap());
    assert_eq!((ewe.weight, ewe.age, wolf.weight, wolf.age), (40.0, 2, 60.0, 7));
    assert!(mind.is_active::<Grazing>());
}

#[test]
fn a_mended_world_lists_what_it_has_left_out() {
    let ((old, ids), mut new) = (farm(40.0), World::new(culled::Farm));
    let bytes = old.snapshot().unwrap();
    let refusal = new.restore(&bytes, culled::Farm).unwrap_err().to_string();
    assert_eq!(
        (refusal.as_str(), new.roster().len()),
        ("the restore would lose fields of `Sheep` (`age`)", 0)
    );
    let changes = new.restore_mended(&bytes, culled::Farm).unwrap();
    let expected = [
        "fields of `Sheep` (`age`) (2 times)",
        "the active states that are gone: `Grazing` (2 times)",
        "the entities of the kind `Wolf`",
        "a message of the type `bool`",
    ];
    assert_eq!(changes.iter().map(ToString::to_string).collect::<Vec<_>>(), expected);
    let lamb = new.spawn(culled::Sheep { weight: 4.0 }).unwrap();
    assert_eq!(
        (lamb.index(), new.roster().get(ids[2])),
        (ids[2].index(), Err(Error::Stale(ids[2])))
    );
}

#[test]
fn each_name_is_written_once() {
    let bytes = farm(40.0).0.snapshot().unwrap();
    assert_eq!(bytes.windows(6).filter(|window| window == b"weight").count(), 1);
}

#[test]
fn all_nans_have_one_checksum_and_keep_their_bits() {
    let [quiet, negative] = [0x7FC0_0000, 0xFFC0_0000].map(|bits| farm(f32::from_bits(bits)).0);
    assert_eq!(quiet.checksum(), negative.checksum());
    assert_ne!(quiet.checksum(), farm(0.0).0.checksum());
    assert_ne!(quiet.snapshot(), negative.snapshot());
}

#[test]
fn a_stored_world_reads_as_text() {
    let expected = "\
crowd, format version 2, after 1 steps
kind Sheep: 2
  0v1: { weight: 40.0, age: 2 }
    active: Grazing
  1v1: { weight: 40.0, age: 3 }
    active: Grazing
kind Wolf: 1
  2v1: { weight: 60.0, age: 7 }
    active: Grazing
message from the owner to 2v1: 1
";
    assert_eq!(hfsm::describe_snapshot(&farm(40.0).0.snapshot().unwrap()).unwrap(), expected);
    let old = hfsm::describe_snapshot(include_bytes!("world-v1.snapshot")).unwrap();
    assert!(
        old.starts_with("crowd, format version 1, after 30 steps\n")
            && old.contains("active: Alive, Calm")
    );
}
