//! Rows that time out.

use crate::support::*;

#[hfsm::machine(context = Script<Fsm>, event = u8, queue = 1, transitions {
    A { after(300) => B, after(100) if cx.level > 0 => C then cx.say("early"), 0 => P }
    B { after(cx.level) => B, 0 => A }
    C { after(10) => raise(1), after(5) then cx.say("five"), 1 => A }
    P { after(50) => A }
    P1 { after(20) => P2 }
    P2 { after(20) => P then cx.say("up") }
})]
type Fsm = CompositeRoot<A, B, C, Composite<P, P1, P2>>;

#[test]
fn it_fires_at_its_deadline_which_next_due_tells() {
    let (mut fsm, mut script) = start!(Fsm, P1);
    assert_eq!(fsm.next_due(script.at(5)), Some(15));
    assert_eq!(
        [19, 20, 40].map(|now| tick(&mut fsm, &mut script, now)),
        ["", "-P1 +P2", "-P2 /up +P1"]
    );
    assert_eq!(fsm.next_due(&script), Some(10));
}

#[test]
fn a_heads_comes_first() {
    let (mut fsm, mut script) = start!(Fsm, P1);
    assert_eq!(tick(&mut fsm, &mut script, 1000), "-P1 -P +A");
}

#[test]
fn the_earliest_deadline_wins_whatever_the_order_of_the_rows() {
    let (mut fsm, mut script) = start!(Fsm);
    script.level = 1;
    assert_eq!(tick(&mut fsm, &mut script, 1000), "-A /early +C");
}

#[test]
fn one_whose_condition_is_false_waits_and_does_not_spin() {
    let (mut fsm, mut script) = start!(Fsm);
    assert_eq!(tick(&mut fsm, &mut script, 100), "");
    assert_eq!(fsm.next_due(&script), Some(200));
    script.level = 1;
    assert_eq!(tick(&mut fsm, &mut script, 150), "-A /early +C");
}

#[test]
fn one_whose_condition_is_false_gives_way() {
    let (mut fsm, mut script) = start!(Fsm);
    assert_eq!(tick(&mut fsm, &mut script, 1000), "-A +B");
}

#[test]
fn it_fires_before_a_late_event() {
    let (mut fsm, mut script) = start!(Fsm);
    script.at(301).level = 0;
    assert_eq!(send(&mut fsm, &mut script, [0]), "-A +B -B +A");
    script.at(500).level = 1;
    assert_eq!(send(&mut fsm, &mut script, [1]), "-A /early +C -C +A");
}

#[test]
fn its_limit_is_worked_out_at_each_entry() {
    let (mut fsm, mut script) = start!(Fsm);
    script.level = 7;
    fsm.change_to::<B>();
    _ = fsm.apply(&mut script);
    script.level = 70;
    assert_eq!(fsm.next_due(&script), Some(7));
    assert_eq!(tick(&mut fsm, &mut script, 7), "-A +B -B +B");
    assert_eq!(fsm.next_due(&script), Some(70));
}

#[test]
fn it_can_act_or_raise_and_does_so_once() {
    let (mut fsm, mut script) = start!(Fsm, C);
    assert_eq!([5, 6, 10].map(|now| tick(&mut fsm, &mut script, now)), ["/five", "", "-C +A"]);
}

#[test]
fn a_refused_move_is_requested_again() {
    let (mut fsm, mut script) = start!(Fsm, P2);
    script.on_leave_guard("P2", |guard| guard.cancel());
    assert_eq!(tick(&mut fsm, &mut script, 20), "");
    assert_eq!(fsm.next_due(&script), Some(30));
    script.reset();
    assert_eq!(tick(&mut fsm, &mut script, 21), "-P2 /up +P1");
}

#[test]
fn it_ranks_with_a_timeout_by_deadline() {
    type Waiting = Mixing<0, Timeout<u16, A>>;

    #[hfsm::machine(context = Script<Fsm>, new(Waiting), transitions { Waiting { after(20) => B } })]
    type Fsm = CompositeRoot<Waiting, A, B>;

    for (limit, expected) in [(10, "A"), (30, "B")] {
        let (mut fsm, mut script) =
            (Fsm::new(Mixing(Timeout::after(limit), Tracked::new())), Script::new());
        fsm.enter(&mut script);
        fsm.update(script.at(100));
        assert_eq!(active(&fsm), expected);
    }
}

#[test]
fn states_that_exclude_each_other_share_a_timer() {
    #[hfsm::machine(context = Script<One>, transitions { A { after(1) => B } })]
    type One = CompositeRoot<A, B, C>;

    #[hfsm::machine(context = Script<Three>, transitions { A | B | C { after(1) => B } })]
    type Three = CompositeRoot<A, B, C>;

    assert_eq!(size_of::<One>(), size_of::<Three>());
}

#[test]
fn a_silent_restore_starts_it() {
    let ((saved, _), (mut fsm, mut script)) = (start!(Fsm, P2), start!(Fsm));
    fsm.restore_compact(&saved.compact_snapshot(), Restore::Silent, script.at(90));
    assert_eq!(fsm.next_due(&script), Some(20));
}

#[hfsm::machine(context = Script<Racing>, transitions {
    A { after(5) => B then cx.say("late"), if cx.level > 0 => C }
    B { after(5) => A, if cx.level > 0 => C }
    C { after(5) => external C, then cx.say("polled") }
})]
type Racing = CompositeRoot<A, B, C>;

#[test]
fn one_that_is_due_is_taken_in_place_of_a_polled_row() {
    let (mut fsm, mut script) = start!(Racing);
    script.level = 1;
    assert_eq!(
        [5, 10, 11, 12, 16].map(|now| tick(&mut fsm, &mut script, now)),
        ["-A /late +B", "-B +A", "-A +C", "/polled", "-C +C"]
    );
}
