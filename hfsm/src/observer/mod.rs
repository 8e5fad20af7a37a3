//! One hook that sees all that a machine does.

#[cfg(feature = "defmt")]
mod defmt;
#[cfg(any(feature = "defmt", feature = "log", feature = "tracing"))]
mod level;
#[cfg(feature = "log")]
mod log;
mod recent;
mod record;
pub mod records;
#[cfg(feature = "tracing")]
mod tracing;

#[cfg(feature = "defmt")]
pub use defmt::DefmtObserver;
#[cfg(feature = "log")]
pub use log::LogObserver;
pub use recent::{Recent, Switch};
pub use record::{Call, Callback, Record};
#[cfg(feature = "tracing")]
pub use tracing::TracingObserver;

/// Sees every call, request, refusal, choice and switch of a machine, at any depth.
///
/// Name its type in the option `observer = Type`. It then lives in the machine, where
/// [`Machine::observer`](crate::Machine::observer) reaches it. A pair of observers is one too, as is
/// an `Option` of one.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an observer",
    note = "implement `hfsm::Observer` for `{Self}`"
)]
pub trait Observer {
    /// Takes note of one thing, as it happens.
    fn observe(&mut self, record: &Record<'_>);
}

impl Observer for () {
    #[inline]
    fn observe(&mut self, _: &Record<'_>) {}
}

impl<A: Observer, B: Observer> Observer for (A, B) {
    #[inline]
    fn observe(&mut self, record: &Record<'_>) {
        self.0.observe(record);
        self.1.observe(record);
    }
}

impl<O: Observer> Observer for Option<O> {
    #[inline]
    fn observe(&mut self, record: &Record<'_>) {
        if let Some(observer) = self {
            observer.observe(record);
        }
    }
}

impl<O: Observer + ?Sized> Observer for &mut O {
    #[inline]
    fn observe(&mut self, record: &Record<'_>) {
        (**self).observe(record);
    }
}
