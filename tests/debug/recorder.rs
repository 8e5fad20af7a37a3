use std::panic::{AssertUnwindSafe, catch_unwind};

use heap_counter::Heap;
use hfsm::debug::{Diagram, Recorder};
use hfsm::prelude::*;
use hfsm_chart::{Chart, Host, Instance};

use crate::robot::{Broken, Locked, Off, On, Page, Robot, Stand, Walk};

fn activity(robot: &Robot) -> Vec<bool> {
    Robot::TREE.iter().map(|state| robot.is_active_id(state.id())).collect()
}

#[test]
fn a_step_has_the_notes_and_requests_before_it_and_its_refusals() {
    let mut robot = Robot::entered(Some(Recorder::new()));
    robot.observer_mut().0.as_mut().unwrap().note("the key turns");
    robot.go::<Locked>();
    assert_eq!(
        Page::of(&robot.diagram()).last_step(),
        [
            "the key turns",
            "the owner requests change_to Locked",
            "begin apply",
            "leave_guard Off",
            "substitute Locked",
            "Locked cancels in substitute",
            "end: cancelled"
        ]
    );
}

#[test]
fn the_latest_steps_keep_their_active_states_when_older_ones_go() {
    let moves: [fn(&mut Robot); 7] = [
        Robot::go::<Walk>,
        Robot::go::<Stand>,
        |robot| _ = robot.update(&mut ()),
        |robot| robot.leave(&mut ()),
        Robot::go::<On>,
        Robot::go::<Off>,
        Robot::go::<Locked>,
    ];
    let mut robot = Robot::entered(Some(Recorder::with_limit(8192)));
    let mut history = vec![activity(&robot)];
    for turn in 0..150 {
        moves[turn % moves.len()](&mut robot);
        history.push(activity(&robot));
        let dropped = usize::try_from(robot.recorder().dropped_steps()).unwrap();
        assert_eq!(Page::of(&robot.diagram()).activity(), history[dropped..]);
    }
    assert!(robot.recorder().dropped_steps() > 100);
}

#[test]
fn memory_stays_within_the_limit() {
    let Some(heap) = Heap::alone() else { return };
    let chart = Chart::parse("", r#"<scxml><state id="A"/></scxml>"#).unwrap();
    let mut instance = Instance::new(&chart);
    instance.enter(&mut ()).unwrap();
    let mut host = ().observed_by(Recorder::with_limit(100_000));
    let counted = heap.count(|| {
        for turn in 0..5000 {
            instance.send_named(&format!("event{turn}"));
            _ = instance.update(&mut host);
        }
    });
    assert!((50_000..100_000).contains(&counted.growth()), "{counted:?}");
    assert_eq!(host.observer.kept_steps() + host.observer.dropped_steps(), 5000);
}

#[test]
fn an_idle_machine_uses_no_room() {
    let mut robot = Robot::entered(Some(Recorder::with_limit(0)));
    (0..1000).for_each(|_| _ = robot.update(&mut ()));
    assert_eq!((robot.recorder().kept_steps(), robot.recorder().dropped_steps()), (1001, 0));
}

#[test]
fn a_step_that_is_too_long_counts_the_rest_and_still_ends() {
    let source = r#"<scxml><datamodel><data id="n" expr="7"/></datamodel>
        <state id="A"><transition target="A"/></state></scxml>"#;
    let chart = Chart::parse("", source).unwrap();
    let mut host = ().observed_by(Recorder::with_limit(4096));
    Instance::new(&chart).enter(&mut host).unwrap();
    let page = Page::of(&chart.diagram().with_recording(&host.observer));
    assert!(page.0["steps"][0]["omitted"].as_u64().unwrap() > 10_000);
    let [.., error, data, end] = page.last_step()[..] else { panic!("the step is too short") };
    assert!(error.ends_with("past its limit of 10000 microsteps for one event"), "{error}");
    assert_eq!([data, end], ["n", "end: changed, looped"]);
    assert_eq!(page.activity(), [[true, true]]);
}

#[test]
fn a_long_note_is_cut_between_characters() {
    let mut recorder = Recorder::new();
    recorder.note("€".repeat(100_000));
    let page = Page::of(&Diagram::new(Robot::TREE).with_recording(&recorder));
    assert_eq!(page.last_step(), ["€".repeat(1365) + "…"]);
}

#[test]
fn a_call_that_panics_is_the_last_step() {
    let mut robot = Robot::entered(Some(Recorder::new()));
    catch_unwind(AssertUnwindSafe(|| robot.go::<Broken>())).unwrap_err();
    assert_eq!(Page::of(&robot.diagram()).last_step().last(), Some(&"enter Broken"));
}

#[test]
fn it_catches_up_after_a_late_start_or_a_silent_restore() {
    let mut robot = Robot::entered(None);
    let off = robot.compact_snapshot();
    robot.go::<Walk>();
    robot.observer_mut().0 = Some(Recorder::new());
    robot.update(&mut ());
    assert_eq!(Page::of(&robot.diagram()).activity(), [activity(&robot)]);

    robot.restore_compact(&off, Restore::Silent, &mut ());
    robot.update(&mut ());
    assert_eq!(Page::of(&robot.diagram()).activity().pop(), Some(activity(&robot)));
}

#[test]
fn a_recording_of_another_tree_is_left_out() {
    let mut robot = Robot::entered(Some(Recorder::new()));
    robot.go::<Walk>();
    let source = r#"<scxml name="Pair"><state id="A"/><state id="B"/></scxml>"#;
    let other = Chart::parse("", source).unwrap();
    let diagram = Diagram::new(other.tree()).with_recording(robot.recorder());
    assert_eq!(diagram.to_dot(), Diagram::new(other.tree()).to_dot());
    assert_eq!(Page::of(&diagram).last_step(), ["The recording is not of Pair."]);
}

#[test]
fn the_steps_of_an_earlier_tree_go() {
    let [old, new] = [r#"<state id="A"/>"#, r#"<state id="B"><state id="A"/></state>"#]
        .map(|states| Chart::parse("", format!("<scxml>{states}</scxml>")).unwrap());
    let mut host = ().observed_by(Recorder::new());
    for chart in [&old, &old, &new] {
        Instance::new(chart).enter(&mut host).unwrap();
    }
    assert_eq!((host.observer.dropped_steps(), host.observer.kept_steps()), (2, 1));
    assert_eq!(Page::of(&new.diagram().with_recording(&host.observer)).activity(), [[true; 3]]);
}

#[test]
fn the_steps_in_a_page_take_no_more_than_the_limit() {
    const LIMIT: usize = 200_000;
    let empty = Robot::entered(Some(Recorder::new())).diagram().to_html().len();
    for filler in ["", "x", "<", "\"", "\u{1}", "€"] {
        let mut robot = Robot::entered(Some(Recorder::with_limit(LIMIT)));
        for frame in 0.. {
            let recorder = robot.observer_mut().0.as_mut().unwrap();
            if recorder.dropped_steps() > 0 {
                break;
            }
            recorder.note(format_args!("{frame}{}", filler.repeat(4000)));
            robot.update(&mut ());
        }
        let size = robot.diagram().to_html().len() - empty;
        assert!((LIMIT / 8..=LIMIT).contains(&size), "{size} bytes with {filler:?}");
    }
}
