//! Events by name, and keys that are not the chart's own.

use std::panic::{AssertUnwindSafe, catch_unwind};

use hfsm_chart::{Action, Actions, Chart, Instance, Value};

use crate::support::{Player, chart, leaves, scxml};

fn switch(state: &str, event: &str, property: &str) -> Chart {
    chart(&format!(
        "<state id='R'><state id='{state}'><transition event='{event}' target='On'/>
         <transition cond='{property}' target='On'/></state><state id='On'/></state>"
    ))
}

#[test]
fn a_key_of_another_chart_panics_in_a_debug_build_and_otherwise_names_nothing() {
    let (own, other) = (switch("Off", "hail", "near"), switch("Dark", "turn", "lit"));
    let (state, lit) = (other.state("Dark").unwrap(), other.property("lit").unwrap());
    let uses: [&dyn Fn(&mut Instance); 4] = [
        &|instance| instance.send(other.event("turn").unwrap()),
        &|instance| instance.set(lit, true),
        &|instance| assert_eq!(instance.get(lit), false.into()),
        &|instance| assert!(!instance.is_active(state)),
    ];
    for misuse in uses {
        let mut player = Player::start(&own);
        let panic = catch_unwind(AssertUnwindSafe(|| misuse(&mut player.instance))).err();
        let is_named =
            panic.map(|text| text.downcast::<String>().unwrap().contains("another chart"));
        assert_eq!(is_named, cfg!(debug_assertions).then_some(true));
        assert_eq!(player.after(""), "Off");
    }
    assert!(own.state_info(state).is_none());
    assert_ne!(own.state("Off").unwrap(), state);
}

#[test]
fn a_key_of_a_later_version_names_nothing_yet() {
    let old = switch("Off", "hail", "near");
    let new = old.reload("<state id='R'><transition event='new' target='R'/></state>").unwrap();
    assert!(!Player::start(&old).instance.react(new.event("new").unwrap(), &mut ()).changed());
}

#[test]
fn the_host_and_its_actions_send_by_name() {
    let chart = scxml(
        "<state id='A'><transition event='hit' cond='_event.data == 2' target='B'/></state>
         <state id='B'><transition event='heal' target='C'/></state>
         <state id='C'><transition event='rest' cond='_event.data' target='D'/></state><state id='D'/>",
    );
    let mut actions = Actions::new();
    actions.subscribe(Action::Enter(chart.state("B").unwrap()), |control, ()| {
        control.send_named("heal.slowly");
        control.send_named_with("rest", Value::from(true));
    });
    let mut instance = Instance::new(&chart);
    instance.send_named_with("hit.hard", 2);
    _ = instance.update(&mut actions.with(&mut ()));
    assert_eq!(leaves(&instance), "D");
}
