//! The traits through which the macro describes a tree to the engine.

use super::bits::Words;
use super::hooks::Hook;
use super::parts::Parts;
use super::shape::{Child, Shape};
use super::walk::Walk;
use crate::{Machine, Outcome};

/// Up to this many ids, a machine's walks are inlined into one function.
const MOST_IDS_TO_INLINE: usize = 64;

/// Up to this many ids, each request compiles to a few bit operations where it is made. Beyond it
/// they share one routine that reads the tables, to keep builds quick.
const MOST_IDS_TO_FOLD_REQUESTS: usize = 256;

/// The storage and tables of one machine type.
pub trait Layout: Sized {
    /// A struct with a field for each state.
    type States;
    /// One plane of the regions' fields.
    type Bits: Words;
    /// A word for each composite.
    type History: Words;
    /// A bit for each id.
    type Set: Words;

    /// A row for each id, then one for the top region.
    const SHAPES: &'static [Shape];
    /// The ids of each region's sub-states, region after region.
    const CHILDREN: &'static [u16];
    /// The lowest bit of every composite's field.
    const LOW_BITS: Self::Bits;
    /// The highest bit of every composite's field.
    const HIGH_BITS: Self::Bits;
    /// The refusals allowed in one settling.
    const MAX_SUBSTITUTIONS: u32;
    /// Whether the crate that declares the machine has debug assertions on.
    const DEBUG: bool;

    /// Whether to trade code size for speed.
    const INLINES: bool =
        !Self::DEBUG && !cfg!(optimize_for_size) && Self::SHAPES.len() <= MOST_IDS_TO_INLINE;
    /// See `MOST_IDS_TO_FOLD_REQUESTS`.
    const FOLDS_REQUESTS: bool = !Self::DEBUG && Self::SHAPES.len() <= MOST_IDS_TO_FOLD_REQUESTS;

    /// The machine's one field.
    fn parts(&self) -> &Parts<Self>;

    /// The machine's one field.
    fn parts_mut(&mut self) -> &mut Parts<Self>;

    /// Matches the first word of the active plane against its commonest values.
    fn specialise<S: Specialised>(active: u64, step: S) -> Outcome {
        let _ = active;
        step.otherwise()
    }
}

/// A step that can be compiled anew for each known configuration.
pub trait Specialised {
    /// Runs with the bits `mask` of the active plane known to be `value`. The machine is ready.
    fn known(self, mask: u64, value: u64) -> Outcome;

    /// Runs in any condition.
    fn otherwise(self) -> Outcome;
}

/// A machine whose states all take the context `C`.
#[diagnostic::on_unimplemented(message = "`{Self}` does not run with the context `{C}`")]
pub trait Runs<C: ?Sized>: Machine {
    /// The region above the root.
    type Top: Branches<Self, C>;
}

/// The marker type of one region.
pub trait Region<M: Layout> {
    /// The region above. The top region names itself.
    type Parent: Region<M>;
    /// The region's row in `Layout::SHAPES`.
    const ROW: usize;
    /// That row.
    const SHAPE: Shape = M::SHAPES[Self::ROW];
}

/// Reaches the sub-states of one region.
pub trait Branches<M: Machine, C: ?Sized>: Region<M> {
    /// Runs `hook` on the state `child`, unless that is a region with no head.
    fn call<H: Hook<M>>(states: &mut M::States, child: Child, hook: &mut H, context: &mut C);

    /// Walks the region `child`. A leaf gives false.
    #[inline(always)]
    fn descend<W: Walk<M, C>>(child: Child, walk: W) -> bool {
        let _ = (child, walk);
        false
    }
}
