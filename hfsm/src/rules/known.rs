//! The usual request: that of a state, for a target that is known at compile time.
//!
//! It takes the steps of [`Store::request`], but what the tables would tell is worked out by the
//! compiler, and the climb is in the code that the macro has written for it.

use super::choice::{choice_below, choice_of};
use super::layout::Tables;
use super::parts::Stored;
use super::request::has_marks;
use super::shape::TOP;
use super::store::Store;
use crate::{Request, StateId};

/// One such request. Its fields share a word, since an unoptimised build folds a constant integer
/// and not a constant struct.
#[derive(Clone, Copy)]
pub struct Known(u128);

// The low 32 bits are the argument of `Stored::route`.

/// The shift of the first region below the target.
const BELOW: u32 = 48;
/// The shift of the target's id.
const TARGET: u32 = 64;
/// The request does more than to choose.
const HAS_MARKS: u128 = 1 << 80;

impl Known {
    pub const fn of<M: Stored>(kind: u8, target: StateId) -> Self {
        let (kind, node) = (Request::from_number(kind), M::NODES[target.index()]);
        let count = M::REGIONS.len();
        let region = if node.region() == TOP { count } else { node.region() };
        let route = (choice_of(kind, node.child()) as u128) << (count.ilog2() + 1) | region as u128;
        let marks = if has_marks::<M>(kind, target) { HAS_MARKS } else { 0 };
        Self(route | (node.below() as u128) << BELOW | (target.index() as u128) << TARGET | marks)
    }
}

#[allow(clippy::cast_possible_truncation, reason = "each cast picks one field")]
impl<M: Stored> Store<M> {
    /// `KIND` is the [`Request`] as a number.
    #[inline(always)]
    pub(crate) fn request_known<const KIND: u8>(&mut self, Known(known): Known) {
        let below = (known >> BELOW) as u16 as usize;
        let target = (known >> TARGET) as u16;
        // Payloads need the tables anyway, and then the climbs would only add flash.
        if Self::HAS_PAYLOADS {
            return self.request_by_tables::<KIND>(StateId::new(target));
        }
        if below != TOP && M::IS_TINY {
            self.start_below::<KIND>(below);
        } else if below != TOP {
            self.start_below_apart::<KIND>(below);
        }
        M::route(&mut self.regions, known as u32);
        if known & HAS_MARKS != 0 {
            self.mark::<KIND>(StateId::new(target));
        }
        if M::COMPLETES {
            self.note_request(StateId::new(target), false);
        }
        if const { M::OBSERVED || M::IS_COMPONENT } {
            let from = self.caller();
            self.tell(const { Request::from_number(KIND) }, StateId::new(target), from);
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

    #[inline]
    fn mark<const KIND: u8>(&mut self, target: StateId) {
        self.regions.add_marks(const { Request::from_number(KIND) }, M::node(target));
    }

    fn request_by_tables<const KIND: u8>(&mut self, target: StateId) {
        let from = self.caller();
        self.request(const { Request::from_number(KIND) }, target, false, from);
    }
}

#[cfg(test)]
mod tests {
    use super::super::fixture::{Mixed, Nested, Split, moves};
    use super::super::layout::{Tables, in_composite};
    use super::{Known, Store, TOP};
    use crate::Request::{self, ChangeTo, Reenter, Restart, Resume, ResumeShallow};
    use crate::{Machine, Runs, StateId};

    fn request_known<M: Machine>(store: &mut Store<M>, kind: Request, target: StateId) {
        let request = match kind {
            ChangeTo => Store::request_known::<{ ChangeTo as u8 }>,
            Reenter => Store::request_known::<{ Reenter as u8 }>,
            Restart => Store::request_known::<{ Restart as u8 }>,
            Resume => Store::request_known::<{ Resume as u8 }>,
            _ => Store::request_known::<{ ResumeShallow as u8 }>,
        };
        request(store, Known::of::<M>(kind as u8, target));
    }

    /// Gives two machines the same random turns. Only the first takes this file's way.
    fn agrees_with_the_tables<M: Runs<()> + Default>() {
        const KINDS: [Request; 6] = [ChangeTo, ChangeTo, Reenter, Restart, Resume, ResumeShallow];
        let mut random = fastrand::Rng::with_seed(7);
        let mut machines = [M::default(), M::default()];
        for _ in 0..3_000 {
            for machine in &mut machines {
                machine.apply(&mut ());
            }
            let [known, tables] = machines.each_mut().map(|it| &mut it.parts_mut().store);
            assert!(known.regions == tables.regions);
            for _ in 0..random.u8(1..5) {
                let target = StateId::new(random.u16(..u16::try_from(M::NODES.len()).unwrap()));
                let (kind, branch) = (KINDS[random.usize(..6)], in_composite::<M>(target));
                match random.u8(..6) {
                    0 if branch.region() != TOP => {
                        known.schedule(target, branch, None);
                        tables.schedule(target, branch, None);
                    }
                    1 => {
                        known.request(kind, target, true, None);
                        tables.request(kind, target, true, None);
                    }
                    _ => {
                        request_known(known, kind, target);
                        tables.request(kind, target, false, None);
                    }
                }
                assert_eq!(moves(&known.regions), moves(&tables.regions));
                assert!(
                    M::composites()
                        .all(|at| known.regions.resumes(at) == tables.regions.resumes(at))
                );
            }
            known.regions.note_unusual();
            tables.regions.note_unusual();
        }
    }

    #[test]
    fn it_moves_what_a_request_by_the_tables_moves() {
        agrees_with_the_tables::<Mixed>();
        agrees_with_the_tables::<Nested>();
        agrees_with_the_tables::<Split>();
    }
}
