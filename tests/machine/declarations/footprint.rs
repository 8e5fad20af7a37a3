//! Sizes, auto traits and allocations.

use std::fmt::Write;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::rc::Rc;

use heap_counter::Heap;
use hfsm::prelude::*;
use hfsm::{Request, StateId};
use shared_states::{Done, Wait};
use static_assertions::{assert_impl_all, assert_not_impl_any, const_assert};

use crate::support::Flat;

#[derive(Default)]
struct Holds<T, const TAG: u8 = 0>(T);

impl<M: Machine, T, const TAG: u8> State<M, ()> for Holds<T, TAG> {}

type Empty<const TAG: u8> = Holds<(), TAG>;

#[hfsm::machine]
type Player = CompositeRoot<
    Composite<Empty<0>, Empty<1>, Empty<2>, Empty<3>>,
    Composite<Empty<4>, Empty<5>, Empty<6>>,
>;

#[hfsm::machine]
type Holder<T> = CompositeRoot<Holds<T>>;

const_assert!(size_of::<Player>() <= 8);
const_assert!(size_of::<Holder<[u8; 100]>>() <= 108);
const_assert!(size_of::<Outcome>() <= 2 && size_of::<StateId>() <= 2);
const_assert!(!std::mem::needs_drop::<Player>());

assert_impl_all!(Player: Send, Sync, Unpin, UnwindSafe, RefUnwindSafe, Default);
assert_not_impl_any!(Player: Clone, PartialEq);
// The context is lent and not stored, so only the states decide: `Flat`'s context is neither.
assert_impl_all!(Flat: Send, Sync);
assert_not_impl_any!(Holder<Rc<u8>>: Send, Sync);

#[test]
fn nothing_allocates() {
    let Some(heap) = Heap::alone() else { return };
    #[hfsm::machine]
    type Fsm = CompositeRoot<
        Wait<2, Empty<2>>,
        Orthogonal<Empty<0>, Composite<_, Empty<1>, Empty<2>>, Done>,
    >;

    let mut text = String::with_capacity(1000);
    let mut active = 0;
    let counted = heap.count(|| {
        let mut fsm = Fsm::default();
        fsm.update(&mut ());
        fsm.update(&mut ());
        fsm.react(&(), &mut ());
        fsm.leave(&mut ());
        fsm.schedule::<Empty<1>>();
        fsm.request(Request::Resume, Fsm::TREE.find("Done").unwrap().id()).unwrap();
        fsm.apply(&mut ());
        active = fsm.active_states().count();
        write!(text, "{fsm}").unwrap();
    });
    assert_eq!((counted.allocations, active), (0, 3));
    assert!(text.contains("[x] Empty<1>"));
}
