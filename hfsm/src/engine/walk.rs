//! How a walk gets from a region to those below it.

use super::layout::Branches;
use super::shape::{Child, FIRST};
use crate::Machine;

/// How many sub-states of a region get code of their own in a small machine.
const UNROLLED: usize = 8;

/// A region with more bits than this has several regions below it.
const LARGE_REGION_BITS: usize = 16;

/// A pass over the tree.
pub trait Walk<M: Machine, C: ?Sized> {
    /// Whether the walk runs in steps where nothing moves.
    const EVERY_STEP: bool = false;

    /// Walks the region `R`. Each walk gives the result its own meaning.
    fn region<R: Branches<M, C>>(self) -> bool;
}

/// Walks `R`: in place for a small machine, else as a function that the compiler may keep apart.
#[inline(always)]
pub fn descend<M: Machine, C: ?Sized, R: Branches<M, C>, W: Walk<M, C>>(walk: W) -> bool {
    #[inline]
    fn near<M: Machine, C: ?Sized, R: Branches<M, C>, W: Walk<M, C>>(walk: W) -> bool {
        walk.region::<R>()
    }
    #[inline(never)]
    fn apart<M: Machine, C: ?Sized, R: Branches<M, C>, W: Walk<M, C>>(walk: W) -> bool {
        walk.region::<R>()
    }
    if M::INLINES || M::SHRINKS {
        walk.region::<R>()
    } else if const { M::HUGE && !W::EVERY_STEP && R::SHAPE.end() - R::SHAPE.start() > LARGE_REGION_BITS }
    {
        // LLVM would merge the whole tree into one function, and then take long over it.
        apart::<M, C, R, W>(walk)
    } else {
        near::<M, C, R, W>(walk)
    }
}

/// Calls `visit` for each branch of the orthogonal `R` until it returns true, and tells if it did.
#[inline(always)]
pub fn any_branch<M: Machine, C: ?Sized, R: Branches<M, C>>(
    mut visit: impl FnMut(Child) -> bool,
) -> bool {
    // LLVM will not unroll a loop with so large a body, and constant branches are what fold it.
    macro_rules! unrolled {
        ($($child:literal)+) => {
            $(const { M::INLINES && $child <= R::SHAPE.child_count() } && visit($child))||+
        };
    }
    if unrolled!(1 2 3 4 5 6 7 8) {
        return true;
    }
    let rest = if M::INLINES { UNROLLED + 1 } else { FIRST }..R::SHAPE.child_count() + 1;
    (const { !M::INLINES || R::SHAPE.child_count() > UNROLLED }) && rest.into_iter().any(visit)
}

/// Calls `visit` for every branch of the orthogonal `R`, and tells whether any call returned true.
#[inline(always)]
pub fn each_branch<M: Machine, C: ?Sized, R: Branches<M, C>>(
    mut visit: impl FnMut(Child) -> bool,
) -> bool {
    let mut any = false;
    any_branch::<M, C, R>(
        #[inline(always)]
        |child| {
            any |= visit(child);
            false
        },
    );
    any
}

/// Calls `visit` for each active sub-state of `R`, and tells whether any call returned true.
#[inline(always)]
pub fn each_active<M: Machine, C: ?Sized, R: Branches<M, C>>(
    active: &M::Bits,
    mut visit: impl FnMut(Child) -> bool,
) -> bool {
    if const { R::SHAPE.is_top() } {
        visit(FIRST)
    } else if const { R::SHAPE.is_composite() } {
        visit(R::SHAPE.get(active))
    } else {
        each_branch::<M, C, R>(visit)
    }
}

/// Calls `visit(child)`. A narrow composite of a small machine gets a copy of the call for each
/// sub-state, so that one branch is taken and all that follows is constant.
#[inline(always)]
pub fn with_constant<M: Machine, C: ?Sized, R: Branches<M, C>>(
    child: Child,
    mut visit: impl FnMut(Child),
) {
    if const { M::INLINES && R::SHAPE.is_composite() } {
        as_constant::<M, C, R>(child, visit);
    } else {
        visit(child);
    }
}

/// Calls `visit(child)`, with a copy of the call for each sub-state unless `R` is wide.
#[inline(always)]
pub fn as_constant<M: Machine, C: ?Sized, R: Branches<M, C>>(
    child: Child,
    mut visit: impl FnMut(Child),
) {
    if const { R::SHAPE.child_count() > UNROLLED } {
        return visit(child);
    }
    macro_rules! unrolled {
        ($($child:literal)+) => {$(
            if const { $child <= R::SHAPE.child_count() } && child == $child {
                return visit($child);
            }
        )+};
    }
    unrolled!(2 3 4 5 6 7 8);
    visit(FIRST);
}
