//! A region from which to climb, so that one climb serves compile-time and run-time targets.

use core::marker::PhantomData;

use super::layout::Region;
use super::shape::Shape;
use crate::Machine;

pub trait Place<M: Machine>: Copy {
    type Parent: Place<M>;

    /// False where the type alone shows that this is the top. It ends the compile-time recursion.
    const MAY_CLIMB: bool;

    fn shape(self) -> Shape;

    fn parent(self) -> Self::Parent;
}

/// A region known at compile time.
pub struct Fixed<R>(PhantomData<R>);

impl<R> Fixed<R> {
    pub const NEW: Self = Self(PhantomData);
}

impl<R> Copy for Fixed<R> {}

impl<R> Clone for Fixed<R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M: Machine, R: Region<M>> Place<M> for Fixed<R> {
    type Parent = Fixed<R::Parent>;
    const MAY_CLIMB: bool = !R::SHAPE.is_top();

    #[inline(always)]
    fn shape(self) -> Shape {
        R::SHAPE
    }

    #[inline(always)]
    fn parent(self) -> Self::Parent {
        Fixed::NEW
    }
}

/// A region looked up at run time.
#[derive(Clone, Copy)]
pub struct Found(pub Shape);

impl Found {
    #[inline(always)]
    pub fn parent_of<M: Machine>(node: Shape) -> Self {
        Self(&M::SHAPES[node.parent()])
    }
}

impl<M: Machine> Place<M> for Found {
    type Parent = Self;
    const MAY_CLIMB: bool = true;

    #[inline(always)]
    fn shape(self) -> Shape {
        self.0
    }

    #[inline(always)]
    fn parent(self) -> Self {
        Self::parent_of::<M>(self.0)
    }
}
