use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use hfsm_bevy::prelude::*;

use crate::door::{self, Door, Label, Open, Push, Shut};
use crate::{Log, app, frames, log, trigger};

#[derive(Resource, Default)]
struct Changes(Vec<String>);

fn watched() -> App {
    let mut app = app(door::plugin().mark::<Open>().mark::<Shut>().announce_changes());
    app.init_resource::<Changes>().add_observer(
        |change: On<StateChange<Door>>, mut changes: ResMut<Changes>| {
            changes.0.push(change.to_string().split_once(": ").unwrap().1.to_owned());
        },
    );
    app
}

/// Whether it is marked as shut, and as open.
fn marks(app: &App, door: Entity) -> [bool; 2] {
    let door = app.world().entity(door);
    [door.contains::<Active<Shut>>(), door.contains::<Active<Open>>()]
}

#[test]
fn markers_follow_the_states_and_go_with_the_machine() {
    let mut app = watched();
    let door = door::spawn(&mut app, "a");
    assert_eq!(marks(&app, door), [true, false]);
    trigger(&mut app, Push(door));
    assert_eq!(marks(&app, door), [false, true]);
    frames::<3>(&mut app);
    assert_eq!(marks(&app, door), [true, false]);
    app.world_mut().entity_mut(door).insert(Door::default());
    assert_eq!(marks(&app, door), [true, false]);
    app.world_mut().entity_mut(door).remove::<Door>();
    assert_eq!(marks(&app, door), [false, false]);
}

#[test]
fn a_clone_is_marked_without_entering_again() {
    let mut app = watched();
    let door = door::spawn(&mut app, "a");
    trigger(&mut app, Push(door));
    log(&mut app);
    let clone = app.world().get::<Door>(door).unwrap().clone();
    let clone = app.world_mut().spawn((clone, Label("b"))).id();
    assert_eq!((log(&mut app).as_str(), marks(&app, clone)), ("", [false, true]));
}

#[test]
fn changes_are_announced_from_spawn_to_despawn() {
    let mut app = watched();
    let door = door::spawn(&mut app, "a");
    app.world_mut().get_mut::<Door>(door).unwrap().change_to::<Open>();
    app.update();
    app.world_mut().despawn(door);
    assert_eq!(
        app.world().resource::<Changes>().0,
        ["[] -> [Shut]", "[Shut] -> [Open, Swinging]", "[Open, Swinging] -> []"]
    );
}

#[test]
fn changes_that_observers_cause_stay_in_order() {
    let mut app = watched();
    let doors = ["a", "b"].map(|label| door::spawn(&mut app, label));
    for door in doors {
        trigger(&mut app, Push(door));
    }
    // Both shut in one step. The news of the first opens the second before its own news is out.
    app.world_mut().entity_mut(doors[0]).observe(
        move |change: On<StateChange<Door>>, mut commands: Commands| {
            assert!(change.entered::<Shut>() && change.left::<Open>() && !change.left::<Shut>());
            commands.trigger(Push(doors[1]));
        },
    );
    app.insert_resource(Changes::default());
    frames::<3>(&mut app);
    assert_eq!(
        app.world().resource::<Changes>().0,
        ["[Open, Swinging] -> [Shut]", "[Open, Swinging] -> [Shut]", "[Shut] -> [Open, Swinging]"]
    );
    assert_eq!(doors.map(|door| marks(&app, door)), [[true, false], [false, true]]);
}

#[test]
fn a_machine_counts_as_changed_only_when_it_enters_a_state() {
    let mut app = app(door::plugin());
    let note = |changed: Query<(), Changed<Door>>, mut log: ResMut<Log>| {
        log.0 = vec![changed.count().to_string()];
    };
    app.add_systems(Update, note.after(MachineSystems));
    let door = door::spawn(&mut app, "a");
    trigger(&mut app, Push(door));
    assert_eq!(frames(&mut app), ["1", "0", "1", "0"]);
}

#[test]
fn markers_and_news_catch_up_with_an_assignment() {
    let mut app = watched();
    let door = door::spawn(&mut app, "a");
    let earlier = app.world().get::<Door>(door).unwrap().clone();
    trigger(&mut app, Push(door));
    app.update();
    app.insert_resource(Changes::default());
    for _ in 0..2 {
        *app.world_mut().get_mut::<Door>(door).unwrap() = earlier.clone();
        app.update();
        assert_eq!(marks(&app, door), [true, false]);
        assert_eq!(app.world().resource::<Changes>().0, ["[Open, Swinging] -> [Shut]"]);
    }
}

