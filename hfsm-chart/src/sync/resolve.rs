//! Follows a target down to basic states, and completes a set of entered states.

use std::ops::Range;

use hfsm::{Kind, Outcome};

use super::guard;
use super::plan::Planner;
use crate::bits::Bits;
use crate::limits;
use crate::tables::Tables;

/// Something that a move passes through.
#[derive(Clone, Copy)]
pub(crate) enum Waypoint {
    Transition(usize),
    Node(usize),
}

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
            self.findings.outcome |= Outcome::LOOPED;
            return false;
        }
        self.work += 1;
        let tables = self.tables;
        let before = self.lengths();
        let resolved = if tables.nodes[node].kind == Kind::Orthogonal {
            tables.sub_states(node).all(|region| self.resolve(region, depth))
        } else if self.scratch.open.contains(&node) {
            false
        } else {
            self.scratch.open.push(node);
            self.scratch.ways.push(Waypoint::Node(node));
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
                && guard::holds(tables, self.memory, transition, &mut self.findings.error)
                && self.follow(transition, depth)
        })
    }

    /// Resolves the transition's target, and notes the transition on the way.
    #[inline]
    pub fn follow(&mut self, transition: usize, depth: usize) -> bool {
        self.scratch.ways.push(Waypoint::Transition(transition));
        let resolved = self.resolve(self.tables.transitions[transition].targets[0], depth);
        if !resolved {
            self.scratch.ways.pop();
        }
        resolved
    }

    #[inline]
    pub fn lengths(&self) -> (usize, usize) {
        (self.scratch.destinations.len(), self.scratch.ways.len())
    }

    #[inline]
    pub fn cut_back(&mut self, (destinations, ways): (usize, usize)) {
        self.scratch.destinations.truncate(destinations);
        self.scratch.ways.truncate(ways);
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

/// Adds `state` and its ancestors below `scope` to `set`. Gives the topmost of them.
#[inline]
pub(super) fn mark(tables: &Tables, set: &mut [u64], mut state: usize, scope: usize) -> usize {
    loop {
        set.add(state);
        let parent = tables.nodes[state].parent;
        if parent == scope {
            return state;
        }
        state = parent;
    }
}

/// Whether `state` can join `set` without a composite state, up to `scope`, getting two sub-states.
pub(super) fn is_free(tables: &Tables, set: &[u64], state: usize, scope: usize) -> bool {
    tables.chain(state).take_while(|&node| node != scope && !set.has(node)).all(|node| {
        let parent = tables.nodes[node].parent;
        tables.nodes[parent].kind != Kind::Composite || set.first_in(tables.below(parent)).is_none()
    })
}

/// Does [`mark`] if [`is_free`], and says whether.
pub(crate) fn mark_if_free(tables: &Tables, set: &mut [u64], state: usize, scope: usize) -> bool {
    let is_free = is_free(tables, set, state, scope);
    if is_free && state != scope {
        mark(tables, set, state, scope);
    }
    is_free
}
