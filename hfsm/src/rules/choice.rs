//! A region's pending choice, as one word: a sub-state, shifted above four bits of marks. Zero means
//! that an active region stays as it is, and that one which enters takes its initial sub-state.

use super::layout::Layout;
use super::shape::{Child, FIRST};
use crate::Request;

/// The sub-state enters as a resumed one. If none is named, history picks it.
pub const RESUME: u32 = 1;
/// The active sub-state is to leave and enter again, if it is picked.
pub const REENTER: u32 = 1 << 1;
/// The [`Rule`] by which the sub-state has yet to be picked.
pub const RULE: u32 = 0b11 << 2;
/// Beside a sub-state, these bits say that no request has named it.
pub const UNNAMED: u32 = Rule::Own as u32;
pub const MARK_BITS: u32 = 4;

/// The choice of the first sub-state, for want of another.
pub const INITIAL: u32 = named(FIRST) | UNNAMED;

/// How a request tells a composite to pick its sub-state, in a machine that chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// As its kind of region does.
    Own = 1 << 2,
    Utility = 2 << 2,
    Random = 3 << 2,
}

/// What is pending in one composite, for those who do not know the bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pending {
    /// It takes `child`, or with [`NONE`] and `resumes` the one that it remembers.
    Child {
        child: Child,
        resumes: bool,
    },
    Open(Rule),
}

/// The pending choice of `child`, with no marks.
#[inline(always)]
#[allow(clippy::cast_possible_truncation, reason = "a region has at most 10,000 sub-states")]
pub const fn named(child: Child) -> u32 {
    (child as u32) << MARK_BITS
}

/// The choice with which a request of this kind points a region at `child`.
pub const fn choice_of(kind: Request, child: Child) -> u32 {
    named(child) | matches!(kind, Request::Resume | Request::ResumeShallow) as u32
}

/// The choice that passes `choice` on to the region above, in which the head is `child`.
#[inline(always)]
#[must_use]
pub const fn passed_up(choice: u32, child: Child) -> u32 {
    named(child) | choice & RESUME
}

/// What a request of this kind leaves pending in each region below its target.
pub const fn choice_below<M: Layout>(kind: Request) -> u32 {
    match kind {
        Request::Resume => RESUME,
        Request::Utilize if M::CHOOSES => Rule::Utility as u32,
        Request::Randomize if M::CHOOSES => Rule::Random as u32,
        Request::Restart => named(FIRST),
        _ if M::CHOOSES => Rule::Own as u32,
        _ => INITIAL,
    }
}
