//! Which generated functions are inlined. Nothing here changes what a machine does.

use proc_macro2::TokenStream;
use quote::quote;

use super::Expansion;
use crate::layout::At;

/// Past this many ids, a copy of the climb at each request costs more flash than it saves time.
const TINY: usize = 16;
/// Past this many, the optimiser no longer follows each request through to the move that it makes.
const FLAT: usize = 9;

impl Expansion<'_> {
    /// Whether requests are inlined into the callbacks.
    pub(super) fn is_tiny(&self) -> bool {
        self.machine.nodes.len() <= TINY
    }

    /// Whether a whole step is compiled as one function, in which a request folds to its move.
    pub(super) fn is_flat(&self) -> bool {
        self.is_one_region() || self.is_in_loop()
    }

    pub(super) fn is_one_region(&self) -> bool {
        self.layout.regions.len() == 1 && self.machine.nodes.len() <= FLAT
    }

    /// Whether the step is small, and is made by the loop of a Bevy query, which then holds all of it.
    fn is_in_loop(&self) -> bool {
        self.is_tiny() && self.machine.is_component()
    }

    pub(super) fn update_hint(&self) -> Option<TokenStream> {
        if self.is_in_loop() { Some(quote!(#[inline(always)])) } else { self.turn_hint() }
    }

    /// A step is large, so its callers share one copy.
    pub(super) fn turn_hint(&self) -> Option<TokenStream> {
        (!self.is_flat()).then(|| quote!(#[inline(never)]))
    }

    pub(super) fn settle_hint(&self) -> Option<TokenStream> {
        self.is_flat().then(|| quote!(#[inline(always)]))
    }

    /// A visit of a region with one state has no `match`, and only passes the call on.
    pub(super) fn walk_hint(&self, is_visit: bool, region: At) -> Option<TokenStream> {
        (self.is_flat() || is_visit && self.layout.is_single(region))
            .then(|| quote!(#[inline(always)]))
    }

    /// A state's rows are part of its region's walk.
    pub(super) fn rows_hint(&self) -> TokenStream {
        if self.is_flat() { quote!(#[inline(always)]) } else { quote!(#[inline]) }
    }

    /// Most events move nothing, and a walk with no move in it has no registers to save.
    pub(super) fn move_hint(&self) -> TokenStream {
        if self.is_flat() { quote!(#[inline(always)]) } else { quote!(#[inline(never)]) }
    }

    /// Where a step is little more than one table of jumps, naming every value under a mask spares that the
    /// test of its range.
    pub(super) fn child_mask(&self) -> Option<usize> {
        (self.is_one_region() && self.is_direct)
            .then(|| (self.layout.widest() + 1).next_power_of_two() - 1)
    }

    pub(super) fn route_hint(&self) -> TokenStream {
        if self.is_tiny() { quote!(#[inline(always)]) } else { quote!(#[inline(never)]) }
    }

    pub(super) fn climb_hint(&self) -> Option<TokenStream> {
        self.is_tiny().then(|| quote!(#[inline]))
    }
}
