//! The moves that have been requested and not yet made.

use core::mem;

use super::bits::{Words, mask_in_word};
use super::layout::Layout;
use super::shape::{Child, FIRST, NONE, SECOND, Shape};
use super::store::Store;

/// How a request tells a composite to pick its sub-state.
#[derive(Clone, Copy)]
pub enum Rule {
    /// As its kind of region does.
    Own = 1,
    Utility = 2,
    Random = 3,
}

const RULE_MASK: u64 = 3;

/// One choice for each composite, so requests cannot overflow.
pub struct Pending<M: Layout> {
    /// The sub-state that each composite is to take.
    choices: M::Bits,
    /// In a composite's field, the lowest bit re-enters its active sub-state and the highest resumes:
    /// with no choice, history makes it. In a machine that chooses, two bits between them hold a
    /// [`Rule`]. An orthogonal's bits re-enter its branches.
    marks: M::Bits,
}

impl<M: Layout> Copy for Pending<M> {}

impl<M: Layout> Clone for Pending<M> {
    fn clone(&self) -> Self {
        *self
    }
}

/// Runs `$body` for each word that the bits at or below `$region` touch.
macro_rules! each_word {
    ($region:expr, |$index:ident, $mask:ident| $body:block) => {
        let mut $index = $region.start() / 64;
        while $index * 64 < $region.end() {
            let $mask = mask_in_word($region.start(), $region.end(), $index);
            $body
            $index += 1;
        }
    };
}

impl<M: Layout> Pending<M> {
    pub const NONE: Self = Self { choices: M::Bits::ZERO, marks: M::Bits::ZERO };

    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn with_choices(self, choices: M::Bits) -> Self {
        Self { choices, ..self }
    }

    pub fn planes(&self) -> [M::Bits; 2] {
        [self.choices, self.marks]
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn take(&mut self) -> Self {
        // Plane by plane, or narrow ones would be loaded together and then shifted apart.
        let choices = mem::replace(&mut self.choices, M::Bits::ZERO);
        Self { choices, marks: mem::replace(&mut self.marks, M::Bits::ZERO) }
    }

    /// The sub-state that a composite will have. `stays` is what it has if nothing is pending.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn next(&self, region: Shape, store: &Store<M>, stays: Child) -> Child {
        if region.is_top() {
            return FIRST;
        }
        if region.child_count() == 2 {
            return self.next_of_two(region, store, stays);
        }
        match region.get(&self.choices) {
            NONE if self.resumes(region) => store.remembered(region).max(FIRST),
            NONE => stays,
            choice => choice,
        }
    }

    /// `next`, where the number of each sub-state is a bit of its own. With `stays` known, one test
    /// then finds a switch.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn next_of_two(&self, region: Shape, store: &Store<M>, stays: Child) -> Child {
        let chosen = region.get(&self.choices);
        if chosen & !stays != NONE {
            chosen & !stays
        } else if chosen != NONE || !self.resumes(region) {
            stays
        } else if store.remembered(region) == SECOND {
            SECOND
        } else {
            FIRST
        }
    }

    /// The rule by which a composite has yet to pick its sub-state, if `next` cannot tell.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn open_rule(&self, region: Shape, store: &Store<M>, arriving: bool) -> Option<Rule> {
        if !M::CHOOSES || region.is_top() || region.get(&self.choices) != NONE {
            return None;
        }
        match self.marks.field(region.start() + 1, RULE_MASK) {
            0 if self.resumes(region) => (store.remembered(region) == NONE).then_some(Rule::Own),
            0 => arriving.then_some(Rule::Own),
            1 => Some(Rule::Own),
            2 => Some(Rule::Utility),
            _ => Some(Rule::Random),
        }
    }

    /// Like `next`, but fixes the answer, so that a later `schedule` or `resume` cannot change what
    /// a guard has already been asked about.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn resolve(
        &mut self,
        region: Shape,
        store: &Store<M>,
        old: Child,
        arriving: bool,
    ) -> Child {
        let next = self.next(region, store, if arriving { FIRST } else { NONE });
        if !region.is_top() {
            region.set(&mut self.choices, next);
        }
        if next == NONE { old } else { next }
    }

    /// The sub-state that a request has named for a composite, if any.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn choice(&self, region: Shape) -> Child {
        region.get(&self.choices)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn resumes(&self, region: Shape) -> bool {
        self.marks.bit(region.last_bit())
    }

    /// Overwrites a composite's choice. A mark to re-enter stays.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn choose(&mut self, region: Shape, child: Child, resumes: bool) {
        if !region.is_top() {
            region.set(&mut self.choices, child);
            if M::CHOOSES {
                self.marks.set_field(region.start() + 1, RULE_MASK, 0);
            }
        }
        self.marks.set_bit(region.last_bit(), resumes);
    }

    /// Whether `child`, which must be active, is to leave and enter again.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn reenters(&self, region: Shape, child: Child) -> bool {
        self.marks.bit(Self::reenter_bit(region, child))
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn set_reenters(&mut self, region: Shape, child: Child, reenters: bool) {
        self.marks.set_bit(Self::reenter_bit(region, child), reenters);
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn reenter_bit(region: Shape, child: Child) -> usize {
        if region.is_composite() { region.start() } else { region.start() + child - FIRST }
    }

    /// Drops all that is pending at or below `node`.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn clear(&mut self, node: Shape) {
        each_word!(node, |index, mask| {
            self.choices.set_word(index, self.choices.word(index) & !mask);
            self.marks.set_word(index, self.marks.word(index) & !mask);
        });
    }

    /// Sends every composite at or below `node`, which must be clear, to its first sub-state.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn restart_all(&mut self, node: Shape) {
        each_word!(node, |index, mask| {
            self.choices.set_word(index, self.choices.word(index) | M::LOW_BITS.word(index) & mask);
        });
    }

    /// Gives `rule` to every composite at or below `node`, which must be clear.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn impose(&mut self, node: Shape, rule: Rule) {
        each_word!(node, |index, mask| {
            let rules = ((M::LOW_BITS.word(index) & mask) * rule as u64) << 1;
            self.marks.set_word(index, self.marks.word(index) | rules);
        });
    }

    /// Resumes every composite at or below `node` that has nothing pending.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn resume_undecided(&mut self, node: Shape) {
        each_word!(node, |index, mask| {
            let high = M::HIGH_BITS.word(index);
            let rest = high - M::LOW_BITS.word(index);
            let rules = if M::CHOOSES { (M::LOW_BITS.word(index) * RULE_MASK) << 1 } else { 0 };
            let choices = self.choices.word(index) | self.marks.word(index) & rules;
            // Adding carries into a field's highest bit exactly when one of its other bits is set.
            let decided = ((choices & rest) + rest) | choices;
            self.marks.set_word(index, self.marks.word(index) | high & mask & !decided);
        });
    }
}
