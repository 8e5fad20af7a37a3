//! A stored snapshot as text, with none of the game's types.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Write as _};

use super::dictionary::MOST_NAMES;
use super::format::crowd::{Crowd, Legend, SavedKind};
use super::format::records::{Body, Mark, Record, TimerNote};
use super::format::set::Set;
use super::format::table::{Row, Table};
use super::value::{self, Escaped, Unfit, Value};
use super::{Malformed, Reader, SnapshotError, SnapshotKind, StateNames, envelope};

/// The snapshot of a machine or of a crowd as readable text, for a support ticket. It needs the features
/// `serde` and `alloc`.
///
/// The data of format version 1 has no names, and shows as bytes. So does a crowd's behaviour that is no typed
/// machine. The text is for people, and may change.
///
/// # Errors
/// If the bytes are truncated, corrupt or of another kind.
pub fn describe_snapshot(bytes: &[u8]) -> Result<String, SnapshotError> {
    let (kind, mut body) = match Reader::open(bytes, SnapshotKind::Machine) {
        Err(SnapshotError::WrongKind(kind @ SnapshotKind::Crowd)) => {
            (kind, Reader::open(bytes, kind)?.1)
        }
        opened => (SnapshotKind::Machine, opened?.1),
    };
    let (version, room) = (envelope::version(bytes), &mut [""; MOST_NAMES]);
    let dictionary = body.dictionary(version, room)?;
    let mut page = Page { text: String::new(), version, dictionary, indent: "" };
    if kind == SnapshotKind::Machine {
        page.line(format_args!("machine, format version {version}"));
        let table = Table::read(&mut body)?;
        page.machine(body, table, &table.rows().collect::<Vec<_>>())?;
    } else {
        page.crowd(&mut Crowd { version, rest: body })?;
    }
    Ok(page.text)
}

struct Page<'a> {
    text: String,
    version: u8,
    dictionary: &'a [&'a str],
    indent: &'a str,
}

type Done = Result<(), SnapshotError>;

/// An entity's id, from its bits.
struct Id(u64);

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == 0 {
            f.write_str("the owner")
        } else {
            write!(f, "{}v{}", self.0 & 0xFFFF_FFFF, self.0 >> 32)
        }
    }
}

