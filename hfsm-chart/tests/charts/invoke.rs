//! Invoked charts, and the host's services.

use std::time::Duration;

use hfsm_chart::{
    ActionError, Chart, ChartControl, Host, Instance, Restore, SentEvent, Service, Value,
};

use crate::support::{Player, leaves, scxml, start};

/// A state whose `<invoke>` has these attributes and holds this chart, and which logs what it hears.
fn invoking(attributes: &str, child: &str, more: &str) -> String {
    format!(
        "<datamodel><data id='n' expr='1'/><data id='id'/></datamodel><state id='A'>
         <invoke {attributes}><content><scxml>{child}</scxml></content>{more}</invoke>
         <transition event='stop' target='B'/><transition event='tell'><send event='told' target='#_kid' delay='1s'/></transition>
         <transition event='*'><log expr='[_event.name, _event.invokeid, _event.data, n]'/></transition></state>
         <state id='B'><transition event='*'><log expr='_event.name'/></transition></state>"
    )
}

const TICKER: &str = "<datamodel><data id='n' expr='100'/></datamodel><state id='Tick'>
    <onentry><send event='tick' delay='2s'/></onentry><onexit><log label='out'/></onexit>
    <transition event='tick' cond='n lt 2' target='Tick'><send event='count' target='#_parent'><param name='n' expr='++n'/></send></transition>
    <transition event='tick' target='End'/><transition event='*'><log expr='_event.name'/></transition></state>
    <final id='End'><donedata><content expr='n'/></donedata></final>";

#[test]
fn a_child_gets_params_runs_on_the_parents_clock_and_reports_its_end() {
    let mut player = start(&invoking("id='kid' namelist='n'", TICKER, ""));
    assert_eq!(player.instance.next_due(), Some(Duration::from_secs(2)));
    player.step("tell");
    player.wait(60);
    assert_eq!(
        player.logs(),
        r#"told out ["count","kid",{"n":2},1] out ["done.invoke.kid","kid",2,1]"#
    );
    player.step("tell");
    player.wait(1);
    assert_eq!(player.errors(), "`#_kid` has ended");
}

