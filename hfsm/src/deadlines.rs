use core::fmt;
use core::marker::PhantomData;

use crate::{Clock, Instant, Span};

/// Collects the times at which the active states next need an `update`, for
/// [`Runs::next_due`](crate::Runs::next_due). `C` is the context.
pub struct Deadlines<C: ?Sized> {
    /// As [`Instant::encode_duration`] gives it, so that a hook's signature need not ask for a clock.
    earliest: Option<u128>,
    /// The same for a world, which has no clock to read that with.
    #[cfg(feature = "crowd")]
    pub(crate) sleep: Option<core::time::Duration>,
    clock: PhantomData<fn() -> C>,
}

impl<C: ?Sized> Deadlines<C> {
    pub(crate) const NONE: Self = Self {
        earliest: None,
        #[cfg(feature = "crowd")]
        sleep: None,
        clock: PhantomData,
    };
}

impl<C: Clock<Instant: Instant> + ?Sized> Deadlines<C> {
    /// Asks for an `update` when `span` has passed from now. The earliest of these counts.
    ///
    /// A reactive entity of a crowd is updated in every frame while a state asks this.
    pub fn after(&mut self, span: Span<C>) {
        self.timer(span);
        // A world tells the time by what is left of a timer, and this span may be the same at any time.
        #[cfg(feature = "crowd")]
        self.sleep.replace(core::time::Duration::ZERO);
    }

    /// The same for a span that falls as time passes.
    pub(crate) fn timer(&mut self, span: Span<C>) {
        if self.earliest().is_none_or(|other| span < other) {
            self.earliest = Some(C::Instant::encode_duration(span));
        }
        #[cfg(feature = "crowd")]
        self.sleep.replace(
            proportional::<C::Instant>(span).min(self.sleep.unwrap_or(core::time::Duration::MAX)),
        );
    }

    pub(crate) fn earliest(&self) -> Option<Span<C>> {
        self.earliest.and_then(C::Instant::decode_duration)
    }
}

/// A `Duration` in proportion to `span`: floats are seconds, and ticks are nanoseconds. It is zero for a clock
/// whose spans have no such number, so that a world looks at its timers in every step.
#[cfg(feature = "crowd")]
fn proportional<I: Instant>(span: I::Duration) -> core::time::Duration {
    use core::time::Duration;

    use crate::time::Unit;

    let number = I::encode_duration(span);
    let seconds = match I::__UNIT {
        _ if span <= I::ZERO => return Duration::ZERO,
        Unit::F32 => f32::decode_duration(number).map(f64::from),
        Unit::F64 => f64::decode_duration(number),
        Unit::Other if number.checked_mul(2) != Some(I::encode_duration(I::sum(span, span))) => {
            return Duration::ZERO;
        }
        _ => return Duration::decode_duration(number).unwrap_or(Duration::MAX),
    };
    let span = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    span.unwrap_or(Duration::MAX).max(Duration::from_nanos(1))
}

impl<C: ?Sized> fmt::Debug for Deadlines<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Deadlines").finish_non_exhaustive()
    }
}
