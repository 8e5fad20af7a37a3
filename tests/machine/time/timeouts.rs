//! Which timer fires, and when, however late the call comes.

use hfsm::{Restarting, TimerPoll};

use crate::support::*;

type After<Target, R = Restarting> = Timeout<u16, Target, R>;

/// `W` waits inside `P`, with one timer that stays in `P` and two that leave it.
type W = Mixing<1, Mixing<2, After<A>, After<P2>>, After<B>>;

#[hfsm::machine(context = Script<Three>, new(W))]
type Three = CompositeRoot<Composite<P, W, P2>, A, B>;

/// An entered machine whose timers lead to `A`, `P2` and `B` after these limits.
fn three([a, p2, b]: [u16; 3]) -> (Three, Script<Three>) {
    let timers = Mixing(Mixing(Timeout::after(a), Timeout::after(p2)), Timeout::after(b));
    entered(Three::new(timers))
}

#[test]
fn the_earliest_deadline_wins_in_any_field_and_over_a_wider_move() {
    let cases = [([100, 300, 500], "A"), ([300, 100, 500], "P P2"), ([500, 300, 100], "B")];
    for (limits, reached) in cases {
        let (mut fsm, mut script) = three(limits);
        fsm.update(script.at(1000));
        assert_eq!(active(&fsm), reached);

        let (mut fsm, mut script) = three(limits);
        fsm.react(&(), script.at(1000));
        assert_eq!(active(&fsm), reached);
    }
}

#[test]
fn a_restarted_timer_is_ranked_by_its_new_deadline() {
    let (mut fsm, mut script) = three([100, 300, 500]);
    fsm.state_mut::<W>().0.0.restart(script.at(250), 100);
    fsm.update(script.at(1000));
    assert_eq!(active(&fsm), "P P2");
}

#[test]
fn a_timer_that_is_refused_gives_way_to_the_next_in_the_same_call() {
    let (mut fsm, mut script) = three([100, 500, 300]);
    script.on_substitute("A", |guard| guard.cancel());
    assert_eq!(flags(fsm.update(script.at(1000))), "changed cancelled");
    assert_eq!(script.calls(), "u:P t:P u:W t:W ?A ?B -W -P +B");
}

#[test]
fn the_earliest_still_wins_after_it_has_been_refused() {
    let (mut fsm, mut script) = three([100, 500, 300]);
    script.on_leave_guard("W", |guard| guard.cancel());
    fsm.update(script.at(150));
    script.reset();
    fsm.update(script.at(1000));
    assert_eq!(active(&fsm), "A");
}

#[test]
fn a_request_in_transition_replaces_the_timers() {
    let (mut fsm, mut script) = three([100, 300, 500]);
    script.on_transition("W", |control| control.change_to::<B>());
    fsm.update(script.at(1000));
    assert_eq!(active(&fsm), "B");
}

#[test]
fn a_head_that_consumes_keeps_every_timer_below_it_from_firing_in_update() {
    let (mut fsm, mut script) = three([100, 300, 500]);
    script.on_transition("P", |control| control.consume());
    assert!(!fsm.update(script.at(1000)).changed());
    assert_eq!(fsm.next_due(&script), None);
}

type First = Mixing<1, After<Second>>;
type Second = Mixing<2, After<B>>;
type Head = Mixing<3, After<A>>;

#[hfsm::machine(context = Script<Chain>, new(Head, First, Second))]
type Chain = CompositeRoot<Composite<Head, First, Second>, A, B>;

fn chain([head, first, second]: [u16; 3]) -> (Chain, Script<Chain>) {
    entered(Chain::new(
        mixing(Timeout::after(head)),
        mixing(Timeout::after(first)),
        mixing(Timeout::after(second)),
    ))
}

#[test]
fn an_event_reaches_the_successor_of_a_state_that_has_timed_out() {
    for now in [61, 500] {
        let (mut fsm, mut script) = chain([9000, 60, 60]);
        assert_eq!(flags(fsm.react(&(), script.at(now))), "changed");
        assert_eq!(script.calls(), "?Second -First +Second r:Second r:Head");
        assert_eq!(fsm.next_due(&script), Some(60), "the successor's timer starts now");
    }
}

#[test]
fn an_event_up_to_the_deadline_reaches_the_state() {
    let (mut fsm, mut script) = chain([9000, 60, 60]);
    fsm.react(&(), script.at(60));
    assert_eq!((script.calls(), fsm.next_due(&script)), ("r:First r:Head".into(), Some(0)));
}

