use core::fmt;

use crate::StateInfo;

/// Something that explains the [`Record`](crate::Record)s around it. It takes time to work out, so only an
/// observer that [asks](crate::Observer::wants_details) is told.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Detail<'a> {
    /// A typed machine is about to handle this event. Only one that implements `Debug` is told.
    Event(fmt::Arguments<'a>),
    /// The data of the chart's event that has just been recorded, if it has any.
    EventData(fmt::Arguments<'a>),
    /// The condition of a row, or of a chart's transition, has been tried.
    Condition {
        /// The state that it belongs to.
        from: StateInfo<'a>,
        /// As the source spells it.
        condition: &'a str,
        /// False too if it has failed.
        holds: bool,
    },
    /// Where the condition or the chart's transition that has just been told is written.
    Place {
        /// The file, as it was named.
        file: &'a str,
        /// From 1.
        line: u32,
    },
    /// Why a chart's call has errored, looped or overflowed.
    Error(fmt::Arguments<'a>),
    /// One item of a chart's data. Each is told at the end of each call, changed or not.
    Data {
        /// Its name.
        name: &'a str,
        /// Its value.
        value: fmt::Arguments<'a>,
    },
    /// A chart's state that is active at the end of a call.
    Active(StateInfo<'a>),
}
