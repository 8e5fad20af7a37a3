//! Here `hfsm` goes by two other names, and an `allow` in a macro's output would be an error.

#![no_std]
#![forbid(dead_code, unused_variables, unused_imports, unreachable_pub, private_interfaces)]
#![deny(clippy::nursery, unused, unused_qualifications, nonstandard_style)]

use machines::prelude::*;

/// How an engine crate would pass `hfsm` on.
pub mod engine {
    pub use machines as fsm;
}

/// The plainest machine.
#[machines::machine(crate = machines)]
pub type Plain = CompositeRoot<Rest<0>>;

#[engine::fsm::subtree(crate = engine::fsm)]
type Arm<const SIDE: u8> = engine::fsm::Resumable<Counting<SIDE>, Rest<SIDE>>;

/// A machine with every option that writes code.
#[engine::fsm::machine(
    crate = crate::engine::fsm,
    context = Always,
    event = u8,
    query = u8,
    queue = 2,
    payloads(Rest<1>: u8),
    share(Counting<1>),
    plans(Counting<2>: 2),
    randomize,
    observer = Deaf,
    snapshot
)]
#[derive(Clone, Debug)]
pub type Full = OrthogonalRoot<Arm!(1), Arm!(2), Composite<_, Rest<3>, Rest<4>>>;

/// A machine with every kind of row.
#[machines::machine(
    crate = machines, context = Always, event = u8, queue = 1, defer = 1, scoped(Held), activities(Held),
    transitions {
        Bare { 0 => defer, 1 => raise(2), 2, n => force Held(*n) then _ = cx.roll(), if scope.is_active::<Held>() }
        Held { after(state.0) if state.0 > 1 => Bare, after(9) => Bare }
    },
)]
pub type Tabled = CompositeRoot<Bare, Held>;

/// One whose rows move in place.
#[machines::machine(crate = machines, event = u8, transitions { Rest<0> { n if *n > 0 => Rest<1> then _ = n } })]
pub type Direct = CompositeRoot<Rest<0>, Composite<Rest<1>, Rest<2>>>;

/// The states of `Tabled`.
#[machines::states(Tabled, crate = machines)]
pub mod states {
    use machines::prelude::*;

    use super::Tabled;

    /// It has no data.
    pub struct Bare;

    /// It has some.
    pub struct Held(#[default(1)] pub u8);

    impl State for Held {
        fn react(&self, control: &mut Control) {
            if self.0 == 0 {
                control.change_to::<Bare>();
            }
        }
    }
}
use states::{Bare, Held};

impl Clock for Always {
    type Instant = u8;

    fn now(&self) -> u8 {
        0
    }
}

/// Dice that always give the same.
pub struct Always;

impl Dice for Always {
    fn roll(&mut self) -> u32 {
        4
    }
}

/// An observer that does nothing.
#[derive(Clone, Debug, Default)]
pub struct Deaf;

impl machines::Observer for Deaf {
    fn observe(&mut self, _: &machines::Record<'_>) {}
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
struct Rest<const SIDE: u8>;

impl<M: Machine, C, const SIDE: u8> State<M, C> for Rest<SIDE> {}

#[derive(Clone, Debug, Default, Mixins, serde::Serialize, serde::Deserialize)]
#[mixin(crate = engine::fsm)]
struct Counting<const SIDE: u8>(#[mixin] Tracked);

impl<M: Machine, C, const SIDE: u8> State<M, C> for Counting<SIDE> {}

#[test]
fn machines_sub_trees_and_mixins_run() {
    let (mut plain, mut full) = (Plain::default(), Full::default());
    plain.update(&mut ());
    _ = full.update(&mut Always);
    assert!(plain.is_active::<Rest<0>>() && full.is_active::<Rest<2>>());
    assert_eq!(full.state::<Counting<1>>().0.total_updates(), 1);
}

#[test]
fn rows_run() {
    let (mut tabled, mut direct) = (Tabled::default(), Direct::default());
    _ = tabled.react(&7, &mut Always);
    direct.react(&7, &mut ());
    assert!(tabled.state::<Held>().0 == 7 && direct.is_active::<Rest<2>>());
}
