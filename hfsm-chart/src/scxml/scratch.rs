//! What a call has in hand beside the instance.

use crate::bits::words_for;
use crate::event::Queue;
use crate::spare::Spare;
use crate::tables::Tables;

#[derive(Clone, Copy)]
pub(super) struct Selected {
    pub transition: usize,
    /// The state below which it exits and enters; `None` if it has no target.
    pub domain: Option<usize>,
}

#[derive(Default)]
pub(super) struct Scratch {
    pub exiting: Vec<u64>,
    pub entering: Vec<u64>,
    /// A set of nodes for any short use.
    pub marks: Vec<u64>,
    /// The active states that have a transition for the event in hand.
    pub sources: Vec<u64>,
    /// The states that targets stand for.
    pub destinations: Vec<usize>,
    pub selected: Vec<Selected>,
    pub internal_queue: Queue,
}

thread_local! {
    static SPARE: Spare<Scratch> = const { Spare::new() };
}

/// Makes the thread's room for a chart, which keeps that allocation out of its first step.
pub(crate) fn warm_up(tables: &Tables) {
    Scratch::lend(tables, |_| ());
}

impl Scratch {
    /// Its sets have whatever the last call left.
    #[inline]
    pub fn lend<R>(tables: &Tables, call: impl FnOnce(&mut Self) -> R) -> R {
        Spare::lend(&SPARE, |scratch| {
            if scratch.marks.len() < tables.layout.state_words {
                *scratch = Self::new(tables.layout.state_words * 64);
            }
            call(scratch)
        })
    }

    #[cold]
    fn new(nodes: usize) -> Self {
        let set = || vec![0; words_for(nodes)];
        Self {
            exiting: set(),
            entering: set(),
            marks: set(),
            sources: set(),
            destinations: Vec::with_capacity(2 * nodes),
            selected: Vec::with_capacity(nodes),
            internal_queue: Queue::with_capacity(64),
        }
    }
}
