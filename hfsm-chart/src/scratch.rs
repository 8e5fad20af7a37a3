//! Working room for a step. It belongs to the thread, so that instances stay small and steps do
//! not allocate.

use std::cell::Cell;
use std::collections::VecDeque;

use crate::bits::words_for;
use crate::scxml::{Event, Selected};
use crate::sync::{Move, Waypoint};
use crate::tables::Tables;

#[derive(Default)]
pub(crate) struct Scratch {
    pub exiting: Vec<u64>,
    pub entering: Vec<u64>,
    /// A set of nodes for any short use.
    pub marks: Vec<u64>,
    /// A set of transitions.
    pub taken: Vec<u64>,
    /// The states that targets have resolved to.
    pub destinations: Vec<usize>,

    pub moves: Vec<Move>,
    /// What the targets were resolved through, and what of that belongs to kept moves.
    pub ways: Vec<Waypoint>,
    pub passed: Vec<Waypoint>,
    /// The pseudo-states that are being resolved.
    pub open: Vec<usize>,

    pub selected: Vec<Selected>,
    pub internal_queue: VecDeque<Event>,

    /// The most nodes and transitions that there is room for.
    room: (usize, usize),
    /// An action may step another instance, which needs room of its own.
    next: Option<Box<Scratch>>,
}

thread_local! {
    static SPARE: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
}

impl Scratch {
    /// Lends room for a step of this chart. Its contents are whatever the last step left.
    #[inline]
    pub fn lend<R>(tables: &Tables, step: impl FnOnce(&mut Self) -> R) -> R {
        let mut scratch = SPARE.try_with(Cell::take).ok().flatten().unwrap_or_default();
        if let Some(next) = scratch.next.take() {
            SPARE.set(Some(next));
        }
        if scratch.room.0 < tables.nodes.len() || scratch.room.1 < tables.transitions.len() {
            scratch.grow(tables);
        }
        let result = step(&mut scratch);
        // This fails only while the thread ends, when the room is of no more use.
        let _ = SPARE.try_with(|spare| {
            scratch.next = spare.take();
            spare.set(Some(scratch));
        });
        result
    }

    #[cold]
    fn grow(&mut self, tables: &Tables) {
        let nodes = self.room.0.max(tables.nodes.len());
        let transitions = self.room.1.max(tables.transitions.len());
        *self = Self {
            exiting: vec![0; words_for(nodes)],
            entering: vec![0; words_for(nodes)],
            marks: vec![0; words_for(nodes)],
            taken: vec![0; words_for(transitions)],
            destinations: Vec::with_capacity(2 * nodes),
            moves: Vec::with_capacity(nodes),
            ways: Vec::with_capacity(nodes + transitions),
            passed: Vec::with_capacity(nodes + transitions),
            open: Vec::with_capacity(nodes),
            selected: Vec::with_capacity(nodes),
            internal_queue: VecDeque::with_capacity(64),
            room: (nodes, transitions),
            next: None,
        };
    }
}
