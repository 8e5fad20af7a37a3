//! Where each region keeps its bits.
//!
//! A composite has one field, at the same place in every bit plane. An orthogonal has one bit for
//! each branch. They lie in declaration order, so everything at or below a region is one range.
//!
//! Above the root stands the *top* region: a composite whose only sub-state is the root. Entering
//! the machine is then an ordinary switch, and the root needs no special case.

use super::bits::Words;
use crate::{Kind, Machine, StateId};

/// A sub-state's place in its region, counted from 1. Zero stands for none.
pub type Child = usize;

/// No sub-state.
pub const NONE: Child = 0;

/// The initial sub-state.
pub const FIRST: Child = 1;

/// The sub-state after it.
pub const SECOND: Child = 2;

/// How a composite picks its sub-state when no request names one.
#[derive(Clone, Copy, Debug)]
pub enum Strategy {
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

/// The layout of one node. The table has a row for each id, then one for the top region.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub(crate) kind: Kind,
    pub(crate) strategy: Strategy,
    id: u16,
    /// The row of the region above. The top region names itself.
    parent: u16,
    place: u16,
    children: u16,
    /// Where the sub-states' ids start in `Layout::CHILDREN`.
    first_child: u16,
    /// A composite's index in the history array.
    history: u16,
    /// The bits of a composite's own field.
    width: u8,
    start: u32,
    end: u32,
}

/// A row by reference, which an unoptimised build passes round far more cheaply than a copy.
pub type Shape = &'static Row;

/// Builds a row from `[id, parent, place, children, first_child, history]` and its bits.
#[must_use]
pub const fn shape(kind: Kind, links: [u16; 6], width: u8, start: u32, end: u32) -> Row {
    let [id, parent, place, children, first_child, history] = links;
    let strategy = Strategy::Initial;
    Row { kind, strategy, id, parent, place, children, first_child, history, width, start, end }
}

impl Row {
    /// The row of a composite that picks its sub-state this way.
    #[must_use]
    pub const fn choosing(self, strategy: Strategy) -> Self {
        Self { strategy, ..self }
    }

    #[inline(always)]
    pub(crate) const fn is_top(&self) -> bool {
        self.id == self.parent
    }

    #[inline(always)]
    pub(crate) const fn is_composite(&self) -> bool {
        matches!(&self.kind, Kind::Composite)
    }

    #[inline(always)]
    pub(crate) const fn id(&self) -> StateId {
        StateId::new(self.id)
    }

    #[inline(always)]
    pub(crate) const fn parent(&self) -> usize {
        self.parent as usize
    }

    /// Which sub-state of its parent this node is.
    #[inline(always)]
    pub(crate) const fn place(&self) -> Child {
        self.place as usize
    }

    #[inline(always)]
    pub(crate) const fn child_count(&self) -> usize {
        self.children as usize
    }

    /// A number that no other sub-state of any region has.
    #[inline(always)]
    pub(crate) const fn slot(&self, child: Child) -> usize {
        self.first_child as usize + child - FIRST
    }

    #[inline(always)]
    pub(crate) const fn child<M: Machine>(&self, child: Child) -> Shape {
        &M::SHAPES[M::CHILDREN[self.slot(child)] as usize]
    }

    #[inline(always)]
    pub(crate) const fn child_id<M: Machine>(&self, child: Child) -> StateId {
        StateId::new(M::CHILDREN[self.slot(child)])
    }

    /// The sub-state that `history` holds for this composite. The top region remembers nothing.
    #[inline(always)]
    #[allow(clippy::cast_possible_truncation, reason = "history words are at most 16 bits wide")]
    pub(crate) fn remembered(&self, history: &impl Words) -> Child {
        if self.is_top() { NONE } else { history.word(self.history as usize) as Child }
    }

    #[inline(always)]
    pub(crate) fn remember(&self, history: &mut impl Words, child: Child) {
        if !self.is_top() {
            history.set_word(self.history as usize, child as u64);
        }
    }

