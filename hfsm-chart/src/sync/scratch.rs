//! The plan of a step, while it is made and carried out.

use std::ops::Range;

use crate::bits::{Bits, words_for};
use crate::routes::{Edit, Plan, Waypoint};
use crate::spare::Spare;
use crate::tables::Tables;

/// The first enabled transition of an active basic state.
#[derive(Clone)]
pub(super) struct Move {
    pub basic: usize,
    pub scope: usize,
    pub transition: usize,
    /// Ranges of the lists of these names.
    pub destinations: Range<usize>,
    pub waypoints: Range<usize>,
}

/// Between steps its sets are empty, so that a step need not clear more than it has used.
#[derive(Default)]
pub(super) struct Scratch {
    pub exiting: Vec<u64>,
    pub entering: Vec<u64>,
    /// The nodes that those two may have.
    pub span: Range<usize>,
    /// A set of nodes and then transitions, for any short use.
    pub marks: Vec<u64>,
    /// The basic states that targets have resolved to.
    pub destinations: Vec<usize>,
    pub moves: Vec<Move>,
    /// What the targets were resolved through.
    pub waypoints: Vec<Waypoint>,
    pub plan: Plan,
    /// For each of its edits, the states that this has exited.
    pub exited: Vec<u64>,
    /// The pseudo-states that are being resolved.
    pub open: Vec<usize>,
    /// The most nodes and transitions that there is room for.
    room: (usize, usize),
}

thread_local! {
    static SPARE: Spare<Scratch> = const { Spare::new() };
}

/// Makes the thread's room for a chart, which keeps that allocation out of its first step.
pub(crate) fn warm_up(tables: &Tables) {
    Scratch::lend(tables, |_| ());
}

impl Scratch {
    #[inline]
    pub fn lend<R>(tables: &Tables, step: impl FnOnce(&mut Self) -> R) -> R {
        Spare::lend(&SPARE, |scratch| {
            if scratch.room.0 < tables.nodes.len() || scratch.room.1 < tables.transitions.len() {
                scratch.grow(tables);
            }
            let result = step(scratch);
            scratch.clear();
            result
        })
    }

    #[inline]
    pub fn words(&self) -> Range<usize> {
        self.span.start / 64..words_for(self.span.end)
    }

    #[inline]
    pub fn widen(&mut self, nodes: Range<usize>) {
        self.span = if self.span.is_empty() {
            nodes
        } else {
            self.span.start.min(nodes.start)..self.span.end.max(nodes.end)
        };
    }

    /// Puts the sets into the plan.
    pub fn finish(&mut self, tables: &Tables, lists_switches: bool) -> &Plan {
        let words = self.words();
        let Self { exiting, entering, marks, plan, .. } = self;
        let edits = words.map(|word| Edit { word, exited: exiting[word], entered: entering[word] });
        plan.edits.clear();
        plan.edits.extend(edits.filter(|edit| edit.exited | edit.entered != 0));

        // Several moves or regions can pass through the same element, which still acts once.
        let bit = |waypoint: &Waypoint| match *waypoint {
            Waypoint::Transition(index) => tables.nodes.len() + index,
            Waypoint::Node(node) => node,
        };
        plan.passed.retain(|waypoint| {
            let is_new = !marks.has(bit(waypoint));
            marks.add(bit(waypoint));
            is_new
        });
        plan.passed.iter().for_each(|waypoint| marks.put(bit(waypoint), false));

        plan.switches.clear();
        for to in entering.members(if lists_switches { self.span.clone() } else { 0..0 }) {
            let parent = tables.nodes[to].parent;
            if !entering.has(parent) {
                let others =
                    (parent + 1).max(self.span.start)..tables.nodes[parent].end.min(self.span.end);
                plan.switches
                    .push((if exiting.has(to) { Some(to) } else { exiting.first_in(others) }, to));
            }
        }
        plan
    }

    #[inline]
    fn clear(&mut self) {
        for word in self.words() {
            (self.exiting[word], self.entering[word]) = (0, 0);
        }
        self.span = 0..0;
        self.destinations.clear();
        self.moves.clear();
        self.waypoints.clear();
        self.plan.passed.clear();
        self.plan.has_event = false;
    }

    #[cold]
    fn grow(&mut self, tables: &Tables) {
        let nodes = self.room.0.max(tables.nodes.len());
        let transitions = self.room.1.max(tables.transitions.len());
        *self = Self {
            exiting: vec![0; words_for(nodes)],
            entering: vec![0; words_for(nodes)],
            span: 0..0,
            marks: vec![0; words_for(nodes + transitions)],
            destinations: Vec::with_capacity(2 * nodes),
            moves: Vec::with_capacity(nodes),
            waypoints: Vec::with_capacity(nodes + transitions),
            plan: Plan {
                edits: Vec::with_capacity(words_for(nodes)),
                passed: Vec::with_capacity(nodes + transitions),
                switches: Vec::with_capacity(nodes),
                ..Plan::default()
            },
            exited: vec![0; words_for(nodes)],
            open: Vec::with_capacity(nodes),
            room: (nodes, transitions),
        };
    }
}
