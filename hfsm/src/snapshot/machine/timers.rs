//! The timers that the hooks of one state reach. Those know each timer's clock, and meet the timers of two
//! values of the state in the same order.

use crate::snapshot::format::records::TimerNote;
use crate::snapshot::reading::{Now, Reading};
use crate::snapshot::{Edit, Malformed, Reader, TimerReader, TimerSource, TimerWriter, Writer};

/// Runs `save_timers` on one value of a state.
#[derive(Clone, Copy)]
pub struct Hooked<'a>(pub &'a dyn Fn(&mut TimerWriter<'_, '_>));

/// Runs `restore_timers` on one.
pub type Restorer<'a> = &'a mut dyn FnMut(&mut TimerReader<'_>);

impl Hooked<'_> {
    /// Gives `each` the place, the address and the reading of every timer.
    pub fn for_each(self, mut each: impl FnMut(usize, usize, Reading)) {
        let mut places = 0..;
        (self.0)(&mut TimerWriter(&mut |address, reading| {
            each(places.next().unwrap_or(0), address, reading);
        }));
    }

    /// The place and the reading of the one whose place and address are `wanted`.
    pub fn find(self, wanted: impl Fn(usize, usize) -> bool) -> Option<(usize, Reading)> {
        let mut found = None;
        self.for_each(|place, address, reading| {
            if wanted(place, address) {
                found = Some((place, reading));
            }
        });
        found
    }

    pub fn nth(self, wanted: usize) -> Option<Reading> {
        self.find(|place, _| place == wanted).map(|(_, reading)| reading)
    }

    /// How many there are, and whether any has a limit.
    pub fn survey(self) -> (usize, bool) {
        let (mut count, mut has_limits) = (0, false);
        self.for_each(|_, _, reading| {
            (count, has_limits) = (count + 1, has_limits || reading.limits.is_some());
        });
        (count, has_limits)
    }

    fn usual_limit(self, place: usize) -> Option<u128> {
        Some(self.nth(place)?.limits?.usual)
    }

    /// Appends what the data does not say. `seen` has a bit for each of the first places that serde has met, and
    /// `fresh` is the state's `Default`.
    pub fn write_notes(self, seen: u64, fresh: Option<Self>, writer: &mut Writer<'_>) {
        writer.block(|block| {
            self.for_each(|place, _, reading| {
                if place >= u64::BITS as usize || seen >> place & 1 == 0 {
                    TimerNote::Skipped(place, reading).write(block);
                }
                let usual = reading.limits.map(|limits| limits.usual);
                if let Some(usual) =
                    usual.filter(|_| fresh.is_some_and(|fresh| fresh.usual_limit(place) != usual))
                {
                    TimerNote::OwnLimit(usual).write(block);
                }
            });
        });
    }
}

/// Sets each timer to what `change` makes of its place and reading. Tells whether all could be.
fn edit(
    restorer: Restorer<'_>,
    at: Option<Now>,
    mut change: impl FnMut(usize, &mut Reading, bool),
) -> bool {
    let mut places = 0..;
    let change = &mut |reading: &mut Reading, is_minimum| {
        change(places.next().unwrap_or(0), reading, is_minimum);
    };
    let mut timers = TimerReader(TimerSource::Edit(Edit { at, change, fits: true }));
    restorer(&mut timers);
    matches!(timers.0, TimerSource::Edit(Edit { fits: true, .. }))
}

/// How the timers of a value that has just been decoded are completed.
pub struct Completion<'a> {
    /// The time from which they were set going.
    pub at: Option<Now>,
    pub notes: Reader<'a>,
    /// The value whose limits are those of this build.
    pub built: Option<Hooked<'a>>,
    /// One that has never been started is a new field of an active state.
    pub starts_new: bool,
}

impl Completion<'_> {
    /// Puts each on its own clock, and gives it this build's limit. Tells whether all is well.
    pub fn apply(&self, restorer: Restorer<'_>) -> Result<bool, Malformed> {
        let notes = || TimerNote::read_all(self.notes.clone());
        notes().try_for_each(|note| note.map(drop))?;
        Ok(edit(restorer, self.at, |place, reading, _| {
            if reading.is_new() {
                match notes()
                    .flatten()
                    .find(|note| matches!(note, TimerNote::Skipped(at, _) if *at == place))
                {
                    Some(TimerNote::Skipped(_, saved)) => *reading = saved,
                    _ if self.starts_new => reading.start(),
                    _ => {}
                }
            }
            let Some(limits) = reading.limits else { return };
            let is_own = notes()
                .any(|note| matches!(note, Ok(TimerNote::OwnLimit(own)) if own == limits.usual));
            if let Some(usual) =
                self.built.filter(|_| !is_own).and_then(|built| built.usual_limit(place))
            {
                reading.tune(usual);
            }
        }))
    }
}

/// Sets the timers from their block of version 1. Tells whether that held exactly these.
pub fn apply_positional(mut block: Reader<'_>, restorer: Restorer<'_>) -> bool {
    let mut is_whole = true;
    let fits = edit(restorer, None, |_, reading, is_minimum| {
        is_whole &= reading.read_positional(&mut block, !is_minimum).is_ok();
    });
    fits && is_whole && block.is_empty()
}

/// Makes the timers read as those of `source` do.
pub fn copy(source: Hooked<'_>, restorer: Restorer<'_>) {
    edit(restorer, None, |place, reading, _| *reading = source.nth(place).unwrap_or(*reading));
}
