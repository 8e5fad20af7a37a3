use std::time::Duration;

use bevy_app::{PostUpdate, Update};
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use hfsm_bevy::prelude::*;

use crate::door::{self, Door, Push};
use crate::{Log, app, frames, log, trigger};

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

#[test]
fn late_steps_in_post_update() {
    let mut app = app(door::plugin().with_cadence(Cadence::late()));
    let say = |word: &'static str| move |mut log: ResMut<Log>| log.0.push(word.to_owned());
    app.add_systems(Update, say("update").after(MachineSystems))
        .add_systems(PostUpdate, say("after").after(MachineSystems));
    door::spawn(&mut app, "a");
    assert_eq!(frames(&mut app), ["update, a at 100, after"]);
}

#[test]
fn fixed_ticks_keep_to_the_fixed_clock_even_for_events() {
    let mut app = app(door::plugin().with_cadence(Cadence::fixed_tick()));
    app.insert_resource(Time::<Fixed>::from_duration(ms(40)));
    let door = door::spawn(&mut app, "a");
    assert_eq!(frames(&mut app), ["a at 40, a at 80"]);
    trigger(&mut app, Push(door));
    log(&mut app);
    assert_eq!(frames(&mut app), ["a open for 40, a open for 80, a open for 120"]);
}

#[test]
fn an_interval_skips_frames() {
    let mut app = app(door::plugin().with_cadence(Cadence::every(ms(250))));
    door::spawn(&mut app, "a");
    assert_eq!(frames(&mut app), ["", "", "a at 300", "", "a at 500"]);
}

#[test]
fn an_event_wakes_its_target_alone_after_the_delay() {
    let mut app = app(door::plugin().with_cadence(Cadence::after_event(ms(150))));
    let [a, b, _] = ["a", "b", "c"].map(|label| door::spawn(&mut app, label));
    trigger(&mut app, Push(a));
    assert_eq!(frames(&mut app), ["a -Shut, a +Open"]);
    trigger(&mut app, Push(a));
    trigger(&mut app, Push(b));
    log(&mut app);
    assert_eq!(frames(&mut app), ["a open for 200", "b open for 200", ""]);
}

#[test]
fn manual_steps_once_for_a_trigger() {
    let mut app = app(door::plugin().with_cadence(Cadence::manual()));
    door::spawn(&mut app, "a");
    assert_eq!(frames(&mut app), [""]);
    app.world_mut().resource_mut::<MachineStepping<Door>>().trigger();
    assert_eq!(frames(&mut app), ["a at 200", ""]);
}
