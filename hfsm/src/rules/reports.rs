//! What a machine stores of successes and failures. `results.rs` has the rules.

use super::words::{Uncompared, Words};

/// `Set` has a bit for each id, and no size in a machine whose states cannot report.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Reports<Set, Awaited> {
    /// The states that have reported success in this turn, and those that have reported failure.
    pub succeeded: Set,
    pub failed: Set,
    /// The orthogonal branches that have succeeded, until their head has acted on it.
    pub finished: Set,
    /// The heads that have asked for a move on hearing a result, and hear it again until that is made.
    pub kept_successes: Set,
    pub kept_failures: Set,
    /// The states that have succeeded, and whose step of a plan has yet to be made.
    pub kept_origins: Set,
    /// Until the guards have spoken, the move that each such head has asked for, at its first region. The
    /// last word has the target of the latest request.
    pub awaited: Awaited,
    /// The ids whose kept result has been refused in this call, with no move since.
    pub refused: Uncompared<Set>,
    /// The regions that a pending request starts over.
    pub resets: Uncompared<Set>,
}

impl<Set: Words, Awaited: Words> Reports<Set, Awaited> {
    pub const NONE: Self = Self {
        succeeded: Set::ZERO,
        failed: Set::ZERO,
        finished: Set::ZERO,
        kept_successes: Set::ZERO,
        kept_failures: Set::ZERO,
        kept_origins: Set::ZERO,
        awaited: Awaited::ZERO,
        refused: Uncompared(Set::ZERO),
        resets: Uncompared(Set::ZERO),
    };

    /// Whether any state has reported in this turn.
    #[inline]
    pub fn any_new(&self) -> bool {
        self.succeeded != Set::ZERO || self.failed != Set::ZERO
    }

    #[inline]
    pub fn clear_new(&mut self) {
        (self.succeeded, self.failed) = (Set::ZERO, Set::ZERO);
    }

    #[inline]
    pub fn any_kept(&self) -> bool {
        [&self.kept_successes, &self.kept_failures, &self.kept_origins] != [&Set::ZERO; 3]
    }

    /// Whether any kept result is worth telling again.
    pub fn any_untried(&self) -> bool {
        (0..Set::LENGTH).any(|at| {
            let kept = self.kept_successes.word(at) | self.kept_failures.word(at);
            (kept | self.kept_origins.word(at)) & !self.refused.0.word(at) != 0
        })
    }
}
