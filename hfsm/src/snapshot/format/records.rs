//! One saved machine: two sets, and then a stream of records. Both versions give the same stream.

use super::set::Set;
use super::table::Table;
use crate::snapshot::reading::Reading;
use crate::snapshot::value::Value;
use crate::snapshot::{Malformed, Reader, SnapshotError, Writer};
use crate::{Request, StateId};

/// The kinds of step. Each is saved as its index here.
const STEP_KINDS: [Request; 6] = [
    Request::ChangeTo,
    Request::Reenter,
    Request::Resume,
    Request::Restart,
    Request::Utilize,
    Request::Randomize,
];

/// Something that holds of one state. Each is saved as its index in [`Mark::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// The owner has asked its composite to take it: afresh, or as a resumed state.
    ChangesTo,
    ResumesAt,
    /// The owner has asked the composite of this head to go by its history, by its own rule, by utility or by chance.
    Resumes,
    ChoosesItself,
    Utilizes,
    Randomizes,
    /// It is to leave and enter again; a branch perhaps as a resumed state.
    Reenters,
    ResumesAnew,
    /// The request for it asks no leave guard.
    Forced,
    /// A request starts the regions below it over.
    Reset,
    /// On the root: the owner has made some request.
    Requested,
    /// This branch has succeeded.
    Finished,
    /// This head is to hear a result again.
    KeptSuccess,
    KeptFailure,
    /// It has succeeded, and its step of a plan has yet to be made.
    KeptOrigin,
}

impl Mark {
    const ALL: [Self; 15] = [
        Self::ChangesTo,
        Self::ResumesAt,
        Self::Resumes,
        Self::ChoosesItself,
        Self::Utilizes,
        Self::Randomizes,
        Self::Reenters,
        Self::ResumesAnew,
        Self::Forced,
        Self::Reset,
        Self::Requested,
        Self::Finished,
        Self::KeptSuccess,
        Self::KeptFailure,
        Self::KeptOrigin,
    ];
}

// The codes of the other records. Each is followed by an id, as a mark is.
const PAYLOAD: u8 = 32;
const STEP: u8 = 33;
const AFTER: u8 = 34;
const DEFERRED: u8 = 35;

/// What a record says of its state.
#[derive(Clone, Debug)]
pub enum Record<'a> {
    Mark(Mark),
    Payload(Value<'a>),
    /// A step that starts there. Version 1 does not tell whether it is left over.
    Step {
        kind: Request,
        target: usize,
        left_over: bool,
        payload: Option<Value<'a>>,
    },
    /// The timer of the `after` row with this target, and this `place` among those that have it.
    After {
        target: Option<usize>,
        place: usize,
        reading: Reading,
    },
    /// On the root. `had` holds the ids of the branches that are not to get it again.
    Deferred {
        event: Value<'a>,
        is_due: bool,
        had: Reader<'a>,
    },
    /// These come last, in the order of their ids.
    Data {
        value: Value<'a>,
        timers: Option<Reader<'a>>,
    },
}

/// The beginnings of the records. Values are appended by the caller, who knows their types.
impl Writer<'_> {
    pub(crate) fn mark(&mut self, mark: Mark, id: StateId) {
        self.record(mark as u8, id);
    }

    pub(crate) fn begin_payload(&mut self, target: StateId) {
        self.record(PAYLOAD, target);
    }

    pub(crate) fn begin_step(
        &mut self,
        [origin, target]: [StateId; 2],
        kind: Request,
        flags: [bool; 2],
    ) {
        self.record(STEP, origin);
        self.count(STEP_KINDS.iter().take_while(|&&other| other != kind).count());
        self.count(target.index());
        self.bytes(&flags.map(u8::from));
    }

    pub(crate) fn after(
        &mut self,
        id: StateId,
        target: Option<StateId>,
        place: usize,
        reading: &Reading,
    ) {
        self.record(AFTER, id);
        self.count(target.map_or(0, |target| target.index() + 1));
        self.count(place);
        reading.write(self, self.is_hashing());
    }

    pub(crate) fn begin_deferred(&mut self, is_due: bool, had: impl Iterator<Item = StateId>) {
        self.record(DEFERRED, StateId::ROOT);
        self.byte(is_due.into());
        self.block(|block| had.for_each(|id| block.count(id.index())));
    }

    #[inline]
    pub(crate) fn begin_data(&mut self, id: StateId, has_timers: bool) {
        self.count(id.index() << 1 | usize::from(has_timers));
    }

    fn record(&mut self, code: u8, id: StateId) {
        self.byte(code);
        self.count(id.index());
    }
}

/// Takes each record, with the saved id of its state.
pub type Visit<'v, 'a> = &'v mut dyn FnMut(usize, Record<'a>) -> Result<(), SnapshotError>;

/// The bytes of one machine.
#[derive(Debug)]
pub struct Body<'a> {
    pub active: Set<'a>,
    pub remembered: Set<'a>,
    table: Table<'a>,
    rest: Reader<'a>,
}