#[test]
fn finalize_runs_before_the_transition_and_an_empty_one_copies_back() {
    for finalize in
        ["<finalize><assign location='n' expr='_event.data.n'/></finalize>", "<finalize/>"]
    {
        let mut player = start(&invoking("namelist='n' idlocation='id'", TICKER, finalize));
        player.wait(2);
        assert_eq!([player.logs(), player.get("id")], [r#"out ["count","A.1",{"n":2},2]"#, "A.1"]);
    }
}

#[test]
fn a_child_that_is_cancelled_exits_and_is_heard_no_more() {
    let child = "<state><onentry><send event='late' target='#_parent' delay='1s'/></onentry>
        <onexit><log label='out'/><send event='last' target='#_parent'/></onexit></state>";
    let mut player = start(&invoking("", child, ""));
    player.step("stop");
    player.wait(9);
    assert_eq!((player.logs(), player.instance.next_due()), ("out".into(), None));
}

#[test]
fn events_are_forwarded_and_can_be_answered_at_their_origin() {
    let child = "<state><transition event='ping'><send event='pong' targetexpr='_event.origin'/></transition></state>";
    let mut player = start(&invoking("autoforward='true'", child, ""));
    player.step("ping");
    assert_eq!(player.logs(), r#"["ping",undefined,undefined,1] ["pong","A.1",undefined,1]"#);
}

#[test]
fn an_invoke_that_cannot_start_raises_an_error_once() {
    for (invoke, reason) in [
        ("<invoke type='ftp'/>", "no host has a service of the type `ftp`"),
        (
            "<invoke namelist='nothing'><content><scxml><final/></scxml></content></invoke>",
            "no data `nothing`",
        ),
        (
            "<invoke><content>&lt;scxml/></content></invoke>",
            "<content> in test.xml:1:1: the chart has no states",
        ),
        (
            "<invoke srcexpr='1'/>",
            "`1` cannot be read: `Chart::parse` has no folder; use `load` or `parse_with`",
        ),
    ] {
        let mut player = start(&format!(
            "<state>{invoke}<transition event='*'><log expr='_event.name'/></transition></state>"
        ));
        player.step("poke");
        assert_eq!([player.logs(), player.errors()], ["error.execution poke", reason]);
    }
}

#[test]
fn a_child_is_cloned_saved_and_reloaded_with_its_parent() {
    let version =
        |word: &str| scxml(&invoking("id='kid' namelist='n'", &TICKER.replace("out", word), ""));
    let mut original = Player::start(&version("out"));
    original.wait(1);
    let [mut cloned, mut restored, mut reloaded] = [(); 3].map(|()| Player::start(&version("out")));
    cloned.instance = original.instance.clone();
    restored
        .instance
        .restore(&original.instance.snapshot().unwrap(), Restore::Silent, &mut ())
        .unwrap();
    reloaded.instance = original.instance.clone();
    reloaded.instance.reload(&version("bye"), &mut ());
    for (player, word) in [
        (&mut original, "out"),
        (&mut cloned, "out"),
        (&mut restored, "out"),
        (&mut reloaded, "bye"),
    ] {
        player.wait(1);
        assert_eq!(player.logs(), format!(r#"{word} ["count","kid",{{"n":2}},1]"#));
    }
}

#[derive(Default)]
struct Walker(Vec<String>);

impl Host for Walker {
    fn invoke(&mut self, service: &Service, _: &mut ChartControl<'_>) -> Result<(), ActionError> {
        self.0.push(format!(
            "invoke {} {} {:?} {}",
            service.id, service.kind, service.src, service.params
        ));
        Ok(())
    }

    fn cancel(&mut self, service: &Service) {
        self.0.push(format!("cancel {}", service.id));
    }

    fn sent(&mut self, event: &SentEvent<'_>, _: &mut ChartControl<'_>) -> Result<(), ActionError> {
        self.0.push(format!("{} for {}", event.name, event.service.map_or("nobody", |it| &it.id)));
        Ok(())
    }
}

const WALK: &str = "<datamodel><data id='steps'/></datamodel><state id='Walk'>
    <invoke id='legs' type='walk' src='inn'><param name='speed' expr='2'/>
      <finalize><assign location='steps' expr='_event.data'/></finalize></invoke>
    <transition event='hurry'><send event='run' target='#_legs'/></transition>
    <transition event='done.invoke.legs' cond='steps == 9' target='There'/>
    <transition event='stop' target='There'/></state><final id='There'/>";

fn walking(chart: &Chart) -> (Instance, Walker) {
    let (mut instance, mut host) = (Instance::new(chart), Walker::default());
    instance.enter(&mut host).unwrap();
    (instance, host)
}

#[test]
fn a_service_of_the_host_is_started_told_heard_and_finished() {
    let chart = scxml(WALK);
    let (mut instance, mut host) = walking(&chart);
    assert!(instance.reply("legs", "step", 4) && !instance.reply("arms", "wave", 1));
    _ = instance.react(chart.event("hurry").unwrap(), &mut host);
    assert_eq!(instance.get(chart.property("steps").unwrap()), Value::from(4));
    assert!(instance.finish("legs", 9) && !instance.finish("legs", 9));
    _ = instance.update(&mut host);
    assert_eq!(leaves(&instance), "There");
    assert_eq!(host.0, [r#"invoke legs walk Some("inn") {"speed":2}"#, "run for legs"]);
}

type End<'a> = &'a dyn Fn(&mut Instance, &mut Walker);

#[test]
fn a_service_is_cancelled_by_a_move_a_leave_an_edit_or_a_restore() {
    let chart = scxml(WALK);
    let unstarted = Instance::new(&chart).snapshot().unwrap();
    let ends: [End<'_>; 4] = [
        &|instance, host| _ = instance.react(chart.event("stop").unwrap(), host),
        &|instance, host| instance.leave(host),
        &|instance, host| _ = instance.reload(&scxml("<state id='Walk'/>"), host),
        &|instance, host| instance.restore(&unstarted, Restore::WithCallbacks, host).unwrap(),
    ];
    for end in ends {
        let (mut instance, mut host) = walking(&chart);
        let saved = instance.snapshot().unwrap();
        end(&mut instance, &mut host);
        assert_eq!(
            (&host.0[1..], instance.services().count()),
            (&["cancel legs".to_owned()][..], 0)
        );

        Instance::new(&chart).restore(&saved, Restore::WithCallbacks, &mut host).unwrap();
        assert_eq!(host.0[2], host.0[0]);
    }
}

#[test]
fn a_service_of_a_child_is_reached_by_its_path() {
    let (mut instance, mut host) = walking(&scxml(&format!(
        "<state><invoke id='trip'><content><scxml>{WALK}</scxml></content></invoke>
         <transition event='done.invoke.trip' target='Home'/></state><state id='Home'/>"
    )));
    assert!(instance.finish("trip/legs", 9));
    _ = instance.update(&mut host);
    assert_eq!(leaves(&instance), "Home");
}

#[test]
fn what_a_service_has_queued_is_dropped_when_its_state_is_left() {
    let again = WALK.replace("event='stop' target='There'", "event='stop' target='Walk'");
    let (mut instance, mut host) = walking(&scxml(&again));
    instance.send_named("stop");
    assert!(instance.reply("legs", "step", 4) && instance.finish("legs", 9));
    _ = instance.update(&mut host);
    assert_eq!((leaves(&instance), instance.services().count()), ("Walk".into(), 1));
    assert_eq!(instance.get(instance.chart().property("steps").unwrap()), Value::Undefined);
}

#[test]
fn what_a_child_has_queued_is_dropped_when_its_state_is_left() {
    let sends = "<onentry><send event='stop' target='#_parent'/><send event='two' target='#_parent'/></onentry>";
    for (kind, heard) in [("state", ""), ("final", "done.invoke.kid")] {
        let mut player = start(&invoking("id='kid'", &format!("<{kind}>{sends}</{kind}>"), ""));
        assert_eq!([player.after(""), player.logs()], ["B", heard]);
    }
}

#[test]
fn the_end_of_a_child_is_not_taken_for_that_of_the_next() {
    for id in ["", "id='kid'"] {
        let mut player = start(&format!(
            "<datamodel><data id='n' expr='0'/></datamodel><state id='A'><invoke {id} namelist='n'><content><scxml>
               <datamodel><data id='n'/></datamodel><state><transition cond='n == 0' target='End'>
               <send event='again' target='#_parent'/></transition></state><final id='End'/></scxml></content></invoke>
             <transition event='again' cond='++n' target='A'/><transition event='done' target='B'/></state><state id='B'/>"
        ));
        assert_eq!([player.after(""), player.get("n")], ["A", "1"]);
    }
}

#[test]
fn a_child_takes_what_it_was_sent_before_it_is_cancelled() {
    let child = "<state><onexit><log label='out'/></onexit>
        <transition event='*'><log expr='_event.name'/><send event='late' target='#_parent'/></transition></state>";
    let parent = invoking("id='kid' autoforward='true'", child, "")
        .replace("</invoke>", "</invoke><onexit><send target='#_kid' event='bye'/></onexit>");
    let mut player = start(&parent);
    assert_eq!([player.after("stop"), player.logs()], ["B", "stop bye out"]);
}

#[test]
fn twin_invocations_are_told_apart_by_their_text_after_an_edit() {
    let version = |places: &[u8]| {
        let invoke = |to| format!("<invoke type='w'><param name='to' expr='{to}'/></invoke>");
        let invokes: Vec<_> = places.iter().map(invoke).collect();
        scxml(&format!("<state id='A'>{}</state>", invokes.concat()))
    };
    for (old, new, expected, is_reported) in [
        (&[1][..], &[0, 1][..], "invoke A.2 0", false),
        (&[1, 2], &[2], "cancel A.1", true),
        (&[1, 2], &[2, 3], "", false),
        (&[1], &[2, 3], "cancel A.1, invoke A.2 2, invoke A.3 3", true),
    ] {
        let (reloaded, _) = walking(&version(old));
        let mut restored = Instance::new(&version(new));
        restored.restore(&reloaded.snapshot().unwrap(), Restore::Silent, &mut ()).unwrap();
        for (mut instance, is_old) in [(reloaded, true), (restored, false)] {
            let mut host = Walker::default();
            let reload = is_old.then(|| instance.reload(&version(new), &mut host));
            let outcome = reload.into_iter().fold(instance.update(&mut host), |all, it| all | it);
            let calls = host.0.join(", ").replace(r#"w None {"to":"#, "").replace('}', "");
            assert_eq!((&*calls, outcome.errored()), (expected, is_reported));
        }
    }
}