#[test]
fn markers_and_news_go_on_after_an_observer_has_panicked() {
    let mut app = watched();
    app.insert_resource(bevy_ecs::error::FallbackErrorHandler(bevy_ecs::error::ignore));
    let doors = ["a", "b"].map(|label| door::spawn(&mut app, label));
    for door in doors {
        trigger(&mut app, Push(door));
    }
    app.world_mut()
        .entity_mut(doors[0])
        .observe(|_: On<StateChange<Door>>| -> () { panic!("on purpose") });
    frames::<4>(&mut app);
    assert_eq!(doors.map(|door| marks(&app, door)), [[true, false]; 2]);
    app.insert_resource(Changes::default());
    trigger(&mut app, Push(doors[1]));
    assert_eq!(
        (marks(&app, doors[1]), app.world().resource::<Changes>().0.len()),
        ([false, true], 1)
    );
}

#[hfsm::machine(context = Me<'_, Errand<N>>, event = Finish, completion)]
#[derive(Component)]
type Errand<const N: u8> = CompositeRoot<Busy, Done>;

impl<const N: u8> EntityContext for Errand<N> {
    type Components = ();
    type Resources = ();
}

#[derive(Event)]
struct Finish(u8);
#[derive(Default)]
struct Busy;
#[derive(Default)]
struct Done;

impl<const N: u8> hfsm::State<Errand<N>, Me<'_, Errand<N>>> for Busy {
    fn react(
        &mut self,
        finish: &Finish,
        control: &mut hfsm::Control<Errand<N>>,
        _: &mut Me<Errand<N>>,
    ) {
        if finish.0 == N {
            control.change_to::<Done>();
        }
    }
}

impl<const N: u8> hfsm::State<Errand<N>, Me<'_, Errand<N>>> for Done {
    fn transition(&mut self, control: &mut hfsm::Control<Errand<N>>, _: &mut Me<Errand<N>>) {
        if N == 0 { control.succeed() } else { control.fail() }
    }
}

fn errands() -> (App, [Entity; 2]) {
    let mut app = app(MachinePlugin::<Errand<0>>::new().mark::<Busy>().broadcast::<Finish>());
    app.add_plugins(
        MachinePlugin::<Errand<1>>::new().mark::<Busy>().broadcast_with(|it: &Finish| Finish(it.0)),
    );
    let both = [(); 2]
        .map(|()| app.world_mut().spawn((Errand::<0>::default(), Errand::<1>::default())).id());
    (app, both)
}

#[test]
fn a_marker_stays_while_any_machine_of_the_entity_is_in_its_state() {
    let (mut app, entities) = errands();
    let busy = [0, 1].map(|number| {
        trigger(&mut app, Finish(number));
        entities.map(|entity| app.world().entity(entity).contains::<Active<Busy>>())
    });
    assert_eq!(busy, [[true; 2], [false; 2]]);
}

#[test]
fn a_root_that_succeeds_or_fails_is_an_event() {
    fn note<const N: u8>(done: On<Completion<Errand<N>>>, mut log: ResMut<Log>) {
        log.0.push(format!("{N} {:?}", done.report));
    }
    let (mut app, [_, other]) = errands();
    app.add_observer(note::<0>).add_observer(note::<1>).world_mut().despawn(other);
    trigger(&mut app, Finish(0));
    assert_eq!(frames(&mut app), ["0 Success"]);
    trigger(&mut app, Finish(1));
    assert!(frames::<1>(&mut app)[0].contains("1 Failure"));
}

#[test]
fn markers_and_peers_follow_an_entity_that_the_game_has_disabled_in_its_own_way() {
    use bevy_ecs::system::RunSystemOnce;

    #[derive(Component)]
    struct Asleep;

    let mut app = app(App::register_disabling_component::<Asleep>);
    let door = door::spawn(app.add_plugins(door::plugin().mark::<Open>().mark::<Shut>()), "a");
    let earlier = app.world().get::<Door>(door).unwrap().clone();
    trigger(&mut app, Push(door));
    let is_open = move |peers: Peers<Door>| peers.is_active::<Open>(door);
    assert!(app.world_mut().run_system_once(is_open).unwrap());
    *app.world_mut().entity_mut(door).insert(Asleep).get_mut().unwrap() = earlier;
    app.update();
    assert_eq!(marks(&app, door), [true, false]);
    assert!(!app.world_mut().run_system_once(is_open).unwrap());
}
