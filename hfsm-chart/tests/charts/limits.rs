//! Charts that run away end with an error that names the limit, and large ones stay within the work of a call.

use hfsm_chart::Chart;

use crate::support::{Player, start};

#[test]
fn a_value_that_doubles_for_ever_ends_the_call() {
    let scripts: &[&str] = if cfg!(feature = "script") { &["", "<script/>"] } else { &[""] };
    for script in scripts {
        let mut player = start(&format!(
            "{script}<datamodel><data id='a' expr='[1]'/></datamodel>
             <state><transition><assign location='a' expr='a.concat(a)'/></transition></state>"
        ));
        let errors = player.errors();
        assert!(
            errors.contains("past a limit: 1048576") || errors.contains("limit of 64 MiB"),
            "{errors}"
        );
        assert!(
            errors.ends_with("the call is past its limit of 1000000 units of work"),
            "{errors}"
        );
    }
}

#[test]
fn waiting_events_have_a_limit_of_size() {
    let mut player = start(
        "<datamodel><data id='s' expr='_name'/><data id='n' expr='0'/></datamodel>
         <state><transition cond='n lt 17'><assign location='s' expr='s + s'/><assign location='n' expr='n + 1'/></transition>
         <transition cond='n++ lt 100'><send event='e' delay='9s'><content expr='s + n'/></send></transition></state>",
    );
    assert!(player.errors().contains("or 8388608 elements and bytes"));
    assert!(player.instance.snapshot().unwrap().len() < 10 << 20);
}

#[test]
#[cfg(feature = "script")]
fn a_script_that_runs_away_is_stopped_and_the_chart_goes_on() {
    for (script, limit) in [
        ("for (;;) try { for (;;); } catch {}", "limit of 20000000 steps"),
        (
            "function again() { Promise.resolve().then(again); for (let i = 0; i != 999; i++); } again();",
            "limit of 20000000 steps",
        ),
        ("all = []; for (;;) all.push('x'.repeat(1e6));", "limit of 64 MiB of memory"),
        ("(function down() { down(); })()", "limit of 512 KiB of stack"),
    ] {
        let mut player = start(&format!(
            "<state><onentry><script>{script}</script></onentry><transition event='error.execution' target='B'/></state><state id='B'/>"
        ));
        let errors = player.errors();
        assert!(errors.contains(limit) && player.after("") == "B", "{script}: {errors}");
    }
}

#[test]
fn invokes_that_nest_for_ever_are_stopped() {
    for (invokes, limit) in [(1, "limit of 32 deep"), (2, "limit of 1000 invocations")] {
        let xml = format!(
            "<scxml><state>{}</state></scxml>",
            "<invoke src='self.scxml'/>".repeat(invokes)
        );
        let copy = xml.clone();
        let chart =
            Chart::parse_with("self.scxml", xml, move |_: &str| Ok(copy.clone().into())).unwrap();
        assert!(Player::start(&chart).errors().contains(limit), "{limit}");
    }
}

#[test]
fn appends_cost_the_same_however_long_the_array_is() {
    for append in [
        "location='a[a.length]' expr='x'",
        "location='a' expr='a.concat([x])'",
        "location='o[a.length++]' expr='x'",
    ] {
        let mut player = start(&format!(
            "<datamodel><data id='a' expr='[]'/><data id='o' expr='({{}})'/><data id='r' expr='[{}]'/></datamodel><state><onentry>
             <foreach array='r' item='x'><foreach array='r' item='y'><assign {append}/></foreach></foreach>
             <log expr='a.length'/></onentry></state>",
            "0,".repeat(300)
        ));
        assert_eq!([player.logs(), player.errors()], ["90000", ""], "{append}");
    }
}

#[test]
fn thousands_of_regions_finish_in_one_step() {
    let region = |n| {
        format!(
            "<state><state><transition event='go' target='F{n}'/></state><final id='F{n}'/></state>"
        )
    };
    let regions: Vec<_> = (0..8000).map(region).collect();
    let mut player = start(&format!(
        "<datamodel><data id='n' expr='0'/></datamodel><parallel id='P'><transition event='done.state.P' target='End'/>
         <transition event='done.state'><assign location='n' expr='n + 1'/></transition>{}</parallel><final id='End'/>",
        regions.concat()
    ));
    assert_eq!([player.after("go"), player.get("n")], ["End", "8000"]);
}
