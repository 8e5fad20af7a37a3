//! States that record every call and do what a test tells them.
//!
//! In a trace `?A` is `substitute`, `+A` is `enter`, `u:A` is `update`, `t:A` is `transition`,
//! `r:A` is `react` and `-A` is `leave`. `!A` is `leave_guard`, `ok:A` is `succeeded`, `no:A` is
//! `failed`, `s:A` is `score` and `k:A` is `rank`.

use std::cell::RefCell;
use std::collections::HashMap;

use hfsm::prelude::*;

type OnScope<M> = dyn FnMut(&mut Scope<'_, M>);
type OnControl<M> = dyn FnMut(&mut Control<'_, M>);
type OnGuard<M> = dyn FnMut(&mut Guard<'_, M>);

/// The context of a machine of [`Probe`]s: their trace, and what they do at every call.
pub struct Script<M: Machine> {
    pub scores: HashMap<&'static str, f32>,
    pub ranks: HashMap<&'static str, i32>,
    /// What every roll gives.
    pub roll: u32,
    /// What the clock reads.
    pub now: u16,
    /// What the conditions of rows read.
    pub level: u16,
    calls: RefCell<Vec<String>>,
    on_scope: Vec<(String, Box<OnScope<M>>)>,
    on_control: Vec<(String, Box<OnControl<M>>)>,
    on_guard: Vec<(String, Box<OnGuard<M>>)>,
}

impl<M: Machine> Script<M> {
    pub fn new() -> Self {
        Self {
            scores: HashMap::new(),
            ranks: HashMap::new(),
            roll: 0,
            now: 0,
            level: 0,
            calls: RefCell::default(),
            on_scope: vec![],
            on_control: vec![],
            on_guard: vec![],
        }
    }

    /// Takes the trace so far.
    pub fn everything(&mut self) -> String {
        self.calls.take().join(" ")
    }

    /// Takes the trace so far, without `leave_guard`, which every move would repeat.
    pub fn calls(&mut self) -> String {
        self.calls.get_mut().retain(|call| !call.starts_with('!'));
        self.everything()
    }

    /// Takes the trace so far, and keeps only `enter`, `leave` and what was [said](Self::say).
    pub fn moves(&mut self) -> String {
        self.calls.get_mut().retain(|call| call.starts_with(['+', '-', '/']));
        self.calls()
    }

    /// Drops every action, and the trace so far.
    pub fn reset(&mut self) {
        *self = Self { now: self.now, ..Self::new() };
    }

    /// Adds `text` to the trace, where it counts as a move.
    pub fn say(&mut self, text: impl std::fmt::Display) {
        self.calls.get_mut().push(format!("/{text}"));
    }

    /// Sets the clock.
    pub fn at(&mut self, now: u16) -> &mut Self {
        self.now = now;
        self
    }
}

macro_rules! actions {
    ($($method:ident $mark:literal $list:ident $handle:ident;)*) => {
        impl<M: Machine> Script<M> {$(
            #[track_caller]
            pub fn $method(&mut self, state: &str, act: impl FnMut(&mut $handle<'_, M>) + 'static) {
                assert!(M::TREE.find(state).is_some(), "the machine has no state {state}");
                self.$list.push((format!("{}{state}", $mark), Box::new(act)));
            }
        )*}
    };
}

actions! {
    on_substitute "?" on_guard Guard;
    on_enter "+" on_scope Scope;
    on_update "u:" on_scope Scope;
    on_transition "t:" on_control Control;
    on_react "r:" on_control Control;
    on_leave "-" on_scope Scope;
    on_leave_guard "!" on_guard Guard;
    on_succeeded "ok:" on_control Control;
    on_failed "no:" on_control Control;
}

impl<M: Machine> Dice for Script<M> {
    fn roll(&mut self) -> u32 {
        self.calls.get_mut().push("roll".to_owned());
        self.roll
    }
}

impl<M: Machine> Clock for Script<M> {
    type Instant = u16;

    fn now(&self) -> u16 {
        self.now
    }
}

/// A state with the default of every callback.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Plain<const TAG: u16>;

impl<M: Machine, C, const TAG: u16> State<M, C> for Plain<TAG> {}

/// A state that follows a [`Script`], under the name that the machine's declaration gives it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Probe<const TAG: u16>;

/// The same, with the mixins `X` and `Y`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Mixins)]
pub struct Mixing<const TAG: u16, X, Y = Tracked>(#[mixin] pub X, #[mixin] pub Y);

/// A state with one mixin.
pub fn mixing<const TAG: u16, X>(mixin: X) -> Mixing<TAG, X> {
    Mixing(mixin, Tracked::new())
}

fn name<M: Has<S>, S>(_: &S) -> &'static str {
    M::TREE.get(M::ID).unwrap().name()
}

/// Tells whether there was an action.
fn run<H, F: FnMut(&mut H) + ?Sized>(
    [mark, name]: [&str; 2],
    handle: &mut H,
    calls: &mut Vec<String>,
    actions: &mut [(String, Box<F>)],
) -> bool {
    let call = format!("{mark}{name}");
    calls.push(call.clone());
    let mut acted = false;
    for (_, act) in actions.iter_mut().filter(|(when, _)| *when == call) {
        acted = true;
        act(handle);
    }
    acted
}

macro_rules! scripted {
    ($state:ident $($mixin:ident)*) => {
        impl<M: Has<Self>, const TAG: u16, $($mixin),*> State<M, Script<M>> for $state<TAG, $($mixin),*> {
            fn substitute(&mut self, guard: &mut Guard<M>, script: &mut Script<M>) {
                run(["?", name::<M, _>(self)], guard, script.calls.get_mut(), &mut script.on_guard);
            }
            fn enter(&mut self, scope: &mut Scope<M>, script: &mut Script<M>) {
                run(["+", name::<M, _>(self)], scope, script.calls.get_mut(), &mut script.on_scope);
            }
            fn update(&mut self, scope: &mut Scope<M>, script: &mut Script<M>) {
                run(["u:", name::<M, _>(self)], scope, script.calls.get_mut(), &mut script.on_scope);
            }
            fn transition(&mut self, control: &mut Control<M>, script: &mut Script<M>) {
                run(["t:", name::<M, _>(self)], control, script.calls.get_mut(), &mut script.on_control);
            }
            fn react(&mut self, _: &M::Event<'_>, control: &mut Control<M>, script: &mut Script<M>) {
                run(["r:", name::<M, _>(self)], control, script.calls.get_mut(), &mut script.on_control);
            }
            fn leave(&mut self, scope: &mut Scope<M>, script: &mut Script<M>) {
                run(["-", name::<M, _>(self)], scope, script.calls.get_mut(), &mut script.on_scope);
            }
            fn leave_guard(&mut self, guard: &mut Guard<M>, script: &mut Script<M>) {
                run(["!", name::<M, _>(self)], guard, script.calls.get_mut(), &mut script.on_guard);
            }
            fn succeeded(&mut self, control: &mut Control<M>, script: &mut Script<M>) {
                if !run(["ok:", name::<M, _>(self)], control, script.calls.get_mut(), &mut script.on_control) {
                    Plain::<0>.succeeded(control, script);
                }
            }
            fn failed(&mut self, control: &mut Control<M>, script: &mut Script<M>) {
                if !run(["no:", name::<M, _>(self)], control, script.calls.get_mut(), &mut script.on_control) {
                    Plain::<0>.failed(control, script);
                }
            }
            fn score(&self, _: &Scope<M>, script: &Script<M>) -> f32 {
                script.calls.borrow_mut().push(format!("s:{}", name::<M, _>(self)));
                script.scores.get(name::<M, _>(self)).copied().unwrap_or(1.0)
            }
            fn rank(&self, _: &Scope<M>, script: &Script<M>) -> i32 {
                script.calls.borrow_mut().push(format!("k:{}", name::<M, _>(self)));
                script.ranks.get(name::<M, _>(self)).copied().unwrap_or(0)
            }
        }
    };
}

scripted!(Probe);
scripted!(Mixing First Second);

macro_rules! probes {
    ($($name:ident $tag:literal)*) => { $(pub type $name = Probe<$tag>;)* };
}

probes!(R 0 A 1 B 2 C 3 P 4 P1 5 P2 6 Q 7 Q1 8 Q2 9 D 10 D1 11 D2 12);
probes!(O 13 X 14 X1 15 X2 16 Y 17 Y1 18 Y2 19);
