use core::fmt;
use core::marker::PhantomData;

use crate::{Clock, Instant, Span};

/// Collects the times at which the active states next need an `update`, for
/// [`Runs::next_due`](crate::Runs::next_due). `C` is the context.
pub struct Deadlines<C: ?Sized> {
    /// As [`Instant::encode_duration`] gives it, so that a hook's signature need not ask for a clock.
    earliest: Option<u128>,
    clock: PhantomData<fn() -> C>,
}

impl<C: Clock<Instant: Instant> + ?Sized> Deadlines<C> {
    /// Asks for an `update` when `span` has passed from now. The earliest of these counts.
    pub fn after(&mut self, span: Span<C>) {
        if self.earliest.and_then(C::Instant::decode_duration).is_none_or(|other| span < other) {
            self.earliest = Some(C::Instant::encode_duration(span));
        }
    }
}

/// Gives a collector to `tell`, and then the earliest that it has been told.
#[inline]
pub fn earliest<C: ?Sized>(tell: impl FnOnce(&mut Deadlines<C>)) -> Option<u128> {
    let mut deadlines = Deadlines { earliest: None, clock: PhantomData };
    tell(&mut deadlines);
    deadlines.earliest
}

impl<C: ?Sized> fmt::Debug for Deadlines<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Deadlines").finish_non_exhaustive()
    }
}
