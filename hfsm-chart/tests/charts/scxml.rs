use std::time::Duration;

use hfsm_chart::{Instance, Value, limits};

use crate::support::{Player, chart, leaves, scxml, start};

/// The logs of `content`, and then each event that follows as `shown` gives it.
fn events_after(content: &str, shown: &str) -> String {
    start(&format!(
        r#"<datamodel><data id="n" expr="1"/><data id="id"/></datamodel>
        <state id="A"><onentry>{content}</onentry>
        <transition event="*"><log expr="{shown}"/></transition></state>"#
    ))
    .logs()
}

#[test]
fn the_inner_transition_wins_and_content_runs_from_exit_to_entry() {
    let mut player = start(
        "<state id='A'><onexit><log label='a'/></onexit><transition event='go' target='C'/>
           <state id='A1'><transition event='go' target='B'><log label='t'/></transition></state></state>
         <state id='B'><onentry><log label='b'/></onentry>
           <initial><transition target='B2'><log label='i'/></transition></initial>
           <state id='B1'/><state id='B2'><onentry><log label='b2'/></onentry></state></state>
         <state id='C'/>",
    );
    assert_eq!(player.actions("go"), "-A1 -A >A1 +B +B2");
    assert_eq!(player.logs(), "a t b i b2");
}

#[test]
fn internal_and_targetless_transitions_keep_their_source() {
    let mut player = start(
        "<state id='A'><transition event='in' type='internal' target='B'/>
         <transition event='ex' target='B'/><transition event='none'/><state id='B'/></state>",
    );
    let actions = ["in", "ex", "none"].map(|event| player.actions(event));
    assert_eq!(actions, ["-B >A +B", "-B -A >A +A +B", ">A"]);
}

#[test]
fn of_two_conflicting_transitions_the_deeper_or_else_the_earlier_wins() {
    let mut player = start(
        "<parallel id='P'><transition event='a' target='Out'/>
           <state id='X'><transition event='b' target='Out'/></state>
           <state id='Y'><state id='Y1'><transition event='a' target='Y2'/></state>
             <state id='Y2'><transition event='b' target='Y1'/></state></state></parallel>
         <state id='Out'/>",
    );
    assert_eq!([player.after("a"), player.after("b")], ["X Y2", "Out"]);
}

#[test]
fn descriptors_match_whole_prefixes() {
    let mut player = start(
        "<state id='A'><transition event='door.open key.*'><log label='1'/></transition>
         <transition event='door'><log label='2'/></transition>
         <transition event='*'><log expr='_event.name'/></transition></state>",
    );
    player.step("door.open.wide door.opener doors key");
    assert_eq!(player.logs(), "1 2 doors 1");
}

#[test]
fn internal_events_come_before_external_ones_and_know_their_origin() {
    let sent = r##"<send event="a" id="s"/><send event="b" targetexpr="_ioprocessors.scxml.location"/>
        <raise event="c"/><send event="d" target="#_internal"/>"##;
    assert_eq!(
        events_after(sent, "[_event.name, _event.type, _event.sendid, _event.origin].join()"),
        "c,internal,, d,internal,, a,external,s,#_scxml_0 b,external,,#_scxml_0"
    );
}

