use std::time::Duration;

use hfsm::{Cadence, Phase};

const fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

/// The frames in which a step is due.
fn steps(mut cadence: Cadence, frames: &[u64], events: &[u64]) -> Vec<u64> {
    let due = |now: &u64| {
        if events.contains(now) {
            cadence.event(ms(*now));
        }
        cadence.due(Phase::Frame, ms(*now))
    };
    frames.iter().copied().filter(due).collect()
}

#[test]
fn a_cadence_is_due_in_its_own_phase_only() {
    let answers = |mut cadence: Cadence| {
        [Phase::Frame, Phase::Late, Phase::FixedTick].map(|phase| cadence.due(phase, ms(0)))
    };
    assert_eq!(answers(Cadence::default()), [true, false, false]);
    assert_eq!(answers(Cadence::late()), [false, true, false]);
    assert_eq!(answers(Cadence::fixed_tick()), [false, false, true]);
    assert_eq!(answers(Cadence::every(ms(9)).during(Phase::Late)), [false, true, false]);
}

#[test]
fn an_interval_keeps_its_beat_and_skips_what_a_stall_missed() {
    let frames = [5, 14, 17, 25, 71, 72, 75];
    assert_eq!(steps(Cadence::every(ms(10)), &frames, &[14]), [5, 17, 25, 71, 75]);
    assert_eq!(steps(Cadence::every(ms(0)), &frames, &[]), frames);
    assert_eq!(steps(Cadence::every(Duration::MAX), &frames, &[]), [5]);
}

#[test]
fn a_delay_gathers_the_events_that_follow_the_first() {
    let (frames, events) = ([0, 1, 2, 3, 4, 5, 6, 7, 8], [1, 2, 5]);
    assert_eq!(steps(Cadence::on_event(), &frames, &events), events);
    assert_eq!(steps(Cadence::after_event(ms(2)), &frames, &events), [3, 7]);
    assert_eq!(steps(Cadence::manual(), &frames, &events), []);
}

#[test]
fn triggers_make_one_step_under_any_rule() {
    for mut cadence in [Cadence::manual(), Cadence::after_event(ms(3)), Cadence::every(ms(99))] {
        let _ = cadence.due(Phase::Frame, ms(0));
        cadence.event(ms(0));
        cadence.trigger();
        cadence.trigger();
        assert_eq!([1, 2, 9].map(|now| cadence.due(Phase::Frame, ms(now))), [true, false, false]);
    }
}
