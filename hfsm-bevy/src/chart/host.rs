//! The game's side of a chart.

use std::any::type_name;
use std::borrow::Cow;
use std::error::Error;

use bevy_ecs::entity::ComponentCloneCtx;
use hfsm::{Detail, Observer, Record, Request};
use hfsm_chart::{
    Action, ActionError, Chart, ChartControl, CustomAction, ExecutionError, Host, Instance,
    SentEvent, Service, Value,
};

use super::events::ChartSent;
use crate::listener;
use crate::me::{EntityContext, Me};
use crate::moves::MoveRequest;
use crate::problem::{Problem, ProblemKind};

/// The game's side of a [`Statechart`](crate::Statechart). Each entity has its own value, and `()` wants nothing.
#[expect(unused_variables, reason = "the names document the default methods")]
pub trait ChartHost: EntityContext + Sized {
    /// Runs before each call of the chart: the place to copy components into its properties.
    fn prepare(&mut self, instance: &mut Instance, me: &mut Me<'_, Self>) {}

    /// Receives each action of a step.
    fn act(&mut self, action: Action, control: &mut ChartControl<'_>, me: &mut Me<'_, Self>) {}

    /// Runs an element of another namespace in SCXML's executable content.
    ///
    /// # Errors
    /// Any error raises `error.execution` with its text, and skips the rest of the block. The default
    /// is an error.
    fn custom(
        &mut self,
        action: &CustomAction,
        control: &mut ChartControl<'_>,
        me: &mut Me<'_, Self>,
    ) -> Result<(), ActionError> {
        Host::custom(&mut (), action, control)
    }

    /// See [`Host::wants_actions`].
    fn wants_actions(&self) -> bool {
        true
    }

    /// See [`Host::sent`]. By default an event that is addressed is triggered as a [`ChartSent`].
    ///
    /// # Errors
    /// As there.
    fn sent(
        &mut self,
        event: &SentEvent<'_>,
        control: &mut ChartControl<'_>,
        me: &mut Me<'_, Self>,
    ) -> Result<(), ActionError> {
        if event.is_addressed() {
            let sent = ChartSent::new(me.entity(), event);
            me.commands().trigger(sent);
        }
        Ok(())
    }

    /// See [`Host::invoke`].
    ///
    /// # Errors
    /// As there.
    fn invoke(
        &mut self,
        service: &Service,
        control: &mut ChartControl<'_>,
        me: &mut Me<'_, Self>,
    ) -> Result<(), ActionError> {
        Host::invoke(&mut (), service, control)
    }

    /// See [`Host::cancel`].
    fn cancel(&mut self, service: &Service, me: &mut Me<'_, Self>) {}

    /// See [`Host::log`]. By default it goes to the `log` crate, at the level info.
    fn log(&mut self, label: &str, value: Option<&Value>, me: &mut Me<'_, Self>) {
        let value = value.map(Value::to_string).unwrap_or_default();
        log::info!("{}: {label} {value}", me.entity());
    }

    /// See [`Host::error`]. By default it is reported as a [`Problem`].
    fn error(&mut self, error: &ExecutionError, me: &mut Me<'_, Self>) {
        report(error.clone(), me);
    }

    /// Who sees each [`Record`](hfsm::Record) of a call.
    fn observer(&mut self) -> Option<&mut dyn Observer> {
        None
    }

    /// The host for a copy of the entity, as `clone_and_spawn` makes: `Some(self.clone())`. With `None`, the
    /// default, the copy has no chart, and that is reported as a [`Problem`].
    fn clone_host(&self) -> Option<Self> {
        None
    }
}

impl EntityContext for () {
    type Components = ();
    type Resources = ();
}

impl ChartHost for () {
    fn wants_actions(&self) -> bool {
        false
    }

    fn clone_host(&self) -> Option<Self> {
        Some(())
    }
}

pub fn report<H: ChartHost>(error: impl Error + Send + Sync + 'static, me: &mut Me<'_, H>) {
    let problem = Problem::named(&name::<H>(), me.entity(), ProblemKind::Chart, "failed");
    problem.caused_by(error).report(&mut me.commands());
}

/// The host for the copy of an entity. If there is none, that is reported.
pub fn clone<H: ChartHost>(host: &H, context: &mut ComponentCloneCtx<'_, '_>) -> Option<H> {
    let (copy, entity) = (host.clone_host(), context.target());
    if copy.is_none() {
        context.queue_deferred(move |world, _| {
            let what = "is not cloned: add `fn clone_host(&self) -> Option<Self> { Some(self.clone()) }` \
                        to its `ChartHost`";
            Problem::named(&name::<H>(), entity, ProblemKind::HostNotCloned, what).report(&mut world.commands());
        });
    }
    copy
}

fn name<H>() -> String {
    format!("Statechart<{}>", type_name::<H>())
}

/// A host with its context, for the length of one call.
pub struct Bound<'a, 'm, H: ChartHost> {
    host: &'a mut H,
    me: &'a mut Me<'m, H>,
    /// The chart while its moves are recorded, and whether the host's own observer wants details.
    recorded: Option<(Chart, bool)>,
}

impl<'a, 'm, H: ChartHost> Bound<'a, 'm, H> {
    pub fn new(chart: &Chart, host: &'a mut H, me: &'a mut Me<'m, H>) -> Self {
        let recorded = listener::is_listening()
            .then(|| (chart.clone(), host.observer().is_some_and(|it| it.wants_details())));
        Self { host, me, recorded }
    }
}

impl<H: ChartHost> Observer for Bound<'_, '_, H> {
    fn observe(&mut self, record: &Record<'_>) {
        self.host.observer().into_iter().for_each(|observer| observer.observe(record));
        if let (Some((chart, _)), &Record::Transition { index, .. }) = (&self.recorded, record)
            && let Some(transition) = chart.transitions().nth(index)
        {
            for target in transition.targets() {
                listener::add(MoveRequest {
                    target: target.name().to_owned().into(),
                    kind: Request::ChangeTo,
                    place: Some((chart.file().to_owned().into(), transition.line())),
                    reason: Some(transition.condition().to_owned().into())
                        .filter(|it: &Cow<str>| !it.is_empty()),
                });
            }
        }
    }

    fn wants_details(&self) -> bool {
        matches!(self.recorded, Some((_, true)))
    }

    fn explain(&mut self, detail: &Detail<'_>) {
        self.host.observer().into_iter().for_each(|observer| observer.explain(detail));
    }
}

impl<H: ChartHost> Host for Bound<'_, '_, H> {
    fn act(&mut self, action: Action, control: &mut ChartControl<'_>) {
        self.host.act(action, control, self.me);
    }

    fn custom(
        &mut self,
        action: &CustomAction,
        control: &mut ChartControl<'_>,
    ) -> Result<(), ActionError> {
        self.host.custom(action, control, self.me)
    }

    fn wants_actions(&self) -> bool {
        self.host.wants_actions()
    }

    fn sent(
        &mut self,
        event: &SentEvent<'_>,
        control: &mut ChartControl<'_>,
    ) -> Result<(), ActionError> {
        self.host.sent(event, control, self.me)
    }

    fn invoke(
        &mut self,
        service: &Service,
        control: &mut ChartControl<'_>,
    ) -> Result<(), ActionError> {
        self.host.invoke(service, control, self.me)
    }

    fn cancel(&mut self, service: &Service) {
        self.host.cancel(service, self.me);
    }

    fn log(&mut self, label: &str, value: Option<&Value>) {
        self.host.log(label, value, self.me);
    }

    fn error(&mut self, error: &ExecutionError) {
        self.host.error(error, self.me);
    }

    fn observer(&mut self) -> Option<&mut dyn Observer> {
        if self.recorded.is_some() { Some(self) } else { self.host.observer() }
    }
}
