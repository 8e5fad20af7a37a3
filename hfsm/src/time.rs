use core::convert::identity;
use core::ops::{Add, Sub};
use core::time::Duration;

/// A context that tells the time, for [`Timed`](crate::Timed) and the other timing mixins.
#[diagnostic::on_unimplemented(
    message = "the context `{Self}` does not tell the time",
    label = "a timer here needs a clock",
    note = "implement `hfsm::Clock` for `{Self}`"
)]
pub trait Clock {
    /// A point in time. The timing mixins need it to be an [`Instant`].
    type Instant: Copy;

    /// The present time. It must not go backwards, other than by an integer wrapping round.
    fn now(&self) -> Self::Instant;
}

/// A span of time on the clock `C`: its ticks, its seconds or a [`Duration`].
pub type Span<C> = <<C as Clock>::Instant as Instant>::Duration;

/// A point in time, from which durations can be measured.
///
/// | Instant | Duration | Limit |
/// |---|---|---|
/// | [`Duration`] since some start | `Duration` | |
/// | `std::time::Instant`, with the `std` feature | `Duration` | |
/// | `u8` to `u128`, `usize` | the same | ticks may wrap, if calls are at most 15/16 of a wrap apart; a timer stops counting at the largest number |
/// | `f64` | the same | |
/// | `f32` | the same | seconds resolve a millisecond for only two hours, and a sum of frame times drifts sooner |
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

    /// For a clock that wraps: a span well short of one wrap, after which a timer takes a new start and
    /// carries what it has counted. With `None`, the default, only a timer that has expired does so.
    const RENEW_AFTER: Option<Self::Duration> = None;

    /// The time from `earlier` to `self`.
    fn since(self, earlier: Self) -> Self::Duration;

    /// The sum of two spans, saturating where it could overflow.
    fn sum(first: Self::Duration, second: Self::Duration) -> Self::Duration;

    /// By how much `longer` exceeds `shorter`, which is not the longer of the two.
    ///
    /// The default finds it bit by bit, among the numbers of [`encode_duration`](Self::encode_duration).
    /// Override it for speed, or if a longer span can have a smaller number.
    fn difference(longer: Self::Duration, shorter: Self::Duration) -> Self::Duration {
        let bits = u128::BITS - Self::encode_duration(longer).leading_zeros();
        (0..bits).rev().fold(Self::ZERO, |found, bit| {
            let span = Self::decode_duration(Self::encode_duration(found) | 1 << bit);
            let fits = |&span: &_| {
                shorter < longer && span <= longer && Self::sum(shorter, span) <= longer
            };
            span.filter(fits).unwrap_or(found)
        })
    }

    /// A span as a number, for snapshots. It must lose nothing, and mean the same in every run.
    fn encode_duration(duration: Self::Duration) -> u128;

    /// The span that [`encode_duration`](Self::encode_duration) gave `number` for; `None` if there is
    /// no such span.
    fn decode_duration(number: u128) -> Option<Self::Duration>;

    /// This instant as a number, for snapshots; by default `None`, for one that means nothing in
    /// another run.
    ///
    /// With it, a timer that is restored at the time of its save is the same bit for bit. Without it,
    /// the timer counts on from its elapsed time, which differs only where sums round.
    fn encode(self) -> Option<u128> {
        None
    }

    /// The instant that [`encode`](Self::encode) gave `number` for; `None` if there is no such instant.
    #[must_use]
    fn decode(number: u128) -> Option<Self> {
        let _ = number;
        None
    }

    #[doc(hidden)]
    const __UNIT: Unit = Unit::Other;

    /// As `encode`, but the number has to hold only within this run.
    #[doc(hidden)]
    fn __pack(self) -> Option<u128> {
        self.encode()
    }

    #[doc(hidden)]
    #[must_use]
    fn __unpack(number: u128) -> Option<Self> {
        Self::decode(number)
    }
}

/// What the number of a duration counts. A saved timer fits only a clock with the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Other,
    Ticks,
    Nanoseconds,
    F32,
    F64,
}

/// Implements `Instant` for types that are their own duration.
macro_rules! instants {
    ($($instant:ty: $unit:ident),+ => $zero:expr, $renew:expr, $since:expr, $sum:expr, $encode:expr, $decode:expr) => {$(
        impl Instant for $instant {
            type Duration = Self;
            const ZERO: Self = $zero;
            const RENEW_AFTER: Option<Self> = $renew;
            const __UNIT: Unit = Unit::$unit;

            #[inline]
            fn since(self, earlier: Self) -> Self {
                $since(self, earlier)
            }

            #[inline]
            fn sum(first: Self, second: Self) -> Self {
                $sum(first, second)
            }

            #[inline]
            fn difference(longer: Self, shorter: Self) -> Self {
                $since(longer, shorter)
            }

            #[allow(clippy::cast_lossless, reason = "`usize` has no `From`")]
            fn encode_duration(duration: Self) -> u128 {
                $encode(duration) as u128
            }

            fn decode_duration(number: u128) -> Option<Self> {
                $decode(number.try_into().ok()?).into()
            }

            fn encode(self) -> Option<u128> {
                Some(Self::encode_duration(self))
            }

            fn decode(number: u128) -> Option<Self> {
                Self::decode_duration(number)
            }
        }
    )+};
}

instants!(f32: F32, f64: F64 => 0.0, None, Sub::sub, Add::add, Self::to_bits, Self::from_bits);
instants!(u8: Ticks, u16: Ticks, u32: Ticks, u64: Ticks, u128: Ticks, usize: Ticks => 0, Some(Self::MAX / 16), Self::wrapping_sub, Self::saturating_add, identity, identity::<Self>);
instants!(Duration: Nanoseconds => Self::ZERO, None, Self::saturating_sub, Self::saturating_add, |span: Self| span.as_nanos(), from_nanos);

fn from_nanos(nanos: u128) -> Option<Duration> {
    const SECOND: u128 = 1_000_000_000;
    Some(Duration::new((nanos / SECOND).try_into().ok()?, (nanos % SECOND).try_into().ok()?))
}

#[cfg(feature = "std")]
impl Instant for std::time::Instant {
    type Duration = Duration;
    const ZERO: Duration = Duration::ZERO;
    const __UNIT: Unit = Unit::Nanoseconds;

    #[inline]
    fn since(self, earlier: Self) -> Duration {
        self - earlier
    }

    #[inline]
    fn sum(first: Duration, second: Duration) -> Duration {
        first.saturating_add(second)
    }

    #[inline]
    fn difference(longer: Duration, shorter: Duration) -> Duration {
        longer.saturating_sub(shorter)
    }

    fn encode_duration(duration: Duration) -> u128 {
        duration.as_nanos()
    }

    fn decode_duration(number: u128) -> Option<Duration> {
        from_nanos(number)
    }

    /// The nanoseconds from the epoch, doubled, and odd before it.
    fn __pack(self) -> Option<u128> {
        let after = self.checked_duration_since(epoch()).map(|span| span.as_nanos() << 1);
        after.or_else(|| Some(epoch().duration_since(self).as_nanos() << 1 | 1))
    }

    fn __unpack(number: u128) -> Option<Self> {
        let span = from_nanos(number >> 1)?;
        if number & 1 == 0 { epoch().checked_add(span) } else { epoch().checked_sub(span) }
    }
}

/// Some instant of this run.
#[cfg(feature = "std")]
fn epoch() -> std::time::Instant {
    static EPOCH: std::sync::OnceLock<std::time::Instant> = std::sync::OnceLock::new();
    *EPOCH.get_or_init(std::time::Instant::now)
}
