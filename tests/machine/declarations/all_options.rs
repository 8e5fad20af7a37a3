//! All options at once, on machines that are generic, borrow, derive or live in a static.

use std::fmt::{Debug, Write};
use std::hash::Hash;
use std::sync::Mutex;

use heap_counter::Heap;
use hfsm::Recent;
use static_assertions::{assert_eq_size, assert_impl_all, const_assert};

use crate::support::*;

/// A public machine whose states and payloads are private.
#[hfsm::machine(
    context = Frame<'_>, event = u8, query = Answer<'_>, observer = Recent<4>,
    payloads(Carry<'t, T>: &'t T, Rest: Secret), share(Job), plans(Job: 2), queue = 2, randomize,
    parent_first, const_new(Job, Carry<'t, T>, Recent<4>)
)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub type Fsm<'t, T: Debug + 't> =
    CompositeRoot<Selectable<Job, Rest, Fetch, Carry<'t, T>>, Plain<0>>;

pub struct Frame<'f>(&'f mut u32);
pub struct Answer<'a>(&'a mut String);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Secret;
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Job(u8);
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Rest;
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Fetch;
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Carry<'t, T>(Option<&'t T>);

impl Dice for Frame<'_> {
    fn roll(&mut self) -> u32 {
        *self.0
    }
}

impl<'t, T: Debug + 't> State<Fsm<'t, T>, Frame<'_>> for Job {}
impl<'t, T: Debug + 't> State<Fsm<'t, T>, Frame<'_>> for Rest {}

impl<'t, T: Debug + 't> Select<Fsm<'t, T>, Frame<'_>> for Job {
    fn select(&mut self, _: &Scope<Fsm<'t, T>>, _: &mut Frame) -> Choice<Fsm<'t, T>, Self> {
        Choice::of::<Fetch>()
    }
}

impl<'t, T: Debug + 't> State<Fsm<'t, T>, Frame<'_>> for Fetch {
    fn enter(&mut self, scope: &mut Scope<Fsm<'t, T>>, _: &mut Frame) {
        scope.raise(9);
    }
    fn react(&mut self, event: &u8, control: &mut Control<Fsm<'t, T>>, _: &mut Frame) {
        control.ancestor_mut::<Job>(self).0 = *event;
        control.succeed();
    }
}

impl<'t, T: Debug + 't> State<Fsm<'t, T>, Frame<'_>> for Carry<'t, T> {
    fn enter(&mut self, scope: &mut Scope<Fsm<'t, T>>, _: &mut Frame) {
        self.0 = scope.take_payload::<Self>();
    }
    fn query(&self, answer: &mut Answer, _: &Frame) {
        write!(answer.0, "{:?}", self.0).unwrap();
    }
}

const fn new<'t, T: Debug + 't>() -> Fsm<'t, T> {
    Fsm::new(Job(0), Carry(None), Recent::new())
}

assert_impl_all!(Fsm<u8>: Copy, Debug, Eq, Hash, Send, Sync);

#[test]
fn every_option_works_together_and_nothing_allocates() {
    let Some(heap) = Heap::alone() else { return };
    let (load, mut text) = (String::from("crate"), String::with_capacity(200));
    let counted = heap.count(|| {
        let (mut fsm, frame) = (new(), &mut Frame(&mut 0));
        fsm.plan::<Job>().change_to_with::<Fetch, Carry<String>>(&load).unwrap();
        _ = fsm.update(frame);
        fsm.query(&mut Answer(&mut text), frame);
        fsm.randomize::<Job>();
        _ = fsm.apply(frame);
        let recent = fsm.observer().display(Fsm::<String>::TREE);
        write!(text, " {}\n{recent}", fsm.state::<Job>().0).unwrap();
    });
    assert_eq!(counted.allocations, 0);
    assert_eq!(
        text,
        "Some(\"crate\") 9\ncall 1: (outside) -> Fsm (Fetch)\ncall 1: Fetch -> Carry<'t, T>\n\
         call 2: Carry<'t, T> -> Rest"
    );
}

#[test]
fn a_copy_has_its_own_plans_and_payloads() {
    static ORIGINAL: Mutex<Fsm<u8>> = Mutex::new(new());

    let mut original = ORIGINAL.lock().unwrap();
    original.change_to_with::<Carry<u8>>(&7);
    original.plan::<Job>().change_to_with::<Carry<u8>, Rest>(Secret).unwrap();
    let mut copy = *original;
    assert_eq!(copy, *original);
    copy.plan::<Job>().clear();
    assert_ne!(copy, *original);
    _ = copy.apply(&mut Frame(&mut 0));
    assert_eq!(copy.state::<Carry<u8>>().0, Some(&7));
}

#[hfsm::machine]
type Bare = CompositeRoot<Plain<0>, Composite<Plain<1>, Plain<2>, Plain<3>>>;

#[hfsm::machine(share(Plain<1>), query = u32, parent_first, payloads(), plans())]
type Stateless = CompositeRoot<Plain<0>, Composite<Plain<1>, Plain<2>, Plain<3>>>;

const_assert!(size_of::<Bare>() <= 5 && align_of::<Bare>() == 1);
assert_eq_size!(Bare, Stateless);
