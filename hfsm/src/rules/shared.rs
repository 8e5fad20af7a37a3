//! Rules that generated code needs in many places, and that a build for size should keep in one.
//!
//! They have no hint to inline, which leaves that to the build's own measure. As methods of a trait
//! of the machine they are compiled beside it, where a build for speed can inline them all the same.

use super::layout::Layout;
use super::regions::Regions;
use super::request::choice_below;
use crate::Request;

/// See the module.
pub trait Shared: Layout {
    /// [`Regions::choose_below_for_state`].
    #[inline(always)]
    fn choose_below<const KIND: u8>(regions: &mut Regions<Self>, first: usize) {
        if Self::IS_TINY {
            regions.choose_below_for_state(first, const { choice_below::<Self>(Request::from_number(KIND)) });
        } else {
            Self::choose_below_apart::<KIND>(regions, first);
        }
    }

    #[inline(never)]
    fn choose_below_apart<const KIND: u8>(regions: &mut Regions<Self>, first: usize) {
        regions.choose_below_for_state(first, const { choice_below::<Self>(Request::from_number(KIND)) });
    }
}

impl<M: Layout> Shared for M {}
