//! Tests one group of a global constraint, and chooses whom to roll back.

use std::vec::Vec;

use super::constraint::{Constraint, Member, Test};

/// A group, and what it would be if the picked members were rolled back.
pub struct Trial<P> {
    /// In the order of ids.
    pub members: Vec<Member<P>>,
    /// The places in `members` of those that would remain, and their public states.
    remaining: Vec<usize>,
    states: Vec<P>,
    /// The places of those whose rollback would change something, in the default resolver's order.
    changes: Vec<usize>,
}

impl<P: Clone + PartialEq> Trial<P> {
    pub fn new() -> Self {
        let (remaining, changes) = (Vec::new(), Vec::new());
        Self { members: Vec::with_capacity(8), remaining, states: Vec::new(), changes }
    }

    pub fn passes(&mut self, constraint: &Constraint<P>) -> bool {
        let Some(test) = &constraint.test else { return self.members.len() <= 1 };
        self.gather();
        self.run(test)
    }

    /// Picks members of a group that fails.
    pub fn resolve(&mut self, constraint: &Constraint<P>) {
        match (&constraint.resolver, &constraint.test) {
            (Some(resolver), _) => resolver(&mut self.members),
            (None, Some(test)) => self.pick_offenders(test),
            (None, None) => {
                let first = self.members.iter().min_by_key(|it| (it.is_newcomer, it.rank()));
                let first = first.map(Member::id);
                self.members
                    .iter_mut()
                    .for_each(|it| it.is_picked = it.is_newcomer && Some(it.id) != first);
            }
        }
    }

    fn pick_offenders(&mut self, test: &Test<P>) {
        const FEWEST_TESTS: usize = 256;
        const MOST_SHOWN: usize = 1 << 28;

        let Self { members, changes, .. } = self;
        changes.clear();
        changes.extend((0..members.len()).filter(|&place| members[place].rank().is_some()));
        changes.sort_unstable_by_key(|&place| (members[place].rank(), place));
        let count = changes.len();
        self.pick(0, count, true);
        if !self.run(test) {
            return self
                .members
                .iter_mut()
                .for_each(|member| member.is_picked &= member.is_newcomer);
        }
        let (mut kept, mut tests, mut shown) = (0, 0, 0);
        while kept < count && (tests < FEWEST_TESTS || shown < MOST_SHOWN) {
            // Strides double until one fails, so that a near offender is found as fast as a far one.
            let (mut fails, mut stride) = (count + 1, 1);
            while kept + 1 < fails {
                let end = if fails > count {
                    count.min(kept + stride)
                } else {
                    kept + (fails - kept) / 2
                };
                self.pick(kept, end, false);
                (tests, shown, stride) =
                    (tests + 1, shown + self.states.len(), stride.saturating_mul(2));
                if self.run(test) {
                    kept = end;
                } else {
                    self.pick(kept, end, true);
                    fails = end;
                }
            }
            kept += 1;
        }
    }

    fn run(&self, test: &Test<P>) -> bool {
        self.states.is_empty() || test(&self.states)
    }

    /// Picks a run of the changes, or takes that back.
    fn pick(&mut self, start: usize, end: usize, is_picked: bool) {
        let is_long = end - start > 16;
        for &place in &self.changes[start..end] {
            let member = &mut self.members[place];
            member.is_picked = is_picked;
            if is_long {
                continue;
            }
            match (self.remaining.binary_search(&place), outcome(member)) {
                (Ok(at), Some(state)) => self.states[at].clone_from(state),
                (Ok(at), None) => drop((self.remaining.remove(at), self.states.remove(at))),
                (Err(at), Some(state)) => {
                    self.remaining.insert(at, place);
                    self.states.insert(at, state.clone());
                }
                (Err(_), None) => {}
            }
        }
        if is_long {
            self.gather();
        }
    }

    fn gather(&mut self) {
        self.remaining.clear();
        self.states.clear();
        self.changes.reserve(self.members.capacity().saturating_sub(self.changes.len()));
        self.remaining.reserve(self.members.capacity());
        self.states.reserve(self.members.capacity());
        for (place, member) in self.members.iter().enumerate() {
            if let Some(state) = outcome(member) {
                self.remaining.push(place);
                self.states.push(state.clone());
            }
        }
    }
}

/// What a member would show in its group.
fn outcome<P>(member: &Member<P>) -> Option<&P> {
    match member {
        Member { is_picked: false, after, .. } => Some(after),
        Member { is_newcomer: false, before, .. } => before.as_ref(),
        _ => None,
    }
}
