//! How a walk gets from a region to those below it.

use super::layout::{Branches, Dispatch};
use super::place::Fixed;
use super::shape::{Child, FIRST, Shape};
use super::site::{Listed, Site};
use crate::{Kind, Machine};

/// In a small machine, a composite with at most this many sub-states has code for each.
const UNROLLED: usize = 8;

/// And so have this many branches of an orthogonal.
const UNROLLED_BRANCHES: usize = 16;

/// A pass over the tree.
pub trait Walk<M: Machine, C: ?Sized>: Sized {
    /// Whether all regions share one copy of the walk, which reads the tables.
    const READS_TABLES: bool = M::READS_TABLES;

    /// Walks the region `site`. Each walk gives the result its own meaning.
    fn region<S: Site<M, C>>(self, site: S) -> bool;
}

/// Walks the whole tree.
#[inline(always)]
pub fn from_top<M: Dispatch<C>, C: ?Sized, W: Walk<M, C>>(walk: W) -> bool {
    walk.region(Fixed::<M::Top>::NEW)
}

/// Walks `R`: by table, in place for a small machine, or as a function that the compiler may keep apart.
#[inline(always)]
pub fn descend<M: Dispatch<C>, C: ?Sized, R: Branches<M, C>, W: Walk<M, C>>(walk: W) -> bool {
    #[inline]
    fn near<M: Machine, C: ?Sized, R: Branches<M, C>, W: Walk<M, C>>(walk: W) -> bool {
        walk.region(Fixed::<R>::NEW)
    }
    if W::READS_TABLES {
        descend_by_table(const { &M::SHAPES[R::ROW] }, walk)
    } else if const { M::INLINES || M::SHRINKS } {
        walk.region(Fixed::<R>::NEW)
    } else {
        near::<M, C, R, W>(walk)
    }
}

/// Walks `node` if it is a region.
pub fn descend_by_table<M: Dispatch<C>, C: ?Sized, W: Walk<M, C>>(node: Shape, walk: W) -> bool {
    match node.kind {
        Kind::Composite => walk.region(Listed::<true>(node)),
        Kind::Orthogonal => walk.region(Listed::<false>(node)),
        _ => false,
    }
}

/// How many of an orthogonal's branches get code of their own.
const fn unrolled_branches<M: Machine>(known: usize) -> usize {
    match known {
        _ if !M::INLINES && !M::SHRINKS => 0,
        ..=UNROLLED_BRANCHES => known,
        _ => UNROLLED_BRANCHES,
    }
}

/// Calls `visit` for each branch of an orthogonal until it returns true, and tells if it did.
#[inline(always)]
pub fn any_branch<M: Machine, C: ?Sized, S: Site<M, C>>(
    site: S,
    mut visit: impl FnMut(Child) -> bool,
) -> bool {
    // LLVM will not unroll a loop with so large a body, and constant branches are what fold it.
    macro_rules! unrolled {
        ($($child:literal)+) => {
            $(const { $child <= unrolled_branches::<M>(S::KNOWN_CHILDREN) } && visit($child))||+
        };
    }
    if unrolled!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16) {
        return true;
    }
    if const { S::KNOWN_CHILDREN > 0 && S::KNOWN_CHILDREN == unrolled_branches::<M>(S::KNOWN_CHILDREN) }
    {
        return false;
    }
    let mut child = const { unrolled_branches::<M>(S::KNOWN_CHILDREN) };
    while child < site.shape().child_count() {
        child += 1;
        if visit(child) {
            return true;
        }
    }
    false
}

/// Calls `visit` for every branch of an orthogonal, and tells whether any call returned true.
#[inline(always)]
pub fn each_branch<M: Machine, C: ?Sized, S: Site<M, C>>(
    site: S,
    mut visit: impl FnMut(Child) -> bool,
) -> bool {
    let mut any = false;
    any_branch(
        site,
        #[inline(always)]
        |child| {
            any |= visit(child);
            false
        },
    );
    any
}

/// Calls `visit` for each active sub-state, and tells whether any call returned true.
#[inline(always)]
pub fn each_active<M: Machine, C: ?Sized, S: Site<M, C>>(
    site: S,
    active: &M::Bits,
    mut visit: impl FnMut(Child) -> bool,
) -> bool {
    if S::IS_TOP {
        visit(FIRST)
    } else if S::IS_COMPOSITE {
        visit(site.shape().get(active))
    } else {
        each_branch(site, visit)
    }
}

/// Calls `visit(child)`. A narrow composite of a small machine gets a copy of the call for each
/// sub-state, so that one branch is taken and all that follows is constant.
#[inline(always)]
pub fn with_constant<M: Machine, C: ?Sized, S: Site<M, C>>(
    child: Child,
    mut visit: impl FnMut(Child) -> bool,
) -> bool {
    if const { M::INLINES && S::IS_COMPOSITE } {
        as_constant::<M, C, S>(child, visit)
    } else {
        visit(child)
    }
}

/// Calls `visit(child)`, with a copy of the call for each sub-state unless the region is wide.
#[inline(always)]
pub fn as_constant<M: Machine, C: ?Sized, S: Site<M, C>>(
    child: Child,
    mut visit: impl FnMut(Child) -> bool,
) -> bool {
    if const { !matches!(S::KNOWN_CHILDREN, FIRST..=UNROLLED) } {
        return visit(child);
    }
    macro_rules! unrolled {
        ($($child:literal)+) => {$(
            if const { $child <= S::KNOWN_CHILDREN } && child == $child {
                return visit($child);
            }
        )+};
    }
    unrolled!(2 3 4 5 6 7 8);
    visit(FIRST)
}
