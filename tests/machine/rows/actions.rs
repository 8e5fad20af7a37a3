//! `then` runs between the last `leave` and the first `enter`, and only if the move happens.

use crate::support::*;

/// The same rows move in place in `direct`, and by a request in `requested`.
macro_rules! both {
    ($($module:ident ($($option:tt)*);)*) => {$(
        mod $module {
            use super::*;

            #[hfsm::machine(context = Script<Fsm>, event = u8, $($option)* transitions {
                P1 { 0 => P then cx.say("up"), n => Q2 then cx.say(n) }
                Q { 0 => Q1 then cx.say("down"), 1 => Q then cx.say("again") }
            })]
            type Fsm = CompositeRoot<Composite<P, P1, P2>, Composite<Q, Q1, Q2>, A>;

            #[test]
            fn it_runs_between_the_two() {
                let (mut fsm, mut script) = start!(Fsm);
                assert_eq!(send(&mut fsm, &mut script, [0]), "-P1 /up +P1");
                assert_eq!(send(&mut fsm, &mut script, [7]), "-P1 -P /7 +Q +Q2");
                assert_eq!(send(&mut fsm, &mut script, [0]), "-Q2 /down +Q1");
                assert_eq!(send(&mut fsm, &mut script, [1]), "-Q1 -Q /again +Q +Q1");
            }

            #[test]
            fn a_cancel_drops_it_for_good() {
                let (mut fsm, mut script) = start!(Fsm);
                script.on_substitute("Q", |guard| guard.cancel());
                assert_eq!(send(&mut fsm, &mut script, [7]), "");
                script.reset();
                fsm.change_to::<Q2>();
                assert_eq!(tick(&mut fsm, &mut script, 0), "-P1 -P +Q +Q2");
            }

            #[test]
            fn a_redirect_elsewhere_drops_it() {
                let (mut fsm, mut script) = start!(Fsm);
                script.on_substitute("Q2", |guard| guard.change_to::<A>());
                assert_eq!(send(&mut fsm, &mut script, [7]), "-P1 -P +A");
            }

            #[test]
            fn a_guard_that_acts_and_still_agrees_keeps_it() {
                let (mut fsm, mut script) = start!(Fsm);
                script.on_substitute("Q", |guard| guard.schedule::<P2>());
                assert_eq!(send(&mut fsm, &mut script, [7]), "-P1 -P /7 +Q +Q2");
            }
        }
    )*};
}

both! {
    direct ();
    requested (force,);
}

#[hfsm::machine(context = Script<Lanes>, event = u8, transitions {
    X1 { 0 | 1 => X2 then cx.say("x") }
    Y1 { 0 => Y2 then cx.say("y"), 1 => A then cx.say("out") }
})]
type Lanes = CompositeRoot<Orthogonal<O, Composite<X, X1, X2>, Composite<Y, Y1, Y2>>, A>;

#[test]
fn each_branch_has_its_own() {
    let (mut fsm, mut script) = start!(Lanes);
    assert_eq!(send(&mut fsm, &mut script, [0]), "-X1 /x +X2 -Y1 /y +Y2");
}

#[test]
fn a_move_that_an_outer_one_supersedes_has_none() {
    let (mut fsm, mut script) = start!(Lanes);
    assert_eq!(send(&mut fsm, &mut script, [1]), "-X1 -X -Y1 -Y -O /out +A");
}

/// States that `#[hfsm::states]` knows to have no guard are not asked, and still learn their move.
#[test]
fn a_move_between_states_with_no_guard_tells_where_it_goes() {
    let (mut fsm, mut log) = (Unguarded::default(), Vec::new());
    fsm.react(&(), &mut log);
    assert_eq!(
        log,
        ["Outside to Hall", "then", "from Outside, to the attic: true, unnamed: false"]
    );
}

#[hfsm::machine(context = Vec<String>, transitions { Outside { () => Attic then cx.push("then".into()) } })]
type Unguarded = CompositeRoot<Outside, Composite<Hall, Cellar, Attic>>;

#[hfsm::states(Unguarded)]
mod states {
    use super::*;

    pub struct Outside;
    pub struct Hall;
    pub struct Cellar;
    pub struct Attic;

    impl State for Outside {
        fn leave(scope: &Scope, log: &mut Vec<String>) {
            log.push(format!("{} to {}", scope.source().unwrap(), scope.destination().unwrap()));
        }
    }

    impl State for Hall {
        fn enter(scope: &Scope, log: &mut Vec<String>) {
            let (from, up, unnamed) =
                (scope.source().unwrap(), scope.goes_to::<Attic>(), scope.starts_at_initial());
            log.push(format!("from {from}, to the attic: {up}, unnamed: {unnamed}"));
        }
    }
}
use states::*;
