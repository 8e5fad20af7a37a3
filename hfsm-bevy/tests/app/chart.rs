use std::error::Error as _;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::RunSystemOnce;
use hfsm_bevy::prelude::*;
use hfsm_chart::{Action, Chart, ChartControl, Instance};

use crate::{Log, Problems, app, frames, log, problems, trigger};

pub fn scxml(body: &str) -> Chart {
    let source =
        format!(r#"<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">{body}</scxml>"#);
    Chart::parse("test.scxml", source).unwrap()
}

#[test]
fn a_chart_takes_events_and_its_delays_follow_bevys_time() {
    struct Lit;

    let chart = scxml(
        r#"<state id="Dark"><transition event="press" cond="_event.data == 2" target="Lit"/></state>
        <state id="Lit">
            <onentry><send event="out" delay="250ms"/></onentry>
            <transition event="out" target="Dark"/>
        </state>"#,
    );
    let mut app =
        app(MachinePlugin::<Statechart>::new().mark_named::<Lit>("Lit").announce_changes());
    app.add_observer(|change: On<StateChange<Statechart>>, mut log: ResMut<Log>| {
        log.0.extend(change.entered_names().map(str::to_owned));
    });
    let lamp = app.world_mut().spawn(Statechart::new(&chart)).id();
    assert_eq!(frames(&mut app), ["Dark", ""]);
    trigger(&mut app, ChartEvent::new(lamp, "press").with_data(2.0));
    assert_eq!(log(&mut app), "Lit");
    assert!(app.world().entity(lamp).contains::<Active<Lit>>());
    assert_eq!(frames(&mut app), ["", "", "Dark"]);
    assert!(!app.world().entity(lamp).contains::<Active<Lit>>());
    assert_eq!(problems(&mut app), []);
}

#[derive(Component)]
struct Heat(u32);

#[derive(Clone)]
struct Kettle;

impl EntityContext for Kettle {
    type Components = &'static mut Heat;
    type Resources = ResMut<'static, Log>;
}

impl ChartHost for Kettle {
    fn prepare(&mut self, instance: &mut Instance, me: &mut Me<Self>) {
        instance.set(instance.chart().property("hot").unwrap(), me.0 >= 2);
    }

    fn act(&mut self, action: Action, control: &mut ChartControl, me: &mut Me<Self>) {
        let name =
            |state| control.chart().state_info(state).map_or("(gone)", hfsm::StateInfo::name);
        match action {
            Action::Stay(state) if name(state) == "Heating" => me.0 += 1,
            Action::Enter(state) => me.resources.0.push(format!("+{}", name(state))),
            Action::Leave(state) => me.resources.0.push(format!("-{}", name(state))),
            _ => {}
        }
    }
}

#[test]
fn a_host_joins_a_chart_to_the_entitys_components() {
    let source = r#"<state id="On">
        <state id="Heating"><transition cond="hot" target="Boiled"/></state>
        <state id="Boiled"/>
    </state>"#;
    let instance = Instance::new(&Chart::parse("kettle.xml", source).unwrap());
    let mut app = app(MachinePlugin::<Statechart<Kettle>>::new());
    let kettle = app.world_mut().spawn((Statechart::with_host(instance, Kettle), Heat(0))).id();
    assert_eq!(frames(&mut app), ["+On, +Heating", "", "-Heating, +Boiled"]);
    app.world_mut().despawn(kettle);
    assert_eq!(log(&mut app), "-Boiled, -On");
}

#[test]
fn a_failed_expression_is_reported() {
    let chart =
        scxml(r#"<state id="A"><onentry><send event="x" delayexpr="'soon'"/></onentry></state>"#);
    let mut app = app(MachinePlugin::<Statechart>::new().parallel());
    app.world_mut().spawn(Statechart::new(&chart));
    app.update();
    let source = app.world().resource::<Problems>().0[0].source().unwrap();
    assert_eq!(source.downcast_ref::<hfsm_chart::ExecutionError>().unwrap().line(), 1);
    assert_eq!(problems(&mut app), [ProblemKind::Chart]);
}

#[test]
fn a_reload_announces_only_the_states_that_differ() {
    let kettle = |first: &str, inner: &str| {
        format!(
            r#"<state id="On" initial="Heating">{first}
                <state id="Heating"><transition cond="hot" target="On"/><state id="{inner}"/></state>
            </state>"#
        )
    };
    let old = Chart::parse("kettle.xml", kettle("", "Quiet")).unwrap();
    let new = old.reload(kettle(r#"<state id="Added"/>"#, "Singing")).unwrap();
    let mut app = app(MachinePlugin::<Statechart<Kettle>>::new().announce_changes());
    let chart = Statechart::with_host(Instance::new(&old), Kettle);
    let entity = app.world_mut().spawn((chart, Heat(0))).id();
    log(&mut app);
    app.add_observer(|change: On<StateChange<Statechart<Kettle>>>, mut log: ResMut<Log>| {
        log.0.push(change.to_string());
    });
    let reload = move |mut kettles: Machines<Statechart<Kettle>>| {
        kettles.call(entity, |kettle, me| kettle.reload(&new, me)).unwrap();
    };
    app.world_mut().run_system_once(reload).unwrap();
    assert_eq!(log(&mut app), format!("-(gone), +Singing, {entity}: [Quiet] -> [Singing]"));
}

#[test]
fn a_chart_that_cannot_start_is_reported_once_even_if_its_components_come_late() {
    let source = r#"<state id="On" initial="Wait">
        <pseudo id="Wait"><transition cond="hot" target="Boiled"/></pseudo><state id="Boiled"/>
    </state>"#;
    let instance = Instance::new(&Chart::parse("kettle.xml", source).unwrap());
    let chart = Statechart::with_host(instance, Kettle);
    for cadence in [Cadence::frame(), Cadence::manual()] {
        let mut app = app(MachinePlugin::<Statechart<Kettle>>::new().with_cadence(cadence));
        app.world_mut().spawn((chart.clone(), Heat(0)));
        app.world_mut().spawn(chart.clone()).insert(Heat(0));
        let pushed = app.world_mut().spawn(chart.clone()).insert(Heat(0)).id();
        trigger(&mut app, ChartEvent::new(pushed, "push"));
        assert_eq!(frames(&mut app), ["", ""]);
        assert_eq!(problems(&mut app), [ProblemKind::Chart; 3]);
    }
}

fn jumper() -> Statechart {
    let source = r#"<state id="Hero">
        <state id="Ground"><transition event="die" target="Dead"/><transition event="jump" target="Air"/></state>
        <state id="Air"/><state id="Dead"/>
    </state>"#;
    Statechart::new(&Chart::parse("hero.xml", source).unwrap())
}

fn leaf(app: &bevy_app::App, entity: Entity) -> &str {
    app.world().get::<Statechart>(entity).unwrap().active_states().last().unwrap().name()
}

#[test]
fn a_synchronous_chart_takes_a_frames_events_as_one_set() {
    for cadence in [Cadence::frame(), Cadence::on_event(), Cadence::fixed_tick()] {
        let mut app = app(MachinePlugin::<Statechart>::new().with_cadence(cadence));
        let hero = app.world_mut().spawn(jumper()).id();
        trigger(&mut app, ChartEvent::new(hero, "jump"));
        trigger(&mut app, ChartEvent::new(hero, "die"));
        assert_eq!(leaf(&app, hero), "Ground");
        app.update();
        assert_eq!(leaf(&app, hero), "Dead");
    }
}

#[test]
fn an_event_is_no_extra_step_of_a_synchronous_chart() {
    let chart = Chart::parse(
        "kettle.xml",
        r#"<state id="Heating"><state id="A"><transition cond="hot" target="A"/></state></state>"#,
    );
    let chart = Statechart::with_host(Instance::new(&chart.unwrap()), Kettle);
    let mut app = app(MachinePlugin::<Statechart<Kettle>>::new());
    let kettle = app.world_mut().spawn((chart, Heat(0))).id();
    for name in ["a", "b", "c"] {
        trigger(&mut app, ChartEvent::new(kettle, name));
    }
    app.update();
    assert_eq!(app.world().get::<Heat>(kettle).unwrap().0, 1);
}

#[test]
fn a_gathered_event_waits_for_an_entity_that_cannot_step() {
    let mut app = app(MachinePlugin::<Statechart>::new().with_cadence(Cadence::on_event()));
    let hero = app.world_mut().spawn(jumper()).id();
    trigger(&mut app, ChartEvent::new(hero, "jump"));
    app.world_mut().entity_mut(hero).insert(Disabled);
    app.update();
    app.world_mut().resource_mut::<MachineStepping<Statechart>>().trigger();
    app.update();
    app.world_mut().entity_mut(hero).remove::<Disabled>();
    assert_eq!(leaf(&app, hero), "Ground");
    app.update();
    assert_eq!(leaf(&app, hero), "Air");
}
