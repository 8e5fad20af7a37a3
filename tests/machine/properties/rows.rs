//! A machine of rows, and the same machine in callbacks, give the same trace.

use std::cell::Cell;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::rc::Rc;

use hfsm::{StateId, StateInfo};
use proptest::collection::vec;
use proptest::prelude::{any, proptest};
use proptest::test_runner::Config;

use super::common::seeded;
use crate::support::*;

/// One call of the owner: an event, or past the last event an `update` or a request.
#[derive(Clone, Copy, Default)]
struct Call {
    key: u8,
    level: u16,
    /// Decides what the guards do.
    seed: u32,
}

const EVENTS: u8 = 8;

/// Writes a table as rows that can move in place, as rows that cannot, and as callbacks. Each line has the
/// row's goal, and the request that the manual gives for it.
macro_rules! triplets {
    ($test:ident, [$($tree:tt)*], $($state:ident $key:tt [$($goal:tt)*] $request:ident <$($end:ident),*>;)*) => {
        mod $test {
            use super::*;

            triplets!(@rows InPlace [] [$($tree)*] [] $($state $key [$($goal)*])*);
            triplets!(@rows Requested [force,] [$($tree)*] [] $($state $key [$($goal)*])*);

            #[hfsm::machine(context = Script<Callbacks>, event = u8)]
            type Callbacks = $($tree)*;

            fn callbacks(script: &mut Script<Callbacks>, call: &Rc<Cell<Call>>) {$(
                let now = call.clone();
                triplets!(@code script now $state $key $request <$($end),*>);
            )*}

            proptest! {
                #![proptest_config(Config { cases: 200, ..seeded(13) })]

                #[test]
                fn all_three_give_one_trace(calls in vec((0..EVENTS + 3, 0..3_u16, any::<u32>()), 0..60)) {
                    let calls: Vec<_> = calls.into_iter().map(|(key, level, seed)| Call { key, level, seed }).collect();
                    let expected = trace::<Callbacks>(&calls, callbacks);
                    assert_eq!(trace::<InPlace>(&calls, |_, _| {}), expected);
                    assert_eq!(trace::<Requested>(&calls, |_, _| {}), expected);
                }
            }
        }
    };
    (@rows $name:ident [$($option:tt)*] [$($tree:tt)*] [$($rows:tt)*]) => {
        #[hfsm::machine(context = Script<$name>, event = u8, $($option)* transitions { $($rows)* })]
        type $name = $($tree)*;
    };
    (@rows $name:ident $option:tt $tree:tt [$($rows:tt)*] $state:ident polled [$($goal:tt)*] $($rest:tt)*) => {
        triplets!(@rows $name $option $tree [$($rows)* $state { if cx.level == 2 => $($goal)* }] $($rest)*);
    };
    (@rows $name:ident $option:tt $tree:tt [$($rows:tt)*] $state:ident $key:tt [$($goal:tt)*] $($rest:tt)*) => {
        triplets!(@rows $name $option $tree [$($rows)* $state { $key if cx.level > 0 => $($goal)* }] $($rest)*);
    };
    (@code $script:ident $now:ident $state:ident polled $request:ident <$($end:ident),*>) => {
        $script.on_transition(stringify!($state), move |control| {
            let is_there = [$(control.is_active::<$end>()),*].last() == Some(&true);
            if $now.get().level == 2 && !is_there {
                control.$request::<$($end),*>();
            }
        });
    };
    (@code $script:ident $now:ident $state:ident $key:tt $request:ident <$($end:ident),*>) => {
        $script.on_react(stringify!($state), move |control| {
            if $now.get().key == $key && $now.get().level > 0 {
                control.$request::<$($end),*>();
            }
        });
    };
}

triplets! { one_lane,
    [Composite<R, A, Composite<P, P1, P2, Composite<D, D1, D2>>, Composite<Q, Q1, Composite<_, Q2, B>>>],
    R 7 [A] change_within<R, A>;
    A 0 [P] change_to<P>;
    A 1 [resume P] resume<P>;
    A 2 [D2] change_to<D2>;
    A 3 [A] reenter<A>;
    A 4 [resume Q] resume<Q>;
    A polled [B] change_to<B>;
    P 0 [Q] change_to<Q>;
    P 1 [D] change_within<P, D>;
    P 2 [external D2] reenter_at<P, D2>;
    P 3 [P] reenter<P>;
    P 4 [resume D] resume_within<P, D>;
    P 5 [resume Q] resume<Q>;
    P1 0 [P2] change_to<P2>;
    P1 6 [B] change_to<B>;
    P2 6 [resume D] resume<D>;
    P2 polled [D2] change_to<D2>;
    D 6 [A] change_to<A>;
    D1 0 [D2] change_to<D2>;
    D1 1 [P] change_within<P, P>;
    D2 0 [external P] reenter<P>;
    D2 1 [D2] reenter<D2>;
    D2 2 [Q2] change_to<Q2>;
    Q 0 [resume D] resume<D>;
    Q 1 [P1] change_to<P1>;
    Q polled [Q2] change_within<Q, Q2>;
    Q2 2 [B] change_to<B>;
    B 2 [Q1] change_to<Q1>;
    B 3 [resume P] resume<P>;
}

