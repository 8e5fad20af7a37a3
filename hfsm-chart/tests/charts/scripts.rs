//! Charts on the engine.

use std::time::Duration;

use hfsm_chart::{Instance, Value};

use crate::support::{Player, Trace, chart, escaped, refusal, scxml, start};

fn evaluate(expression: &str) -> String {
    let body = format!(
        r#"<script/><state id="A"><onentry><log expr="{}"/></onentry></state>"#,
        escaped(expression)
    );
    let mut player = start(&body);
    player.logs() + &player.errors()
}

#[test]
fn scripts_data_and_the_host_share_the_globals() {
    let mut player = start(
        "<datamodel><data id='n' expr='twice(2)'/><data id='list' expr='[]'/></datamodel>
         <script>function twice(x) { return 2 * x; } const start = n; let count = 0;</script>
         <state id='A'><transition event='add' cond='In(A) &amp;&amp; _event.data.by > 0'>
           <script>let by = _event.data.by; var n = n + by; list.push(++count); console.log('at', {n});</script>
           <foreach array='list' item='x' index='i'><assign location='count' expr='count + x * i'/></foreach>
           <log expr='`${start} ${count}`'/></transition></state>",
    );
    for by in [1, 2] {
        player.instance.send_named_with("add", Value::object([("by", by)]));
        player.step("");
        player.set("n", 10);
    }
    assert_eq!(player.logs(), r#"at {"n":5} 4 1 at {"n":12} 4 4"#);
    assert_eq!([player.get("list"), player.errors()], ["[1,2]", ""]);
}

#[test]
fn a_failure_has_its_element_and_its_line() {
    let mut player = start(
        "<script>function fail() {\n\n  missing(); }</script>
         <state><onentry><script>fail()</script><log label='skipped'/></onentry>
         <onentry><assign location='nowhere' expr='1'/></onentry><onentry><script>throw _sessionid</script></onentry>
         <onentry><send event='e'><param name='p' expr='{f: [fail]}'/></send></onentry>
         <transition event='error.execution'><log expr='_event.data.tagname'/></transition></state>",
    );
    assert_eq!(player.logs(), "script assign script send");
    assert_eq!(
        player.trace.errors,
        [
            "ReferenceError: missing is not defined, on line 3 of its script",
            "ReferenceError: nowhere is not defined",
            "0",
            "TypeError: `{f: [fail]}.f[0]` is a function, which cannot be copied",
        ]
    );
}

#[test]
fn faulty_text_is_a_warning_that_strict_refuses() {
    let chart = scxml(
        "<script>var known; if (</script><state><transition cond='known &amp; (1'/>
         <transition cond='known + unknown'/><transition event='e' cond='known = 1'/></state>",
    );
    let starts = [
        "the script does not parse",
        "the expression does not parse",
        "no data `unknown`",
        "the condition assigns",
    ];
    let warnings: Vec<_> = chart.warnings().iter().map(hfsm_chart::Diagnostic::message).collect();
    assert!(
        warnings.len() == 4 && warnings.iter().zip(starts).all(|(it, start)| it.starts_with(start)),
        "{warnings:?}"
    );
    assert!(chart.strict().is_err());
    assert!(evaluate(&"(".repeat(100_000)).starts_with("the expression does not parse"));
    let lua = "<scxml datamodel='lua'><script>local n = 1</script><state/></scxml>";
    assert_eq!(refusal(lua), "1: no data model `lua`, so its scripts cannot run");
}

#[test]
fn time_and_chance_come_from_the_host() {
    let chart = scxml(
        "<state><onentry><send event='e' delay='2s'/></onentry>
         <transition event='e'><log expr='[Date.now(), +new Date(), Math.random()]'/></transition></state>",
    );
    let run = |seed| {
        let mut player =
            Player { instance: Instance::new(&chart).with_seed(seed), trace: Trace::default() };
        player.instance.advance_to(Duration::from_secs(5));
        player.wait(60);
        player.logs()
    };
    assert!(run(1).starts_with("[7000,7000,0.") && run(1) == run(1) && run(1) != run(2));
    let dates = "[new Date(2020, 0, 2, 3), new Date('2020-01-02T03:00'), new Date('Jan 2, 2020 03:00'), new Date('2020-01-02T04:00+01:00')]";
    assert_eq!(
        evaluate(&format!("{dates}.map(date => date.getHours() + (date instanceof Date))")),
        "[4,4,4,4]"
    );
    assert_eq!(
        evaluate("[typeof performance, typeof WeakRef, typeof std, typeof require].join()"),
        "undefined,undefined,undefined,undefined"
    );
}

#[test]
fn what_no_value_stands_for_is_described_to_the_host() {
    assert_eq!(
        evaluate("[() => 1, new Set(), new Date(0), 1n]"),
        r#"["[a function]","[a Set]","1970-01-01T00:00:00.000Z","[a bigint]"]"#
    );
    assert_eq!(evaluate("(o => o.self = o)({})"), r#"{"self":"[a circular reference]"}"#);
}

#[test]
fn data_is_bound_late_and_set_early_as_without_a_script() {
    let chart = chart(
        "<scxml binding='late'><datamodel><data id='m' expr='1'/></datamodel><script>var twice = 2 * m;</script>
         <state><onentry><log expr='[n, twice]'/></onentry><transition target='B'/></state>
         <state id='B'><datamodel><data id='n' expr='m + 1'/></datamodel><onentry><log expr='n'/></onentry></state></scxml>",
    );
    let mut player = Player { instance: Instance::new(&chart), trace: Trace::default() };
    player.set("m", 5);
    player.step("");
    assert_eq!(player.logs(), "[undefined,10] 6");
}
