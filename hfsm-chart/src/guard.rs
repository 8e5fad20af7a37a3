//! A synchronous transition's event and condition, as tests of an instance's bits.

use crate::expr::{Expr, Unary};

/// Some bits of one word, and what they must be.
#[derive(Clone, Copy)]
pub(crate) struct Test {
    pub word: usize,
    pub mask: u64,
    pub wanted: u64,
}

impl Test {
    const NONE: Self = Self { word: 0, mask: 0, wanted: 0 };

    /// False if `other` cannot be made part of this test.
    fn merge(&mut self, other: Self) -> bool {
        let agree =
            self.word == other.word && (self.wanted ^ other.wanted) & self.mask & other.mask == 0;
        let fits = self.mask == 0 || agree;
        if fits {
            *self = Self {
                word: other.word,
                mask: self.mask | other.mask,
                wanted: self.wanted | other.wanted,
            };
        }
        fits || other.mask == 0
    }

    fn require(&mut self, bit: usize, truth: bool) -> bool {
        self.merge(Self {
            word: bit / 64,
            mask: 1 << (bit % 64),
            wanted: u64::from(truth) << (bit % 64),
        })
    }

    /// False if part of `expr` is left out.
    fn add(&mut self, expr: &Expr, truth: bool, first_property: usize) -> bool {
        match (expr, truth) {
            (Expr::Property(property), _) => self.require(first_property + property, truth),
            (Expr::Unary(Unary::Not, inner), _) => self.add(inner, !truth, first_property),
            (Expr::All(terms), true) | (Expr::Any(terms), false) => {
                terms.iter().filter(|term| !self.add(term, truth, first_property)).count() == 0
            }
            _ => false,
        }
    }

    #[inline]
    fn misses(&self, bits: &[u64]) -> u64 {
        bits[self.word] & self.mask ^ self.wanted
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Guard {
    pub event: Test,
    pub condition: Test,
    /// If not, the tests only rule the transition out, and its condition must be evaluated too.
    pub is_complete: bool,
}

impl Guard {
    pub const ALWAYS: Self = Self { event: Test::NONE, condition: Test::NONE, is_complete: true };

    pub fn new(event_bit: Option<usize>, condition: Option<&Expr>, first_property: usize) -> Self {
        let mut guard = Self::ALWAYS;
        if let Some(bit) = event_bit {
            guard.event.require(bit, true);
        }
        guard.is_complete =
            condition.is_none_or(|it| guard.condition.add(it, true, first_property));
        guard
    }

    pub fn and(mut self, other: Self) -> Self {
        self.is_complete &= other.is_complete
            & self.event.merge(other.event)
            & self.condition.merge(other.condition);
        self
    }

    #[inline]
    pub fn may_hold(&self, bits: &[u64]) -> bool {
        self.event.misses(bits) | self.condition.misses(bits) == 0
    }
}
