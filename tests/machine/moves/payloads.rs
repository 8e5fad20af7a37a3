//! Values that travel with a request. The count of an `Rc` tells whether one is still alive.

use std::rc::Rc;

use crate::support::*;

#[hfsm::machine(context = Script<Fsm>, event = u8, payloads(B: Rc<u8>, P: Rc<u8>, P2: &'static str))]
type Fsm = CompositeRoot<A, B, Composite<P, P1, P2>>;

fn is_dropped(payload: &Rc<u8>) -> bool {
    Rc::strong_count(payload) == 1
}

#[test]
fn guards_and_entering_states_read_the_payload_and_then_it_is_dropped() {
    let ((mut fsm, mut script), payload) = (start!(Fsm), Rc::new(7));
    script.on_substitute("P", |guard| note(guard.payload::<P>()));
    script.on_enter("P", |scope| note(scope.payload::<P>()));
    script.on_enter("P1", |scope| note((scope.payload::<P>(), scope.payload::<B>())));
    script.on_update("P", |scope| note(scope.payload::<P>()));
    fsm.change_to_with::<P>(payload.clone());
    assert!(!is_dropped(&payload));
    fsm.update(&mut script);
    assert_eq!(notes(), "Some(7) Some(7) (Some(7), None) None");
    assert!(is_dropped(&payload));
}

