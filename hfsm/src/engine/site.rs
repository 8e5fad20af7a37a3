//! The region that a walk stands in, so that one walk serves compile-time and run-time regions.

use super::hooks::Hook;
use super::layout::{Branches, Dispatch};
use super::place::{Fixed, Found, Place};
use super::shape::{Child, Shape};
use super::walk::{Walk, descend_by_table};
use crate::Machine;

/// A region from which a walk can reach the sub-states.
pub trait Site<M: Machine, C: ?Sized>: Copy {
    /// The same region, to climb from.
    type Place: Place<M>;

    /// If not, it is an orthogonal.
    const IS_COMPOSITE: bool;
    /// Whether this is the region above the root.
    const IS_TOP: bool;
    /// The number of sub-states, or zero if the type does not tell.
    const KNOWN_CHILDREN: usize;

    /// The region's row.
    fn shape(self) -> Shape;

    /// The same region, to climb from.
    fn place(self) -> Self::Place;

    /// See [`Branches::call`].
    fn call<'a, H: Hook<'a, M>>(
        self,
        states: &'a mut M::States,
        child: Child,
        hook: &mut H,
        context: &mut C,
    ) where
        M: 'a;

    /// See [`Branches::descend`].
    fn descend<W: Walk<M, C>>(self, child: Child, walk: W) -> bool;
}

impl<M: Machine, C: ?Sized, R: Branches<M, C>> Site<M, C> for Fixed<R> {
    type Place = Self;

    const IS_COMPOSITE: bool = R::SHAPE.is_composite();
    const IS_TOP: bool = R::SHAPE.is_top();
    const KNOWN_CHILDREN: usize = R::SHAPE.child_count();

    #[inline(always)]
    fn shape(self) -> Shape {
        R::SHAPE
    }

    #[inline(always)]
    fn place(self) -> Self {
        self
    }

    #[inline(always)]
    fn call<'a, H: Hook<'a, M>>(
        self,
        states: &'a mut M::States,
        child: Child,
        hook: &mut H,
        context: &mut C,
    ) where
        M: 'a,
    {
        R::call(states, child, hook, context);
    }

    #[inline(always)]
    fn descend<W: Walk<M, C>>(self, child: Child, walk: W) -> bool {
        R::descend(child, walk)
    }
}

/// Any composite below the top, or any orthogonal, as its row in the tables.
#[derive(Clone, Copy)]
pub struct Listed<const IS_COMPOSITE: bool>(pub Shape);

impl<M: Dispatch<C>, C: ?Sized, const IS_COMPOSITE: bool> Site<M, C> for Listed<IS_COMPOSITE> {
    type Place = Found;

    const IS_COMPOSITE: bool = IS_COMPOSITE;
    const IS_TOP: bool = false;
    const KNOWN_CHILDREN: usize = 0;

    #[inline(always)]
    fn shape(self) -> Shape {
        self.0
    }

    #[inline(always)]
    fn place(self) -> Found {
        Found(self.0)
    }

    #[inline(always)]
    fn call<'a, H: Hook<'a, M>>(
        self,
        states: &'a mut M::States,
        child: Child,
        hook: &mut H,
        context: &mut C,
    ) where
        M: 'a,
    {
        M::call_in(self.0.id().index(), states, child, hook, context);
    }

    #[inline(always)]
    fn descend<W: Walk<M, C>>(self, child: Child, walk: W) -> bool {
        descend_by_table(&M::SHAPES[self.0.child_id::<M>(child).index()], walk)
    }
}
