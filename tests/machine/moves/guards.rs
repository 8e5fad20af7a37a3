//! `substitute`: redirects, cancels and the bound on both.

use crate::support::*;

#[test]
fn a_guard_redirects_before_anything_leaves() {
    let (mut fsm, mut script) = start!(Flat);
    script.on_substitute("B", |guard| guard.change_to::<C>());
    fsm.change_to::<B>();
    assert_eq!(flags(fsm.apply(&mut script)), "changed");
    assert_eq!(script.calls(), "?B ?C -A +C");
}

#[test]
fn a_guard_picks_its_own_sub_state_and_is_not_asked_again() {
    let (mut fsm, mut script) = start!(Nested);
    script.on_substitute("P", |guard| guard.change_to::<P2>());
    fsm.change_to::<P>();
    fsm.apply(&mut script);
    assert_eq!(script.calls(), "?P ?P2 -A +P +P2");
}

#[test]
fn a_guard_can_call_off_the_move_by_naming_the_active_state() {
    let (mut fsm, mut script) = start!(Flat);
    script.on_substitute("B", |guard| guard.change_to::<A>());
    fsm.change_to::<B>();
    assert_eq!(flags(fsm.apply(&mut script)), "");
    assert_eq!(script.calls(), "?B");
}

#[test]
fn a_guard_can_restart_the_active_state_instead() {
    let (mut fsm, mut script) = start!(Flat);
    script.on_substitute("B", |guard| guard.reenter::<A>());
    fsm.change_to::<B>();
    fsm.apply(&mut script);
    assert_eq!(script.calls(), "?B ?A -A +A");
}

#[test]
fn a_guard_can_resume_one_level() {
    let (mut fsm, mut script) = start!(Nested, D2, A);
    script.on_substitute("Q", |guard| guard.resume_shallow::<P>());
    fsm.change_to::<Q>();
    fsm.apply(&mut script);
    assert_eq!(script.calls(), "?Q ?P ?D ?D1 -A +P +D +D1");
}

#[test]
fn a_refused_request_does_not_linger() {
    let (mut fsm, mut script) = start!(Flat);
    script.on_substitute("B", |guard| guard.cancel());
    fsm.change_to::<B>();
    assert_eq!(flags(fsm.apply(&mut script)), "cancelled");
    assert_eq!(script.calls(), "?B");
    script.reset();
    assert_eq!(flags(fsm.update(&mut script)), "");
    assert_eq!(script.calls(), "u:A t:A");
    script.on_transition("A", |control| control.change_to::<C>());
    fsm.update(&mut script);
    assert_eq!(script.calls(), "u:A t:A ?C -A +C");
}

#[test]
fn a_deep_cancel_drops_the_whole_switch() {
    let (mut fsm, mut script) = start!(Nested);
    script.on_substitute("D1", |guard| guard.cancel());
    fsm.change_to::<D>();
    assert_eq!(flags(fsm.apply(&mut script)), "cancelled");
    assert_eq!(script.calls(), "?P ?D ?D1");
    assert_eq!(active(&fsm), "R A");
}

#[test]
fn a_cancel_drops_a_reentry() {
    let (mut fsm, mut script) = start!(Flat);
    script.on_substitute("A", |guard| guard.cancel());
    fsm.reenter::<A>();
    assert_eq!(flags(fsm.apply(&mut script)), "cancelled");
    assert_eq!(script.calls(), "?A");
}

#[test]
fn a_cancel_does_not_undo_the_guards_own_redirect() {
    let (mut fsm, mut script) = start!(Flat);
    script.on_substitute("B", |guard| {
        guard.cancel();
        guard.change_to::<C>();
    });
    fsm.change_to::<B>();
    assert_eq!(flags(fsm.apply(&mut script)), "changed cancelled");
    assert_eq!(script.calls(), "?B ?C -A +C");
}

#[test]
fn a_cancel_spares_switches_in_other_branches() {
    let (mut fsm, mut script) = start!(Split, O);
    script.on_substitute("X2", |guard| guard.cancel());
    fsm.change_to::<X2>();
    fsm.change_to::<Y2>();
    assert_eq!(flags(fsm.apply(&mut script)), "changed cancelled");
    assert_eq!(script.calls(), "?X2 ?Y2 -Y1 +Y2");
}

#[test]
fn first_entry_can_be_redirected() {
    let (mut fsm, mut script) = (Flat::default(), Script::new());
    script.on_substitute("A", |guard| guard.change_to::<C>());
    fsm.enter(&mut script);
    assert_eq!(script.calls(), "?A ?C +C");
}

