use hfsm::Observer;

use crate::content::CustomAction;
use crate::control::ChartControl;
use crate::errors::{ActionError, ExecutionError};
use crate::keys::{StateKey, TransitionKey};
use crate::service::{SentEvent, Service};
use crate::value::Value;

/// Something that a step did, and the element that it did it to.
///
/// Each [round](crate::Instance::with_step_limit) of a synchronous chart gives them in the order of
/// the variants, after it has updated the active states. SCXML gives each right after the element's
/// own executable content.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Action {
    /// The state was left. Inner states come first.
    #[doc(alias = "Exit")]
    Leave(StateKey),
    /// The state stayed active through a round of a synchronous chart, even if nothing moved.
    Stay(StateKey),
    /// The transition was taken.
    Take(TransitionKey),
    /// A synchronous chart passed through the pseudo-state or history. These come among the
    /// [`Take`](Self::Take)s, in the order of the way taken.
    Pass(StateKey),
    /// The state was entered. Outer states come first.
    Enter(StateKey),
}

/// The game's side of a step. By default it ignores what it is told, and fails what it is asked to do.
/// `()` is such a host. For closures that subscribe and unsubscribe, see [`Actions`](crate::Actions).
///
/// Invoked charts have the same host, but give it no actions and no records.
#[expect(unused_variables, reason = "the names document the default methods")]
pub trait Host {
    /// Receives each action of a step.
    #[inline]
    fn act(&mut self, action: Action, control: &mut ChartControl<'_>) {}

    /// Whether to call [`act`](Self::act). Steps are faster without it.
    #[inline]
    fn wants_actions(&self) -> bool {
        true
    }

    /// Runs an element of another namespace in SCXML's executable content.
    ///
    /// # Errors
    /// Any error raises `error.execution` with its text, and skips the rest of the block. The default
    /// is an error.
    fn custom(
        &mut self,
        action: &CustomAction,
        control: &mut ChartControl<'_>,
    ) -> Result<(), ActionError> {
        Err(format!("no host handles the action <{}>", action.name()).into())
    }

    /// Receives each `<send>` when it is due, except those to `#_internal` and between charts. The
    /// chart itself then gets the event too, unless it [`is_addressed`](SentEvent::is_addressed).
    ///
    /// # Errors
    /// An error raises `error.communication` if the target starts with `#_` and there is no
    /// [`kind`](SentEvent::kind), and otherwise `error.execution`. By default, an event that is
    /// addressed is an error.
    #[inline]
    fn sent(
        &mut self,
        event: &SentEvent<'_>,
        control: &mut ChartControl<'_>,
    ) -> Result<(), ActionError> {
        match (event.kind, event.target) {
            _ if !event.is_addressed() => Ok(()),
            (Some(kind), _) => Err(format!("no host takes a <send> of the type `{kind}`").into()),
            (None, target) => {
                Err(format!("there is no `{}` to send to", target.unwrap_or("service")).into())
            }
        }
    }

    /// Starts a service: an `<invoke>` of a type that is not SCXML. It runs until the host calls
    /// [`finish`](crate::Instance::finish), or is told to [`cancel`](Self::cancel) it.
    ///
    /// # Errors
    /// Any error raises `error.execution` with its text. The default is an error.
    fn invoke(
        &mut self,
        service: &Service,
        control: &mut ChartControl<'_>,
    ) -> Result<(), ActionError> {
        Err(format!("no host has a service of the type `{}`", service.kind).into())
    }

    /// Stops a service, because its state has been left or a reload or restore has dropped it.
    fn cancel(&mut self, service: &Service) {}

    /// Receives SCXML's `<log>`, and a script's `console.log`. A missing `label` is empty, and a
    /// missing `expr` is `None`.
    fn log(&mut self, label: &str, value: Option<&Value>) {}

    /// Learns why the call's outcome is [`errored`](hfsm::Outcome::errored), `looped` or
    /// `overflowed`.
    ///
    /// It hears of each SCXML error event, even one that the chart goes on to handle, and of the
    /// first condition that fails in each round of a synchronous chart. It also hears which limit
    /// was reached, and what was lost in a reload.
    fn error(&mut self, error: &ExecutionError) {}

    /// The observer that sees each [`Record`](hfsm::Record) of a call.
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

/// Passes on all but the actions and the records.
macro_rules! forward_to {
    ($self:ident => $host:expr) => {
        fn custom(&mut $self, action: &CustomAction, control: &mut ChartControl<'_>) -> Result<(), ActionError> {
            $host.custom(action, control)
        }

        #[inline]
        fn sent(&mut $self, event: &SentEvent<'_>, control: &mut ChartControl<'_>) -> Result<(), ActionError> {
            $host.sent(event, control)
        }

        fn invoke(&mut $self, service: &Service, control: &mut ChartControl<'_>) -> Result<(), ActionError> {
            $host.invoke(service, control)
        }

        fn cancel(&mut $self, service: &Service) {
            $host.cancel(service);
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
    fn act(&mut self, action: Action, control: &mut ChartControl<'_>) {
        self.host.act(action, control);
    }

    #[inline]
    fn wants_actions(&self) -> bool {
        self.host.wants_actions()
    }

    #[inline]
    fn observer(&mut self) -> Option<&mut dyn Observer> {
        Some(&mut self.observer)
    }
}

impl<H: Host + ?Sized> Host for &mut H {
    forward_to!(self => (**self));

    #[inline]
    fn act(&mut self, action: Action, control: &mut ChartControl<'_>) {
        (**self).act(action, control);
    }

    #[inline]
    fn wants_actions(&self) -> bool {
        (**self).wants_actions()
    }

    #[inline]
    fn observer(&mut self) -> Option<&mut dyn Observer> {
        (**self).observer()
    }
}

/// The host of an invoked chart, whose states are not those of the instance.
pub(crate) struct ForChild<'a>(pub &'a mut dyn Host);

impl Host for ForChild<'_> {
    forward_to!(self => self.0);

    fn wants_actions(&self) -> bool {
        false
    }
}