#[test]
fn events_carry_the_data_as_it_was_when_they_were_sent() {
    let sent = r#"<send event="a" namelist="n"><param name="p" expr="n + 1"/></send>
        <send event="b"><content>{"k": [1, null]}</content></send>
        <send event="c"><content> two
          words </content></send><assign location="n" expr="9"/>"#;
    assert_eq!(events_after(sent, "_event.data"), r#"{"n":1,"p":2} {"k":[1,null]} two words"#);
}

#[test]
fn a_failure_raises_an_error_event_and_skips_the_rest_of_its_block() {
    for (content, event) in [
        (r#"<assign location="nowhere" expr="1"/>"#, "error.execution"),
        (r#"<assign location="_name" expr="1"/>"#, "error.execution"),
        (r#"<assign location="n.a.b" expr="1"/>"#, "error.execution"),
        (r#"<log expr="1 +"/>"#, "error.execution"),
        (r#"<foreach array="n" item="x"/>"#, "error.execution"),
        (r#"<foreach array="[]" item="'x'"/>"#, "error.execution"),
        (r#"<send event="a" type="http"/>"#, "error.execution"),
        (r#"<send event="a" target="elsewhere"/>"#, "error.execution"),
        (r#"<send event="a" delayexpr="'soon'"/>"#, "error.execution"),
        (r##"<send event="a" target="#_scxml_7"/>"##, "error.communication"),
    ] {
        let seen =
            events_after(&format!("{content}<raise event='late'/>"), "_event.name + _event.type");
        assert_eq!(seen, format!("{event}platform"), "{content}");
    }
    let failed = r#"<send event="a" target="x" idlocation="id"/>"#;
    assert_eq!(
        events_after(failed, "[_event.sendid === id, _event.data.tagname]"),
        r#"[true,"send"]"#
    );
}

#[test]
fn foreach_walks_a_copy_and_declares_its_variables() {
    let content = r#"<assign location="n">[5, 6, 7]</assign><foreach array="n" item="x" index="i">
        <assign location="n" expr="[].concat(n, x)"/>
        <if cond="i == 0"><log label="first"/><elseif cond="x == 6"/><log expr="x"/><else/><log expr="n"/></if>
        </foreach>"#;
    assert_eq!(events_after(content, "0"), "first 6 [5,6,7,5,6,7]");
}

#[test]
fn delayed_events_fire_at_their_own_times_unless_cancelled() {
    let mut player = start(
        "<state id='A'><onentry><send event='tick' delay='1s'/><send id='b' event='boom' delay='2.5s'/></onentry>
         <transition event='tick'><log label='tick'/><send event='tick' delay='1000ms'/></transition>
         <transition event='boom'><log label='boom'/><send id='b' event='boom' delay='1s'/></transition>
         <transition event='stop'><cancel sendid='b'/></transition></state>",
    );
    player.instance.advance(Duration::from_millis(3200));
    player.step("stop");
    assert_eq!(player.logs(), "tick tick boom tick");
    assert_eq!(player.instance.next_due(), Some(Duration::from_millis(800)));
    player.instance.advance(Duration::from_secs(1));
    player.step("");
    assert_eq!(player.logs(), "tick");
}

#[test]
fn data_that_the_host_has_set_is_due_at_once() {
    let chart = scxml(
        "<datamodel><data id='open' expr='false'/></datamodel>
         <state><transition cond='open' target='B'/></state><state id='B'/>",
    );
    let mut instance = Player::start(&chart).instance;
    assert_eq!(instance.next_due(), None);
    instance.set(chart.property("open").unwrap(), true);
    assert_eq!(instance.next_due(), Some(Duration::ZERO));
    assert!(instance.update(&mut ()).changed() && instance.next_due().is_none());
}

#[test]
fn the_first_delays_count_from_before_the_first_advance() {
    let chart = scxml("<state><onentry><send event='e' delay='5s'/></onentry></state>");
    let due_after_a_frame = |mut instance: Instance| {
        instance.advance(Duration::from_secs(1));
        _ = instance.update(&mut ());
        instance.next_due().unwrap().as_secs()
    };
    let mut late = Instance::new(&chart);
    late.advance_to(Duration::from_secs(100));
    let instances = [Instance::new(&chart), Player::start(&chart).instance, late];
    assert_eq!(instances.map(due_after_a_frame), [4, 4, 4]);
}

#[test]
fn done_events_rise_through_parallel_states_and_finish_the_chart() {
    let mut player = start(
        r#"<parallel id="P"><transition event="done.state.P" target="End"/>
          <transition event="done"><log expr="[_event.name, _event.data]"/></transition>
          <parallel id="Q"><state id="X"><state id="X1"><transition event="go" target="X2"/></state>
            <final id="X2"><donedata><param name="n" expr="3"/></donedata></final></state></parallel>
        </parallel><datamodel><data id="n" expr="1"/></datamodel>
        <final id="End"><onexit><log label="bye"/><assign location="n" expr="7"/></onexit>
          <donedata><content expr="n"/></donedata></final>"#,
    );
    assert_eq!(player.step("go").to_string(), "changed, handled, succeeded");
    assert_eq!(player.logs(), r#"["done.state.X",{"n":3}] ["done.state.Q",undefined] bye"#);
    assert_eq!(player.instance.done_data(), Some(&Value::from(7)));
    assert_eq!(player.after("go"), "End");
    player.instance.leave(&mut player.trace);
    assert_eq!([player.logs(), player.after("")], ["", "X1"]);
}

#[test]
fn a_history_runs_its_default_content_only_until_it_remembers() {
    let mut player = start(
        "<state id='Off'><transition event='on' target='H'/></state>
         <state id='On'><transition event='off' target='Off'/><onentry><log label='on'/></onentry>
           <history id='H' type='deep'><transition target='B'><log label='default'/></transition></history>
           <state id='A'><state id='A1'/><state id='A2'/></state>
           <state id='B'><transition event='next' target='A2'/></state></state>",
    );
    assert_eq!([player.after("on"), player.after("next off on")], ["B", "A2"]);
    assert_eq!(player.logs(), "on default on");
}

#[test]
fn late_data_is_bound_on_the_first_entry_only() {
    let mut player = Player::start(&chart(
        "<scxml binding='late'><state id='A'><onentry><log expr='n'/></onentry><transition event='go' target='B'/></state>
         <state id='B'><datamodel><data id='n' expr='1'/></datamodel><onentry><log expr='n++'/></onentry>
         <transition event='go' target='A'/></state></scxml>",
    ));
    player.step("go go go");
    assert_eq!(player.logs(), "undefined 1 2 2");
}

#[test]
fn the_host_overrides_first_values_and_wakes_eventless_transitions() {
    let chart = scxml(
        "<datamodel><data id='n' expr='5'/></datamodel>
         <state id='A'><transition cond='n > 1' target='B'/></state><state id='B'/>",
    );
    let (mut instance, n) = (Instance::new(&chart), chart.property("n").unwrap());
    instance.set(n, 0);
    _ = instance.update(&mut ());
    assert_eq!(leaves(&instance), "A");
    instance.set(n, 2);
    _ = instance.update(&mut ());
    assert_eq!(leaves(&instance), "B");
}

#[test]
fn loops_are_stopped_and_the_chart_goes_on() {
    for looping in [
        "<transition target='B'/>",
        "<onentry><raise event='e'/></onentry><transition event='e' target='B'/>",
        "<onentry><send event='e'/></onentry><transition event='e' target='B'/>",
    ] {
        let mut player = start(&format!(
            "<state id='A'><transition event='go' target='B'/></state>
             <state id='B'>{looping}<transition event='stop' target='A'/></state>"
        ));
        assert!(player.step("go").looped(), "{looping}");
        assert_eq!(player.after("stop"), "A");
    }
}

#[test]
fn a_full_queue_is_reported_and_the_rest_is_handled() {
    let mut player = start("<state id='A'><transition event='e'/></state>");
    assert_eq!(player.step(&"e ".repeat(limits::QUEUE + 1)).to_string(), "handled, overflowed");
    assert_eq!(player.trace.actions.len(), limits::QUEUE);
}

#[test]
fn values_cannot_grow_without_end() {
    for grown in ["n + n", "[n]", "[n, n]"] {
        let player = start(&format!(
            r#"<datamodel><data id="n" expr="'x'"/></datamodel><state id="A">
            <transition cond="(_event || {{}}).name != 'error.execution' and [{grown}]">
            <assign location="n" expr="{grown}"/></transition></state>"#
        ));
        assert!(player.trace.errors[0].starts_with("the value is past a limit"), "{grown}");
    }
}
