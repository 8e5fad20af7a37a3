//! The data of a page, which `recording.js` describes.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;
use std::prelude::rust_2024::*;

use serde::Serialize;

use crate::debug::Recorder;
use crate::debug::activity::toggle;
use crate::debug::arrows::Arrows;
use crate::debug::diagram::{Diagram, caption};
use crate::debug::step::{self, Entry};
use crate::{Callback, Kind, StateId, StateInfo, Tree};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Data<'a> {
    name: &'a str,
    states: Vec<State>,
    initials: Vec<(usize, usize)>,
    arrows: Vec<Arrow<'a>>,
    lines: Vec<Line<'a>>,
    steps: Vec<Step>,
    runs: Vec<(usize, u64)>,
    active_at_start: Vec<usize>,
    #[serde(rename = "dataAtStart")]
    values_at_start: &'a BTreeMap<String, String>,
    dropped: u64,
}

#[derive(Serialize)]
struct State {
    name: String,
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    parent: Option<usize>,
}

#[derive(Serialize)]
struct Arrow<'a> {
    from: usize,
    to: usize,
    label: &'a str,
}

#[derive(Serialize)]
struct Line<'a> {
    kind: &'static str,
    text: Cow<'a, str>,
    #[serde(skip_serializing_if = "str::is_empty")]
    value: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    place: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    arrow: Option<usize>,
}

#[derive(Serialize)]
struct Step {
    lines: Vec<usize>,
    flipped: Vec<usize>,
    taken: Vec<usize>,
    omitted: u64,
}

/// JSON that is safe inside a `<script>` element. Equal steps are written once, and so are equal lines.
pub fn data(diagram: &Diagram<'_>, arrows: &Arrows<'_>) -> String {
    let (tree, none) = (diagram.tree, Recorder::new());
    let recorder = diagram.recording.as_deref().unwrap_or(&none);
    let unfinished = recorder.unfinished();
    let mut at_start =
        diagram.recording.as_deref().map_or(&diagram.active, Recorder::active).clone();
    let (mut steps, mut lines, mut runs) = (Numbered::new(), Numbered::new(), Vec::new());
    for (step, count) in recorder.runs().chain(unfinished.iter().map(|step| (step, 1))) {
        step.flipped.iter().for_each(|&id| toggle(&mut at_start, id));
        runs.push((steps.number(step), count));
    }
    let steps = steps.in_order.into_iter().map(|step| Step {
        lines: step.lines().map(|line| lines.number(line)).collect(),
        flipped: indices(tree, &step.flipped),
        taken: arrows.taken_in(step),
        omitted: step.omitted,
    });
    let ends = arrows.all.iter().map(|it| (it.from.id().index(), it.to.id().index(), &*it.label));
    let initials = tree.iter().flat_map(|parent| {
        diagram.initials(parent).map(move |state| (parent.id().index(), state.id().index()))
    });
    let data = Data {
        name: tree.name(),
        states: tree.iter().map(state).collect(),
        initials: initials.collect(),
        arrows: ends.map(|(from, to, label)| Arrow { from, to, label }).collect(),
        steps: steps.collect(),
        lines: lines.in_order.into_iter().map(|it| line(tree, arrows, it)).collect(),
        runs,
        active_at_start: indices(tree, &at_start),
        values_at_start: recorder.data_at_start(),
        dropped: recorder.dropped_steps(),
    };
    // With no `<`, nothing can end the element or start a comment.
    serde_json_wasm::to_string(&data).expect("every key is text").replace('<', "\\u003c")
}

fn indices<'i>(tree: Tree<'_>, ids: impl IntoIterator<Item = &'i StateId>) -> Vec<usize> {
    ids.into_iter().filter(|&&id| tree.get(id).is_some()).map(|id| id.index()).collect()
}

fn state(state: StateInfo<'_>) -> State {
    let kind = match state.kind() {
        Kind::Leaf => "leaf",
        Kind::Composite => "composite",
        Kind::Orthogonal => "orthogonal",
        _ => "pseudo",
    };
    State { name: caption(state), kind, parent: state.parent().map(|parent| parent.id().index()) }
}

fn line<'a>(tree: Tree<'_>, arrows: &Arrows<'_>, line: step::Line<'a>) -> Line<'a> {
    let step::Line { entry, text, value, place, index } = line;
    let (kind, state) = match entry {
        Entry::Begin(_) => ("begin", None),
        Entry::Callback(state, Callback::Enter) => ("enter", Some(state)),
        Entry::Callback(state, Callback::Leave) => ("leave", Some(state)),
        Entry::Callback(state, _) => ("call", Some(state)),
        Entry::Request(_, to, _) => ("request", Some(to)),
        Entry::Transition(_, from) => ("transition", Some(from)),
        Entry::Condition(_, from, true) => ("true", Some(from)),
        Entry::Condition(_, from, false) => ("false", Some(from)),
        Entry::Refusal(by, ..) => ("refusal", Some(by)),
        Entry::Choice(_, to) => ("choice", Some(to)),
        Entry::Switch(_, to) => ("switch", to),
        Entry::Report(by, _) => ("report", Some(by)),
        Entry::FollowUp | Entry::Event(_) => ("event", None),
        Entry::Error(_) => ("error", None),
        Entry::Data(_) => ("data", None),
        Entry::Note(_) | Entry::Value(_) | Entry::Place(_) | Entry::Index(_) => ("note", None),
        Entry::End(outcome) if outcome.is_warning() => ("warning", None),
        Entry::End(_) => ("end", None),
    };
    Line {
        kind,
        text: entry.record(tree).map_or(text.into(), |record| record.to_string().into()),
        value,
        place,
        state: state.and_then(|id| tree.get(id)).map(|state| state.id().index()),
        arrow: index.and_then(|index| arrows.of_transition(index).first().copied()),
    }
}

/// Numbers values in the order in which they first come.
struct Numbered<T> {
    numbers: HashMap<T, usize>,
    in_order: Vec<T>,
}

impl<T: Copy + Eq + Hash> Numbered<T> {
    fn new() -> Self {
        Self { numbers: HashMap::new(), in_order: Vec::new() }
    }

    fn number(&mut self, value: T) -> usize {
        *self.numbers.entry(value).or_insert_with(|| {
            self.in_order.push(value);
            self.in_order.len() - 1
        })
    }
}
