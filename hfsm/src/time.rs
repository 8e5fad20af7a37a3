use core::time::Duration;

/// A context that tells the time, for [`Timed`](crate::Timed) and the other timing mixins.
#[diagnostic::on_unimplemented(
    message = "the context `{Self}` does not tell the time",
    label = "this state has a mixin that needs a clock",
    note = "implement `hfsm::Clock` for `{Self}`"
)]
pub trait Clock {
    /// A point in time. The timing mixins need it to be an [`Instant`].
    type Instant: Copy;

    /// The present time. It must not go backwards, other than by an integer wrapping round.
    fn now(&self) -> Self::Instant;
}

/// A point in time, from which durations can be measured.
///
/// | Instant | Duration | Limit |
/// |---|---|---|
/// | `f32`, `f64` | the same | `f32` seconds resolve a millisecond for about two hours |
/// | `u8` to `u128`, `usize` | the same | ticks may wrap; a span must be shorter than one wrap |
/// | [`Duration`] since some start | `Duration` | |
/// | `std::time::Instant`, with the `std` feature | `Duration` | |
///
/// Implement it for a newtype to use another time source.
#[diagnostic::on_unimplemented(
    message = "a timer cannot measure time with `{Self}`",
    label = "not an instant",
    note = "use a float, an unsigned integer or `Duration`, or implement `hfsm::Instant` for a newtype",
    note = "`std::time::Instant` needs the `std` feature of `hfsm`"
)]
pub trait Instant: Copy {
    /// The span between two instants.
    type Duration: Copy + PartialOrd;

    /// The empty span.
    const ZERO: Self::Duration;

    /// The time from `earlier` to `self`.
    fn since(self, earlier: Self) -> Self::Duration;

    /// The sum of two spans, saturating where it could overflow.
    fn sum(first: Self::Duration, second: Self::Duration) -> Self::Duration;
}

macro_rules! instants {
    ($($instant:ty),+ => $duration:ty, $zero:expr, $since:expr, $sum:expr) => {$(
        impl Instant for $instant {
            type Duration = $duration;
            const ZERO: $duration = $zero;

            #[inline]
            fn since(self, earlier: Self) -> $duration {
                $since(self, earlier)
            }

            #[inline]
            fn sum(first: $duration, second: $duration) -> $duration {
                $sum(first, second)
            }
        }
    )+};
}

instants!(f32, f64 => Self, 0.0, core::ops::Sub::sub, core::ops::Add::add);
instants!(u8, u16, u32, u64, u128, usize => Self, 0, Self::wrapping_sub, Self::saturating_add);
instants!(Duration => Self, Self::ZERO, Self::saturating_sub, Self::saturating_add);
#[cfg(feature = "std")]
instants!(std::time::Instant => Duration, Duration::ZERO, core::ops::Sub::sub, Duration::saturating_add);
