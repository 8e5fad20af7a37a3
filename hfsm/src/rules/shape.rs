//! The rows of the tables that describe a tree.
//!
//! Here a *region* is a place that holds one active state, as in UML: a composite is one, and an
//! orthogonal has one for each branch. Regions are numbered in declaration order, so those below a
//! state are one range. The root lies in [`TOP`], which has no row.

#![allow(clippy::trivially_copy_pass_by_ref, reason = "a microcontroller copies a row by `memcpy`")]

/// A sub-state's place in its region, counted from 1.
pub type Child = usize;

/// No sub-state.
pub const NONE: Child = 0;

/// The initial sub-state, and the only one of a branch.
pub const FIRST: Child = 1;

/// The region that holds the root.
pub const TOP: usize = u16::MAX as usize;

/// A number that no region has.
pub const NOWHERE: usize = TOP - 1;

/// Where one state lies, or one composite or orthogonal with no head.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    pub(super) region: u16,
    pub(super) child: u16,
    /// The first region below it; [`TOP`] for a leaf.
    pub(super) below: u16,
}

impl Node {
    /// The root, which always has sub-states.
    pub const ROOT: Self = Self::head(u16::MAX, 1, 0);

    /// The sub-state `child` of `region`, whose own regions start at `below`.
    #[must_use]
    #[inline]
    pub const fn head(region: u16, child: u16, below: u16) -> Self {
        Self { region, child, below }
    }

    /// The sub-state `child` of `region`.
    #[must_use]
    #[inline]
    pub const fn leaf(region: u16, child: u16) -> Self {
        Self::head(region, child, u16::MAX)
    }

    #[inline(always)]
    pub(crate) const fn region(&self) -> usize {
        self.region as usize
    }

    #[inline(always)]
    pub(crate) const fn child(&self) -> Child {
        self.child as usize
    }

    #[inline(always)]
    pub(crate) const fn below(&self) -> usize {
        self.below as usize
    }
}

/// How a region picks its sub-state when no request names one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// It is a branch of an orthogonal, and has only one.
    Branch,
    /// The first.
    Initial,
    /// The one that it remembers.
    Resumable,
    /// The one that its head names.
    Selectable,
    /// The one with the highest score.
    Utilitarian,
    /// One of the top rank, weighted by score.
    Random,
}

/// One composite, or one branch of an orthogonal.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    /// Where its head lies.
    pub(crate) head: Node,
    /// The region after the last one below that head.
    pub(super) end: u16,
}

impl Region {
    /// The regions below `head` end before `end`.
    #[must_use]
    pub const fn new(head: Node, end: u16) -> Self {
        Self { head, end }
    }

    #[inline(always)]
    pub(crate) const fn end(&self) -> usize {
        self.end as usize
    }
}