#[test]
fn a_cancel_at_first_entry_resets_the_nearest_composite_that_has_moved() {
    let (mut fsm, mut script) = (Nested::default(), Script::new());
    script.on_substitute("D1", |guard| guard.cancel());
    fsm.change_to::<D>();
    assert_eq!(flags(fsm.enter(&mut script)), "changed cancelled");
    assert_eq!(script.calls(), "?R ?P ?D ?D1 ?P1 +R +P +P1");
}

#[test]
fn a_cancel_of_the_initial_state_at_first_entry_is_ignored() {
    let (mut fsm, mut script) = (Flat::default(), Script::new());
    script.on_substitute("A", |guard| guard.cancel());
    assert_eq!(flags(fsm.enter(&mut script)), "changed cancelled");
    assert_eq!(script.calls(), "?A +A");
}

#[test]
fn a_loop_ends_after_four_refusals_at_least_and_changes_nothing() {
    let (mut fsm, mut script) = start!(Flat);
    script.on_substitute("B", |guard| guard.change_to::<C>());
    script.on_substitute("C", |guard| guard.change_to::<B>());
    fsm.change_to::<B>();
    assert_eq!(flags(fsm.apply(&mut script)), "looped");
    assert_eq!(script.calls(), "?B ?C ?B ?C ?B");
    assert_eq!(flags(fsm.update(&mut script)), "");
    assert_eq!(script.calls(), "u:A t:A");
}

#[test]
fn the_default_bound_is_the_number_of_states() {
    let (mut fsm, mut script) = start!(Split);
    script.on_substitute("B", |guard| guard.change_to::<O>());
    script.on_substitute("O", |guard| guard.change_to::<B>());
    fsm.change_to::<B>();
    assert_eq!(flags(fsm.apply(&mut script)), "looped");
    assert_eq!(script.calls(), "?B ?O ?B ?O ?B ?O ?B ?O ?B ?O");
}

#[test]
fn a_loop_at_first_entry_ends_in_the_initial_state() {
    let (mut fsm, mut script) = (Flat::default(), Script::new());
    script.on_substitute("A", |guard| guard.change_to::<B>());
    script.on_substitute("B", |guard| guard.change_to::<A>());
    assert_eq!(flags(fsm.enter(&mut script)), "changed looped");
    assert_eq!(script.calls(), "?A ?B ?A ?B ?A +A");
}

#[test]
fn max_substitutions_sets_the_bound() {
    #[hfsm::machine(context = Script<Strict>, max_substitutions = 1)]
    type Strict = CompositeRoot<A, B, C, D>;

    let (mut fsm, mut script) = start!(Strict);
    script.on_substitute("B", |guard| guard.change_to::<C>());
    fsm.change_to::<B>();
    assert_eq!(flags(fsm.apply(&mut script)), "changed");
    assert_eq!(script.calls(), "?B ?C -A +C");
    script.on_substitute("A", |guard| guard.change_to::<B>());
    fsm.change_to::<A>();
    assert_eq!(flags(fsm.apply(&mut script)), "looped");
    assert_eq!(script.calls(), "?A ?B");
}

#[test]
fn each_guard_of_a_deep_chain_is_asked_once() {
    #[hfsm::machine(context = Script<Deep>)]
    type Deep = CompositeRoot<
        A,
        Composite<
            B,
            Composite<C, Composite<D, Composite<O, Composite<P, Composite<Q, Composite<X, Y>>>>>>,
        >,
    >;

    let (mut fsm, mut script) = start!(Deep);
    fsm.change_to::<Y>();
    fsm.apply(&mut script);
    assert_eq!(script.calls(), "?B ?C ?D ?O ?P ?Q ?X ?Y -A +B +C +D +O +P +Q +X +Y");
}

#[test]
fn a_guard_that_calls_another_states_default_is_still_asked_only_once() {
    #[hfsm::machine(context = u32)]
    type Gate = CompositeRoot<Plain<0>, Composite<Counting, Redirecting, Plain<1>>>;

    #[derive(Default)]
    struct Counting(Plain<9>);
    #[derive(Default)]
    struct Redirecting;

    impl State<Gate, u32> for Counting {
        fn substitute(&mut self, guard: &mut Guard<Gate>, asked: &mut u32) {
            *asked += 1;
            self.0.substitute(guard, asked);
        }
    }
    impl State<Gate, u32> for Redirecting {
        fn substitute(&mut self, guard: &mut Guard<Gate>, _: &mut u32) {
            guard.change_to::<Plain<1>>();
        }
    }

    let (mut fsm, mut asked) = (Gate::default(), 0);
    fsm.change_to::<Counting>();
    fsm.apply(&mut asked);
    assert!(fsm.is_active::<Plain<1>>());
    assert_eq!(asked, 1);
}
