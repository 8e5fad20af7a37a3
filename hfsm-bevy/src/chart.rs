//! Statecharts from files as components.

use std::borrow::Cow;
use std::ops::Deref;
use std::time::Duration;

use bevy_app::App;
use bevy_ecs::prelude::*;
use hfsm::{Observer, Outcome, Restore, SnapshotError};
use hfsm_chart::{
    Action, ActionError, Chart, ChartControl, CustomAction, Dialect, EnterError, EventKey,
    ExecutionError, Host, Instance, PropertyKey, SentEvent, Service, Value,
};

use crate::behaviour::{Drive, Named};
use crate::{EntityContext, Me, Problem, lifecycle};

/// A running chart as a component, whose clock follows Bevy's.
///
/// It dereferences to its [`Instance`] for questions and snapshots. A `Query<&mut Statechart>` can
/// set properties and send events for the next step. The calls that run the chart take `me`, so
/// that its host hears of them: make those inside [`Machines::call`](crate::Machines::call).
///
/// `H` receives its actions, and tells one kind of chart from another: each `Statechart<H>` has its
/// own [`MachinePlugin`](crate::MachinePlugin).
#[derive(Component, Clone, Debug)]
pub struct Statechart<H: ChartHost = ()> {
    instance: Instance,
    host: H,
    /// Bevy's time at the last call.
    called_at: Option<Duration>,
    has_tried_to_enter: bool,
}

/// The game's side of a [`Statechart`]. Each entity has its own value, and `()` wants nothing.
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

    /// See [`Host::sent`].
    ///
    /// # Errors
    /// As there.
    fn sent(
        &mut self,
        event: &SentEvent<'_>,
        control: &mut ChartControl<'_>,
        me: &mut Me<'_, Self>,
    ) -> Result<(), ActionError> {
        Host::sent(&mut (), event, control)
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
}

impl EntityContext for () {
    type Components = ();
    type Resources = ();
}

impl ChartHost for () {
    fn wants_actions(&self) -> bool {
        false
    }
}

/// An entity event for every [`Statechart`] of the entity.
///
/// An SCXML chart reacts at once. A synchronous chart takes it in its next step, in one set with
/// the other events since its last. Either way it counts for [`Cadence::on_event`](hfsm::Cadence).
#[derive(EntityEvent, Clone, Debug)]
pub struct ChartEvent {
    /// The entity.
    pub entity: Entity,
    name: Cow<'static, str>,
    data: Value,
}

impl ChartEvent {
    /// The event `name`. As with [`Instance::send_named`], the chart need not mention it.
    #[must_use]
    pub fn new(entity: Entity, name: impl Into<Cow<'static, str>>) -> Self {
        Self { entity, name: name.into(), data: Value::Undefined }
    }

    /// The same event, with a value for SCXML's `_event.data`.
    #[must_use]
    pub fn with_data(self, data: impl Into<Value>) -> Self {
        Self { data: data.into(), ..self }
    }

    /// The event's name.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its value; undefined if it was given none.
    #[must_use]
    pub fn data(&self) -> &Value {
        &self.data
    }
}

impl Statechart {
    /// A new instance of `chart`, whose actions go nowhere.
    #[must_use]
    pub fn new(chart: &Chart) -> Self {
        Self::with_host(Instance::new(chart), ())
    }
}

impl<H: ChartHost> Statechart<H> {
    /// Runs `instance`, and gives its actions to `host`.
    #[must_use]
    pub fn with_host(instance: Instance, host: H) -> Self {
        Self { instance, host, called_at: None, has_tried_to_enter: false }
    }

    /// The entity's host.
    #[must_use]
    pub fn host(&self) -> &H {
        &self.host
    }

    /// The entity's host.
    pub fn host_mut(&mut self) -> &mut H {
        &mut self.host
    }

    /// [`Instance::set`].
    pub fn set(&mut self, property: PropertyKey, value: impl Into<Value>) {
        self.instance.set(property, value);
    }

    /// [`Instance::send`]. Unlike a [`ChartEvent`], it does not make a step due.
    pub fn send(&mut self, event: EventKey) {
        self.instance.send(event);
    }

    /// Like [`send`](Self::send), with a value for SCXML's `_event.data`.
    pub fn send_with(&mut self, event: EventKey, data: impl Into<Value>) {
        self.instance.send_with(event, data);
    }

    /// Like [`send`](Self::send), for any name: see [`Instance::send_named`].
    pub fn send_named(&mut self, name: &str) {
        self.instance.send_named(name);
    }

    /// Like [`send_named`](Self::send_named), with a value for SCXML's `_event.data`.
    pub fn send_named_with(&mut self, name: &str, data: impl Into<Value>) {
        self.instance.send_named_with(name, data);
    }

    /// [`Instance::reply`].
    pub fn reply(&mut self, service: &str, name: &str, data: impl Into<Value>) -> bool {
        self.instance.reply(service, name, data)
    }

