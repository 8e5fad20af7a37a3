//! How much a record matters. The adapters share this.

use crate::Record;

pub enum Level {
    Warn,
    Debug,
    Trace,
}

impl Level {
    pub fn of(record: &Record<'_>) -> Self {
        match record {
            Record::End { outcome } if outcome.is_warning() => Self::Warn,
            Record::Begin { .. } | Record::Callback { .. } | Record::End { .. } => Self::Trace,
            _ => Self::Debug,
        }
    }
}