triplets! { flat,
    [CompositeRoot<A, B, C, D, P>],
    B 0 [C] change_to<C>;
    B 1 [B] reenter<B>;
    A 0 [B] change_to<B>;
    A 2 [P] change_to<P>;
    C 1 [D] change_to<D>;
    C 3 [resume A] resume<A>;
    D 0 [A] change_to<A>;
    P polled [D] change_to<D>;
}

triplets! { lanes,
    [CompositeRoot<A, B, Orthogonal<O, Composite<X, X1, X2>, Composite<Y, Y1, Composite<D, D1, D2>>>>],
    A 0 [O] change_to<O>;
    A 1 [resume O] resume<O>;
    A 2 [D2] change_to<D2>;
    A 3 [B] change_to<B>;
    B 3 [A] change_to<A>;
    B 4 [resume X] resume<X>;
    O 4 [A] change_to<A>;
    O 5 [X2] change_within<O, X2>;
    O 6 [O] reenter<O>;
    X1 0 [X2] change_to<X2>;
    X1 1 [D] reenter<D>;
    X1 polled [D2] reenter<D2>;
    X2 0 [B] change_to<B>;
    X2 2 [X] change_within<X, X>;
    Y 3 [external Y1] reenter_at<Y, Y1>;
    Y1 0 [resume D] resume<D>;
    Y1 2 [O] change_within<O, O>;
    D1 1 [D2] change_to<D2>;
    D2 1 [X1] reenter<X1>;
    D2 polled [Y1] change_to<Y1>;
}

/// The guards, moves and outcome of each call, what `enter` and `leave` see, and the history afterwards.
fn trace<M>(calls: &[Call], prepare: impl Fn(&mut Script<M>, &Rc<Cell<Call>>)) -> Vec<String>
where
    M: Runs<Script<M>> + Machine<Event<'static> = u8> + Default + 'static,
{
    let (mut fsm, mut script) = (M::default(), Script::new());
    let (now, seen) = (Rc::new(Cell::new(Call::default())), Rc::new(Cell::new(String::new())));
    prepare(&mut script, &now);
    for name in M::TREE.iter().filter(|state| !state.is_headless()).map(StateInfo::name) {
        script.on_substitute(name, guard(name, 0, &now));
        script.on_leave_guard(name, guard(name, 1, &now));
        script.on_enter(name, look(&seen));
        script.on_leave(name, look(&seen));
    }
    let step = |&call: &Call| {
        now.set(call);
        script.level = call.level;
        let outcome = match call.key {
            0..EVENTS => fsm.react(&call.key, &mut script),
            EVENTS => {
                _ = fsm.request(Request::Schedule, pick::<M>(call.seed.into()));
                Outcome::NONE
            }
            _ => fsm.update(&mut script),
        };
        // A row that applies comes instead of its state's callback.
        let mut calls: Vec<_> = script.everything().split(' ').map(str::to_owned).collect();
        calls.retain(|call| !call.is_empty() && !call.starts_with("r:") && !call.starts_with("t:"));
        let history: Vec<_> =
            M::TREE.iter().map(|it| u8::from(fsm.is_resumable_id(it.id()))).collect();
        format!("{calls:?} {outcome} {} {} {history:?}", seen.take(), active(&fsm))
    };
    calls.iter().map(step).collect()
}

fn pick<M: Machine>(roll: u64) -> StateId {
    M::TREE.iter().nth(usize::from(roll.to_le_bytes()[1]) % M::TREE.iter().count()).unwrap().id()
}

fn guard<M: Machine>(
    name: &'static str,
    kind: u8,
    now: &Rc<Cell<Call>>,
) -> impl FnMut(&mut Guard<'_, M>) + use<M> {
    let now = now.clone();
    move |guard| {
        let roll =
            BuildHasherDefault::<DefaultHasher>::new().hash_one((name, kind, now.get().seed));
        match roll % 40 {
            0 => guard.cancel(),
            1 => _ = guard.request(Request::ChangeTo, pick::<M>(roll)),
            2 => _ = guard.request(Request::Resume, pick::<M>(roll)),
            3 => _ = guard.request(Request::Schedule, pick::<M>(roll)),
            _ => {}
        }
    }
}

fn look<M: Machine>(seen: &Rc<Cell<String>>) -> impl FnMut(&mut Scope<'_, M>) + use<M> {
    let seen = seen.clone();
    move |scope| {
        let ends = [scope.source(), scope.destination()].map(|end| end.map(StateInfo::id));
        let marks = [scope.is_resume(), scope.starts_at_initial()];
        seen.set(format!("{} {ends:?} {marks:?} {scope:?}", seen.take()));
    }
}
