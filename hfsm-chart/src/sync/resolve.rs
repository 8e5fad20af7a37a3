//! Follows a target down to basic states, and completes a set of entered states.

use std::ops::Range;

use hfsm::Kind;

use super::marking::mark_if_free;
use super::plan::Planner;
use crate::bits::Bits;
use crate::limits;
use crate::routes::Waypoint;

impl Planner<'_> {
    /// Adds the basic states that `node` resolves to, and the way there. Adds nothing on failure.
    #[inline]
    pub fn resolve(&mut self, mut node: usize, depth: usize) -> bool {
        loop {
            let row = &self.tables.nodes[node];
            match row.kind {
                Kind::Leaf => {
                    self.scratch.destinations.push(node);
                    return true;
                }
                Kind::Composite => node = row.initial[0],
                _ => return self.resolve_branching(node, depth + 1),
            }
        }
    }

    fn resolve_branching(&mut self, node: usize, depth: usize) -> bool {
        if depth > limits::RESOLUTION_DEPTH || self.work >= limits::WORK {
            self.findings.has_given_up = true;
            return false;
        }
        self.work += 1;
        let tables = self.tables;
        let before = self.lengths();
        let resolved = if tables.nodes[node].kind == Kind::Orthogonal {
            tables.sub_states(node).all(|region| self.resolve(region, depth))
        } else if self.is_ahead || self.scratch.open.contains(&node) {
            self.has_met_choice = true;
            false
        } else {
            self.scratch.open.push(node);
            self.scratch.waypoints.push(Waypoint::Node(node));
            let resolved = self.pass_through(node, depth);
            self.scratch.open.pop();
            if !resolved {
                self.stuck_at = node;
            }
            resolved
        };
        if !resolved {
            self.cut_back(before);
        }
        resolved
    }

    fn pass_through(&mut self, node: usize, depth: usize) -> bool {
        let tables = self.tables;
        if tables.is_history(node) && self.memory.remembers(tables, node) {
            let mut from = tables.nodes[node].parent;
            while let Some(state) = self.memory.recall(tables, node, from) {
                if !self.resolve(state, depth) {
                    return false;
                }
                from = state + 1;
            }
            return true;
        }
        let row = &tables.nodes[node];
        if tables.is_history(node) && row.transitions.is_empty() {
            return row.initial.iter().all(|&state| self.resolve(state, depth));
        }
        row.transitions.clone().any(|transition| {
            !(self.ignores_events && tables.transitions[transition].has_event())
                && self.holds(transition)
                && self.follow(transition, depth)
        })
    }

    /// Resolves the transition's target, and notes the transition on the way.
    #[inline]
    pub fn follow(&mut self, transition: usize, depth: usize) -> bool {
        self.scratch.waypoints.push(Waypoint::Transition(transition));
        let resolved = self.resolve(self.tables.transitions[transition].targets[0], depth);
        if !resolved {
            self.scratch.waypoints.pop();
        }
        resolved
    }

    #[inline]
    pub fn lengths(&self) -> (usize, usize) {
        (self.scratch.destinations.len(), self.scratch.waypoints.len())
    }

    #[inline]
    pub fn cut_back(&mut self, (destinations, ways): (usize, usize)) {
        self.scratch.destinations.truncate(destinations);
        self.scratch.waypoints.truncate(ways);
    }

    /// Resolves each state being entered `within` that lacks a sub-state or a region. False
    /// if one does not resolve to states inside itself, unless the first child may stand in.
    #[inline]
    pub fn complete(&mut self, within: Range<usize>, may_force: bool) -> bool {
        let tables = self.tables;
        let mut from = within.start;
        while let Some(state) = self.scratch.entering.first_in(from..within.end) {
            from = state + 1;
            match tables.nodes[state].kind {
                Kind::Orthogonal => {
                    tables.sub_states(state).for_each(|region| self.scratch.entering.add(region));
                }
                Kind::Composite
                    if self.scratch.entering.first_in(tables.below(state)).is_none()
                        && !self.fill(state) =>
                {
                    match tables.sub_states(state).next() {
                        Some(first) if may_force => self.scratch.entering.add(first),
                        _ => return false,
                    }
                }
                _ => {}
            }
        }
        true
    }

    fn fill(&mut self, state: usize) -> bool {
        let tables = self.tables;
        let before = self.lengths();
        if !self.resolve(state, 0) {
            return false;
        }
        let scratch = &mut *self.scratch;
        let is_legal = scratch.destinations[before.0..].iter().all(|&basic| {
            tables.below(state).contains(&basic)
                && mark_if_free(tables, &mut scratch.entering, basic, state)
        });
        if !is_legal {
            scratch.entering.remove_all(tables.below(state));
            self.stuck_at = state;
            self.cut_back(before);
        }
        is_legal
    }
}
