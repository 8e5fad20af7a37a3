//! Events by name, and keys that are not the chart's own.

use std::panic::{AssertUnwindSafe, catch_unwind};

use hfsm_chart::{Action, Actions, Chart, Instance, Value};

use crate::support::{Player, leaves, scxml};

fn switch(file: &str, state: &str, event: &str, property: &str) -> Chart {
    let xml = format!(
        "<state id='R'><state id='{state}'><transition event='{event}' target='On'/>
         <transition cond='{property}' target='On'/></state><state id='On'/></state>"
    );
    Chart::parse(file, xml).unwrap()
}

#[test]
fn a_key_of_an_unrelated_chart_panics() {
    let (own, other) =
        (switch("own.xml", "Off", "hail", "near"), switch("other.xml", "Dark", "turn", "lit"));
    let (state, lit) = (other.state("Dark").unwrap(), other.property("lit").unwrap());
    let uses: [&dyn Fn(&mut Instance); 4] = [
        &|instance| instance.send(other.event("turn").unwrap()),
        &|instance| instance.set(lit, true),
        &|instance| drop(instance.get(lit)),
        &|instance| _ = instance.is_active(state),
    ];
    for misuse in uses {
        let mut player = Player::start(&own);
        let panic = catch_unwind(AssertUnwindSafe(|| misuse(&mut player.instance))).unwrap_err();
        assert!(panic.downcast::<String>().unwrap().contains("another chart"));
        assert_eq!(player.after(""), "Off");
    }
    assert!(own.state_info(state).is_none());
    assert_ne!(own.state("Off").unwrap(), state);
}

#[test]
fn a_key_keeps_its_meaning_in_a_version_that_is_parsed_anew() {
    let door = |data: &str, first: &str| {
        scxml(&format!(
            "<datamodel>{data}<data id='locked'/></datamodel><state id='Shut'>{first}
             <transition event='push' cond='!locked' target='Open'/></state><state id='Open'/>"
        ))
    };
    let old = door("<data id='gone'/>", "");
    let new =
        door("<data id='a'/><data id='b'/>", "<transition event='knock'/><state id='Inner'/>");
    let mut instance = Player::start(&old).instance;
    instance.reload(&new, &mut ());
    instance.set(old.property("locked").unwrap(), true);
    instance.set(old.property("gone").unwrap(), true);
    _ = instance.react(old.event("push").unwrap(), &mut ());
    assert!(instance.is_active(old.state("Shut").unwrap()));
    assert_eq!(instance.get(new.property("a").unwrap()), Value::Undefined);
    assert_eq!(old.state("Open"), new.state("Open"));
}

#[test]
fn a_key_of_a_later_version_names_nothing_yet() {
    let old = switch("own.xml", "Off", "hail", "near");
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
