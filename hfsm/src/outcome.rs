use core::fmt;
use core::ops::{BitOr, BitOrAssign};

/// What happened during one whole call of `enter`, `apply`, `update` or `react`.
///
/// `|` combines the outcomes of several calls. The default is a call in which nothing happened.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Outcome(u8);

impl Outcome {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const CHANGED: Self = Self(1);
    pub(crate) const HANDLED: Self = Self(2);
    pub(crate) const CANCELLED: Self = Self(4);
    pub(crate) const LOOPED: Self = Self(8);

    /// Some state was entered.
    #[must_use]
    #[inline]
    pub const fn changed(self) -> bool {
        self.has(Self::CHANGED)
    }

    /// A `react` callback requested a move or consumed the event.
    #[must_use]
    #[inline]
    pub const fn handled(self) -> bool {
        self.has(Self::HANDLED)
    }

    /// A guard called [`cancel`](crate::Guard::cancel).
    #[must_use]
    #[inline]
    pub const fn cancelled(self) -> bool {
        self.has(Self::CANCELLED)
    }

    /// Guards refused more than `max_substitutions` times, so every pending request was dropped.
    #[must_use]
    #[inline]
    pub const fn looped(self) -> bool {
        self.has(Self::LOOPED)
    }

    #[inline(always)]
    pub(crate) const fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }

    #[inline(always)]
    const fn has(self, flag: Self) -> bool {
        self.0 & flag.0 != 0
    }
}

impl BitOr for Outcome {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Outcome {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl fmt::Debug for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Outcome")
            .field("changed", &self.changed())
            .field("handled", &self.handled())
            .field("cancelled", &self.cancelled())
            .field("looped", &self.looped())
            .finish()
    }
}