impl<'a> Body<'a> {
    pub fn read(mut rest: Reader<'a>, table: Table<'a>) -> Result<Self, Malformed> {
        let active = Set::read(&mut rest, table.count)?;
        Ok(Self { active, remembered: Set::read(&mut rest, table.count)?, table, rest })
    }

    pub fn records(&self, version: u8, visit: Visit<'_, 'a>) -> Result<(), SnapshotError> {
        if version == 1 { self.positional_records(visit) } else { self.named_records(visit) }
    }

    fn named_records(&self, visit: Visit<'_, 'a>) -> Result<(), SnapshotError> {
        let (table, mut states) = (self.table, self.rest.clone());
        let block = &mut states.block()?;
        while !block.is_empty() {
            let (code, saved) = (block.byte()?, table.id(block)?);
            let record = match code {
                PAYLOAD => Record::Payload(block.value(2)?),
                STEP => self.step(block, 2)?,
                AFTER => {
                    let target = block.number::<usize>()?.checked_sub(1);
                    Malformed::unless(target < Some(table.count))?;
                    Record::After { target, place: block.number()?, reading: Reading::read(block)? }
                }
                DEFERRED => Record::Deferred {
                    is_due: block.flag()?,
                    had: block.block()?,
                    event: block.value(2)?,
                },
                _ => Record::Mark(*Mark::ALL.get(usize::from(code)).ok_or(Malformed)?),
            };
            visit(saved, record)?;
        }
        let mut first = 0;
        while !states.is_empty() {
            let header: usize = states.number()?;
            let (saved, value) = (header >> 1, states.value(2)?);
            Malformed::unless((first..table.count).contains(&saved))?;
            let timers = (header & 1 == 1).then(|| states.block()).transpose()?;
            visit(saved, Record::Data { value, timers })?;
            first = saved + 1;
        }
        Ok(())
    }

    fn step(&self, block: &mut Reader<'a>, version: u8) -> Result<Record<'a>, Malformed> {
        let kind = *STEP_KINDS.get(block.number::<usize>()?).ok_or(Malformed)?;
        let (target, left_over) = (self.table.id(block)?, version > 1 && block.flag()?);
        let payload = block.flag()?.then(|| block.value(version)).transpose()?;
        Ok(Record::Step { kind, target, left_over, payload })
    }

    /// Version 1 has a block for each kind of record.
    fn positional_records(&self, visit: Visit<'_, 'a>) -> Result<(), SnapshotError> {
        let (table, rest) = (self.table, &mut self.rest.clone());
        let finished = &mut rest.block()?;
        while !finished.is_empty() {
            visit(table.id(finished)?, Record::Mark(Mark::Finished))?;
        }
        if rest.flag()? {
            visit(0, Record::Mark(Mark::Requested))?;
            let choices = &mut rest.block()?;
            while !choices.is_empty() {
                let mark = Mark::ALL[..Mark::Reenters as usize].get(usize::from(choices.byte()?));
                let (&mark, saved) = (mark.ok_or(Malformed)?, table.id(choices)?);
                visit(saved, Record::Mark(mark))?;
                if matches!(mark, Mark::ChoosesItself | Mark::Utilizes | Mark::Randomizes) {
                    visit(saved, Record::Mark(Mark::Reset))?;
                }
            }
            for saved in Set::read(rest, table.count)?.iter() {
                visit(saved, Record::Mark(Mark::Reenters))?;
            }
        }
        let payloads = &mut rest.block()?;
        while !payloads.is_empty() {
            visit(table.id(payloads)?, Record::Payload(payloads.value(1)?))?;
        }
        let steps = &mut rest.block()?;
        while !steps.is_empty() {
            visit(table.id(steps)?, self.step(steps, 1)?)?;
        }
        for (saved, _) in table.rows().enumerate().filter(|(_, row)| !row.is_headless()) {
            visit(saved, Record::Data { value: rest.value(1)?, timers: Some(rest.block()?) })?;
        }
        Ok(Malformed::unless(rest.is_empty())?)
    }
}

/// An entry in the block that follows the data of a state with timers.
#[derive(Clone, Copy, Debug)]
pub enum TimerNote {
    /// A timer with this usual limit got it from the game, and not from the state's `Default`.
    OwnLimit(u128),
    /// Serde skips the timer that the hooks meet at this place.
    Skipped(usize, Reading),
}

impl TimerNote {
    pub fn write(self, block: &mut Writer<'_>) {
        match self {
            Self::OwnLimit(limit) => [0, limit].into_iter().for_each(|number| block.number(number)),
            Self::Skipped(place, reading) => {
                block.count(place + 1);
                reading.write(block, block.is_hashing());
            }
        }
    }

    pub fn read_all(mut block: Reader<'_>) -> impl Iterator<Item = Result<Self, Malformed>> {
        let read = |block: &mut Reader<'_>| match block.number::<usize>()?.checked_sub(1) {
            None => block.number().map(Self::OwnLimit),
            Some(place) => Ok(Self::Skipped(place, Reading::read(block)?)),
        };
        core::iter::from_fn(move || {
            let note = (!block.is_empty()).then(|| read(&mut block))?;
            if note.is_err() {
                block = Reader::new(&[]);
            }
            Some(note)
        })
    }
}
