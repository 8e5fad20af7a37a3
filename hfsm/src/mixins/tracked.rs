use crate::graph::Notes;
use crate::{Machine, Mixin, Scope};

/// A mixin that counts a state's entries and updates. The counts stop at `u32::MAX`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tracked {
    pub(super) entries: u32,
    pub(super) updates_since_entry: u32,
    pub(super) total_updates: u32,
}

impl Tracked {
    #[doc(hidden)]
    pub const __HFSM_POLLS: bool = false;

    /// Starts every count at zero.
    #[must_use]
    pub const fn new() -> Self {
        Self { entries: 0, updates_since_entry: 0, total_updates: 0 }
    }

    /// How often the state has been entered, the present entry included.
    #[must_use]
    pub const fn entries(&self) -> u32 {
        self.entries
    }

    /// The updates since the state was last entered, the present one included.
    #[must_use]
    pub const fn updates_since_entry(&self) -> u32 {
        self.updates_since_entry
    }

    /// The updates over all entries.
    #[must_use]
    pub const fn total_updates(&self) -> u32 {
        self.total_updates
    }
}

impl<M: Machine, C: ?Sized> Mixin<M, C> for Tracked {
    fn __note_arrows(_: &mut Notes<'_>) {}

    #[inline]
    fn pre_enter(&mut self, _: &mut Scope<'_, M>, _: &mut C) {
        self.entries = self.entries.saturating_add(1);
        self.updates_since_entry = 0;
    }

    #[inline]
    fn pre_update(&mut self, _: &mut Scope<'_, M>, _: &mut C) {
        self.updates_since_entry = self.updates_since_entry.saturating_add(1);
        self.total_updates = self.total_updates.saturating_add(1);
    }
}
