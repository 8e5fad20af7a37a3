//! The moves that each basic state of a synchronous chart can make, with the plans that are known
//! beforehand. A step looks only at those of the active states, so the others cost it nothing.

use std::ops::Range;
use std::slice;

use crate::bits::Sparse;
use crate::guard::Guard;

/// Something that a move passes through.
#[derive(Clone, Copy)]
pub(crate) enum Waypoint {
    Transition(usize),
    Node(usize),
}

/// A change to one word of the set of active states.
#[derive(Clone, Copy)]
pub(crate) struct Edit {
    pub word: usize,
    /// Those of these that are active are exited.
    pub exited: u64,
    pub entered: u64,
}

/// What one move, or a whole step, does.
#[derive(Clone, Default)]
pub(crate) struct Plan {
    /// In the order of the words.
    pub edits: Vec<Edit>,
    pub passed: Vec<Waypoint>,
    /// For observers: each state that is entered while its parent stays, after the one that it replaces.
    pub switches: Vec<(Option<usize>, usize)>,
    pub has_event: bool,
    /// For one move: its scope, and all below that.
    pub scope: Range<usize>,
}

/// A transition, and one way from it through pseudo-states.
pub(crate) struct Route {
    /// The transitions that must be evaluated as well, if the route's guard does not say it all.
    pub unsure: Box<[usize]>,
    /// `None` if it depends on more than the route: on a history, a choice further on, or other moves.
    pub plan: Option<Plan>,
}

/// Guards are tested this many at a time, with no branch that depends on the inputs.
const GROUP: usize = 4;

/// Routes whose events are in one word of an instance's bits, and whose properties are in one.
struct Group {
    /// 0, which holds states, stands for none.
    words: [usize; 2],
    /// The event's bit, the properties' bits, and what those must be.
    tests: [[u64; 3]; GROUP],
    routes: Vec<Route>,
}

#[derive(Default)]
pub(crate) struct Routes {
    groups: Vec<Group>,
    /// By node.
    ranges: Vec<Range<usize>>,
    basic_states: Vec<u64>,
    /// Those with no parallel state above them.
    lone_states: Sparse,
}

impl Routes {
    /// Adds the next node, with its routes in order of priority if it is a basic state.
    pub fn push(&mut self, routes: Option<Vec<(Guard, Route)>>, is_lone: bool) {
        let (node, first) = (self.ranges.len(), self.groups.len());
        if is_lone {
            self.lone_states.push(node);
        }
        self.basic_states.resize(node / 64 + 1, 0);
        self.basic_states[node / 64] |= u64::from(routes.is_some()) << (node % 64);
        for (guard, route) in routes.into_iter().flatten() {
            let words =
                [guard.event, guard.condition].map(|it| if it.mask == 0 { 0 } else { it.word });
            let fits = |group: &Group| {
                let mut pairs = group.words.iter().zip(words);
                group.routes.len() < GROUP
                    && pairs.all(|(own, new)| *own == 0 || new == 0 || *own == new)
            };
            if !self.groups[first..].last().is_some_and(fits) {
                // A test that no input passes.
                let tests = [[0, 0, 1]; GROUP];
                self.groups.push(Group { words: [0; 2], tests, routes: Vec::new() });
            }
            let Some(group) = self.groups.last_mut() else { continue };
            group.words = [0, 1].map(|at| group.words[at].max(words[at]));
            group.tests[group.routes.len()] =
                [guard.event.mask, guard.condition.mask, guard.condition.wanted];
            group.routes.push(route);
        }
        self.ranges.push(first..self.groups.len());
    }

    #[inline]
    pub fn basic_states(&self) -> &[u64] {
        &self.basic_states
    }

    /// The active basic state, if it can be the only one.
    #[inline]
    pub fn lone_basic_state(&self, bits: &[u64]) -> Option<usize> {
        self.lone_states.first_common(bits)
    }

    #[inline]
    pub fn of(&self, basic: usize) -> Offered<'_> {
        Offered { groups: self.groups[self.ranges[basic].clone()].iter(), routes: &[], passing: 0 }
    }
}

/// The routes of one basic state, in order of priority.
pub(crate) struct Offered<'a> {
    groups: slice::Iter<'a, Group>,
    routes: &'a [Route],
    /// Those of the `routes` that are still to be given.
    passing: u32,
}

impl<'a> Offered<'a> {
    /// The next one whose guard holds.
    #[inline]
    pub fn next(&mut self, bits: &[u64]) -> Option<&'a Route> {
        while self.passing == 0 {
            let group = self.groups.next()?;
            let (events, properties) = (bits[group.words[0]], bits[group.words[1]]);
            let holds = |&[event, mask, wanted]: &[u64; 3]| {
                !events & event | properties & mask ^ wanted == 0
            };
            self.passing =
                group.tests.iter().rev().fold(0, |set, it| set * 2 + u32::from(holds(it)));
            self.routes = &group.routes;
        }
        let first = self.passing.trailing_zeros();
        self.passing &= self.passing - 1;
        self.routes.get(first as usize)
    }
}