#[test]
fn an_event_fires_one_round_of_timers() {
    let (mut fsm, mut script) = chain([9000, 60, 0]);
    fsm.react(&(), script.at(500));
    assert_eq!((active(&fsm), fsm.next_due(&script)), ("Head Second".into(), Some(0)));
}

#[test]
fn a_heads_timer_wins_over_its_childs_unless_it_is_refused() {
    let calls: [fn(&mut Chain, &mut Script<Chain>) -> Outcome; 2] =
        [Chain::update, |fsm, script| fsm.react(&(), script)];
    for call in calls {
        let (mut fsm, mut script) = chain([400, 60, 60]);
        call(&mut fsm, script.at(500));
        assert_eq!(script.moves(), "-First -Head +A");

        let (mut fsm, mut script) = chain([400, 60, 60]);
        script.on_substitute("A", |guard| guard.cancel());
        call(&mut fsm, script.at(500));
        assert_eq!(script.moves(), "-First +Second");
    }
}

#[test]
fn the_owners_request_comes_before_an_overdue_timer() {
    let (mut fsm, mut script) = chain([9000, 60, 60]);
    fsm.change_to::<A>();
    fsm.react(&(), script.at(500));
    assert_eq!(script.calls(), "?A -First -Head +A r:A");
}

#[test]
fn of_two_branches_that_time_out_of_their_region_the_earlier_wins() {
    type Left = Mixing<1, After<A>>;
    type Right = Mixing<2, After<B>>;

    #[hfsm::machine(context = Script<Fsm>, new(Left, Right))]
    type Fsm = CompositeRoot<Orthogonal<O, Left, Right>, A, B>;

    for (left, right, reached) in [(100, 300, "A"), (300, 100, "B")] {
        let (mut fsm, mut script) =
            entered(Fsm::new(mixing(Timeout::after(left)), mixing(Timeout::after(right))));
        fsm.update(script.at(1000));
        assert_eq!(active(&fsm), reached);
    }
}

#[test]
fn each_branch_has_timed_out_before_an_event_or_by_the_end_of_an_update() {
    type Left = Mixing<1, After<X2>>;
    type Right = Mixing<2, After<Y2>>;

    #[hfsm::machine(context = Script<Fsm>, new(Left, Right))]
    type Fsm = OrthogonalRoot<Composite<_, Left, X2>, Composite<_, Right, Y2>>;

    let new = || entered(Fsm::new(mixing(Timeout::after(300)), mixing(Timeout::after(100))));
    let (mut fsm, mut script) = new();
    fsm.react(&(), script.at(1000));
    assert_eq!(script.calls(), "?Y2 -Right +Y2 ?X2 -Left +X2 r:X2 r:Y2");
    let (mut fsm, mut script) = new();
    fsm.update(script.at(1000));
    assert_eq!(script.moves(), "-Right +Y2 -Left +X2");
}

#[test]
fn a_timer_whose_state_stays_fires_once() {
    type Head = Mixing<1, After<P2>>;

    #[hfsm::machine(context = Script<Fsm>, new(Head))]
    type Fsm = Composite<Head, P1, P2, D>;

    for (redirects, moves) in [(false, "-P1 +P2"), (true, "-P1 +D")] {
        let (mut fsm, mut script) = entered(Fsm::new(mixing(Timeout::after(10))));
        if redirects {
            script.on_substitute("P2", |guard| guard.change_to::<D>());
        }
        (0..50).for_each(|now| _ = fsm.update(script.at(now)));
        assert_eq!(script.moves(), moves);
        assert_eq!((fsm.state::<Head>().0.remaining(&script), fsm.next_due(&script)), (None, None));
    }
}

type Fuse = Mixing<1, After<P2, Continuing>>;

#[hfsm::machine(context = Script<Paused>, new(Fuse))]
type Paused = CompositeRoot<Composite<P, Fuse, P2>, A>;

#[test]
fn a_continuing_timer_that_has_fired_starts_afresh() {
    let (mut fsm, mut script) = entered(Paused::new(mixing(Timeout::after(60))));
    fsm.state_mut::<Fuse>().0.set_limit(20);
    assert!(fsm.update(script.at(20)).changed());
    fsm.schedule::<Fuse>();
    fsm.resume::<P>();
    fsm.update(script.at(100));
    assert_eq!((active(&fsm), fsm.next_due(&script)), ("P Fuse".into(), Some(60)));
}

