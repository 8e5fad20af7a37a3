use std::panic::{AssertUnwindSafe, catch_unwind};

use hfsm::debug::{Coverage, Trace};
use hfsm::prelude::*;
use hfsm_chart::{Chart, Host, Instance};

use crate::robot::{Off, On, Robot, Walk};

fn trace(robot: &mut Robot) -> &mut Trace {
    &mut robot.observer_mut().1.0
}

fn failure(check: impl FnOnce()) -> String {
    *catch_unwind(AssertUnwindSafe(check)).unwrap_err().downcast().unwrap()
}

#[test]
fn each_check_covers_its_own_detail_since_the_last() {
    let mut robot = Robot::entered(None);
    trace(&mut robot).assert_moves(&["enter Off"]);
    robot.update(&mut ());
    trace(&mut robot).assert_calls(&["update Off", "transition Off"]);
    robot.react(&(), &mut ());
    trace(&mut robot).assert_records(&["begin react", "react Off", "end: nothing"]);
}

#[test]
fn a_wrong_trace_fails_with_a_diff() {
    let mut robot = Robot::entered(None);
    robot.go::<On>();
    let expected = ["enter Off", "leave Off", "enter On", "enter Walk", "enter Lamp"];
    assert_eq!(
        failure(|| trace(&mut robot).assert_moves(&expected)),
        "the trace differs at line 4 (- expected, + actual):
  enter Off
  leave Off
  enter On
- enter Walk
+ enter Stand
  enter Lamp"
    );
}

#[test]
fn a_long_diff_starts_near_the_difference() {
    let mut robot = Robot::entered(None);
    trace(&mut robot).clear();
    (0..1000).for_each(|_| _ = robot.react(&(), &mut ()));
    let message = failure(|| trace(&mut robot).assert_calls(&["react Off"; 500]));
    assert!(message.starts_with("the trace differs at line 501 (- expected, + actual):\n  …\n"));
    assert_eq!(message.lines().count(), 203);
}

#[test]
fn coverage_lists_what_no_run_entered() {
    let (mut first, mut second) = (Robot::entered(None), Robot::entered(None));
    first.go::<Walk>();
    second.go::<Off>();
    let mut coverage = second.observer().1.1.clone();
    coverage.merge(&first.observer().1.1);
    assert_eq!(
        failure(|| coverage.assert_all_entered(Robot::TREE)),
        "Robot never entered: Stand, Locked, Broken"
    );
}

#[test]
fn the_kit_serves_a_chart() {
    let source = r#"<scxml><state id="A">
        <history id="H"><transition target="B"/></history>
        <state id="B"/><state id="C"/>
    </state></scxml>"#;
    let chart = Chart::parse("", source).unwrap();
    let mut host = ().observed_by((Trace::new(), Coverage::new()));
    Instance::new(&chart).enter(&mut host).unwrap();
    host.observer.0.assert_moves(&["enter A", "enter B"]);
    let missed = host.observer.1.never_entered(chart.tree());
    assert_eq!(missed.map(hfsm::StateInfo::name).collect::<Vec<_>>(), ["C"]);
}
