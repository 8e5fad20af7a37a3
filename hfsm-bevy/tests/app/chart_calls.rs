//! Calls of a chart by hand.

use bevy_app::App;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::Allow;
use bevy_ecs::system::SystemState;
use hfsm::Restore;
use hfsm_bevy::prelude::*;
use hfsm_chart::{Action, Chart, ChartControl, Instance};

use crate::chart::scxml;
use crate::{Log, app, frames, log, trigger};

struct Scribe;
type Lamp = Statechart<Scribe>;

impl EntityContext for Scribe {
    type Components = ();
    type Resources = ResMut<'static, Log>;
}

impl ChartHost for Scribe {
    fn act(&mut self, action: Action, control: &mut ChartControl, me: &mut Me<Self>) {
        let name = |state| control.chart().state_info(state).unwrap().name();
        match action {
            Action::Enter(state) => me.resources.0.push(format!("+{}", name(state))),
            Action::Leave(state) => me.resources.0.push(format!("-{}", name(state))),
            _ => {}
        }
    }
}

fn chart() -> Chart {
    scxml(
        r#"<datamodel><data id="watts" expr="0"/></datamodel>
        <state id="Dark">
            <transition event="press" target="Lit"/>
            <transition event="dial" cond="_event.data == watts" target="Lit"/>
        </state>
        <state id="Lit">
            <onentry><send event="out" delay="250ms"/></onentry>
            <transition event="out" target="Dark"/>
        </state>"#,
    )
}

fn lamp(chart: &Chart) -> Lamp {
    Statechart::with_host(Instance::new(chart), Scribe)
}

/// What the host logs in a call.
fn call<T>(
    app: &mut App,
    lamp: Entity,
    call: impl FnOnce(&mut Lamp, &mut Me<Scribe>) -> T,
) -> String {
    let mut state = SystemState::<Machines<Lamp, Allow<Disabled>>>::new(app.world_mut());
    state.get_mut(app.world_mut()).unwrap().call(lamp, call).unwrap();
    state.apply(app.world_mut());
    log(app)
}

#[test]
fn every_call_reaches_the_host() {
    let (chart, mut app) = (chart(), app(MachinePlugin::<Lamp>::new()));
    let entity = app.world_mut().spawn(lamp(&chart)).id();
    let dark = app.world().get::<Lamp>(entity).unwrap().snapshot().unwrap();
    let press = chart.event("press").unwrap();
    assert_eq!(log(&mut app), "+Dark");
    assert_eq!(call(&mut app, entity, |lamp, me| lamp.react(press, me)), "-Dark, +Lit");
    assert_eq!(
        call(&mut app, entity, |lamp, me| lamp.restore(&dark, Restore::WithCallbacks, me).unwrap()),
        "-Lit, +Dark"
    );
    assert_eq!(call(&mut app, entity, Lamp::leave), "-Dark");
    assert_eq!(call(&mut app, entity, |lamp, me| lamp.enter(me).unwrap()), "+Dark");
    call(&mut app, entity, Lamp::leave);
    assert_eq!(frames(&mut app), ["+Dark"]);
}

#[test]
fn what_a_query_sets_and_sends_is_for_the_next_step() {
    let chart = chart();
    let (press, dial) = (chart.event("press").unwrap(), chart.event("dial").unwrap());
    let senders: [&dyn Fn(&mut Lamp); 4] = [
        &|lamp| lamp.send(press),
        &|lamp| lamp.send_with(dial, 40),
        &|lamp| lamp.send_named("press"),
        &|lamp| lamp.send_named_with("dial", 40),
    ];
    for send in senders {
        let mut app = app(MachinePlugin::<Lamp>::new());
        let entity = app.world_mut().spawn(lamp(&chart)).id();
        let mut lamp = app.world_mut().get_mut::<Lamp>(entity).unwrap();
        lamp.set(chart.property("watts").unwrap(), 40);
        send(&mut lamp);
        assert_eq!(log(&mut app), "+Dark");
        assert_eq!(frames(&mut app), ["-Dark, +Lit"]);
    }
}

#[test]
fn a_chart_that_is_loaded_while_disabled_does_not_enter_and_keeps_its_delays() {
    struct Lit;

    let (chart, mut app) = (chart(), app(MachinePlugin::<Lamp>::new().mark_named::<Lit>("Lit")));
    let first = app.world_mut().spawn(lamp(&chart)).id();
    trigger(&mut app, ChartEvent::new(first, "press"));
    app.update();
    let saved = app.world().get::<Lamp>(first).unwrap().snapshot().unwrap();
    app.world_mut().despawn(first);
    frames::<5>(&mut app);

    let loaded = app.world_mut().spawn((lamp(&chart), Disabled)).id();
    let restore =
        |lamp: &mut Lamp, me: &mut Me<Scribe>| lamp.restore(&saved, Restore::Silent, me).unwrap();
    assert_eq!(call(&mut app, loaded, restore), "");
    assert!(app.world_mut().entity_mut(loaded).remove::<Disabled>().contains::<Active<Lit>>());
    assert_eq!(frames(&mut app), ["", "-Lit, +Dark"]);
}

#[test]
fn an_event_fires_the_delays_that_fell_due_without_a_step() {
    let mut app = app(MachinePlugin::<Lamp>::new().with_cadence(Cadence::manual()));
    let entity = app.world_mut().spawn(lamp(&chart())).id();
    trigger(&mut app, ChartEvent::new(entity, "press"));
    assert_eq!(frames(&mut app), ["+Dark, -Dark, +Lit", "", "", ""]);
    trigger(&mut app, ChartEvent::new(entity, "other"));
    assert_eq!(log(&mut app), "-Lit, +Dark");
}
