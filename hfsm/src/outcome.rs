use core::fmt;
use core::ops::{BitOr, BitOrAssign};

/// What happened during one whole call of `enter`, `apply`, `update` or `react`.
///
/// `|` combines the outcomes of several calls. The default is a call in which nothing happened. It
/// displays as the names of what is true, such as `changed, handled`, or as `nothing`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Outcome(u16);

/// The name of each bit.
const NAMES: [&str; 10] = [
    "changed",
    "handled",
    "cancelled",
    "looped",
    "overflowed",
    "succeeded",
    "failed",
    "errored",
    "deferred",
    "unheard",
];

/// The parts of an outcome, for code that steps something other than a typed machine.
impl Outcome {
    /// Nothing happened.
    pub const NONE: Self = Self(0);
    /// Only [`changed`](Self::changed) is true.
    pub const CHANGED: Self = Self(1);
    /// Only [`handled`](Self::handled) is true.
    pub const HANDLED: Self = Self(1 << 1);
    /// Only [`cancelled`](Self::cancelled) is true.
    pub const CANCELLED: Self = Self(1 << 2);
    /// Only [`looped`](Self::looped) is true.
    pub const LOOPED: Self = Self(1 << 3);
    /// Only [`overflowed`](Self::overflowed) is true.
    pub const OVERFLOWED: Self = Self(1 << 4);
    /// Only [`succeeded`](Self::succeeded) is true.
    pub const SUCCEEDED: Self = Self(1 << 5);
    /// Only [`failed`](Self::failed) is true.
    pub const FAILED: Self = Self(1 << 6);
    /// Only [`errored`](Self::errored) is true.
    pub const ERRORED: Self = Self(1 << 7);
    /// Only [`deferred`](Self::deferred) is true.
    pub const DEFERRED: Self = Self(1 << 8);
    /// Only [`unheard`](Self::unheard) is true.
    pub const UNHEARD: Self = Self(1 << 9);

    /// This outcome if `condition` holds, else [`NONE`](Self::NONE).
    #[must_use]
    #[inline(always)]
    pub const fn when(self, condition: bool) -> Self {
        Self(self.0.wrapping_mul(condition as u16))
    }
}

impl Outcome {
    /// Some state was entered.
    #[must_use]
    #[inline]
    pub const fn changed(self) -> bool {
        self.has(Self::CHANGED)
    }

    /// A row took an event, or a `react` callback requested a move, reported a result or consumed.
    /// A raised or deferred event counts too.
    #[must_use]
    #[inline]
    pub const fn handled(self) -> bool {
        self.has(Self::HANDLED)
    }

    /// A guard called [`cancel`](crate::Guard::cancel), or a move lacked the value of a scoped state.
    #[must_use]
    #[inline]
    pub const fn cancelled(self) -> bool {
        self.has(Self::CANCELLED)
    }

    /// Guards refused more than `max_substitutions` times, so every pending request was dropped; or
    /// more than `max_follow_ups` events were raised in a row, so the rest were dropped.
    #[must_use]
    #[inline]
    pub const fn looped(self) -> bool {
        self.has(Self::LOOPED)
    }

    /// An event was [raised](crate::Scope::raise) or [deferred](crate::Control::defer) while there was no
    /// room for it, and was dropped.
    #[must_use]
    #[inline]
    pub const fn overflowed(self) -> bool {
        self.has(Self::OVERFLOWED)
    }

    /// A [success](crate::Control::succeed) was passed up through the root.
    #[must_use]
    #[inline]
    pub const fn succeeded(self) -> bool {
        self.has(Self::SUCCEEDED)
    }

    /// A [failure](crate::Control::fail) was passed up through the root.
    #[must_use]
    #[inline]
    pub const fn failed(self) -> bool {
        self.has(Self::FAILED)
    }

    /// A move was refused because it would have entered a scoped state with no value. In a chart, an
    /// expression or action went wrong, and the host was told why.
    #[must_use]
    #[inline]
    pub const fn errored(self) -> bool {
        self.has(Self::ERRORED)
    }

    /// An event was [put aside](crate::Control::defer). That does not count as handling it.
    #[must_use]
    #[inline]
    pub const fn deferred(self) -> bool {
        self.has(Self::DEFERRED)
    }

    /// An event that was raised or deferred had its turn, and no state handled or deferred it.
    #[must_use]
    #[inline]
    pub const fn unheard(self) -> bool {
        self.has(Self::UNHEARD)
    }

    #[inline]
    pub(crate) const fn without(self, flag: Self) -> Self {
        Self(self.0 & !flag.0)
    }

    /// Whether logs and recordings draw attention to the call.
    #[cfg(any(feature = "debug", feature = "defmt", feature = "log", feature = "tracing"))]
    pub(crate) const fn is_warning(self) -> bool {
        self.looped() || self.overflowed() || self.errored()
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

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut names = (0..).zip(NAMES).filter(|(bit, _)| self.0 >> bit & 1 == 1);
        f.write_str(names.next().map_or("nothing", |(_, name)| name))?;
        names.try_for_each(|(_, name)| write!(f, ", {name}"))
    }
}

impl fmt::Debug for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Outcome({self})")
    }
}
