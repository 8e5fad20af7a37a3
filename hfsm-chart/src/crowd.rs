//! Lets an [`Instance`] drive an entity of a crowd.

use std::time::Duration;

use hfsm::crowd::{Behaviour, Entity, Me, MessageOf};
use hfsm::{Observer, Outcome};

use crate::content::CustomAction;
use crate::control::ChartControl;
use crate::dialect::Dialect;
use crate::errors::{ActionError, ExecutionError};
use crate::host::{Action, Host};
use crate::instance::Instance;
use crate::service::{SentEvent, Service};
use crate::value::Value;

/// An [`Entity`] whose machine is an [`Instance`]. It needs the feature `crowd`.
///
/// Spawn it with [`spawn_with`](hfsm::crowd::World::spawn_with). The instance is
/// [updated](Instance::update) after each message, so its actions can reply to [`Me::sender`], and
/// a local constraint undoes them with that message. Timers that are due come first in that update,
/// and see the same sender. A [reactive](Entity::REACTIVE) entity is also updated when a delayed
/// event falls due, and any other at the end of its turn in each frame.
///
/// The exception is a synchronous chart in an entity that is not reactive. It takes all of a
/// frame's messages as one set, in that last update. Its actions have no sender, so note the sender
/// in `receive`.
#[expect(unused_variables, reason = "the names document the default methods")]
pub trait ChartEntity: Entity<Machine = Instance> {
    /// Turns a message into events or properties.
    fn receive(message: &MessageOf<Self>, instance: &mut Instance, me: &mut Me<'_, Self>) {}

    /// Runs before the instance enters, gets a message, is updated or leaves, so it can run several
    /// times in a frame. Set properties here, and call [`advance_to`](Instance::advance_to) or
    /// [`reload`](Instance::reload).
    ///
    /// While reactive entities wait for delayed events, it also runs in each frame on a clone of
    /// the earliest, to learn the time.
    fn prepare(instance: &mut Instance, me: &mut Me<'_, Self>) {}

    /// See [`Host::act`].
    fn act(action: Action, control: &mut ChartControl<'_>, me: &mut Me<'_, Self>) {}

    /// See [`Host::wants_actions`].
    #[inline]
    #[must_use]
    fn wants_actions(me: &Me<'_, Self>) -> bool {
        true
    }

    /// See [`Host::custom`].
    ///
    /// # Errors
    /// Any error raises `error.execution`. The default is an error.
    fn custom(
        action: &CustomAction,
        control: &mut ChartControl<'_>,
        me: &mut Me<'_, Self>,
    ) -> Result<(), ActionError> {
        ().custom(action, control)
    }

    /// See [`Host::sent`].
    ///
    /// # Errors
    /// As there.
    fn sent(
        event: &SentEvent<'_>,
        control: &mut ChartControl<'_>,
        me: &mut Me<'_, Self>,
    ) -> Result<(), ActionError> {
        ().sent(event, control)
    }

    /// See [`Host::invoke`].
    ///
    /// # Errors
    /// As there.
    fn invoke(
        service: &Service,
        control: &mut ChartControl<'_>,
        me: &mut Me<'_, Self>,
    ) -> Result<(), ActionError> {
        ().invoke(service, control)
    }

    /// See [`Host::cancel`].
    fn cancel(service: &Service, me: &mut Me<'_, Self>) {}

    /// See [`Host::observer`].
    #[inline]
    fn observer<'a>(me: &'a mut Me<'_, Self>) -> Option<&'a mut dyn Observer> {
        None
    }

    /// See [`Host::log`].
    fn log(label: &str, value: Option<&Value>, me: &mut Me<'_, Self>) {}

    /// See [`Host::error`]. Without it, only the frame's
    /// [outcome](hfsm::crowd::StepReport::outcome) shows that some entity
    /// [`errored`](Outcome::errored).
    fn error(error: &ExecutionError, me: &mut Me<'_, Self>) {}
}

impl<E: ChartEntity> Host for Me<'_, E> {
    #[inline]
    fn act(&mut self, action: Action, control: &mut ChartControl<'_>) {
        E::act(action, control, self);
    }

    fn custom(
        &mut self,
        action: &CustomAction,
        control: &mut ChartControl<'_>,
    ) -> Result<(), ActionError> {
        E::custom(action, control, self)
    }

    #[inline]
    fn wants_actions(&self) -> bool {
        E::wants_actions(self)
    }

    #[inline]
    fn sent(
        &mut self,
        event: &SentEvent<'_>,
        control: &mut ChartControl<'_>,
    ) -> Result<(), ActionError> {
        E::sent(event, control, self)
    }

    fn invoke(
        &mut self,
        service: &Service,
        control: &mut ChartControl<'_>,
    ) -> Result<(), ActionError> {
        E::invoke(service, control, self)
    }

    fn cancel(&mut self, service: &Service) {
        E::cancel(service, self);
    }

    #[inline]
    fn observer(&mut self) -> Option<&mut dyn Observer> {
        E::observer(self)
    }

    fn log(&mut self, label: &str, value: Option<&Value>) {
        E::log(label, value, self);
    }

    fn error(&mut self, error: &ExecutionError) {
        E::error(error, self);
    }
}

impl<E: ChartEntity> Behaviour<E> for Instance {
    #[inline]
    fn apply(&mut self, me: &mut Me<'_, E>) -> Outcome {
        if self.is_entered() {
            // The owner has edited it.
            let has_work = E::REACTIVE && Self::next_due(self) == Some(Duration::ZERO);
            return if has_work { Behaviour::update(self, me) } else { Outcome::NONE };
        }
        enter(self, me)
    }

    #[inline]
    fn react(&mut self, message: &MessageOf<E>, me: &mut Me<'_, E>) -> Outcome {
        let entered = if self.is_entered() { Outcome::NONE } else { enter(self, me) };
        // First, so that the message is not dated to the entity's last step.
        E::prepare(self, me);
        E::receive(message, self, me);
        let gathers = !E::REACTIVE && self.chart().dialect() == Dialect::Synchronous;
        if gathers { entered } else { entered | Self::update(self, me) }
    }

    #[inline]
    fn update(&mut self, me: &mut Me<'_, E>) -> Outcome {
        E::prepare(self, me);
        let outcome = Self::update(self, me);
        // It could not enter. A second try fails alike, and tells why.
        if outcome.failed() && !self.is_entered() { enter(self, me) } else { outcome }
    }

    fn leave(&mut self, me: &mut Me<'_, E>) {
        E::prepare(self, me);
        Self::leave(self, me);
    }

    fn next_due(&mut self, me: &mut Me<'_, E>) -> Option<Duration> {
        // What `prepare` sets must not count, or every sleeper would always be due.
        self.next_event()?;
        E::prepare(self, me);
        self.next_event()
    }
}

#[cold]
fn enter<E: ChartEntity>(instance: &mut Instance, me: &mut Me<'_, E>) -> Outcome {
    E::prepare(instance, me);
    instance.enter(me).unwrap_or_else(|error| {
        E::error(&error.into(), me);
        Outcome::FAILED
    })
}
