use bevy_app::Update;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_time::{Time, Virtual};
use hfsm_bevy::prelude::*;

use crate::door::{self, Door, Push, Shut};
use crate::{app, frames, log, trigger};

#[derive(Resource)]
struct Playing;

#[test]
fn a_run_condition_stops_steps_but_not_events_or_timers() {
    let mut app = app(door::plugin());
    app.configure_sets(Update, MachineSystems.run_if(resource_exists::<Playing>));
    let door = door::spawn(&mut app, "a");
    trigger(&mut app, Push(door));
    assert_eq!(frames(&mut app), ["a -Shut, a +Open", "", ""]);
    app.insert_resource(Playing);
    assert_eq!(frames(&mut app), ["a open for 400, a -Open, a +Shut"]);
}

#[test]
fn a_disabled_entitys_timers_run_on() {
    let mut app = app(door::plugin());
    let door = door::spawn(&mut app, "a");
    trigger(&mut app, Push(door));
    app.world_mut().entity_mut(door).insert(Disabled);
    frames::<3>(&mut app);
    app.world_mut().entity_mut(door).remove::<Disabled>();
    assert_eq!(frames(&mut app), ["a open for 400, a -Open, a +Shut"]);
}

#[test]
fn a_pause_of_virtual_time_stops_steps_and_timers_in_every_cadence_but_not_events() {
    let every = Cadence::every(crate::FRAME);
    for cadence in
        [Cadence::frame(), Cadence::late(), Cadence::fixed_tick(), every, Cadence::on_event()]
    {
        let mut app = app(door::plugin().with_cadence(cadence));
        app.insert_resource(Time::<bevy_time::Fixed>::from_duration(crate::FRAME));
        app.world_mut().resource_mut::<Time<Virtual>>().pause();
        let door = door::spawn(&mut app, "a");
        trigger(&mut app, Push(door));
        assert_eq!(frames(&mut app), ["a -Shut, a +Open", "", "", ""]);
        app.world_mut().resource_mut::<Time<Virtual>>().unpause();
        assert_eq!(frames(&mut app), ["a open for 100"]);
    }
}

#[test]
fn machines_on_real_time_go_on_in_a_pause() {
    let mut app = app(door::plugin().on_real_time());
    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    door::spawn(&mut app, "a");
    assert_eq!(frames(&mut app), ["a at 100", "a at 200"]);
}

#[test]
fn a_stopwatch_and_the_owners_requests_wait_for_an_event_if_steps_do() {
    let mut app = app(door::plugin().with_cadence(Cadence::on_event()));
    let door = door::spawn(&mut app, "a");
    trigger(&mut app, Push(door));
    log(&mut app);
    assert_eq!(frames(&mut app), ["a open for 100", "", "", ""]);
    app.world_mut().get_mut::<Door>(door).unwrap().change_to::<Shut>();
    assert_eq!(frames(&mut app), [""]);
    trigger(&mut app, Push(door));
    assert!(log(&mut app).starts_with("a -Open, a +Shut"));
}
