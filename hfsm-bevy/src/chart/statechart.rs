//! Statecharts from files as components.

use std::ops::Deref;
use std::time::Duration;

use bevy_ecs::entity::{ComponentCloneCtx, SourceComponent};
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use hfsm::{Outcome, Restore, SnapshotError};
use hfsm_chart::{Chart, Dialect, EnterError, EventKey, Instance, PropertyKey, Value};

use super::events::ChartEvent;
use super::host::{self, Bound, ChartHost};
use crate::me::Me;
use crate::{lifecycle, mistakes};

/// A running chart as a component, whose clock follows Bevy's.
///
/// It dereferences to its [`Instance`] for questions and snapshots. A `Query<&mut Statechart>` can
/// set properties and send events for the next step. The calls that run the chart take `me`, so
/// that its host hears of them: make those inside [`Machines::call`](crate::Machines::call).
///
/// `H` receives its actions, and tells one kind of chart from another: each `Statechart<H>` has its
/// own [`MachinePlugin`](crate::MachinePlugin).
#[derive(Component, Clone, Debug)]
#[component(on_add = Self::added, clone_behavior = Custom(Self::cloned))]
pub struct Statechart<H: ChartHost = ()> {
    instance: Instance,
    host: H,
    /// Bevy's time when the instance's clock was last moved on.
    now: Option<Duration>,
    has_tried_to_enter: bool,
    /// The events that came while the chart was loading.
    pub(super) early: Vec<ChartEvent>,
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
        Self { instance, host, now: None, has_tried_to_enter: false, early: Vec::new() }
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
        self.call(me, |instance, host| instance.enter(host)).inspect(|&outcome| note(outcome, me))
    }

    /// [`Instance::update`], with the host and Bevy's time.
    pub fn update(&mut self, me: &mut Me<'_, H>) -> Outcome {
        self.start_if_new(me) | self.run(me, |instance, host| instance.update(host))
    }

    /// [`Instance::react`], with the host and Bevy's time. It steps a chart of either dialect.
    pub fn react(&mut self, event: EventKey, me: &mut Me<'_, H>) -> Outcome {
        self.start_if_new(me) | self.run(me, |instance, host| instance.react(event, host))
    }

    /// [`Instance::leave`], with the host and Bevy's time. The next step or event enters it again.
    pub fn leave(&mut self, me: &mut Me<'_, H>) {
        self.has_tried_to_enter = false;
        self.call(me, |instance, host| instance.leave(host));
    }

    /// [`Instance::reload`], with the host and Bevy's time.
    pub fn reload(&mut self, chart: &Chart, me: &mut Me<'_, H>) -> Outcome {
        self.run(me, |instance, host| instance.reload(chart, host))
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

    pub(super) fn receive(&mut self, event: &ChartEvent, me: &mut Me<'_, H>) -> Outcome {
        let started = self.start_if_new(me);
        if self.chart().dialect() == Dialect::Synchronous {
            self.send_named_with(event.name(), event.data().clone());
            return started;
        }
        // The event is sent within the call, so that it is not dated to the last one.
        started
            | self.run(me, |instance, host| {
                instance.send_named_with(event.name(), event.data().clone());
                instance.update(host)
            })
    }

    /// An update would enter it too, but cannot say why that failed.
    pub(super) fn start_if_new(&mut self, me: &mut Me<'_, H>) -> Outcome {
        if self.has_tried_to_enter {
            return Outcome::NONE;
        }
        self.enter(me).map_err(|error| host::report(error, me)).unwrap_or_default()
    }

    fn run(
        &mut self,
        me: &mut Me<'_, H>,
        call: impl FnOnce(&mut Instance, &mut Bound<'_, '_, H>) -> Outcome,
    ) -> Outcome {
        let outcome = self.call(me, call);
        note(outcome, me);
        outcome
    }

    fn call<T>(
        &mut self,
        me: &mut Me<'_, H>,
        call: impl FnOnce(&mut Instance, &mut Bound<'_, '_, H>) -> T,
    ) -> T {
        self.advance_to(me.time().elapsed());
        self.host.prepare(&mut self.instance, me);
        let host = &mut Bound::new(self.instance.chart(), &mut self.host, me);
        call(&mut self.instance, host)
    }

    pub(super) fn advance_to(&mut self, now: Duration) {
        self.instance.advance(now.saturating_sub(self.now.replace(now).unwrap_or(now)));
    }

    fn added(mut world: DeferredWorld<'_>, context: HookContext) {
        mistakes::expect_plugin::<Self>(&mut world, context.entity);
    }

    fn cloned(source: &SourceComponent<'_>, context: &mut ComponentCloneCtx<'_, '_>) {
        if context.moving() {
            lifecycle::move_whole::<Self, Self>(context);
        } else if let Some(this) = source.read::<Self>()
            && let Some(host) = host::clone(&this.host, context)
        {
            let (instance, early) = (this.instance.clone(), this.early.clone());
            context.write_target_component(Self { instance, host, early, ..*this });
        }
    }
}

/// Tells the plugin of an outcome. The host has been told of errors, and a chart has no root that can fail.
fn note<H: ChartHost>(outcome: Outcome, me: &mut Me<'_, H>) {
    me.outcome |= Outcome::CHANGED.when(outcome.changed())
        | Outcome::SUCCEEDED.when(outcome.succeeded())
        | Outcome::LOOPED.when(outcome.looped())
        | Outcome::OVERFLOWED.when(outcome.overflowed());
}

impl<H: ChartHost> Deref for Statechart<H> {
    type Target = Instance;

    fn deref(&self) -> &Instance {
        &self.instance
    }
}
