//! The traits through which the macro describes a tree to the engine.

use core::ops::Range;

use super::bits::Words;
use super::hooks::Hook;
use super::parts::Parts;
use super::setting::Setting;
use super::shape::{Child, FIRST, Row, Shape};
use super::slots::{FollowUps, Slots};
use super::walk::Walk;
use crate::plan::Step;
use crate::{Machine, Outcome, StateId};

/// Beyond this many ids, a machine is compiled for a quick build.
const HUGE_IDS: usize = 256;

/// The most that the copies of settling may hold together.
const MOST_SETTLING_IDS: usize = 64;

/// The storage and tables of one machine type. What belongs to an unused option has no size.
pub trait Layout: Sized {
    /// A struct with a field for each state.
    type States;
    /// One plane of the regions' fields.
    type Bits: Words;
    /// A word for each composite.
    type History: Words;
    /// A bit for each id.
    type Set: Words;
    /// A `Set`, if states can report success.
    type Reports: Words;
    /// A word for each sub-state of the widest region, if regions can choose at random.
    type Weights: Words;
    /// One word for the id of the state being called, if there is an observer.
    type Caller: Words;
    /// An enum of all payload types.
    type Payload;
    /// A slot for each of `PAYLOAD_TARGETS`.
    type Payloads: Slots<Self::Payload>;
    /// The steps of all plans.
    type Steps: Slots<Step<Self::Payload>>;
    /// The queue of raised events.
    type Queue: FollowUps;
    /// The observer, or `()`. Only `Machine` bounds it, so that a wrong type gives one error.
    type Watcher;
    /// Borrows of the shared heads above the state being called.
    type Heads<'a>: Default
    where
        Self: 'a;

    /// A row for each id, then one for the top region.
    const SHAPES: &'static [Row];
    /// The ids of each region's sub-states, region after region.
    const CHILDREN: &'static [u16];
    /// The lowest bit of every composite's field.
    const LOW_BITS: Self::Bits;
    /// The highest bit of every composite's field.
    const HIGH_BITS: Self::Bits;
    /// The refusals allowed in one settling.
    const MAX_SUBSTITUTIONS: u32;
    /// The raised events allowed in a row.
    const MAX_FOLLOW_UPS: u32 = 1000;
    /// The states that take a payload.
    const PAYLOAD_TARGETS: &'static [StateId] = &[];
    /// Each head that has a plan, and its part of `Steps`.
    const PLANS: &'static [(StateId, Range<usize>)] = &[];
    /// Whether any region can choose its sub-state by other means than order and history.
    const CHOOSES: bool = false;
    /// Whether any region can choose by score.
    const SCORES: bool = false;
    /// Whether events reach heads before their sub-states.
    const PARENT_FIRST: bool = false;
    /// Whether the crate that declares the machine has debug assertions on.
    const DEBUG: bool;
    /// Whether the machine has few enough states for its walks to be inlined into one function.
    const SMALL: bool;

    /// How many configurations `specialise` tells apart. Unless zero, they cover every machine that is
    /// ready to step.
    const COPIES: usize = 0;

    /// Whether to trade code size for speed.
    const INLINES: bool = !Self::DEBUG && !cfg!(any(unoptimised, for_size)) && Self::SMALL;
    /// Whether a small machine is built for size. Its walks still fold, but each has few copies.
    const SHRINKS: bool = !Self::DEBUG && cfg!(for_size) && Self::SMALL;
    /// See `HUGE_IDS`.
    const HUGE: bool = Self::SHAPES.len() > HUGE_IDS;
    /// Whether each request compiles to a few bit operations where it is made. If not, all share one
    /// routine that reads the tables.
    const FOLDS_REQUESTS: bool = !Self::DEBUG && !Self::HUGE;
    /// Whether all regions share the code that settles them, which builds quickly and runs slower.
    const READS_TABLES: bool = Self::HUGE || cfg!(unoptimised);
    /// Whether a step is copied for each configuration. An observer's calls would be in every copy, and
    /// leave little to fold.
    const COPIES_STEPS: bool = Self::INLINES && Self::COPIES > 0 && !Self::OBSERVED;
    /// Whether the settling of the owner's requests is too. They are not known, so each copy holds
    /// every move.
    const COPIES_SETTLING: bool =
        Self::COPIES_STEPS && Self::COPIES * Self::SHAPES.len() <= MOST_SETTLING_IDS;
    /// Whether there is an observer.
    const OBSERVED: bool = Self::Caller::LENGTH > 0;
    /// Whether states can report success and failure.
    const COMPLETES: bool = Self::Reports::LENGTH > 0;
    /// Whether any region can choose at random.
    const ROLLS: bool = Self::Weights::LENGTH > 0;

    /// The machine's one field.
    fn parts(&self) -> &Parts<Self>;

    /// The machine's one field.
    fn parts_mut(&mut self) -> &mut Parts<Self>;

    /// Matches the active plane against the configurations of the outermost composites.
    fn specialise<S: Specialised>(active: u64, step: S) -> S::Output {
        let _ = active;
        step.otherwise()
    }
}

/// A step that can be compiled anew for each known configuration.
pub trait Specialised {
    /// What it gives.
    type Output;

    /// Runs with the bits `mask` of the active plane known to be `value`. The machine is ready.
    fn known(self, mask: u64, value: u64) -> Self::Output;

    /// Runs in any condition.
    fn otherwise(self) -> Self::Output;
}

/// The part of a machine that depends on its context `C`.
#[allow(unused_variables)]
pub trait Dispatch<C: ?Sized>: Machine {
    /// The region above the root.
    type Top: Branches<Self, C>;

    /// [`Branches::call`] for the region in `row`, which is below the top.
    fn call_in<'a, H: Hook<'a, Self>>(
        row: usize,
        states: &'a mut Self::States,
        child: Child,
        hook: &mut H,
        context: &mut C,
    ) where
        Self: 'a;

    /// Asks `head` for a sub-state. Called only for that of a `Selectable`.
    fn select<'a>(
        head: StateId,
        states: &'a mut Self::States,
        setting: Setting<'a, Self>,
        context: &mut C,
    ) -> Child {
        FIRST
    }

    /// The context's next random number. Called only if `ROLLS`.
    fn roll(context: &mut C) -> u32 {
        0
    }

    /// Gives the next raised event to the active states, if there is one.
    #[inline(always)]
    fn react_to_follow_up(parts: &mut Parts<Self>, context: &mut C) -> Option<Outcome> {
        None
    }

    /// Calls `query` on the state `id`. Only a machine with that option has a body here.
    fn query_state<'q>(states: &Self::States, id: StateId, query: &mut Self::Query<'q>, context: &C)
    where
        Self: 'q,
    {
    }
}

/// The marker type of one region.
pub trait Region<M: Layout> {
    /// The region above. The top region names itself.
    type Parent: Region<M>;
    /// The region's row in `Layout::SHAPES`.
    const ROW: usize;
    /// That row.
    const SHAPE: Shape = &M::SHAPES[Self::ROW];
}

/// Reaches the sub-states of one region.
#[allow(unused_variables)]
pub trait Branches<M: Machine, C: ?Sized>: Region<M> {
    /// Runs `hook` on the state `child`, unless that is a region with no head.
    fn call<'a, H: Hook<'a, M>>(
        states: &'a mut M::States,
        child: Child,
        hook: &mut H,
        context: &mut C,
    ) where
        M: 'a;

    /// Walks the region `child`. A leaf gives false.
    #[inline(always)]
    fn descend<W: Walk<M, C>>(child: Child, walk: W) -> bool {
        false
    }
}
