//! The trees that the tests of the rules share.

extern crate std;

use std::string::String;
use std::vec::Vec;

use super::layout::Tables;
use super::regions::Regions;
use super::shape::Node;
use crate::{Has, Machine, Runs, State, StateId};

/// Its regions are: 0 the root's, 1 `P`'s, 2 `D`'s, 3 the branch `X`, 4 `X`'s, 5 the branch `Y`, 6 `Y`'s.
#[crate::machine(crate = crate)]
pub type Mixed = CompositeRoot<
    A,
    Composite<P, P1, P2, Composite<D, D1, D2>>,
    Orthogonal<O, Composite<X, X1, X2>, Composite<Y, Y1, Y2>>,
>;

/// No orthogonal, and more ids than a tiny machine has.
#[crate::machine(crate = crate)]
pub type Nested = Composite<
    R,
    A,
    Composite<P, P1, P2, Composite<D, D1, D2>>,
    Composite<O, B, Composite<X, X1, X2>, Composite<Y, Y1, Y2>>,
>;

/// Branches that are always active.
#[crate::machine(crate = crate)]
pub type Split = OrthogonalRoot<Composite<X, X1, Composite<D, D1, D2>>, Composite<Y, Y1, Y2>, A>;

macro_rules! states {
    ($($name:ident)*) => {$(
        #[derive(Default)]
        pub struct $name;

        impl<M: Machine> State<M> for $name {}
    )*};
}

states!(R A B P P1 P2 D D1 D2 O X X1 X2 Y Y1 Y2);

/// Where `S` lies in [`Mixed`].
pub fn node<S>() -> Node
where
    Mixed: Has<S>,
{
    Mixed::node(<Mixed as Has<S>>::ID)
}

/// The regions of a [`Mixed`] that has entered at `S`.
pub fn at<S>() -> Regions<Mixed>
where
    Mixed: Has<S>,
{
    let mut machine = Mixed::default();
    machine.change_to::<S>();
    Runs::enter(&mut machine, &mut ());
    machine.parts.store.regions
}

/// What is due to happen, as `-A +P +P1`: who leaves and who enters, each in declaration order.
pub fn moves<M: Machine>(regions: &Regions<M>) -> String {
    let named = |sign: &str, is_due: fn(&Regions<M>, StateId) -> bool| {
        let states = M::TREE.iter().filter(|state| !state.is_headless());
        let due = states.filter(|state| is_due(regions, state.id()));
        due.map(|state| [sign, state.name()].concat()).collect::<Vec<_>>()
    };
    [named("-", Regions::will_leave), named("+", Regions::will_enter)].concat().join(" ")
}
