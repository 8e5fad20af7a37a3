//! Statecharts from files as components.

use std::borrow::Cow;
use std::ops::{Deref, DerefMut};
use std::time::Duration;

use bevy_app::App;
use bevy_ecs::prelude::*;
use hfsm::{Observer, Outcome};
use hfsm_chart::{
    Action, ActionError, Chart, ChartControl, CustomAction, ExecutionError, Host, Instance, Value,
};

use crate::behaviour::{Drive, Named};
use crate::{EntityContext, Me, Problem, lifecycle};

/// A running chart as a component. It dereferences to its [`Instance`], whose clock follows Bevy's.
/// Call what changes its states inside [`Machines::call`](crate::Machines::call), or markers and
/// [`StateChange`](crate::StateChange) will lag until its next change.
///
/// `H` receives its actions, and tells one kind of chart from another: each `Statechart<H>` has its
/// own [`MachinePlugin`](crate::MachinePlugin).
#[derive(Component, Clone, Debug)]
pub struct Statechart<H: ChartHost = ()> {
    instance: Instance,
    host: H,
    /// Bevy's time at the last call.
    called_at: Option<Duration>,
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
    /// Any error raises `error.execution` with its text, and skips the rest of the block.
    fn custom(
        &mut self,
        action: &CustomAction,
        control: &mut ChartControl<'_>,
        me: &mut Me<'_, Self>,
    ) -> Result<(), ActionError> {
        Ok(())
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

impl ChartHost for () {}

/// An entity event that every [`Statechart`] of the entity reacts to at once.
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
        Self { instance, host, called_at: None }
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

    /// [`Instance::update`], with the host and Bevy's time. It is for
    /// [`Machines::call`](crate::Machines::call).
    pub fn update(&mut self, me: &mut Me<'_, H>) -> Outcome {
        self.start_if_new(me) | self.call(me, |instance, host| instance.update(host))
    }

    /// [`Instance::reload`], with the host and Bevy's time. It is for
    /// [`Machines::call`](crate::Machines::call).
    pub fn reload(&mut self, chart: &Chart, me: &mut Me<'_, H>) -> Outcome {
        self.call(me, |instance, host| instance.reload(chart, host))
    }

    /// An entity that was disabled or incomplete at insertion has not tried to start. An update
    /// would try too, but cannot say why it failed.
    fn start_if_new(&mut self, me: &mut Me<'_, H>) -> Outcome {
        if self.called_at.is_none() { self.start(me) } else { Outcome::NONE }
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

    fn install(app: &mut App) {
        lifecycle::observe(app, |event: &ChartEvent, chart: &mut Self, me: &mut Me<'_, H>| {
            chart.start_if_new(me)
                | chart.call(me, |instance, host| {
                    instance.send_named_with(&event.name, event.data.clone());
                    instance.update(host)
                })
        });
    }

    fn start(&mut self, me: &mut Me<'_, H>) -> Outcome {
        self.call(me, |instance, host| {
            instance.enter(host).map_err(|error| host.report(error)).unwrap_or_default()
        })
    }

    fn step(&mut self, me: &mut Me<'_, H>) -> Outcome {
        self.update(me)
    }

    fn stop(&mut self, me: &mut Me<'_, H>) {
        self.call(me, |instance, host| instance.leave(host));
    }

    fn is_started(&self) -> bool {
        self.instance.is_entered()
    }

    fn has_state(&self, name: &str) -> bool {
        self.chart().tree().find(name).is_some()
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

impl<H: ChartHost> DerefMut for Statechart<H> {
    fn deref_mut(&mut self) -> &mut Instance {
        &mut self.instance
    }
}

/// A host with its context, for the length of one call.
struct Bound<'a, 'm, H: ChartHost> {
    host: &'a mut H,
    me: &'a mut Me<'m, H>,
}

impl<H: ChartHost> Bound<'_, '_, H> {
    fn report(&mut self, error: impl std::error::Error + Send + Sync + 'static) {
        Problem::of_chart::<Statechart<H>>(self.me.entity(), error).report(&mut self.me.commands());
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

    fn log(&mut self, label: &str, value: Option<&Value>) {
        let value = value.map(Value::to_string).unwrap_or_default();
        log::info!("{}: {label} {value}", self.me.entity());
    }

    fn error(&mut self, error: &ExecutionError) {
        self.report(error.clone());
    }

    fn observer(&mut self) -> Option<&mut dyn Observer> {
        self.host.observer()
    }
}
