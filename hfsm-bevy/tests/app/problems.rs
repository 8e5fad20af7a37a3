use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use bevy_ecs::system::RunSystemOnce;
use hfsm::prelude::*;
use hfsm_bevy::prelude::*;

use crate::door::{self, Door, Label, Push, Shut};
use crate::{Log, Problems, app, collect_problems, frames, problems, trigger};

#[test]
fn a_missing_component_is_reported_once_and_stops_no_one_else() {
    let mut app = app(door::plugin());
    let bare = app.world_mut().spawn(Door::default()).id();
    door::spawn(&mut app, "a");
    assert_eq!(frames(&mut app), ["a at 100", "a at 200"]);
    let problems: Vec<_> =
        app.world().resource::<Problems>().0.iter().map(ToString::to_string).collect();
    let reason = "the entity lacks a component of `&app::door::Label`";
    assert_eq!(problems, [format!("`app::door::Door` of entity {bare} cannot step: {reason}")]);
}

#[test]
fn a_lost_component_is_reported_for_steps_events_and_leaving() {
    let mut app = app(door::plugin().mark::<Shut>());
    let door = door::spawn(&mut app, "a");
    app.world_mut().entity_mut(door).remove::<Label>();
    app.update();
    trigger(&mut app, Push(door));
    app.world_mut().entity_mut(door).remove::<Door>();
    assert_eq!(problems(&mut app), [ProblemKind::MissingComponent; 3]);
    assert!(!app.world().entity(door).contains::<Active<Shut>>());
}

#[test]
fn a_missing_resource_matters_only_while_there_are_machines() {
    let mut app = app(door::plugin());
    app.world_mut().remove_resource::<Log>();
    app.update();
    assert_eq!(problems(&mut app), []);
    app.world_mut().spawn((Door::default(), Label("a")));
    app.update();
    app.update();
    assert_eq!(problems(&mut app), [ProblemKind::MissingResource]);
    app.init_resource::<Log>();
    assert_eq!(frames(&mut app), ["a +Shut, a at 400"]);
}

#[test]
fn a_missing_time_plugin_is_reported_once() {
    let mut app = App::new();
    collect_problems(app.add_plugins(door::plugin()).init_resource::<Log>());
    door::spawn(&mut app, "a");
    door::spawn(&mut app, "b");
    assert_eq!(frames(&mut app), ["a at 0, b at 0"]);
    assert_eq!(problems(&mut app), [ProblemKind::MissingTime]);
}

#[test]
fn a_marker_for_an_unknown_state_is_reported() {
    let mut app = app(door::plugin().mark_named::<()>("Ajar"));
    door::spawn(&mut app, "a");
    assert_eq!(problems(&mut app), [ProblemKind::UnknownState]);
}

#[test]
fn a_call_for_an_entity_with_no_machine_is_an_error() {
    let mut app = app(door::plugin());
    let wall = app.world_mut().spawn_empty().id();
    let call = move |mut doors: Machines<Door>| doors.call(wall, Door::update).unwrap_err().kind();
    assert_eq!(app.world_mut().run_system_once(call).unwrap(), ProblemKind::NoMachine);
}

#[hfsm::machine(context = Me<'_, Echo>, queue = 1)]
#[derive(Component)]
type Echo = CompositeRoot<Shouting>;

impl EntityContext for Echo {
    type Components = ();
    type Resources = ();
}

#[derive(Default)]
struct Shouting;

impl State<Echo, Me<'_, Echo>> for Shouting {
    fn update(&mut self, scope: &mut Scope<Echo>, _: &mut Me<Echo>) {
        scope.raise(());
        scope.raise(());
    }
}

#[test]
fn dropped_events_are_reported() {
    let mut app = app(MachinePlugin::<Echo>::new());
    app.world_mut().spawn(Echo::default());
    app.update();
    assert_eq!(problems(&mut app), [ProblemKind::Limit]);
}

#[test]
fn a_limit_is_reported_in_a_call_by_hand_too() {
    let mut app = app(MachinePlugin::<Echo>::new());
    let echo = app.world_mut().spawn(Echo::default()).id();
    let call =
        move |mut all: Machines<Echo>| all.call(echo, |echo, me| _ = echo.update(me)).unwrap();
    app.world_mut().run_system_once(call).unwrap();
    assert_eq!(problems(&mut app), [ProblemKind::Limit]);
}

fn texts(app: &App) -> Vec<String> {
    app.world().resource::<Problems>().0.iter().map(ToString::to_string).collect()
}

#[test]
fn a_marker_that_no_plugin_keeps_is_reported_once_with_the_missing_line() {
    let mut app = app(door::plugin().mark::<Shut>());
    let system = |_: Query<(), With<Active<Shut>>>, _: Query<(), Without<Active<door::Open>>>| {};
    frames::<3>(app.add_systems(bevy_app::Update, system));
    assert!(
        matches!(&texts(&app)[..], [text] if text.contains("`.mark::<Open>()`")),
        "{:?}",
        texts(&app)
    );
}

#[test]
fn a_machine_with_no_plugin_is_reported_once_with_the_missing_line() {
    for schedule in [bevy_app::First.intern(), bevy_app::Update.intern(), bevy_app::Last.intern()] {
        let mut app = app(|_: &mut App| {});
        frames::<4>(
            app.add_systems(schedule, |mut commands: Commands| _ = commands.spawn(Echo::default())),
        );
        let line = "`MachinePlugin::<Echo>::new()`";
        assert!(matches!(&texts(&app)[..], [text] if text.contains(line)), "{:?}", texts(&app));
    }
}

#[cfg(feature = "chart")]
#[test]
fn a_custom_action_that_no_host_knows_is_reported() {
    let chart =
        crate::chart::scxml(r#"<state id="A"><onentry><g:paly xmlns:g="game"/></onentry></state>"#);
    let mut app = app(MachinePlugin::<Statechart>::new());
    app.world_mut().spawn(Statechart::new(&chart));
    assert!(
        matches!(&texts(&app)[..], [text] if text.contains("test.scxml:1:") && text.contains("paly"))
    );
}
