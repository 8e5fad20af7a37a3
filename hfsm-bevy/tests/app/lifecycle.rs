use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::RunSystemOnce;
use hfsm_bevy::prelude::*;

use crate::door::{self, Door, Label, Open, Push};
use crate::{app, frames, log, problems, trigger};

#[test]
fn enters_on_spawn_and_leaves_on_despawn() {
    let mut app = app(door::plugin());
    let door = app.world_mut().spawn((Door::default(), Label("a"))).id();
    assert_eq!(log(&mut app), "a +Shut");
    assert_eq!(frames(&mut app), ["a at 100", "a at 200"]);
    app.world_mut().despawn(door);
    assert_eq!(frames(&mut app), ["a -Shut", ""]);
    assert_eq!(problems(&mut app), []);
}

#[test]
fn leaves_on_replacement_and_removal() {
    let mut app = app(door::plugin());
    let door = door::spawn(&mut app, "a");
    app.world_mut().entity_mut(door).insert(Door::default());
    assert_eq!(log(&mut app), "a -Shut, a +Shut");
    app.world_mut().entity_mut(door).remove::<(Label, Door)>();
    assert_eq!(frames(&mut app), ["a -Shut"]);
}

#[test]
fn a_batch_of_spawns_enters_in_order() {
    let mut app = app(door::plugin());
    app.world_mut().spawn_batch(["a", "b"].map(|label| (Door::default(), Label(label))));
    assert_eq!(log(&mut app), "a +Shut, b +Shut");
}

#[test]
fn components_may_come_after_the_machine() {
    let mut app = app(door::plugin());
    app.world_mut().spawn(Door::default()).insert(Label("a"));
    assert_eq!(frames(&mut app), ["a +Shut, a at 100"]);
    assert_eq!(problems(&mut app), []);
}

#[test]
fn a_disabled_entity_rests_but_still_leaves() {
    let mut app = app(door::plugin());
    let door = door::spawn(&mut app, "a");
    app.world_mut().entity_mut(door).insert(Disabled);
    trigger(&mut app, Push(door));
    assert_eq!(frames(&mut app), [""]);
    app.world_mut().despawn(door);
    assert_eq!((log(&mut app), problems(&mut app)), ("a -Shut".to_owned(), vec![]));
}

#[test]
fn an_event_reaches_its_target_alone_and_timers_read_bevys_time() {
    let mut app = app(door::plugin());
    let (door, wall) = (door::spawn(&mut app, "a"), app.world_mut().spawn_empty().id());
    let other = door::spawn(&mut app, "b");
    trigger(&mut app, Push(wall));
    trigger(&mut app, Push(door));
    app.world_mut().despawn(other);
    assert_eq!(log(&mut app), "a -Shut, a +Open, b -Shut");
    assert_eq!(
        frames(&mut app),
        ["a open for 100", "a open for 200", "a open for 300, a -Open, a +Shut"]
    );
    assert_eq!(problems(&mut app), []);
}

#[test]
fn other_events_can_be_converted() {
    #[derive(EntityEvent)]
    struct Kick(Entity);

    let mut app = app(door::plugin().react_with(|kick: &Kick| Push(kick.0)));
    let door = door::spawn(&mut app, "a");
    trigger(&mut app, Kick(door));
    assert_eq!(log(&mut app), "a -Shut, a +Open");
}

#[test]
fn a_system_can_call_one_machine_by_hand() {
    let mut app = app(door::plugin());
    let door = door::spawn(&mut app, "a");
    let open = move |mut doors: Machines<Door>| {
        let outcome = doors.call(door, |door, me| {
            door.change_to::<Open>();
            door.apply(me)
        });
        assert!(outcome.unwrap().changed());
    };
    app.world_mut().run_system_once(open).unwrap();
    assert_eq!(log(&mut app), "a -Shut, a +Open");
}

#[test]
fn an_entry_that_was_put_off_is_made_up_for_whatever_the_cadence() {
    let mut app = app(|_: &mut bevy_app::App| {});
    app.world_mut().spawn((Door::default(), Label("early")));
    app.add_plugins(door::plugin().with_cadence(Cadence::on_event()));
    assert_eq!(frames(&mut app), ["early +Shut"]);

    app.world_mut().spawn(Door::default()).insert(Label("late"));
    let disabled = app.world_mut().spawn((Door::default(), Label("disabled"), Disabled)).id();
    assert_eq!(frames(&mut app), ["late +Shut", ""]);
    app.world_mut().entity_mut(disabled).remove::<Disabled>();
    assert_eq!(frames(&mut app), ["disabled +Shut", ""]);
    assert_eq!(problems(&mut app), []);
}

#[test]
fn an_entity_that_the_game_has_disabled_in_its_own_way_leaves_too() {
    #[derive(Component)]
    struct Asleep;

    let mut app =
        app(|app: &mut bevy_app::App| app.world_mut().register_disabling_component::<Asleep>());
    let door = door::spawn(app.add_plugins(door::plugin()), "a");
    app.world_mut().entity_mut(door).insert(Asleep);
    assert_eq!(frames(&mut app), [""]);
    app.world_mut().despawn(door);
    assert_eq!(log(&mut app), "a -Shut");
}
