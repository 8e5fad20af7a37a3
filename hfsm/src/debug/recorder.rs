use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::prelude::rust_2024::*;
use std::{fmt, mem};

use super::activity::Activity;
use super::step::{Entry, Step, append_clipped};
use crate::snapshot::fingerprint;
use crate::{Detail, Observer, Record, StateId, StateInfo, Tree};

/// An observer that keeps a machine's latest steps, for [`Diagram::with_recording`].
///
/// A step is one call of the owner, with the requests and [notes](Self::note) that came before it.
/// When memory is used up the oldest steps go. Equal steps in a row that change nothing are kept
/// once, so an idle machine uses none.
///
/// Give each machine its own. When the tree changes, as in a chart's reload, the earlier steps go.
/// If it starts late, or after a silent restore, it learns the active states from the next calls.
///
/// [`Diagram::with_recording`]: super::Diagram::with_recording
#[derive(Clone)]
pub struct Recorder {
    limit: usize,
    used: usize,
    /// Each step, and how many times in a row it was made.
    runs: VecDeque<(Step, u64)>,
    dropped: u64,
    open: Step,
    is_in_call: bool,
    activity: Activity,
    /// Each item of data as it now is, and as it was before the oldest step that is kept.
    data: BTreeMap<String, String>,
    data_at_start: BTreeMap<String, String>,
    /// The fingerprint of the tree whose ids it holds.
    tree: Option<u32>,
    /// A fingerprint visits every state, so it is taken once a step.
    is_tree_checked: bool,
}

impl Recorder {
    /// A recorder that keeps 64 MiB of steps. It allocates only as it fills.
    #[must_use]
    pub const fn new() -> Self {
        Self::with_limit(64 << 20)
    }

    /// A recorder that keeps `bytes` of steps, and at least 4 KiB. A record takes 8 bytes, a text 64
    /// more than its length as JSON, and a step about 200. The steps take no more than that in a page.
    ///
    /// One step may take an eighth of the limit, and as much again for errors and data. Its further
    /// records are only counted. The step in progress, the set of active states and two copies of a
    /// chart's data come on top of the limit.
    #[must_use]
    pub const fn with_limit(bytes: usize) -> Self {
        Self {
            limit: if bytes < 4096 { 4096 } else { bytes },
            used: 0,
            runs: VecDeque::new(),
            dropped: 0,
            open: Step::new(),
            is_in_call: false,
            activity: Activity::new(),
            data: BTreeMap::new(),
            data_at_start: BTreeMap::new(),
            tree: None,
            is_tree_checked: false,
        }
    }

    /// Adds a line to the next step, such as the number of the frame. Text
    /// past 4 KiB is cut.
    pub fn note(&mut self, text: impl fmt::Display) {
        self.close_cut_call();
        self.add(|step| step.push_text(Entry::Note, text));
    }

    /// The number of finished steps that it holds.
    #[must_use]
    pub fn kept_steps(&self) -> u64 {
        self.runs.iter().map(|(_, count)| count).sum()
    }

    /// The number of older steps that went to make room, or because the tree changed.
    #[must_use]
    pub fn dropped_steps(&self) -> u64 {
        self.dropped
    }

    pub(super) fn is_of(&self, tree: Tree<'_>) -> bool {
        self.tree.is_none_or(|own| own == fingerprint(tree))
    }

    pub(super) fn active(&self) -> &BTreeSet<StateId> {
        &self.activity.active
    }

    pub(super) fn data_at_start(&self) -> &BTreeMap<String, String> {
        &self.data_at_start
    }

    pub(super) fn runs(&self) -> impl Iterator<Item = (&Step, u64)> {
        self.runs.iter().map(|(step, count)| (step, *count))
    }

    /// What has happened since the last finished step. After a panic, that is the call which failed.
    pub(super) fn unfinished(&self) -> Option<Step> {
        let mut step = (!self.open.is_empty()).then(|| self.open.clone())?;
        step.flipped = self.activity.flipped.iter().copied().collect();
        Some(step)
    }

    /// Each step, finished or not, and how many times in a row it was made.
    pub(super) fn all_runs(&self) -> impl Iterator<Item = (&Step, u64)> {
        self.runs().chain([(&self.open, 1)])
    }

    /// Drops what it holds of any other tree, whose ids would name the wrong states.
    fn adopt(&mut self, tree: Tree<'_>) {
        if mem::replace(&mut self.is_tree_checked, true) {
            return;
        }
        let new = fingerprint(tree);
        if self.tree.replace(new).is_some_and(|old| old != new) {
            self.dropped += self.kept_steps();
            self.runs.clear();
            (self.used, self.activity) = (0, Activity::new());
            self.data.clear();
            self.data_at_start.clear();
        }
    }

