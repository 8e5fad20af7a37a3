//! A state's data meets a later version of its type.

use hfsm::prelude::*;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use crate::support::{Holder, Holds, Log, mended, try_load, try_save};

macro_rules! types {
    ($($item:item)+) => { $(#[derive(Debug, PartialEq, Serialize, Deserialize)] $item)+ };
}

/// What `old` loads as.
fn patched<New: Serialize + DeserializeOwned>(
    old: impl Serialize + DeserializeOwned,
) -> Result<New, String> {
    try_load(&try_save(old).unwrap())
}

fn unfit<T>(field: &str) -> Result<T, String> {
    Err(format!("the saved data of `Holds<T>`{field} does not fit its present type"))
}

types! {
    struct Stats { health: u32, gold: u32 }
    struct Unit;
}

const STATS: Stats = Stats { health: 40, gold: 3_000_000_000 };

#[test]
fn fields_are_found_by_name_and_numbers_by_value() {
    types! {
        struct Swapped { gold: u128, health: i32 }
        struct Optional { #[serde(alias = "health")] life: Option<u8>, gold: f64 }
        struct Narrow { health: i32, gold: i32 }
    }
    assert_eq!(patched(STATS), Ok(Swapped { gold: 3_000_000_000, health: 40 }));
    assert_eq!(patched(STATS), Ok(Optional { life: Some(40), gold: 3e9 }));
    assert_eq!(patched::<Narrow>(STATS), unfit(" (`gold`)"));
    assert_eq!(
        (patched(0.1_f64), patched::<f32>(1e300), patched::<u8>(1.5)),
        (Ok(0.1_f32), unfit(""), unfit(""))
    );
}

#[test]
fn an_added_field_needs_a_default() {
    types! {
        struct Grown { #[serde(default)] level: u8 }
        struct Pair(#[serde(default)] u8, #[serde(default)] u8);
        struct Demanding { health: u32, gold: u32, level: u8 }
    }
    assert_eq!(
        (patched(Unit), patched(Unit), patched(7)),
        (Ok(Grown { level: 0 }), Ok(Pair(0, 0)), Ok(Pair(7, 0)))
    );
    assert_eq!(patched::<Demanding>(STATS), unfit(" (`level`)"));
}

#[test]
fn a_removed_field_is_a_loss_unless_it_is_retired() {
    types! {
        struct Poor { health: u32 }
        struct Retired { health: u32, #[serde(default, skip_serializing)] gold: IgnoredAny }
    }
    assert_eq!(
        patched::<Poor>(STATS).unwrap_err(),
        "the restore would lose fields of `Holds<T>` (`gold`)"
    );
    assert_eq!(patched(STATS), Ok(Retired { health: 40, gold: IgnoredAny }));
    let (holder, changes) = mended::<Holder<Vec<Unit>>>(&try_save([STATS, STATS]).unwrap());
    assert_eq!(changes, ["fields of `Holds<T>` (`health`, `gold`)"]);
    assert_eq!(holder.state::<Holds<Vec<Unit>>>().0, Some(vec![Unit, Unit]));
    assert_eq!(patched::<(u8, u8)>((1, 2, 3)), unfit(""));
}

#[test]
fn mended_data_that_does_not_fit_starts_from_its_default() {
    let (holder, changes) = mended::<Holder<bool>>(&try_save(STATS).unwrap());
    assert_eq!(
        (holder.state::<Holds<bool>>().0, changes),
        (None, vec!["the data that no longer fits `Holds<T>`".into()])
    );
}

#[test]
fn variants_are_found_by_name() {
    types! {
        enum Match { Idle, #[serde(skip)] #[allow(dead_code)] Loading, Won, Lost }
        enum Later { Lost, Won { #[serde(default)] score: u8 } }
    }
    assert_eq!(
        (patched(Match::Won), patched(Match::Won)),
        (Ok(Match::Won), Ok(Later::Won { score: 0 }))
    );
    assert_eq!(patched::<Later>(Match::Idle), unfit(""));
    assert!(patched::<Match>(Later::Won { score: 3 }).unwrap_err().contains("(`score`)"));
}

#[test]
fn serde_can_convert_the_old_form() {
    types! { #[serde(from = "Stats")] struct Converted { health: u32, gold: u32 } }
    impl From<Stats> for Converted {
        fn from(old: Stats) -> Self {
            Self { health: old.health * 10, gold: 0 }
        }
    }
    assert_eq!(patched(STATS), Ok(Converted { health: 400, gold: 0 }));
}

#[test]
fn a_field_that_is_only_written_is_no_loss() {
    types! { #[serde(tag = "type")] struct Cached { #[serde(skip_deserializing)] area: u8, side: u8 } }
    assert_eq!(patched(Cached { area: 9, side: 3 }), Ok(Cached { area: 0, side: 3 }));
}

#[test]
fn text_that_is_formatted_needs_no_buffer() {
    #[derive(Debug, PartialEq, Deserialize)]
    struct Shown(String);
    impl Serialize for Shown {
        fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_str(&format_args!("{:>30}", self.0))
        }
    }
    assert_eq!(patched(Shown("é".into())), Ok(format!("{:>30}", "é")));
}

#[test]
fn ids_are_listed_and_replaced_only_on_request() {
    types! {
        struct Handle(u64);
        struct Squad { leader: Handle, targets: Vec<Option<Handle>>, gold: u64 }
    }
    let squad = |by: u64| Squad {
        leader: Handle(9 + by),
        targets: vec![Some(Handle(4 + by)), None, Some(Handle(9 + by))],
        gold: 4,
    };
    let (mut holder, log) = (Holder::default(), &mut Log::default());
    holder.state_mut::<Holds<Squad>>().0 = Some(squad(0));
    let (bytes, ids) = holder.snapshot_with_ids::<Handle>(log).unwrap();
    assert_eq!(ids, [4, 9]);
    assert_eq!(try_load(&bytes), Ok(squad(0)));
    holder.restore_with_ids(&bytes, Restore::Silent, log, |id| id + 100).unwrap();
    assert_eq!(holder.state::<Holds<Squad>>().0, Some(squad(100)));
}
