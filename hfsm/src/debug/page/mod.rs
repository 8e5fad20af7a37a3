//! The HTML page: the files beside this one, around the data that `recording.js` describes.

mod json;

use std::collections::HashMap;
use std::fmt;
use std::hash::Hash;
use std::prelude::rust_2024::*;

use json::{Text, list};

use super::Recorder;
use super::activity::toggle;
use super::diagram::{Diagram, caption};
use super::step::{Entry, Step};
use crate::{Callback, Kind, StateId, Tree};

const SCRIPT: &str = concat!(
    include_str!("recording.js"),
    include_str!("dom.js"),
    include_str!("boxes.js"),
    include_str!("details.js"),
    include_str!("timeline.js"),
    include_str!("main.js"),
);

pub struct Page<'d, 'a>(pub &'d Diagram<'a>);

impl fmt::Display for Page<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(include_str!("page.html"))?;
        writeln!(f, "<style>\n{}</style>", include_str!("page.css"))?;
        f.write_str(r#"<script type="application/json" id="data">{"#)?;
        self.machine(f)?;
        self.recording(f)?;
        writeln!(f, "}}</script>\n<script type=\"module\">\n{SCRIPT}</script>")
    }
}

impl Page<'_, '_> {
    fn machine(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, r#""name":{},"#, Text(self.0.tree.name()))?;
        list(f, r#""states":"#, self.0.tree.iter(), |f, state| {
            let kind = match state.kind() {
                _ if self.0.finals.contains(&state.id()) => "final",
                Kind::Leaf => "leaf",
                Kind::Composite => "composite",
                Kind::Orthogonal => "orthogonal",
                _ => "pseudo",
            };
            write!(f, r#"{{"name":{},"kind":"{kind}""#, Text(&caption(state)))?;
            if let Some(parent) = state.parent() {
                write!(f, r#","parent":{}"#, parent.id().index())?;
            }
            f.write_str("}")
        })?;
        list(f, r#","arrows":"#, self.0.arrows().iter(), |f, arrow| {
            let (from, to) = (arrow.from.id().index(), arrow.to.id().index());
            write!(f, r#"{{"from":{from},"to":{to},"label":{}}}"#, Text(&arrow.label))
        })
    }

    /// Equal steps are written once, and so are equal lines. That keeps a long recording small.
    fn recording(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (tree, none) = (self.0.tree, Recorder::new());
        let recorder = self.0.recording.as_deref().unwrap_or(&none);
        let unfinished = recorder.unfinished();
        let mut at_start =
            self.0.recording.as_deref().map_or(&self.0.active, Recorder::active).clone();
        let (mut steps, mut lines) = (Numbered::<&Step>::new(), Numbered::new());

        let runs = recorder.runs().chain(unfinished.iter().map(|step| (step, 1)));
        list(f, r#","runs":"#, runs, |f, (step, count)| {
            for &id in &step.flipped {
                toggle(&mut at_start, id);
            }
            write!(f, "[{},{count}]", steps.number(step))
        })?;
        list(f, r#","steps":"#, steps.in_order, |f, step| {
            list(f, r#"{"lines":"#, step.entries(), |f, line| write!(f, "{}", lines.number(line)))?;
            ids(f, r#","flipped":"#, tree, &step.flipped)?;
            write!(f, r#","omitted":{}}}"#, step.omitted)
        })?;
        list(f, r#","lines":"#, lines.in_order, |f, (entry, text)| line(f, tree, entry, text))?;
        ids(f, r#","activeAtStart":"#, tree, &at_start)?;
        write!(f, r#","dropped":{}"#, recorder.dropped_steps())
    }
}

fn ids<'i>(
    f: &mut fmt::Formatter<'_>,
    key: &str,
    tree: Tree<'_>,
    ids: impl IntoIterator<Item = &'i StateId>,
) -> fmt::Result {
    let known = ids.into_iter().filter(|&&id| tree.get(id).is_some());
    list(f, key, known, |f, id| write!(f, "{}", id.index()))
}

fn line(f: &mut fmt::Formatter<'_>, tree: Tree<'_>, entry: Entry, kept: &str) -> fmt::Result {
    let (kind, state) = match entry {
        Entry::Begin(_) => ("begin", None),
        Entry::Callback(state, Callback::Enter) => ("enter", Some(state)),
        Entry::Callback(state, Callback::Leave) => ("leave", Some(state)),
        Entry::Callback(state, _) => ("call", Some(state)),
        Entry::Request(_, to, _) => ("request", Some(to)),
        Entry::Transition(_, from) => ("transition", Some(from)),
        Entry::Refusal(by, ..) => ("refusal", Some(by)),
        Entry::Choice(_, to) => ("choice", Some(to)),
        Entry::Switch(_, to) => ("switch", to),
        Entry::Report(by, _) => ("report", Some(by)),
        Entry::FollowUp | Entry::Event(_) => ("event", None),
        Entry::Note(_) => ("note", None),
        Entry::End(outcome) if outcome.is_warning() => ("warning", None),
        Entry::End(_) => ("end", None),
    };
    let text = entry.record(tree).map(|record| record.to_string());
    write!(f, r#"{{"kind":"{kind}","text":{}"#, Text(text.as_deref().unwrap_or(kept)))?;
    if let Some(state) = state.and_then(|id| tree.get(id)) {
        write!(f, r#","state":{}"#, state.id().index())?;
    }
    f.write_str("}")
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
