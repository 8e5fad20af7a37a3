//! Errors at run time show in the outcome, whatever the host.

use hfsm_chart::{Instance, Value};

use crate::support::{Player, chart, leaves, scxml};

#[test]
fn an_scxml_error_shows_in_the_outcome_of_its_call_alone() {
    let chart = scxml(
        "<datamodel><data id='n' expr='1'/></datamodel>
         <state><transition event='look' cond='n.x.y > 1'/>
         <transition event='call'><send event='look' target='#_parent'/></transition>
         <transition event='error.communication'/></state>",
    );
    let mut instance = Instance::new(&chart);
    instance.enter(&mut ()).unwrap();
    let mut react = |name| instance.react(chart.event(name).unwrap(), &mut ()).to_string();
    assert_eq!([react("look"), react("call")], ["errored", "handled, errored"]);
    assert!(!instance.update(&mut ()).errored());
}

#[test]
fn a_synchronous_condition_that_fails_is_false_and_reported() {
    let chart = chart(
        "<state id='R'><state id='A'><transition cond='grid[0][0] > 1' target='B'/>
         <transition event='go' target='C'/></state><state id='B'/><state id='C'/></state>",
    );
    let mut player = Player::start(&chart);
    assert_eq!(player.step("").to_string(), "errored");
    assert_eq!(player.trace.errors, ["cannot read `0` of undefined"]);

    let mut other = player.instance.clone();
    assert_eq!(
        other.react(chart.event("go").unwrap(), &mut ()).to_string(),
        "changed, handled, errored"
    );
    assert_eq!(leaves(&other), "C");

    player.set("grid", Value::from_iter([Value::from_iter([2])]));
    assert_eq!(player.step("").to_string(), "changed");
}

#[test]
fn a_condition_that_fails_on_the_way_in_is_reported() {
    let chart = chart(
        "<state id='R' initial='P'><pseudo id='P'><transition cond='1 in bag' target='A'/>
         <transition target='B'/></pseudo><state id='A'/><state id='B'/></state>",
    );
    assert_eq!(Instance::new(&chart).enter(&mut ()).unwrap().to_string(), "changed, errored");
}

#[test]
fn a_condition_that_fails_before_a_blocked_pseudo_state_is_reported() {
    let chart = chart(
        "<state id='R'><state id='A'><transition cond='1 in bag' target='P'/></state>
         <pseudo id='P'><transition event='go' target='B'/></pseudo><state id='B'/></state>",
    );
    let mut player = Player::start(&chart);
    assert!(player.step("").errored());
    assert_eq!(player.trace.errors.len(), 1);
}
