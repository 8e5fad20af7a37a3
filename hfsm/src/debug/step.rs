//! One call of the owner, as a recorder keeps it.

use std::fmt::{self, Write};
use std::prelude::rust_2024::*;

use crate::{Call, Callback, Outcome, Record, Report, Request, StateId, StateInfo, Tree};

/// The bytes kept of one note, event or transition.
const TEXT_BYTES: usize = 4096;

/// A [`Record`] that borrows nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Entry {
    Begin(Call),
    Callback(StateId, Callback),
    Request(Option<StateId>, StateId, Request),
    Refusal(StateId, Callback, bool),
    Choice(StateId, StateId),
    Switch(Option<StateId>, Option<StateId>),
    Report(StateId, bool),
    FollowUp,
    End(Outcome),
    // Each of these has a line in the step's text, of this length.
    Note(u16),
    Event(u16),
    Transition(u16, StateId),
}

impl Entry {
    /// The record again, unless it is kept as text or names a state that `tree` lacks.
    pub fn record(self, tree: Tree<'_>) -> Option<Record<'_>> {
        let info = |id| tree.get(id);
        let optional = |id: Option<StateId>| id.map_or(Some(None), |id| info(id).map(Some));
        Some(match self {
            Self::Begin(call) => Record::Begin { call },
            Self::Callback(state, callback) => Record::Callback { state: info(state)?, callback },
            Self::Request(from, to, kind) => {
                crate::observer::records::request(optional(from)?, info(to)?, kind)
            }
            Self::Refusal(by, guard, cancelled) => {
                Record::Refusal { by: info(by)?, guard, cancelled }
            }
            Self::Choice(region, to) => Record::Choice { region: info(region)?, to: info(to)? },
            Self::Switch(from, to) => Record::Switch { from: optional(from)?, to: optional(to)? },
            Self::Report(by, succeeded) => {
                let report = if succeeded { Report::Success } else { Report::Failure };
                Record::Report { by: info(by)?, report }
            }
            Self::FollowUp => Record::FollowUp,
            Self::End(outcome) => Record::End { outcome },
            Self::Note(_) | Self::Event(_) | Self::Transition(..) => return None,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    entries: Vec<Entry>,
    text: String,
    /// The records that there was no room for.
    pub omitted: u64,
    /// The ids that were active either before the step or after it, but not both.
    pub flipped: Vec<StateId>,
}

impl Step {
    pub const fn new() -> Self {
        Self { entries: Vec::new(), text: String::new(), omitted: 0, flipped: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.text.clear();
        self.omitted = 0;
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.omitted == 0
    }

    /// What an exact copy holds on the heap.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.entries) + self.text.len() + size_of_val(&*self.flipped)
    }

    /// Each entry, with its text if it has any.
    pub fn entries(&self) -> impl Iterator<Item = (Entry, &str)> {
        let mut rest = self.text.as_str();
        self.entries.iter().map(move |&entry| {
            let length = match entry {
                Entry::Note(length) | Entry::Event(length) | Entry::Transition(length, _) => length,
                _ => 0,
            };
            let text;
            (text, rest) = rest.split_at(length.into());
            (entry, text)
        })
    }

    pub fn push(&mut self, record: &Record<'_>) {
        let id = |state: Option<StateInfo<'_>>| state.map(StateInfo::id);
        let entry = match *record {
            Record::Begin { call } => Entry::Begin(call),
            Record::Callback { state, callback } => Entry::Callback(state.id(), callback),
            Record::Request { from, to, kind, .. } => Entry::Request(id(from), to.id(), kind),
            Record::Refusal { by, guard, cancelled } => Entry::Refusal(by.id(), guard, cancelled),
            Record::Choice { region, to } => Entry::Choice(region.id(), to.id()),
            Record::Switch { from, to } => Entry::Switch(id(from), id(to)),
            Record::Report { by, report } => Entry::Report(by.id(), report == Report::Success),
            Record::FollowUp => Entry::FollowUp,
            Record::Event { .. } => Entry::Event(self.push_text(record)),
            Record::Transition { from, .. } => Entry::Transition(self.push_text(record), from.id()),
            Record::End { outcome } => Entry::End(outcome),
        };
        self.entries.push(entry);
    }

    pub fn push_note(&mut self, note: &dyn fmt::Display) {
        let length = self.push_text(note);
        self.entries.push(Entry::Note(length));
    }

    #[expect(clippy::cast_possible_truncation, reason = "`TEXT_BYTES` bounds the length")]
    fn push_text(&mut self, line: &dyn fmt::Display) -> u16 {
        let start = self.text.len();
        if write!(Clipped { text: &mut self.text, room: TEXT_BYTES }, "{line}").is_err() {
            self.text.push('…');
        }
        (self.text.len() - start) as u16
    }
}

/// Appends whole characters until it has no room, and then fails.
struct Clipped<'a> {
    text: &'a mut String,
    room: usize,
}

impl Write for Clipped<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            self.room = self.room.checked_sub(character.len_utf8()).ok_or(fmt::Error)?;
            self.text.push(character);
        }
        Ok(())
    }
}
