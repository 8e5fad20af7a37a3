//! The usual request: that of a state, for a target that is known at compile time.
//!
//! It takes the steps of [`Store::request`], but what the tables would tell is worked out by the
//! compiler, and the climb is in the code that the macro has written for it.

use super::parts::Stored;
use super::request::{choice_below, choice_of, has_marks};
use super::shape::TOP;
use super::store::Store;
use crate::{Request, StateId};

/// One such request. Its fields share a word, since an unoptimised build folds a constant integer
/// and not a constant struct.
#[derive(Clone, Copy)]
pub struct Known(u128);

const BELOW: u32 = 48;
const TARGET: u32 = 64;
/// The request is of a rarer sort, which goes by the tables after all.
const IS_RARE: u128 = 1 << 80;

impl Known {
    pub const fn of<M: Stored>(kind: u8, target: StateId) -> Self {
        let (kind, node) = (Request::from_number(kind), M::NODES[target.index()]);
        let is_rare = has_marks::<M>(kind, target) || Store::<M>::HAS_PAYLOADS;
        let count = M::REGIONS.len();
        let region = if node.region() == TOP { count } else { node.region() };
        let route = (choice_of(kind, node.child()) as u128) << (count.ilog2() + 1) | region as u128;
        let more = (target.index() as u128) << TARGET | if is_rare { IS_RARE } else { 0 };
        Self(route | (node.below() as u128) << BELOW | more)
    }
}

#[allow(clippy::cast_possible_truncation, reason = "each cast picks one field")]
impl<M: Stored> Store<M> {
    /// `KIND` is the [`Request`] as a number.
    #[inline(always)]
    pub(crate) fn request_known<const KIND: u8>(&mut self, Known(known): Known) {
        let below = (known >> BELOW) as u16 as usize;
        let target = (known >> TARGET) as u16;
        if known & IS_RARE != 0 {
            return self.request_rare::<KIND>(StateId::new(target));
        }
        if below != TOP && M::IS_TINY {
            self.start_below::<KIND>(below);
        } else if below != TOP {
            self.start_below_apart::<KIND>(below);
        }
        M::route(&mut self.regions, known as u32);
        if M::OBSERVED {
            self.tell(const { Request::from_number(KIND) }, StateId::new(target), self.caller());
        }
    }

    #[inline(always)]
    fn start_below<const KIND: u8>(&mut self, first: usize) {
        let choice = const { choice_below::<M>(Request::from_number(KIND)) };
        self.regions.choose_below_for_state(first, choice);
    }

    #[inline(never)]
    fn start_below_apart<const KIND: u8>(&mut self, first: usize) {
        self.start_below::<KIND>(first);
    }

    fn request_rare<const KIND: u8>(&mut self, target: StateId) {
        self.request(const { Request::from_number(KIND) }, target, false, self.caller());
    }
}
