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
