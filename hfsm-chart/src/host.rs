use std::error::Error;
use std::fmt;

use hfsm::Observer;

use crate::memory::Memory;
use crate::{
    Chart, CustomAction, EventKey, ExecutionError, PropertyKey, StateKey, TransitionKey, Value,
};

/// Something that a step did, and the element that it did it to.
///
/// A synchronous step gives them in the order of the variants, after the active set is updated.
/// SCXML gives each right after the element's own executable content.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Action {
    /// The state was left. Inner states come first.
    #[doc(alias = "Exit")]
    Leave(StateKey),
    /// The state stayed active through a synchronous step, even an empty one.
    Stay(StateKey),
    /// The transition was taken.
    Take(TransitionKey),
    /// A synchronous step passed through the pseudo-state or history. These come among the
    /// [`Take`](Self::Take)s, along the way taken.
    Pass(StateKey),
    /// The state was entered. Outer states come first.
    Enter(StateKey),
}

/// Why a host could not run a [`CustomAction`]. Any error or text converts to it, by `?` or `into`.
pub type ActionError = Box<dyn Error + Send + Sync>;

/// The game's side of a step. Every method does nothing by default, and `()` is a host that wants
/// nothing. For closures that subscribe and unsubscribe, see [`Actions`](crate::Actions).
#[expect(unused_variables, reason = "the names document the default methods")]
pub trait Host {
    /// Receives each action of a step.
    #[inline]
    fn act(&mut self, action: Action, control: &mut ChartControl<'_>) {}

    /// Whether [`act`](Self::act) is to be called. Steps are faster if not.
    #[inline]
    fn wants_actions(&self) -> bool {
        true
    }

    /// Runs an element of another namespace in SCXML's executable content.
    ///
    /// # Errors
    /// Any error raises `error.execution` with its text, and skips the rest of the block.
    fn custom(
        &mut self,
        action: &CustomAction,
        control: &mut ChartControl<'_>,
    ) -> Result<(), ActionError> {
        Ok(())
    }

    /// Receives SCXML's `<log>`. What the element lacks is empty or `None`.
    fn log(&mut self, label: &str, value: Option<&Value>) {}

    /// Learns why the call's outcome is [`errored`](hfsm::Outcome::errored): an SCXML chart raises an
    /// error event, which it may go on to handle, or a synchronous condition fails. Of those, only
    /// the first in a step is told.
    fn error(&mut self, error: &ExecutionError) {}

    /// Who sees each [`Record`](hfsm::Record) of a call.
    #[inline]
    fn observer(&mut self) -> Option<&mut dyn Observer> {
        None
    }

    /// This host, with `observer` in place of its own: `&mut ().observed_by(&mut recorder)`.
    fn observed_by<O: Observer>(self, observer: O) -> Observed<Self, O>
    where
        Self: Sized,
    {
        Observed { host: self, observer }
    }
}

impl Host for () {
    #[inline]
    fn wants_actions(&self) -> bool {
        false
    }
}

/// A host and an observer. See [`Host::observed_by`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Observed<H, O> {
    /// Receives all but the records.
    pub host: H,
    /// Receives the records.
    pub observer: O,
}

macro_rules! forward_to {
    ($self:ident => $host:expr) => {
        #[inline]
        fn act(&mut $self, action: Action, control: &mut ChartControl<'_>) {
            $host.act(action, control);
        }

        #[inline]
        fn wants_actions(&$self) -> bool {
            $host.wants_actions()
        }

        fn custom(&mut $self, action: &CustomAction, control: &mut ChartControl<'_>) -> Result<(), ActionError> {
            $host.custom(action, control)
        }

        fn log(&mut $self, label: &str, value: Option<&Value>) {
            $host.log(label, value);
        }

        fn error(&mut $self, error: &ExecutionError) {
            $host.error(error);
        }
    };
}

impl<H: Host, O: Observer> Host for Observed<H, O> {
    forward_to!(self => self.host);

    #[inline]
    fn observer(&mut self) -> Option<&mut dyn Observer> {
        Some(&mut self.observer)
    }
}

impl<H: Host + ?Sized> Host for &mut H {
    forward_to!(self => (**self));

    #[inline]
    fn observer(&mut self) -> Option<&mut dyn Observer> {
        (**self).observer()
    }
}

/// What an action can read and change of the instance that is stepping.
pub struct ChartControl<'a> {
    pub(crate) chart: &'a Chart,
    pub(crate) memory: &'a mut Memory,
}

impl<'a> ChartControl<'a> {
    /// The instance's chart.
    #[must_use]
    pub fn chart(&self) -> &'a Chart {
        self.chart
    }

    /// Whether the state is active.
    #[must_use]
    #[inline]
    pub fn is_active(&self, state: StateKey) -> bool {
        self.memory.is_active(&self.chart.0, state)
    }

    /// The property's value.
    #[must_use]
    #[inline]
    pub fn get(&self, property: PropertyKey) -> Value {
        self.memory.get(&self.chart.0, property)
    }

    /// Sets a property. A synchronous chart sees it in its next step.
    #[inline]
    pub fn set(&mut self, property: PropertyKey, value: impl Into<Value>) {
        self.memory.set(&self.chart.0, property, value.into());
    }

    /// Adds an event to the next synchronous step, or to SCXML's external queue.
    #[inline]
    pub fn send(&mut self, event: EventKey) {
        self.send_with(event, Value::Undefined);
    }

    /// Like [`send`](Self::send), with a value for SCXML's `_event.data`.
    #[inline]
    pub fn send_with(&mut self, event: EventKey, data: impl Into<Value>) {
        self.memory.send(&self.chart.0, event, data.into(), |session| session.now);
    }

    /// Like [`send`](Self::send), for [any name](crate::Instance::send_named).
    pub fn send_named(&mut self, name: &str) {
        self.send_named_with(name, Value::Undefined);
    }

    /// Like [`send_named`](Self::send_named), with a value for SCXML's `_event.data`.
    pub fn send_named_with(&mut self, name: &str, data: impl Into<Value>) {
        self.memory.send_named(&self.chart.0, name, data.into(), |session| session.now);
    }
}

impl fmt::Debug for ChartControl<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ChartControl").field("chart", self.chart).finish_non_exhaustive()
    }
}