    fn has_room(&self) -> bool {
        self.open.bytes() < self.limit / 8
    }

    /// A step that loops fills its room before it tells the error and the data with which it ends.
    fn has_reserve(&self) -> bool {
        self.open.bytes() < self.limit / 4
    }

    /// Keeps an item of data if it has changed. With no room, the next step finds the change.
    fn watch(&mut self, name: &str, value: fmt::Arguments<'_>) {
        let mut text = String::new();
        append_clipped(&mut text, value);
        if self.has_reserve() && self.data.get(name) != Some(&text) {
            self.open.push_text(Entry::Data, name);
            self.open.push_text(Entry::Value, &text);
            self.data.insert(name.to_owned(), text);
        }
    }

    fn add(&mut self, push: impl FnOnce(&mut Step)) {
        if self.has_room() {
            push(&mut self.open);
        } else {
            self.open.omitted += 1;
        }
    }

    /// A call that panicked never ends, but is a step of its own.
    fn close_cut_call(&mut self) {
        if self.is_in_call {
            self.close();
        }
    }

    fn close(&mut self) {
        (self.is_in_call, self.is_tree_checked) = (false, false);
        self.open.flipped = self.activity.take_flipped();
        match self.runs.back_mut() {
            Some((last, count)) if *last == self.open && is_idle(last) => *count += 1,
            _ => {
                self.used += cost(&self.open);
                self.runs.push_back((self.open.clone(), 1));
            }
        }
        self.open.clear();
        while self.used > self.limit {
            let Some((step, count)) = self.runs.pop_front() else { break };
            self.used -= cost(&step);
            self.dropped += count;
            for line in step.lines().filter(|line| matches!(line.entry, Entry::Data(_))) {
                self.data_at_start.insert(line.text.to_owned(), line.value.to_owned());
            }
        }
    }
}

fn tree_of<'a>(record: &Record<'a>) -> Option<Tree<'a>> {
    match *record {
        Record::Callback { state, .. }
        | Record::Request { to: state, .. }
        | Record::Refusal { by: state, .. }
        | Record::Choice { to: state, .. }
        | Record::Report { by: state, .. }
        | Record::Transition { from: state, .. } => Some(state.tree()),
        Record::Switch { from, to } => from.or(to).map(StateInfo::tree),
        Record::Begin { .. } | Record::FollowUp | Record::Event { .. } | Record::End { .. } => None,
    }
}

/// A state that leaves and enters again ends as it began, but has moved.
fn is_idle(step: &Step) -> bool {
    let moves = |entry: &Entry| matches!(entry, Entry::Switch(..) | Entry::Transition(..));
    step.flipped.is_empty() && !step.entries().iter().any(moves)
}

/// The queue may hold twice the slots that it uses.
fn cost(step: &Step) -> usize {
    step.bytes() + 2 * size_of::<(Step, u64)>()
}

impl Default for Recorder {
    fn default() -> Self {
        Self::new()
    }
}

impl Observer for Recorder {
    fn observe(&mut self, record: &Record<'_>) {
        match record {
            Record::Begin { .. } => {
                self.close_cut_call();
                self.is_in_call = true;
                self.open.push(record);
            }
            Record::End { .. } => {
                self.open.push(record);
                self.close();
            }
            _ => {
                if let Some(tree) = tree_of(record) {
                    self.adopt(tree);
                }
                self.activity.follow(record);
                self.add(|step| step.push(record));
            }
        }
    }

    fn wants_details(&self) -> bool {
        true
    }

    fn explain(&mut self, detail: &Detail<'_>) {
        match *detail {
            Detail::Event(event) => {
                self.add(|step| step.push_text(Entry::Event, format_args!("event {event}")));
            }
            Detail::Condition { from, condition, holds } => {
                self.adopt(from.tree());
                let entry = |length| Entry::Condition(length, from.id(), holds);
                self.add(|step| {
                    step.push_text(entry, format_args!("{from}: {condition} is {holds}"));
                });
            }
            Detail::Error(error) if self.has_reserve() => self.open.push_text(Entry::Error, error),
            Detail::Error(_) => self.open.omitted += 1,
            Detail::Data { name, value } => self.watch(name, value),
            Detail::Active(state) => {
                self.adopt(state.tree());
                self.activity.activate(state);
            }
            // With no room, what these add to may be missing.
            Detail::EventData(_) | Detail::Place { .. } if !self.has_room() => {}
            Detail::EventData(data) => self.open.push_text(Entry::Value, data),
            Detail::Place { file, line } => {
                self.open.push_text(Entry::Place, format_args!("{file}:{line}"));
            }
        }
    }
}

impl fmt::Debug for Recorder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder")
            .field("kept_steps", &self.kept_steps())
            .field("dropped_steps", &self.dropped)
            .finish_non_exhaustive()
    }
}
