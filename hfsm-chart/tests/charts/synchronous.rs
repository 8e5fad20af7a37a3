use hfsm_chart::Instance;

use crate::support::{Player, chart, leaves};

fn start(body: &str) -> Player {
    Player::start(&chart(&format!("<state id='R'>{body}</state>")))
}

#[test]
fn the_outer_transition_wins_and_actions_come_in_order() {
    let mut player = start(
        "<state id='A'><transition event='go' target='Via'/>
           <state id='A1'><transition event='go' target='A2'/></state><state id='A2'/></state>
         <pseudo id='Via'><transition event='never' target='A2'/><transition target='B'/></pseudo>
         <state id='B'><state id='B1'/></state>",
    );
    assert_eq!(player.actions(""), "=R =A =A1");
    assert_eq!(player.actions("go"), "-A1 -A =R >A ~Via >Via +B +B1");
}

#[test]
fn a_move_that_changes_nothing_hides_those_below_it() {
    let mut player = start(
        "<transition event='stay' target='A'/>
         <state id='A'><transition event='go' target='B'/></state><state id='B'/>",
    );
    assert_eq!(player.actions("stay go"), "=R =A >R");
    assert_eq!(player.after(""), "A");
}

#[test]
fn a_target_that_does_not_resolve_disables_only_its_transition() {
    let mut player = start(
        "<state id='A'><transition event='go' target='P'/><transition event='go' target='C'/></state>
         <pseudo id='P'><transition cond='open' target='B'/><transition target='P'/></pseudo>
         <state id='B'/><state id='C'><transition target='R.A'/></state>",
    );
    assert_eq!([player.after("go"), player.after("")], ["C", "A"]);
    player.set("open", true);
    assert_eq!(player.after("go"), "B");
}

const REGIONS: &str = "<parallel id='P'>
      <state id='X'><state id='X1'><transition event='x' target='X2'/></state>
        <state id='X2'><transition event='cross' target='Z2'/></state></state>
      <state id='Y'><state id='Y1'><transition event='out' target='Out'/>
        <transition event='cross' target='Z3'/></state></state>
      <state id='Z'><state id='Z1'/><state id='Z2'/><state id='Z3'/></state>
    </parallel>
    <state id='Out'><transition event='in' target='Z3'/></state>";

#[test]
fn the_widest_move_wins_and_other_regions_start_afresh() {
    let mut player = start(REGIONS);
    assert_eq!(player.actions("x out"), "-Z1 -Z -Y1 -Y -X1 -X -P =R >Y1 +Out");
    assert_eq!(player.after("in"), "X1 Y1 Z3");
}

#[test]
fn a_move_between_regions_restarts_its_own_and_beats_a_contradiction() {
    let mut player = start(REGIONS);
    player.step("x");
    assert_eq!(player.actions("cross"), "-Z1 -Z -X2 -X =R =P =Y =Y1 >X2 +X +X1 +Z +Z2");
}

#[test]
fn a_move_that_needs_an_unresolved_region_is_not_enabled() {
    let mut player = start(
        "<state id='A'><transition event='go' target='X'/></state>
         <parallel id='P'><state id='X'/><state id='Y' initial='Gate'>
           <pseudo id='Gate'><transition cond='open' target='Y1'/><transition target='A'/></pseudo>
           <state id='Y1'/></state></parallel>",
    );
    assert_eq!(player.actions("go"), "=R =A");
    player.set("open", true);
    assert_eq!(player.actions("go"), "-A =R >A ~Gate >Gate +P +X +Y +Y1");
}

#[test]
fn history_is_shallow_or_deep_and_has_a_default() {
    let mut player = start(
        "<state id='Off'><transition event='deep' target='D'/><transition event='top' target='S'/></state>
         <state id='On'><transition event='off' target='Off'/><history id='S'/>
           <history id='D' type='deep'><transition target='B2'/></history>
           <state id='A'/><state id='B'><state id='B1'/><state id='B2'/></state></state>",
    );
    let visited = ["deep", "off", "deep", "off", "top"].map(|event| player.after(event));
    assert_eq!(visited, ["B2", "Off", "B2", "Off", "B1"]);
}

#[test]
fn generated_events_drive_a_superstep_and_wait_at_its_limit() {
    let chart = chart(
        "<state id='R'><state id='A'><transition event='go' target='B'/></state>
         <state id='B'><transition event='go' target='A'/><transition event='exit.R.A' target='C'/></state>
         <state id='C'><transition event='enter.R.C' target='D'/></state><state id='D'/></state>",
    );
    let mut instance = Instance::new(&chart).with_step_limit(2);
    assert!(instance.react(chart.event("go").unwrap(), &mut ()).changed());
    assert_eq!(leaves(&instance), "C");
    _ = instance.update(&mut ());
    assert_eq!(leaves(&instance), "D");
    assert!(!instance.update(&mut ()).changed());
}

#[test]
fn conditions_compare_numbers_and_text() {
    let mut player = start(
        r#"<state id='A'><transition cond='enemy.range &lt; 5 and not (mode == "calm" or In("B"))' target='B'/></state>
           <state id='B'/>"#,
    );
    player.set("mode", "calm");
    assert_eq!(player.after(""), "A");
    player.set("mode", "wild");
    player.set("enemy.range", 5);
    assert_eq!(player.after(""), "A");
    player.set("enemy.range", 4.5);
    assert_eq!(player.after(""), "B");
}

#[test]
fn a_root_that_does_not_resolve_without_events_is_an_error() {
    let chart = chart(
        "<state id='R' initial='P'><state id='A'/><pseudo id='P'>
         <transition event='go' target='A'/><transition cond='ready' target='A'/></pseudo></state>",
    );
    let mut instance = Instance::new(&chart);
    assert!(instance.react(chart.event("go").unwrap(), &mut ()).failed());
    let error = instance.enter(&mut ()).unwrap_err().to_string();
    assert!(error.starts_with("test.xml cannot start: `P` does not resolve"), "{error}");
    instance.set(chart.property("ready").unwrap(), true);
    assert!(instance.enter(&mut ()).unwrap().changed());
}

#[test]
fn a_maze_of_pseudo_states_is_given_up_on() {
    let level = |n: u32| {
        let onward = format!("<transition target='P{}'/>", n + 1);
        format!("<pseudo id='P{n}'>{onward}{onward}</pseudo>")
    };
    let maze: String = (0..60).map(level).collect();
    let mut player =
        start(&format!("<state id='A'><transition target='P0'/></state>{maze}<pseudo id='P60'/>"));
    assert_eq!(player.step("").to_string(), "looped");
}

#[test]
fn a_chain_of_pseudo_states_resolves_up_to_the_limit() {
    let is_looped = |length: usize| {
        let link = |n| format!("<pseudo id='P{n}'><transition target='P{}'/></pseudo>", n + 1);
        let chain: String = (0..length).map(link).collect();
        let ends =
            format!("<state id='A'><transition target='P0'/></state><state id='P{length}'/>");
        let outcome = start(&format!("{ends}{chain}")).step("");
        assert_ne!(outcome.changed(), outcome.looped());
        outcome.looped()
    };
    assert_eq!([128, 129].map(is_looped), [false, true]);
}
