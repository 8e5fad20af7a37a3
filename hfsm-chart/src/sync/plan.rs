//! Works out what a step exits, passes and enters. It changes nothing and calls no host.

use std::ops::Range;

use hfsm::{Kind, Outcome};

use super::guard;
use super::resolve::{is_free, mark, mark_if_free};
use crate::ExecutionError;
use crate::bits::Bits;
use crate::memory::Memory;
use crate::scratch::Scratch;
use crate::tables::{ROOT, Tables};

/// The first enabled transition of an active basic state.
#[derive(Clone)]
pub(crate) struct Move {
    basic: usize,
    scope: usize,
    transition: usize,
    /// Ranges of the scratch lists.
    destinations: Range<usize>,
    way: Range<usize>,
}

pub(super) struct Planner<'a> {
    pub tables: &'a Tables,
    pub memory: &'a mut Memory,
    pub scratch: &'a mut Scratch,
    /// An instance starts with no events, even if the host has sent some already.
    pub ignores_events: bool,
    pub work: usize,
    /// The last node that did not resolve.
    pub stuck_at: usize,
    pub findings: Findings,
}

/// What the caller is to hear of, beside the plan.
#[derive(Default)]
pub(super) struct Findings {
    /// `handled` if a kept move has an event, and `looped` if a limit kept something from resolving.
    pub outcome: Outcome,
    /// The first condition that failed.
    pub error: Option<ExecutionError>,
}

impl<'a> Planner<'a> {
    #[inline]
    pub fn new(tables: &'a Tables, memory: &'a mut Memory, scratch: &'a mut Scratch) -> Self {
        let words = tables.layout.state_words;
        scratch.exiting[..words].fill(0);
        scratch.entering[..words].fill(0);
        scratch.destinations.clear();
        scratch.moves.clear();
        scratch.ways.clear();
        scratch.passed.clear();
        Self {
            tables,
            memory,
            scratch,
            ignores_events: false,
            work: 0,
            stuck_at: ROOT,
            findings: Findings::default(),
        }
    }

    /// Completes the states in `entering`, and the root, to a legal configuration.
    pub fn plan_entry(&mut self, may_force: bool) -> bool {
        self.ignores_events = true;
        self.scratch.entering.add(ROOT);
        let is_legal = self.complete(self.tables.all(), may_force);
        self.scratch.passed.extend_from_slice(&self.scratch.ways);
        is_legal
    }

    /// Plans a step in which no state before `first` has an enabled transition.
    pub fn plan_step(&mut self, first: usize) {
        self.find_moves(first);
        if self.scratch.moves.len() > 1 {
            self.scratch.moves.sort_unstable_by_key(|found| (found.scope, found.basic));
        }
        for index in 0..self.scratch.moves.len() {
            self.keep_unless_in_conflict(&self.scratch.moves[index].clone());
        }
        let known = self.scratch.ways.len();
        // Each kept move has been tried, so this repeats work that was within the limit.
        self.work = 0;
        self.complete(self.tables.all(), true);
        self.scratch.passed.extend_from_slice(&self.scratch.ways[known..]);
    }

    /// Document order goes from the root down, so one pass searches for all the basic states.
    fn find_moves(&mut self, first: usize) {
        let tables = self.tables;
        let mut from = first;
        let mut some_have_moves = false;
        while let Some(state) = self.memory.bits.first_in(from..tables.nodes.len()) {
            from = state + 1;
            for transition in tables.nodes[state].transitions.clone() {
                if !guard::holds(tables, self.memory, transition, &mut self.findings.error) {
                    continue;
                }
                let known = self.scratch.moves.len();
                if self.add_moves(state, transition, some_have_moves) {
                    from = tables.nodes[state].end;
                    break;
                }
                some_have_moves |= self.scratch.moves.len() > known;
            }
        }
    }

    /// Gives `transition` to the active basic states in `source`. True if all now have a move.
    fn add_moves(&mut self, source: usize, transition: usize, some_have_moves: bool) -> bool {
        let tables = self.tables;
        let before = self.lengths();
        if !self.follow(transition, 0) {
            return false;
        }
        let after = self.lengths();
        let (destinations, way) = (before.0..after.0, before.1..after.1);
        let found = &self.scratch.destinations[destinations.clone()];
        let reach = found.iter().fold(found[0], |all, &one| tables.common_ancestor(all, one));

        let mut all_have_moves = true;
        let mut from = source;
        while let Some(basic) = self.memory.bits.first_in(from..tables.nodes[source].end) {
            from = basic + 1;
            if tables.nodes[basic].kind != Kind::Leaf
                || some_have_moves && self.scratch.moves.iter().any(|found| found.basic == basic)
            {
                continue;
            }
            let scope = tables.common_ancestor(reach, basic);
            let (destinations, way) = (destinations.clone(), way.clone());
            let found = Move { basic, scope, transition, destinations, way };
            if tables.regions_always_resolve || self.ends_legally(&found) {
                self.scratch.moves.push(found);
            } else {
                all_have_moves = false;
            }
        }
        all_have_moves
    }

    /// Tries the move on its own.
    fn ends_legally(&mut self, found: &Move) -> bool {
        let (tables, scope) = (self.tables, found.scope);
        let before = self.lengths();
        let scratch = &mut *self.scratch;
        let mut destinations = scratch.destinations[found.destinations.clone()].iter();
        let mut is_legal =
            destinations.all(|&basic| mark_if_free(tables, &mut scratch.entering, basic, scope));
        if tables.nodes[scope].kind == Kind::Orthogonal {
            scratch.entering.add(tables.child_towards(scope, found.basic));
        }
        is_legal = is_legal && self.complete(tables.below(scope), false);
        self.scratch.entering.remove_all(tables.below(scope));
        self.cut_back(before);
        is_legal
    }

    fn keep_unless_in_conflict(&mut self, found: &Move) {
        let (tables, scope) = (self.tables, found.scope);
        let Scratch { exiting, entering, destinations, ways, passed, .. } = &mut *self.scratch;
        let destinations = &destinations[found.destinations.clone()];
        // Only moves between the regions of one parallel state can enter the same state.
        let crosses_regions = tables.nodes[scope].kind == Kind::Orthogonal;
        if exiting.has(found.basic)
            || crosses_regions
                && !destinations.iter().all(|&to| is_free(tables, entering, to, scope))
        {
            return;
        }
        passed.extend_from_slice(&ways[found.way.clone()]);
        self.findings.outcome |=
            Outcome::HANDLED.when(tables.transitions[found.transition].has_event());
        if scope == found.basic {
            return;
        }
        let left = tables.child_towards(scope, found.basic);
        exiting.add_from(&self.memory.bits, tables.subtree(left));
        for &destination in destinations {
            let entered = mark(tables, entering, destination, scope);
            if crosses_regions {
                exiting.add_from(&self.memory.bits, tables.subtree(entered));
                entering.add(left);
            }
        }
    }
}