    /// [`Instance::finish`].
    pub fn finish(&mut self, service: &str, data: impl Into<Value>) -> bool {
        self.instance.finish(service, data)
    }

    /// [`Instance::enter`], with the host and Bevy's time.
    ///
    /// # Errors
    /// If the root of a synchronous chart does not resolve.
    pub fn enter(&mut self, me: &mut Me<'_, H>) -> Result<Outcome, EnterError> {
        self.has_tried_to_enter = true;
        self.call(me, |instance, host| instance.enter(host))
    }

    /// [`Instance::update`], with the host and Bevy's time.
    pub fn update(&mut self, me: &mut Me<'_, H>) -> Outcome {
        self.start_if_new(me) | self.call(me, |instance, host| instance.update(host))
    }

    /// [`Instance::react`], with the host and Bevy's time. It steps a chart of either dialect.
    pub fn react(&mut self, event: EventKey, me: &mut Me<'_, H>) -> Outcome {
        self.start_if_new(me) | self.call(me, |instance, host| instance.react(event, host))
    }

    /// [`Instance::leave`], with the host and Bevy's time. The next step or event enters it again.
    pub fn leave(&mut self, me: &mut Me<'_, H>) {
        self.has_tried_to_enter = false;
        self.call(me, |instance, host| instance.leave(host));
    }

    /// [`Instance::reload`], with the host and Bevy's time.
    pub fn reload(&mut self, chart: &Chart, me: &mut Me<'_, H>) -> Outcome {
        self.call(me, |instance, host| instance.reload(chart, host))
    }

    /// [`Instance::restore`], with the host. The saved delays go on from Bevy's present time.
    ///
    /// # Errors
    /// If the instance refuses the bytes. Its states are then unchanged.
    pub fn restore(
        &mut self,
        bytes: &[u8],
        how: Restore,
        me: &mut Me<'_, H>,
    ) -> Result<(), SnapshotError> {
        self.call(me, |instance, host| instance.restore(bytes, how, host))
    }

    fn receive(&mut self, event: &ChartEvent, me: &mut Me<'_, H>) -> Outcome {
        let started = self.start_if_new(me);
        if self.chart().dialect() == Dialect::Synchronous {
            self.send_named_with(&event.name, event.data.clone());
            return started;
        }
        // The event is sent within the call, so that it is not dated to the last one.
        started
            | self.call(me, |instance, host| {
                instance.send_named_with(&event.name, event.data.clone());
                instance.update(host)
            })
    }

    fn call<T>(
        &mut self,
        me: &mut Me<'_, H>,
        call: impl FnOnce(&mut Instance, &mut Bound<'_, '_, H>) -> T,
    ) -> T {
        let now = me.time().elapsed();
        self.instance.advance(now.saturating_sub(self.called_at.replace(now).unwrap_or(now)));
        self.host.prepare(&mut self.instance, me);
        call(&mut self.instance, &mut Bound { host: &mut self.host, me })
    }
}

impl<H: ChartHost> Drive for Statechart<H> {
    type Needs = H;

    const REPORTS_ERRORS: bool = true;

    fn install(app: &mut App) {
        lifecycle::observe(app, |event: &ChartEvent, chart: &mut Self, me: &mut Me<'_, H>| {
            chart.receive(event, me)
        });
    }

    fn start(&mut self, me: &mut Me<'_, H>) -> Outcome {
        self.enter(me).map_err(|error| report(error, me)).unwrap_or_default()
    }

    /// An update would enter it too, but cannot say why that failed.
    fn start_if_new(&mut self, me: &mut Me<'_, H>) -> Outcome {
        if self.has_tried_to_enter { Outcome::NONE } else { self.start(me) }
    }

    fn step(&mut self, me: &mut Me<'_, H>) -> Outcome {
        self.update(me)
    }

    fn stop(&mut self, me: &mut Me<'_, H>) {
        self.leave(me);
    }

    fn is_started(&self) -> bool {
        self.instance.is_entered()
    }

    fn has_state(&self, name: &str) -> bool {
        self.chart().tree().find(name).is_some()
    }

    fn state_names(&self) -> impl Iterator<Item = &str> {
        self.active_states().map(hfsm::StateInfo::name)
    }

    fn named_states(&self) -> Vec<Named> {
        self.active_states().map(|state| (state.id(), state.name().to_owned().into())).collect()
    }
}

impl<H: ChartHost> Deref for Statechart<H> {
    type Target = Instance;

    fn deref(&self) -> &Instance {
        &self.instance
    }
}

fn report<H: ChartHost>(error: impl std::error::Error + Send + Sync + 'static, me: &mut Me<'_, H>) {
    Problem::of_chart::<Statechart<H>>(me.entity(), error).report(&mut me.commands());
}

/// A host with its context, for the length of one call.
struct Bound<'a, 'm, H: ChartHost> {
    host: &'a mut H,
    me: &'a mut Me<'m, H>,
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
        self.host.observer()
    }
}
