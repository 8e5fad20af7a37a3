//! The trees that the tests share.

use super::script::*;

#[hfsm::machine(context = Script<Flat>)]
pub type Flat = CompositeRoot<A, B, C>;

#[hfsm::machine(context = Script<Nested>)]
pub type Nested = Composite<R, A, Composite<P, P1, P2, Composite<D, D1, D2>>, Composite<Q, Q1, Q2>>;

#[hfsm::machine(context = Script<Split>)]
pub type Split = CompositeRoot<A, Orthogonal<O, Composite<X, X1, X2>, Composite<Y, Y1, Y2>>, B>;
