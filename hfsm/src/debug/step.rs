//! One call of the owner, as a recorder keeps it.

use std::fmt::{self, Write};
use std::iter;
use std::prelude::rust_2024::*;

use crate::{Call, Callback, Outcome, Record, Report, Request, StateId, StateInfo, Tree};

/// The bytes kept of one note, event, value or other text.
const TEXT_BYTES: usize = 4096;

/// The most that a page writes around one text, beyond the size of an entry.
const MARKUP_BYTES: usize = 56;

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
    Condition(u16, StateId, bool),
    Error(u16),
    /// The name of an item of data that has changed.
    Data(u16),
    // These add to the entry before them.
    Value(u16),
    Place(u16),
    Index(u32),
}

/// An entry, with its text and all that has been added to it. What it lacks is empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Line<'a> {
    pub entry: Entry,
    pub text: &'a str,
    /// An event's data, a request's reason, or the new value of an item of data.
    pub value: &'a str,
    /// The file and the line.
    pub place: &'a str,
    /// A transition's place among those of its chart.
    pub index: Option<u32>,
}

impl Entry {
    /// The record again, unless it is kept as text or names a state that `tree` lacks.
    pub fn record(self, tree: Tree<'_>) -> Option<Record<'_>> {
        let info = |id| tree.get(id);
        let optional = |id: Option<StateId>| id.map_or(Some(None), |id| info(id).map(Some));
        Some(match self {
            Self::Begin(call) => Record::Begin { call },
            Self::Callback(state, callback) => Record::Callback { state: info(state)?, callback },
            Self::Request(from, to, kind) => Record::request(optional(from)?, info(to)?, kind),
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
            _ => return None,
        })
    }

    fn text_length(self) -> usize {
        match self {
            Self::Note(length)
            | Self::Event(length)
            | Self::Transition(length, _)
            | Self::Condition(length, ..)
            | Self::Error(length)
            | Self::Data(length)
            | Self::Value(length)
            | Self::Place(length) => length.into(),
            _ => 0,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    entries: Vec<Entry>,
    text: String,
    /// What the text takes in a page, beyond its length.
    markup: usize,
    /// The records that there was no room for.
    pub omitted: u64,
    /// The ids that were active either before the step or after it, but not both.
    pub flipped: Vec<StateId>,
}

impl Step {
    pub const fn new() -> Self {
        Self {
            entries: Vec::new(),
            text: String::new(),
            markup: 0,
            omitted: 0,
            flipped: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.text.clear();
        (self.markup, self.omitted) = (0, 0);
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.omitted == 0
    }

    /// The most that an exact copy holds on the heap, or takes in a page.
    pub fn bytes(&self) -> usize {
        // In a page an id is up to five digits and a comma.
        size_of_val(&*self.entries) + self.text.len() + self.markup + 6 * self.flipped.len()
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        let mut rest = self.text.as_str();
        let with_text = move |&entry: &Entry| {
            let text;
            (text, rest) = rest.split_at(entry.text_length());
            (entry, text)
        };
        let mut entries = self.entries.iter().map(with_text).peekable();
        iter::from_fn(move || {
            let (entry, text) = entries.next()?;
            let mut line = Line { entry, text, value: "", place: "", index: None };
            loop {
                match entries.peek() {
                    Some(&(Entry::Value(_), value)) => line.value = value,
                    Some(&(Entry::Place(_), place)) => line.place = place,
                    Some(&(Entry::Index(index), _)) => line.index = Some(index),
                    _ => return Some(line),
                }
                entries.next();
            }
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
            Record::Event { .. } => Entry::Event(self.keep(record)),
            Record::Transition { from, .. } => Entry::Transition(self.keep(record), from.id()),
            Record::End { outcome } => Entry::End(outcome),
        };
        self.entries.push(entry);
        match *record {
            Record::Request { location, reason, .. } => {
                if let Some(reason) = reason {
                    self.push_text(Entry::Value, reason);
                }
                if let Some(place) = location {
                    self.push_text(Entry::Place, format_args!("{}:{}", place.file(), place.line()));
                }
            }
            Record::Transition { index, .. } => {
                self.entries.extend(u32::try_from(index).map(Entry::Index));
            }
            _ => {}
        }
    }

    /// Adds the `entry` that has this text.
    pub fn push_text(&mut self, entry: impl FnOnce(u16) -> Entry, text: impl fmt::Display) {
        let length = self.keep(text);
        self.entries.push(entry(length));
    }

    #[expect(clippy::cast_possible_truncation, reason = "`TEXT_BYTES` bounds the length")]
    fn keep(&mut self, text: impl fmt::Display) -> u16 {
        let start = self.text.len();
        append_clipped(&mut self.text, text);
        let escapes = self.text[start..].bytes().map(|byte| match byte {
            ..b' ' | b'<' => 5,
            b'"' | b'\\' => 1,
            _ => 0,
        });
        self.markup += MARKUP_BYTES + escapes.sum::<usize>();
        (self.text.len() - start) as u16
    }
}

/// Appends as much of `more` as a recorder keeps.
pub fn append_clipped(text: &mut String, more: impl fmt::Display) {
    if write!(Clipped { text, room: TEXT_BYTES }, "{more}").is_err() {
        text.push('…');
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
