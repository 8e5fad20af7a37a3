use super::level::Level;
use crate::{Observer, Record, Report, StateInfo};

/// An observer that writes each record to `defmt`, after its label. It needs the feature `defmt`,
/// which also gives [`Record`] a `defmt::Format`. Set the level with `DEFMT_LOG=hfsm=debug`.
///
/// Calls and callbacks are at the level trace, and the rest at debug. The end of a call that looped,
/// overflowed or errored is a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DefmtObserver {
    label: &'static str,
}

impl DefmtObserver {
    /// An observer whose `label` tells its machine from others. The default is `hfsm`.
    #[must_use]
    pub const fn new(label: &'static str) -> Self {
        Self { label }
    }
}

impl Default for DefmtObserver {
    fn default() -> Self {
        Self::new("hfsm")
    }
}

#[diagnostic::do_not_recommend]
impl Observer for DefmtObserver {
    // Inline, so that only a program that uses it has to link a logger.
    #[inline]
    fn observe(&mut self, record: &Record<'_>) {
        match Level::of(record) {
            Level::Warn => defmt::warn!("{=str}: {}", self.label, record),
            Level::Debug => defmt::debug!("{=str}: {}", self.label, record),
            Level::Trace => defmt::trace!("{=str}: {}", self.label, record),
        }
    }
}

/// The same lines as `Display`, but only the names are sent.
impl defmt::Format for Record<'_> {
    #[inline]
    fn format(&self, f: defmt::Formatter<'_>) {
        use defmt::write;
        let or = |state: Option<_>, absent| state.map_or(absent, StateInfo::name);
        match *self {
            Self::Begin { call } => write!(f, "begin {=str}", call.name()),
            Self::Callback { state, callback } => {
                write!(f, "{=str} {=str}", callback.name(), state.name());
            }
            Self::Request { from, to, kind, reason, .. } => {
                write!(
                    f,
                    "{=str} requests {=str} {=str}",
                    or(from, "the owner"),
                    kind.name(),
                    to.name()
                );
                if let Some(reason) = reason {
                    write!(f, ": {=str}", reason);
                }
            }
            Self::Refusal { by, guard, cancelled } => {
                let verb = if cancelled { "cancels" } else { "redirects" };
                write!(f, "{=str} {=str} in {=str}", by.name(), verb, guard.name());
            }
            Self::Choice { region, to } => {
                write!(f, "{=str} chooses {=str}", region.name(), to.name());
            }
            Self::Switch { from, to } => {
                write!(f, "switch {=str} -> {=str}", or(from, "(outside)"), or(to, "(outside)"));
            }
            Self::Report { by, report } => {
                let verb = if report == Report::Success { "succeeds" } else { "fails" };
                write!(f, "{=str} {=str}", by.name(), verb);
            }
            Self::FollowUp => write!(f, "follow-up event"),
            Self::Event { name } => write!(f, "event {=str}", name),
            Self::Transition { from, event, condition, .. } => {
                write!(f, "{=str} takes a transition", from.name());
                for (word, text) in [("on", event), ("if", condition)] {
                    if !text.is_empty() {
                        write!(f, " {=str} {=str}", word, text);
                    }
                }
            }
            Self::End { outcome } => write!(f, "end: {}", defmt::Display2Format(&outcome)),
        }
    }
}
