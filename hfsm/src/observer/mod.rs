//! One hook that sees all that a machine does.

#[cfg(feature = "defmt")]
mod defmt;
mod detail;
#[cfg(any(feature = "defmt", feature = "log", feature = "tracing"))]
mod level;
#[cfg(feature = "log")]
mod log;
mod recent;
mod record;
#[cfg(feature = "tracing")]
mod tracing;

#[cfg(feature = "defmt")]
pub use defmt::DefmtObserver;
pub use detail::Detail;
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

    /// Whether [`explain`](Self::explain) is to be called. By default it is not, and costs nothing.
    #[inline]
    fn wants_details(&self) -> bool {
        false
    }

    /// Takes note of an event's data, a condition, an error or a chart's data.
    #[inline]
    fn explain(&mut self, detail: &Detail<'_>) {
        _ = detail;
    }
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

    #[inline]
    fn wants_details(&self) -> bool {
        self.0.wants_details() || self.1.wants_details()
    }

    #[inline]
    fn explain(&mut self, detail: &Detail<'_>) {
        if self.0.wants_details() {
            self.0.explain(detail);
        }
        if self.1.wants_details() {
            self.1.explain(detail);
        }
    }
}

impl<O: Observer> Observer for Option<O> {
    #[inline]
    fn observe(&mut self, record: &Record<'_>) {
        if let Some(observer) = self {
            observer.observe(record);
        }
    }

    #[inline]
    fn wants_details(&self) -> bool {
        self.as_ref().is_some_and(O::wants_details)
    }

    #[inline]
    fn explain(&mut self, detail: &Detail<'_>) {
        if let Some(observer) = self {
            observer.explain(detail);
        }
    }
}

impl<O: Observer + ?Sized> Observer for &mut O {
    #[inline]
    fn observe(&mut self, record: &Record<'_>) {
        (**self).observe(record);
    }

    #[inline]
    fn wants_details(&self) -> bool {
        (**self).wants_details()
    }

    #[inline]
    fn explain(&mut self, detail: &Detail<'_>) {
        (**self).explain(detail);
    }
}