    /// The first bit at or below this region, which is its own.
    #[inline(always)]
    pub(crate) const fn start(&self) -> usize {
        self.start as usize
    }

    #[inline(always)]
    pub(crate) const fn end(&self) -> usize {
        self.end as usize
    }

    #[inline(always)]
    pub(crate) const fn mask(&self) -> u64 {
        (1 << self.width) - 1
    }

    /// The highest bit of a composite's field.
    #[inline(always)]
    pub(crate) const fn last_bit(&self) -> usize {
        self.start() + self.width as usize - 1
    }

    /// The sub-state that `plane` names for this composite.
    #[inline(always)]
    #[allow(clippy::cast_possible_truncation, reason = "fields are at most 16 bits wide")]
    pub(crate) fn get(&self, plane: &impl Words) -> Child {
        plane.field(self.start(), if self.is_top() { 1 } else { self.mask() }) as Child
    }

    /// Whether `plane` names `child` for this composite.
    #[inline(always)]
    pub(crate) fn names(&self, plane: &impl Words, child: Child) -> bool {
        // Up to two sub-states each have a bit of their own, which is quicker to test than a field.
        if self.child_count() <= 2 {
            plane.bit(self.start() + child - FIRST)
        } else {
            self.get(plane) == child
        }
    }

    #[inline(always)]
    pub(crate) fn set(&self, plane: &mut impl Words, child: Child) {
        plane.set_field(self.start(), self.mask(), child as u64);
    }
}

/// The top region's field in the active plane. Its low bit says that the machine is entered, and its
/// high bit that the owner has made a request. One test thus finds a machine that is ready to step.
pub struct TopRegion;

impl TopRegion {
    #[inline(always)]
    pub const fn shape<M: Machine>() -> Shape {
        const { &M::SHAPES[M::SHAPES.len() - 1] }
    }

    #[inline(always)]
    pub fn is_entered<M: Machine>(active: &M::Bits) -> bool {
        Self::shape::<M>().get(active) != NONE
    }

    #[inline(always)]
    pub fn is_ready<M: Machine>(active: &M::Bits) -> bool {
        active.field(Self::shape::<M>().start(), Self::shape::<M>().mask()) == 1
    }

    #[inline(always)]
    pub fn flag_request<M: Machine>(active: &mut M::Bits) {
        active.set_bit(Self::shape::<M>().last_bit(), true);
    }

    /// A one-word plane whose flag is set, without it. Unlike a mask, a subtraction folds into the
    /// constants that the result is compared with. If the flag is clear, it matches no configuration.
    #[inline(always)]
    pub fn less_flag<M: Machine>(active: u64) -> u64 {
        active.wrapping_sub(1 << (Self::shape::<M>().last_bit() % 64))
    }

    #[inline(always)]
    pub fn unflag_request<M: Machine>(active: &mut M::Bits) {
        active.set_bit(Self::shape::<M>().last_bit(), false);
    }
}

/// The nearest composite above a state, and its sub-state that leads there.
#[derive(Clone, Copy)]
pub struct Branch {
    pub region: Shape,
    pub child: Child,
}

impl Branch {
    pub const fn of<M: Machine>(id: StateId) -> Self {
        let mut below = &M::SHAPES[id.index()];
        loop {
            let region = &M::SHAPES[below.parent()];
            if region.is_composite() {
                return Self { region, child: below.place() };
            }
            below = region;
        }
    }
}

/// The steps from `id` up to the top region: each region, and its sub-state that leads to `id`.
pub fn path<M: Machine>(id: StateId) -> impl Iterator<Item = (Shape, Child)> {
    let step = |below: Shape| (&M::SHAPES[below.parent()], below.place());
    let first = step(&M::SHAPES[id.index()]);
    core::iter::successors(Some(first), move |&(region, _)| {
        (!region.is_top()).then(|| step(region))
    })
}