impl Page<'_> {
    fn line(&mut self, text: fmt::Arguments<'_>) {
        _ = writeln!(self.text, "{}{text}", self.indent);
    }

    /// A line that ends in a value of `owner`.
    fn value(&mut self, lead: fmt::Arguments<'_>, value: Value<'_>, owner: &str) -> Done {
        _ = write!(self.text, "{}{lead} ", self.indent);
        value::print(&mut self.text, value, self.dictionary).map_err(|unfit| match unfit {
            Unfit::TooDeep => SnapshotError::TooDeep(StateNames::of(owner)),
            _ => SnapshotError::Malformed,
        })?;
        self.text.push('\n');
        Ok(())
    }

    fn machine(&mut self, body: Reader<'_>, table: Table<'_>, rows: &[Row<'_>]) -> Done {
        let body = Body::read(body, table)?;
        self.states("active", body.active, |_| true, rows);
        self.states("remembered", body.remembered, |saved| !body.active.contains(saved), rows);
        body.records(self.version, &mut |saved, record| {
            self.record(rows[saved].name(), record, rows)
        })
    }

    fn states(
        &mut self,
        label: &str,
        set: Set<'_>,
        is_shown: impl Fn(usize) -> bool,
        rows: &[Row<'_>],
    ) {
        let mut names = String::new();
        for row in set.iter().filter(|&saved| is_shown(saved)).map(|saved| rows[saved]) {
            if !row.is_headless() {
                _ = write!(
                    names,
                    "{}{}",
                    if names.is_empty() { "" } else { ", " },
                    Escaped(row.name())
                );
            }
        }
        if !names.is_empty() || label == "active" {
            self.line(format_args!("{label}: {}", if names.is_empty() { "none" } else { &names }));
        }
    }

    fn record(&mut self, owner: &str, record: Record<'_>, rows: &[Row<'_>]) -> Done {
        let (state, name) = (Escaped(owner), |saved: usize| Escaped(rows[saved].name()));
        match record {
            Record::Mark(Mark::Requested | Mark::Reset)
            | Record::Data { value: Value::Positional([]), .. } => {}
            Record::Mark(mark) => self.line(format_args!("{} {state}", words(mark))),
            Record::Payload(value) => {
                self.value(format_args!("payload for {state}:"), value, owner)?;
            }
            Record::Step { kind, target, payload, .. } => {
                self.line(format_args!("plan: after {state}, {} {}", kind.name(), name(target)));
                payload.map_or(Ok(()), |value| self.value(format_args!("  with"), value, owner))?;
            }
            Record::After { target: None, reading, .. } => {
                self.line(format_args!("{state} after: {reading}"));
            }
            Record::After { target: Some(target), reading, .. } => {
                self.line(format_args!("{state} after => {}: {reading}", name(target)));
            }
            Record::Deferred { event, .. } => {
                self.value(format_args!("deferred:"), event, owner)?;
            }
            Record::Data { value, timers } => {
                self.value(format_args!("{state}:"), value, owner)?;
                let version = self.version;
                for note in timers.filter(|_| version > 1).into_iter().flat_map(TimerNote::read_all)
                {
                    if let TimerNote::Skipped(_, reading) = note? {
                        self.line(format_args!("  and {reading}"));
                    }
                }
            }
        }
        Ok(())
    }

    fn crowd(&mut self, crowd: &mut Crowd<'_>) -> Done {
        let steps = crowd.number()?;
        self.line(format_args!("crowd, format version {}, after {steps} steps", crowd.version));
        let generations =
            (0..crowd.count()?).map(|_| crowd.count()).collect::<Result<Vec<_>, _>>()?;
        for number in 0..crowd.count()? {
            let kind = crowd.kind()?;
            match kind.name {
                Some(name) => self.line(format_args!("kind {}: {}", Escaped(name), kind.count)),
                None => self.line(format_args!("kind {number}: {}", kind.count)),
            }
            self.entities(crowd, kind, &generations)?;
        }
        for _ in 0..crowd.count()? {
            self.line(format_args!("to be applied: {}", Id(crowd.number()?)));
        }
        for _ in 0..crowd.count()? {
            let letter = crowd.letter()?;
            let (author, to) = (Id(letter.author), Id(letter.to));
            let what = if letter.is_notice { "notice" } else { "message" };
            self.value(format_args!("{what} from {author} to {to}:"), letter.message, "message")?;
        }
        Ok(Malformed::unless(crowd.rest.is_empty())?)
    }

    fn entities(
        &mut self,
        crowd: &mut Crowd<'_>,
        kind: SavedKind<'_>,
        generations: &[u32],
    ) -> Done {
        // Version 1 does not say whether a legend is that of typed machines.
        let table = Legend::read(kind.legend).and_then(|legend| legend.checked_table()).ok();
        let table = table.filter(|_| kind.is_typed || crowd.version == 1);
        let rows: Vec<_> = table.into_iter().flat_map(Table::rows).collect();
        for _ in 0..kind.count {
            let entity = crowd.entity()?;
            let generation = generations.get(entity.index as usize).ok_or(Malformed)?;
            self.indent = "  ";
            self.value(
                format_args!("{}v{generation}:", entity.index),
                entity.data,
                kind.name.unwrap_or("entity"),
            )?;
            self.indent = "    ";
            let start = self.text.len();
            match table.map(|table| self.machine(Reader::new(entity.behaviour), table, &rows)) {
                Some(shown) if shown.is_ok() || kind.is_typed => shown?,
                _ => {
                    self.text.truncate(start);
                    self.line(format_args!("behaviour: b\"{}\"", entity.behaviour.escape_ascii()));
                }
            }
        }
        self.indent = "";
        Ok(())
    }
}

fn words(mark: Mark) -> &'static str {
    match mark {
        Mark::ChangesTo => "requested: change to",
        Mark::ResumesAt | Mark::Resumes => "requested: resume",
        Mark::ChoosesItself | Mark::Reset | Mark::Requested => "requested: start over",
        Mark::Utilizes => "requested: utilize",
        Mark::Randomizes => "requested: randomize",
        Mark::Reenters | Mark::ResumesAnew => "requested: re-enter",
        Mark::Forced => "requested: force",
        Mark::Finished | Mark::KeptSuccess | Mark::KeptOrigin => "succeeded:",
        Mark::KeptFailure => "failed:",
    }
}
