//! What a recording says of why a step went as it did.

use hfsm::debug::{Diagram, Recorder, Trace};
use hfsm::prelude::*;
use hfsm_chart::{Chart, Host, Instance};

use crate::robot::Page;

#[derive(Debug)]
enum Sound {
    Noise(u8),
}

const FIRST_ROW: u32 = line!() + 2;
#[hfsm::machine(event = Sound, observer = Recorder, transitions {
    Idle { Sound::Noise(volume) if *volume > 8 => Asleep }
    Alert { Sound::Noise(_) => Alert }
})]
type Dog = CompositeRoot<Idle, Alert, Asleep>;

#[hfsm::states(Dog)]
mod states {
    use super::*;

    pub struct Idle;
    pub struct Alert;
    pub struct Asleep;

    impl State for Asleep {
        fn substitute(guard: &mut Guard) {
            guard.change_to::<Alert>();
        }
    }
}
use states::{Alert, Asleep, Idle};

fn page_of(dog: &Dog) -> Page {
    Page::of(&Diagram::of(Dog::graph()).with_recording(dog.observer()))
}

#[test]
fn a_typed_step_has_its_event_its_conditions_and_the_lines_of_its_requests() {
    let mut dog = Dog::default();
    dog.enter(&mut ());
    dog.react(&Sound::Noise(3), &mut ());
    let line = line!() + 1;
    dog.because("a visitor").change_to::<Alert>();
    assert_eq!(
        page_of(&dog).lines(&["event", "false", "request"]),
        [
            "event Noise(3)".to_owned(),
            format!("Idle: *volume > 8 is false | {}:{FIRST_ROW}", file!()),
            format!("the owner requests change_to Alert | a visitor | {}:{line}", file!()),
        ]
    );
}

#[test]
fn a_step_lights_the_arrow_that_moved_and_an_unforeseen_move_gets_one() {
    let mut dog = Dog::default();
    dog.enter(&mut ());
    for _ in 0..3 {
        dog.react(&Sound::Noise(9), &mut ());
    }
    dog.change_to::<Idle>();
    dog.apply(&mut ());
    let again = ["Sound::Noise(_)"];
    assert_eq!(page_of(&dog).taken(), [&[][..], &["substitute"], &again, &again, &["1×"]]);
}

fn record(source: &str, recorder: Recorder, play: impl Fn(&mut Instance, &mut dyn Host)) -> Page {
    let chart = Chart::parse("f", source).unwrap();
    let (mut instance, mut host) = (Instance::new(&chart), ().observed_by(recorder));
    instance.enter(&mut host).unwrap();
    play(&mut instance, &mut host);
    Page::of(&chart.diagram().with_recording(&host.observer))
}

const TILL: &str = r#"<scxml><datamodel><data id="sum" expr="0"/><data id="name" expr="'1'"/></datamodel>
<state id="Open">
<transition event="pay" cond="_event.data > 9" target="Shut"/>
<transition event="pay"><assign location="sum" expr="sum + _event.data"/></transition>
<transition event="jam"><assign location="sum" expr="_event.data.coin"/></transition>
</state><state id="Shut"/></scxml>"#;

#[test]
fn an_scxml_step_has_its_data_conditions_errors_and_changes() {
    let page = record(TILL, Recorder::new(), |till, host| {
        till.send_named_with("pay", 2);
        till.send_named("jam");
        _ = till.update(host);
    });
    assert_eq!(page.lines(&["data"]), ["sum | 0", "name | \"1\"", "sum | 2"]);
    assert_eq!(
        page.lines(&["event", "false", "transition"])[..4],
        [
            "event pay | 2",
            "Open: _event.data > 9 is false | f:3",
            "Open takes a transition on pay | f:4",
            "event jam"
        ]
    );
    assert!(
        matches!(&page.lines(&["error"])[..], [it] if it.starts_with("f:5:") && it.contains("coin"))
    );
    assert_eq!(page.taken()[1], ["pay (stays)", "jam (stays)"]);
}

#[test]
fn the_data_outlives_the_steps_that_set_it() {
    let page = record(TILL, Recorder::with_limit(8192), |till, host| {
        for _ in 0..100 {
            till.send_named_with("pay", 1);
            _ = till.update(host);
        }
    });
    let sum = page.0["dropped"].as_u64().unwrap() - 1;
    assert_eq!(page.0["dataAtStart"], serde_json::json!({"name": "\"1\"", "sum": sum.to_string()}));
}

#[test]
fn a_synchronous_step_has_only_the_conditions_whose_events_have_come() {
    let source = r#"<state id="Root"><state id="A">
<transition event="other" cond="ready" target="B"/>
<transition event="go" cond="ready" target="B"/>
<transition cond="!ready" target="B"/>
</state><state id="B"/></state>"#;
    let page = record(source, Recorder::new(), |instance, host| {
        instance.send_named("go");
        _ = instance.update(host);
    });
    assert_eq!(
        page.lines(&["true", "false"]),
        ["A: ready is false | f:3", "A: !ready is true | f:4"]
    );
}

#[test]
fn a_recorder_that_joins_a_chart_late_knows_its_states_after_one_call() {
    let chart = Chart::parse("", TILL).unwrap();
    let (mut till, mut host) = (Instance::new(&chart), ().observed_by(Recorder::new()));
    till.enter(&mut ()).unwrap();
    _ = till.update(&mut host);
    let page = Page::of(&chart.diagram().with_recording(&host.observer));
    assert_eq!(page.activity(), [[true, true, false]]);
}

#[test]
fn asking_for_details_changes_no_record() {
    for source in [include_str!("../../examples/charts/character.xml"), TILL] {
        let chart = Chart::parse("", source).unwrap();
        let [plain, asking] = [None, Some(Recorder::new())].map(|recorder| {
            let (mut random, mut instance) = (fastrand::Rng::with_seed(1), Instance::new(&chart));
            let mut host = ().observed_by((Trace::default(), recorder));
            for _ in 0..200 {
                chart.properties().for_each(|(key, _)| instance.set(key, random.bool()));
                chart.events().filter(|_| random.bool()).for_each(|(key, _)| instance.send(key));
                _ = instance.update(&mut host);
            }
            format!("{:?}", host.observer.0)
        });
        assert!(plain == asking && plain.len() > 5000);
    }
}
