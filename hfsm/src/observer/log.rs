use super::level::Level;
use crate::{Observer, Record};

/// An observer that writes each record to `log`, with its label as the target. It needs the feature
/// `log`.
///
/// Calls and callbacks are at the level trace, and the rest at debug. The end of a call that looped,
/// overflowed or errored is a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LogObserver {
    label: &'static str,
}

impl LogObserver {
    /// An observer whose `label` tells its machine from others. The default is `hfsm`.
    #[must_use]
    pub const fn new(label: &'static str) -> Self {
        Self { label }
    }
}

impl Default for LogObserver {
    fn default() -> Self {
        Self::new("hfsm")
    }
}

#[diagnostic::do_not_recommend]
impl Observer for LogObserver {
    fn observe(&mut self, record: &Record<'_>) {
        let level = match Level::of(record) {
            Level::Warn => log::Level::Warn,
            Level::Debug => log::Level::Debug,
            Level::Trace => log::Level::Trace,
        };
        log::log!(target: self.label, level, "{record}");
    }
}
