//! How far a timer has got.

use core::hash::{Hash, Hasher};

use crate::timer_poll::Pass;

/// Snapshots hold its number, so a new one goes last.
#[derive(Clone, Copy, Debug)]
pub enum Stage {
    /// No hook has ever started it.
    New,
    Counting,
    /// It is overdue as an `update` begins, but another timer comes first.
    Behind,
    /// It would have fired in this call, but another timer has come first.
    Outrun,
    /// It has requested its move in an `update`, and the guards have yet to speak.
    Asked,
    /// The same, ahead of an event.
    AskedBeforeEvent,
    /// It has had its chance, and nothing has happened since that could clear its way.
    Stalled,
    /// Its move is made.
    Fired,
    Cancelled,
    /// A `MinDuration` has refused a move in this settling.
    Refusing,
    /// It has in an earlier one.
    Holding,
    /// An `update` has come after the end of a `MinDuration`.
    Ended,
}

impl Stage {
    /// Each at its number.
    pub const ALL: [Self; 12] = {
        use Stage::{Asked, AskedBeforeEvent, Behind, Cancelled, Counting, Ended, Fired, Holding};
        use Stage::{New, Outrun, Refusing, Stalled};
        [
            New,
            Counting,
            Behind,
            Outrun,
            Asked,
            AskedBeforeEvent,
            Stalled,
            Fired,
            Cancelled,
            Refusing,
            Holding,
            Ended,
        ]
    };

    /// That of a timer which requests its move in `pass`.
    #[inline]
    pub fn asked_in(pass: Pass) -> Self {
        if pass == Pass::AfterUpdate { Self::Asked } else { Self::AskedBeforeEvent }
    }

    /// Whether it stays silent until it is restarted.
    #[inline]
    pub fn is_off(self) -> bool {
        matches!(self, Self::Fired | Self::Cancelled)
    }

    /// Whether it is overdue, and the outcome of a settling can change when it is next due.
    #[inline]
    pub fn awaits_verdict(self) -> bool {
        matches!(self, Self::Asked | Self::AskedBeforeEvent | Self::Stalled | Self::Behind)
    }

    /// Between calls the other stages only spare the owner a needless `update`. Version 1 of snapshots lacks
    /// them, so they take no part in comparing timers.
    fn essence(self) -> (bool, bool) {
        (matches!(self, Self::Fired), matches!(self, Self::Cancelled))
    }
}

impl Eq for Stage {}

impl PartialEq for Stage {
    fn eq(&self, other: &Self) -> bool {
        self.essence() == other.essence()
    }
}

impl Hash for Stage {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.essence().hash(hasher);
    }
}
