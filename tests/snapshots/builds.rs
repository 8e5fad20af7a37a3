//! Three builds of one small game. Each opens the saves of those before it.

use hfsm::prelude::*;
use serde::{Deserialize, Serialize};

use crate::support::{Log, active};

mod first {
    use super::*;

    #[hfsm::machine(context = Log, snapshot)]
    pub type Sentry = Composite<Alive, Patrol, Alarm, Nap>;

    #[hfsm::states(Sentry, derive(Serialize, Deserialize))]
    mod states {
        use super::*;
        pub struct Alive {
            pub hp: u32,
            pub coins: u32,
        }
        pub struct Patrol;
        pub struct Alarm {
            #[mixin]
            #[default(Timeout::after(5.0))]
            timeout: Timeout<f32, Patrol>,
        }
        pub struct Nap {
            pub snores: u8,
        }
    }
    pub use states::*;
}

/// Fields are swapped and added, `Alarm` is renamed, and its timeout is tuned.
mod second {
    use super::*;

    #[hfsm::machine(context = Log, snapshot, formerly(Search = "Alarm"))]
    pub type Sentry = Composite<Alive, Patrol, Search, Nap>;

    #[hfsm::states(Sentry, derive(Serialize, Deserialize))]
    mod states {
        use super::*;
        pub struct Alive {
            pub coins: u32,
            pub hp: u32,
            #[serde(default)]
            pub keys: Vec<String>,
        }
        pub struct Patrol {
            #[serde(default)]
            pub laps: u8,
        }
        pub struct Search {
            #[mixin]
            #[default(Timeout::after(3.0))]
            timeout: Timeout<f32, Patrol>,
        }
        pub struct Nap {
            pub snores: u8,
        }
    }
    pub use states::*;
}

/// Fields are renamed, `Search` is renamed again and gets a head, `Nap` is removed, and the timeout is tuned again.
mod third {
    use super::*;

    #[hfsm::machine(context = Log, snapshot, formerly(Hunt = "Alarm", Hunt = "Search"))]
    pub type Sentry = Composite<Alive, Patrol, Composite<Hostile, Hunt, Attack>>;

    #[hfsm::states(Sentry, derive(Serialize, Deserialize))]
    mod states {
        use super::*;
        pub struct Alive {
            #[serde(alias = "hp")]
            pub health: i64,
            pub coins: u32,
            #[serde(default)]
            pub keys: Vec<String>,
        }
        pub struct Patrol {
            #[serde(default)]
            pub laps: u8,
        }
        pub struct Hunt {
            #[mixin]
            #[serde(alias = "timeout")]
            #[default(Timeout::after(1.0))]
            patience: Timeout<f32, Patrol>,
        }
        pub struct Hostile;
        pub struct Attack;
    }
    pub use states::*;
}

fn at(now: f32) -> Log {
    Log { now, ..Log::default() }
}

/// Saves `old` half a second after its last request, and loads that in a later run.
fn reopened<New: Snapshots<Log> + Default>(
    old: &mut impl Snapshots<Log>,
) -> Result<New, hfsm::SnapshotError> {
    let mut new = New::default();
    old.apply(&mut at(100.0));
    new.restore(&old.snapshot(&at(100.5))?, Restore::Silent, &mut at(0.0)).map(|()| new)
}

fn first_save<S>() -> first::Sentry
where
    first::Sentry: Has<S>,
{
    let mut guard = first::Sentry::default();
    *guard.state_mut::<first::Alive>() = first::Alive { hp: 40, coins: 7 };
    guard.change_to::<S>();
    guard
}

#[test]
fn the_second_opens_the_first() {
    let guard: second::Sentry = reopened(&mut first_save::<first::Alarm>()).unwrap();
    let second::Alive { hp, coins, keys } = guard.state();
    assert_eq!((*hp, *coins, keys.len()), (40, 7, 0));
    assert_eq!((active(&guard), guard.next_due(&at(0.0))), ("Alive Search".into(), Some(2.5)));
}

#[test]
fn the_third_opens_both() {
    let mut later = second::Sentry::default();
    *later.state_mut() = second::Alive { hp: 40, coins: 7, keys: vec!["cellar".into()] };
    later.change_to::<second::Search>();
    let saves = [
        (reopened(&mut first_save::<first::Alarm>()), 0),
        (reopened::<third::Sentry>(&mut later), 1),
    ];
    for (guard, key_count) in saves.map(|(guard, keys)| (guard.unwrap(), keys)) {
        let third::Alive { health, coins, keys } = guard.state();
        assert_eq!((*health, *coins, keys.len()), (40, 7, key_count));
        assert_eq!(
            (active(&guard), guard.next_due(&at(0.0))),
            ("Alive Hostile Hunt".into(), Some(0.5))
        );
    }
}

#[test]
fn a_guard_that_was_napping_needs_mending() {
    let mut napping = first_save::<first::Nap>();
    assert!(reopened::<third::Sentry>(&mut napping).err().unwrap().to_string().ends_with("`Nap`"));
    let (guard, changes) =
        crate::support::mended::<third::Sentry>(&napping.snapshot(&at(101.0)).unwrap());
    assert_eq!(
        (active(&guard), guard.state::<third::Alive>().health, changes.len()),
        ("Alive Patrol".into(), 40, 1)
    );
}
