//! Works out what a step exits, passes and enters. It changes nothing and calls no host.

use hfsm::Kind;

use super::conditions::holds;
use super::marking::{is_free, mark, mark_if_free};
use super::scratch::{Move, Scratch};
use crate::bits::Bits;
use crate::errors::ExecutionError;
use crate::eval::Evaluator;
use crate::memory::Memory;
use crate::routes::Waypoint;
use crate::tables::{ROOT, Tables, Trigger};

pub(super) struct Planner<'a> {
    pub tables: &'a Tables,
    pub memory: &'a mut Memory,
    pub scratch: &'a mut Scratch,
    /// An instance starts with no events, even if the host has sent some already.
    pub ignores_events: bool,
    /// It plans before any step, and so can make no choice.
    pub is_ahead: bool,
    pub has_met_choice: bool,
    pub work: usize,
    /// The last node that did not resolve.
    pub stuck_at: usize,
    pub findings: Findings,
}

/// What the caller is to hear of, beside the plan.
#[derive(Default)]
pub(super) struct Findings {
    /// A limit kept something from resolving.
    pub has_given_up: bool,
    /// The first condition that failed.
    pub error: Option<Box<ExecutionError>>,
    /// If an observer asks: each transition whose condition was tried, and whether it held.
    pub tried: Option<Vec<(usize, bool)>>,
}

impl<'a> Planner<'a> {
    #[inline]
    pub fn new(tables: &'a Tables, memory: &'a mut Memory, scratch: &'a mut Scratch) -> Self {
        Self {
            tables,
            memory,
            scratch,
            ignores_events: false,
            is_ahead: false,
            has_met_choice: false,
            work: 0,
            stuck_at: ROOT,
            findings: Findings::default(),
        }
    }

    #[inline]
    pub fn holds(&mut self, transition: usize) -> bool {
        let mut evaluator =
            Evaluator { tables: self.tables, memory: self.memory, work: &mut self.work };
        let holds = holds(&mut evaluator, transition, &mut self.findings.error);
        if let Some(tried) = &mut self.findings.tried {
            let (tables, row) = (self.tables, &self.tables.transitions[transition]);
            let is_triggered = match &row.trigger {
                Trigger::Events(events) => self.memory.bits.has(tables.event_bit(events[0])),
                _ => true,
            };
            if is_triggered && !row.condition_text.is_empty() {
                tried.push((transition, holds));
            }
        }
        holds
    }

    /// Completes the states in `entering`, and the root, to a legal configuration.
    pub fn plan_entry(&mut self, may_force: bool) -> bool {
        self.ignores_events = true;
        self.scratch.span = self.tables.all();
        self.scratch.entering.add(ROOT);
        let is_legal = self.complete(self.tables.all(), may_force);
        self.scratch.plan.passed.extend_from_slice(&self.scratch.waypoints);
        is_legal
    }

    pub fn plan_step(&mut self) {
        self.find_moves();
        self.scratch.moves.sort_unstable_by_key(|found| (found.scope, found.basic));
        self.plan_moves();
    }

    /// Plans the move of `basic` that takes these transitions, and gives its scope. `None` if the plan
    /// would depend on the inputs or on another move.
    pub fn plan_alone(&mut self, basic: usize, way: &[usize]) -> Option<usize> {
        let (tables, (&last, leading)) = (self.tables, way.split_last()?);
        for (&transition, &next) in leading.iter().zip(&way[1..]) {
            let pseudo_state = Waypoint::Node(tables.transitions[next].source);
            self.scratch.waypoints.extend([Waypoint::Transition(transition), pseudo_state]);
        }
        self.is_ahead = true;
        self.follow(last, 0).then_some(())?;
        let (destinations, waypoints) = self.lengths();
        let scope = tables.common_ancestor(self.reach(0), basic);
        let (destinations, waypoints) = (0..destinations, 0..waypoints);
        self.scratch.moves.push(Move { basic, scope, transition: way[0], destinations, waypoints });
        self.plan_moves();
        let is_sure = !self.has_met_choice && !self.findings.has_given_up;
        (is_sure && tables.nodes[scope].kind != Kind::Orthogonal).then_some(scope)
    }

    fn plan_moves(&mut self) {
        for index in 0..self.scratch.moves.len() {
            self.keep_unless_in_conflict(&self.scratch.moves[index].clone());
        }
        let known = self.scratch.waypoints.len();
        // Each kept move has been tried, so this repeats work that was within the limit.
        self.work = 0;
        self.complete(self.scratch.span.clone(), true);
        self.scratch.plan.passed.extend_from_slice(&self.scratch.waypoints[known..]);
    }

    /// Document order goes from the root down, so one pass searches for all the basic states.
    fn find_moves(&mut self) {
        let tables = self.tables;
        let mut from = ROOT;
        let mut some_have_moves = false;
        while let Some(state) = self.memory.bits.first_in(from..tables.nodes.len()) {
            from = state + 1;
            for transition in tables.nodes[state].transitions.clone() {
                if !self.holds(transition) {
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

    /// The lowest state that holds all the destinations from `first` on.
    fn reach(&self, first: usize) -> usize {
        let found = &self.scratch.destinations[first..];
        found.iter().fold(found[0], |all, &one| self.tables.common_ancestor(all, one))
    }

    /// Gives `transition` to the active basic states in `source`. True if all now have a move.
    fn add_moves(&mut self, source: usize, transition: usize, some_have_moves: bool) -> bool {
        let tables = self.tables;
        let before = self.lengths();
        if !self.follow(transition, 0) {
            return false;
        }
        let (after, reach) = (self.lengths(), self.reach(before.0));
        let mut all_have_moves = true;
        let mut from = source;
        while let Some(basic) = self.memory.bits.first_in(from..tables.nodes[source].end) {
            from = basic + 1;
            if tables.nodes[basic].kind != Kind::Leaf
                || some_have_moves && self.scratch.moves.iter().any(|found| found.basic == basic)
            {
                continue;
            }
            let (destinations, waypoints) = (before.0..after.0, before.1..after.1);
            let scope = tables.common_ancestor(reach, basic);
            let found = Move { basic, scope, transition, destinations, waypoints };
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
        let Scratch { exiting, entering, destinations, waypoints, plan, .. } = &mut *self.scratch;
        let destinations = &destinations[found.destinations.clone()];
        // Only moves between the regions of one parallel state can enter the same state.
        let crosses_regions = tables.nodes[scope].kind == Kind::Orthogonal;
        if exiting.has(found.basic)
            || crosses_regions
                && !destinations.iter().all(|&to| is_free(tables, entering, to, scope))
        {
            return;
        }
        plan.passed.extend_from_slice(&waypoints[found.waypoints.clone()]);
        plan.has_event |= tables.transitions[found.transition].has_event();
        if scope == found.basic {
            return;
        }
        let left = tables.child_towards(scope, found.basic);
        let mut span = tables.subtree(left);
        exiting.add_from(&self.memory.bits, span.clone());
        for &destination in destinations {
            let entered = mark(tables, entering, destination, scope);
            span = span.start.min(entered)..span.end.max(tables.nodes[entered].end);
            if crosses_regions {
                exiting.add_from(&self.memory.bits, tables.subtree(entered));
                entering.add(left);
            }
        }
        self.scratch.widen(span);
    }
}
