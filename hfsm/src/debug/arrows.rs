//! The arrows of a diagram, and which of them a recorded step has taken.

use std::collections::{BTreeMap, HashMap};
use std::format;
use std::prelude::rust_2024::*;

use super::Recorder;
use super::step::{Entry, Step};
use crate::{Callback, Request, StateId, StateInfo, Tree};

/// A source and a target.
type Ends = (StateId, StateId);

#[derive(Clone, Debug)]
pub struct Arrow<'a> {
    pub from: StateInfo<'a>,
    pub to: StateInfo<'a>,
    pub label: String,
    /// Its transition's place among those of a chart.
    pub index: Option<u32>,
}

impl<'a> Arrow<'a> {
    pub fn new(tree: Tree<'a>, from: StateId, to: StateId, label: String) -> Option<Self> {
        Some(Self { from: tree.get(from)?, to: tree.get(to)?, label, index: None })
    }
}

/// The maps give places in `all`.
pub struct Arrows<'a> {
    pub all: Vec<Arrow<'a>>,
    tree: Tree<'a>,
    by_index: HashMap<u32, Vec<usize>>,
    by_request: HashMap<Ends, Vec<usize>>,
    by_switch: HashMap<Ends, usize>,
}

impl<'a> Arrows<'a> {
    pub fn new(tree: Tree<'a>, declared: Vec<Arrow<'a>>) -> Self {
        let (mut by_index, mut by_request) = (HashMap::new(), HashMap::new());
        for (place, arrow) in declared.iter().enumerate() {
            let places: &mut Vec<_> = match arrow.index {
                Some(index) => by_index.entry(index).or_default(),
                None => by_request.entry((arrow.from.id(), arrow.to.id())).or_default(),
            };
            places.push(place);
        }
        Self { all: declared, tree, by_index, by_request, by_switch: HashMap::new() }
    }

    /// Adds an arrow for each switch that no declared one explains.
    pub fn add_switches(&mut self, recording: &Recorder) {
        let mut counts = BTreeMap::<Ends, u64>::new();
        for (step, count) in recording.all_runs() {
            self.for_each_switch(step, |switch, declared| {
                if declared.is_empty() {
                    *counts.entry(switch).or_default() += count;
                }
            });
        }
        for ((from, to), count) in counts {
            if let Some(arrow) = Arrow::new(self.tree, from, to, format!("{count}×")) {
                self.by_switch.insert((from, to), self.all.len());
                self.all.push(arrow);
            }
        }
    }

    /// The arrows of the chart's transition `index`.
    pub fn of_transition(&self, index: u32) -> &[usize] {
        self.by_index.get(&index).map_or(&[], Vec::as_slice)
    }

    pub fn taken_in(&self, step: &Step) -> Vec<usize> {
        let mut taken = Vec::new();
        for &entry in step.entries() {
            if let Entry::Index(index) = entry {
                taken.extend(self.of_transition(index));
            }
        }
        self.for_each_switch(step, |switch, declared| match declared {
            [] => taken.extend(self.by_switch.get(&switch)),
            _ => taken.extend(declared),
        });
        taken.sort_unstable();
        taken.dedup();
        taken
    }

    /// Gives each switch with the declared arrows of the requests that have led to it.
    fn for_each_switch(&self, step: &Step, mut each: impl FnMut(Ends, &[usize])) {
        let holds = |outer, inner| self.tree.get(outer).is_some_and(|it| it.contains(inner));
        let (mut pending, mut has_switched) = (Vec::<Ends>::new(), false);
        for &entry in step.entries() {
            match entry {
                Entry::Request(from, to, kind) if kind != Request::Schedule => {
                    if has_switched {
                        (pending, has_switched) = (Vec::new(), false);
                    }
                    let ends = from.map(|from| (from, to));
                    pending.extend(ends.filter(|ends| self.by_request.contains_key(ends)));
                }
                Entry::Refusal(by, Callback::Substitute, _) => {
                    pending.retain(|&(from, to)| from == by || !holds(by, to));
                }
                Entry::Switch(Some(left), Some(entered)) => {
                    let causes =
                        pending.iter().filter(|&&(_, to)| holds(entered, to) || holds(to, entered));
                    let declared: Vec<_> =
                        causes.flat_map(|ends| &self.by_request[ends]).copied().collect();
                    each((left, entered), &declared);
                    has_switched = true;
                }
                _ => {}
            }
        }
    }
}