#[test]
fn a_continuing_timer_that_is_paused_at_its_deadline_fires_when_it_is_resumed() {
    for pauses in ["P", "Fuse"] {
        let (mut fsm, mut script) = entered(Paused::new(mixing(Timeout::after(60))));
        script.on_transition(pauses, |control| control.change_to::<A>());
        fsm.update(script.at(60));
        script.reset();
        fsm.resume::<P>();
        fsm.update(script.at(100));
        assert_eq!(active(&fsm), "P P2");
    }
}

#[test]
fn a_timer_tells_what_remains_and_takes_a_new_limit() {
    let (mut fsm, mut script) = chain([9000, 60, 60]);
    let timer = &mut fsm.state_mut::<First>().0;
    assert_eq!([10, 60, 70].map(|now| timer.remaining(script.at(now))), [50, 0, 0].map(Some));
    timer.set_limit(100);
    assert_eq!((timer.limit(), timer.remaining(&script)), (100, Some(30)));
    assert!(!fsm.update(script.at(99)).changed() && fsm.update(script.at(100)).changed());
}

#[test]
fn a_cancelled_timer_is_silent_until_a_restart_or_a_fresh_entry() {
    let revivals: [fn(&mut Chain, &Script<Chain>); 2] = [
        |fsm, script| fsm.state_mut::<First>().0.restart(script, 60),
        |fsm, _| fsm.reenter::<First>(),
    ];
    for revive in revivals {
        let (mut fsm, mut script) = chain([9000, 60, 60]);
        fsm.state_mut::<First>().0.cancel();
        assert!(!(fsm.update(script.at(100)) | fsm.react(&(), &mut script)).changed());
        assert_eq!(fsm.state::<First>().0.remaining(&script), None);
        revive(&mut fsm, &script);
        fsm.apply(&mut script);
        assert_eq!(fsm.next_due(&script), Some(60));
    }
}

#[test]
fn a_cancelled_timer_that_continues_stays_cancelled_through_a_pause() {
    let (mut fsm, mut script) = entered(Paused::new(mixing(Timeout::after(60))));
    fsm.state_mut::<Fuse>().0.cancel();
    fsm.change_to::<A>();
    fsm.apply(&mut script);
    fsm.resume::<P>();
    fsm.apply(&mut script);
    assert!(!fsm.update(script.at(500)).changed());
}

#[test]
#[cfg(debug_assertions)]
#[should_panic = "this timer has never been started"]
fn changing_a_timer_that_no_hook_has_started_is_an_error() {
    #[hfsm::machine(context = Script<Fsm>, new(Forgetful))]
    type Fsm = CompositeRoot<Forgetful, A>;

    struct Forgetful(After<A>);

    impl State<Fsm> for Forgetful {
        fn enter(&mut self, _: &mut Scope<Fsm>, script: &mut Script<Fsm>) {
            self.0.restart(script, 10);
        }
    }

    entered(Fsm::new(Forgetful(Timeout::after(0))));
}

/// Drives a timer by hand. Only with `POLLS` does it pass on more than it takes to fire in `update`.
struct ByHand<const POLLS: bool>(After<A>);

impl<M: Has<A>, const POLLS: bool> Mixin<M, Script<M>> for ByHand<POLLS> {
    fn pre_enter(&mut self, scope: &mut Scope<M>, script: &mut Script<M>) {
        self.0.pre_enter(scope, script);
    }
    fn pre_transition(&mut self, control: &mut Control<M>, script: &mut Script<M>) {
        self.0.pre_transition(control, script);
    }
    fn poll_timers(&mut self, poll: &mut TimerPoll<M>, script: &Script<M>) {
        if POLLS {
            self.0.poll_timers(poll, script);
        }
    }
}

#[test]
fn a_mixin_of_the_users_can_drive_a_timer() {
    #[hfsm::machine(context = Script<Fsm<POLLS>>, new(Mixing<1, ByHand<POLLS>>))]
    type Fsm<const POLLS: bool> = CompositeRoot<Mixing<1, ByHand<POLLS>>, A>;

    let (mut fsm, mut script) = entered(Fsm::<false>::new(mixing(ByHand(Timeout::after(60)))));
    assert!(!fsm.update(script.at(59)).changed() && fsm.update(script.at(60)).changed());
    let (mut fsm, mut script) = entered(Fsm::<true>::new(mixing(ByHand(Timeout::after(60)))));
    assert!(fsm.react(&(), script.at(61)).changed());
}