#[test]
fn a_guard_picks_its_sub_state_by_the_payload_and_both_keep_theirs() {
    let (mut fsm, mut script) = start!(Fsm);
    script.on_react("A", |control| control.change_to_with::<P>(Rc::new(90)));
    script.on_substitute("P", |guard| {
        if guard.payload::<P>().is_some_and(|distance| **distance > 50) {
            guard.change_to_with::<P2>("far");
        }
    });
    script.on_enter("P2", |scope| note((scope.payload::<P>(), scope.payload::<P2>())));
    fsm.react(&0, &mut script);
    assert_eq!(script.calls(), "r:A ?P ?P2 -A +P +P2");
    assert_eq!(notes(), r#"(Some(90), Some("far"))"#);
}

#[test]
fn a_payload_can_be_taken_once() {
    let (mut fsm, mut script) = start!(Fsm);
    script.on_enter("P", |scope| note(scope.take_payload::<P>()));
    script.on_enter("P1", |scope| note(scope.take_payload::<P>()));
    fsm.change_to_with::<P>(Rc::new(7));
    fsm.apply(&mut script);
    assert_eq!(notes(), "Some(7) None");
}

#[test]
fn reenter_resume_and_first_entry_carry_payloads() {
    let (mut fsm, mut script) = (Fsm::default(), Script::new());
    script.on_enter("P", |scope| note((scope.payload::<P>(), scope.is_resume())));
    fsm.change_to_with::<P>(Rc::new(1));
    fsm.enter(&mut script);
    fsm.reenter_with::<P>(Rc::new(2));
    fsm.apply(&mut script);
    fsm.leave(&mut script);
    fsm.resume_with::<P>(Rc::new(3));
    fsm.apply(&mut script);
    assert_eq!(notes(), "(Some(1), false) (Some(2), false) (Some(3), true)");
}

#[test]
fn a_replaced_payload_is_dropped_at_once() {
    let replacements: [fn(&mut Fsm); 4] = [
        |fsm| fsm.change_to_with::<B>(Rc::new(0)),
        |fsm| fsm.change_to::<B>(),
        |fsm| fsm.change_to::<P2>(),
        |fsm| fsm.change_to::<A>(),
    ];
    for replace in replacements {
        let ((mut fsm, _), payload) = (start!(Fsm), Rc::new(7));
        fsm.change_to_with::<B>(payload.clone());
        replace(&mut fsm);
        assert!(is_dropped(&payload));
    }
}

#[test]
fn a_refused_payload_is_dropped_and_does_not_come_back() {
    let ((mut fsm, mut script), payload) = (start!(Fsm), Rc::new(7));
    script.on_substitute("B", |guard| {
        note(guard.payload::<B>());
        if guard.payload::<B>().is_some() {
            guard.change_to::<P>();
        }
    });
    script.on_substitute("P", |guard| guard.change_to::<B>());
    fsm.change_to_with::<B>(payload.clone());
    fsm.apply(&mut script);
    assert_eq!((script.calls(), notes()), ("?B ?P ?B -A +B".into(), "Some(7) None".into()));
    assert!(is_dropped(&payload));
}

#[test]
fn a_cancel_a_loop_a_leave_and_a_drop_each_release_the_payload() {
    let endings: [fn(&mut Fsm, &mut Script<Fsm>); 5] = [
        |_, script| script.on_substitute("B", |guard| guard.cancel()),
        |_, script| script.on_leave_guard("A", |guard| guard.cancel()),
        |_, script| {
            script.on_substitute("B", |guard| guard.change_to::<P>());
            script.on_substitute("P", |guard| guard.change_to::<B>());
        },
        |fsm, script| fsm.leave(script),
        |fsm, _| *fsm = Fsm::default(),
    ];
    for end in endings {
        let ((mut fsm, mut script), payload) = (start!(Fsm), Rc::new(7));
        fsm.change_to_with::<B>(payload.clone());
        end(&mut fsm, &mut script);
        fsm.apply(&mut script);
        assert!(is_dropped(&payload) && fsm.is_active::<A>());
    }
}

#[test]
fn an_active_target_is_entered_again_to_get_its_payload() {
    let requests: [(fn(&mut Fsm), _, _); 2] = [
        (|fsm| fsm.change_to_with::<P>(Rc::new(7)), "-P2 -P +P +P1", "(Some(7), false)"),
        (|fsm| fsm.resume_with::<P>(Rc::new(7)), "-P2 -P +P +P2", "(Some(7), true)"),
    ];
    for (request, moves, seen) in requests {
        let (mut fsm, mut script) = start!(Fsm, P2);
        script.on_enter("P", |scope| note((scope.payload::<P>(), scope.is_resume())));
        request(&mut fsm);
        fsm.apply(&mut script);
        assert_eq!((script.moves(), notes()), (moves.into(), seen.into()));
    }
}

#[test]
fn so_it_is_for_a_state_and_a_guard() {
    let (mut fsm, mut script) = start!(Fsm, B);
    script.on_enter("B", |scope| note(scope.payload::<B>()));
    script.on_react("B", |control| control.change_to_with::<B>(Rc::new(1)));
    script.on_transition("B", |control| control.change_to::<A>());
    script.on_substitute("A", |guard| guard.change_to_with::<B>(Rc::new(2)));
    fsm.react(&0, &mut script);
    fsm.update(&mut script);
    assert_eq!((script.moves(), notes()), ("-B +B -B +B".into(), "Some(1) Some(2)".into()));
}

#[test]
fn and_for_a_branch_or_the_root() {
    #[hfsm::machine(context = Script<Lanes>, payloads(O: u8, X: u8))]
    type Lanes = Orthogonal<O, Composite<X, X1, X2>, Y>;

    let requests: [(fn(&mut Lanes), _, _); 4] = [
        (|fsm| fsm.resume_with::<X>(1), "-X2 -X +X +X2", "(Some(1), None, true)"),
        (|fsm| fsm.change_to_with::<X>(2), "-X2 -X +X +X1", "(Some(2), None, false)"),
        (|fsm| fsm.resume_with::<O>(3), "-X2 -X -Y -O +O +X +X2 +Y", "(None, Some(3), true)"),
        (
            |fsm| {
                fsm.resume::<O>();
                fsm.reenter::<X>();
            },
            "-X2 -X +X +X1",
            "(None, None, false)",
        ),
    ];
    for (request, moves, seen) in requests {
        let (mut fsm, mut script) = start!(Lanes, X2);
        script.on_enter("X", |scope| {
            note((scope.payload::<X>(), scope.payload::<O>(), scope.is_resume()));
        });
        request(&mut fsm);
        fsm.apply(&mut script);
        assert_eq!((script.moves(), notes()), (moves.into(), seen.into()));
    }
}

#[test]
fn a_state_that_is_not_entered_has_no_payload_for_others_to_see() {
    let (mut fsm, mut script) = start!(Fsm, P1);
    script.on_enter("A", |scope| note(scope.payload::<P2>()));
    fsm.change_to_with::<P2>("superseded");
    fsm.change_to::<A>();
    fsm.apply(&mut script);
    assert_eq!((script.moves(), notes()), ("-P1 -P +A".into(), "None".into()));
}

#[test]
fn each_branch_gets_its_own_payload() {
    #[hfsm::machine(context = Script<Both>, payloads(X2: u8, Y2: char))]
    type Both = OrthogonalRoot<Composite<X, X1, X2>, Composite<Y, Y1, Y2>>;

    let (mut fsm, mut script) = start!(Both);
    script.on_transition("X1", |control| control.change_to_with::<X2>(1));
    script.on_transition("Y1", |control| control.change_to_with::<Y2>('y'));
    script.on_enter("X2", |scope| note(scope.payload::<X2>()));
    script.on_enter("Y2", |scope| note(scope.payload::<Y2>()));
    fsm.update(&mut script);
    assert_eq!(notes(), "Some(1) Some('y')");
}

#[test]
fn each_slot_is_as_large_as_its_own_type() {
    #[hfsm::machine(payloads(Plain<0>: [u8; 200], Plain<1>: u8, Plain<2>: u8))]
    type Uneven = CompositeRoot<Plain<0>, Plain<1>, Plain<2>>;

    assert!(size_of::<Uneven>() <= 200 + 16);
}
