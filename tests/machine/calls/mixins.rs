//! The order of hooks, and what a mixin may do for its state.

use hfsm::prelude::*;

#[derive(Default)]
struct Log {
    calls: Vec<String>,
    veto: bool,
}

impl Log {
    fn note(&mut self, mark: &str, name: char) {
        self.calls.push(format!("{mark}{name}"));
    }
    fn take(&mut self) -> String {
        std::mem::take(&mut self.calls).join(" ")
    }
}

/// Logs its hooks under the name `N`.
#[derive(Default)]
struct Note<const N: char>;

impl<M: Machine, const N: char> Mixin<M, Log> for Note<N> {
    fn pre_substitute(&mut self, _: &mut Guard<M>, log: &mut Log) {
        log.note("?", N);
    }
    fn pre_enter(&mut self, _: &mut Scope<M>, log: &mut Log) {
        log.note("+", N);
    }
    fn pre_update(&mut self, _: &mut Scope<M>, log: &mut Log) {
        log.note("u:", N);
    }
    fn pre_transition(&mut self, _: &mut Control<M>, log: &mut Log) {
        log.note("t:", N);
    }
    fn pre_react(&mut self, _: &M::Event<'_>, _: &mut Control<M>, log: &mut Log) {
        log.note("r:", N);
    }
    fn post_leave(&mut self, _: &mut Scope<M>, log: &mut Log) {
        log.note("-", N);
    }
}

/// A state that logs its callbacks under the name `N`, and has the mixin `X`.
#[derive(Default, Mixins)]
struct With<const N: char, X>(#[mixin] X);

impl<M: Machine, const N: char, X> State<M, Log> for With<N, X> {
    fn substitute(&mut self, _: &mut Guard<M>, log: &mut Log) {
        log.note("?", N);
    }
    fn enter(&mut self, _: &mut Scope<M>, log: &mut Log) {
        log.note("+", N);
    }
    fn update(&mut self, _: &mut Scope<M>, log: &mut Log) {
        log.note("u:", N);
    }
    fn transition(&mut self, _: &mut Control<M>, log: &mut Log) {
        log.note("t:", N);
    }
    fn react(&mut self, _: &M::Event<'_>, _: &mut Control<M>, log: &mut Log) {
        log.note("r:", N);
    }
    fn leave(&mut self, _: &mut Scope<M>, log: &mut Log) {
        log.note("-", N);
    }
}

#[derive(Default, Mixins)]
struct Both<X, Y> {
    #[mixin]
    first: X,
    _unmarked: Note<'!'>,
    #[mixin]
    second: Y,
}

#[derive(Default, Mixins)]
struct Nothing;

type Plain<const N: char> = With<N, Nothing>;

#[test]
fn hooks_run_before_the_state_in_field_order_and_leave_in_reverse() {
    #[hfsm::machine(context = Log)]
    type Fsm = CompositeRoot<With<'S', Both<Note<'a'>, Note<'b'>>>>;

    let (mut fsm, mut log) = (Fsm::default(), Log::default());
    fsm.update(&mut log);
    assert_eq!(log.take(), "?a ?b ?S +a +b +S u:a u:b u:S t:a t:b t:S");
    fsm.react(&(), &mut log);
    fsm.leave(&mut log);
    assert_eq!(log.take(), "r:a r:b r:S -S -b -a");
}

#[test]
fn nested_mixins_run_depth_first() {
    #[hfsm::machine(context = Log)]
    type Fsm = CompositeRoot<With<'S', Both<Both<Note<'a'>, Note<'b'>>, Note<'c'>>>>;

    let (mut fsm, mut log) = (Fsm::default(), Log::default());
    fsm.enter(&mut log);
    fsm.leave(&mut log);
    assert_eq!(log.take(), "?a ?b ?c ?S +a +b +c +S -S -c -b -a");
}

/// Cancels under a veto, consumes events, and moves to `Z` in every step.
#[derive(Default)]
struct Bossy;

#[hfsm::machine(context = Log)]
type Ruled = Composite<Plain<'R'>, Composite<With<'H', Bossy>, Plain<'L'>>, Plain<'Z'>>;

impl Mixin<Ruled> for Bossy {
    fn pre_substitute(&mut self, guard: &mut Guard<Ruled>, log: &mut Log) {
        if log.veto {
            guard.cancel();
        }
    }
    fn pre_transition(&mut self, control: &mut Control<Ruled>, _: &mut Log) {
        control.change_to::<Plain<'Z'>>();
    }
    fn pre_react(&mut self, (): &(), control: &mut Control<Ruled>, _: &mut Log) {
        control.consume();
    }
}

#[test]
fn what_a_mixin_does_counts_as_its_states_and_the_callback_still_runs() {
    let (mut fsm, mut log) = (Ruled::default(), Log::default());
    fsm.enter(&mut log);
    log.take();
    assert!(fsm.react(&(), &mut log).handled());
    assert_eq!(log.take(), "r:L r:H");
    fsm.update(&mut log);
    assert_eq!(log.take(), "u:R t:R u:H t:H u:L ?Z -L -H +Z");
    log.veto = true;
    fsm.change_to::<Plain<'L'>>();
    assert!(fsm.apply(&mut log).cancelled());
    assert_eq!(log.take(), "?H");
}

#[test]
fn tracked_counts_entries_and_updates() {
    type Counted = With<'S', Tracked>;

    #[hfsm::machine(context = Log)]
    type Fsm = CompositeRoot<Counted>;

    let counts = |fsm: &Fsm| {
        let tracked = fsm.state::<Counted>().0;
        (tracked.entries(), tracked.updates_since_entry(), tracked.total_updates())
    };
    let (mut fsm, mut log) = (Fsm::default(), Log::default());
    assert_eq!(counts(&fsm), (0, 0, 0));
    fsm.update(&mut log);
    fsm.update(&mut log);
    fsm.react(&(), &mut log);
    assert_eq!(counts(&fsm), (1, 2, 2));
    fsm.reenter::<Counted>();
    fsm.apply(&mut log);
    assert_eq!(counts(&fsm), (2, 0, 2));
    fsm.update(&mut log);
    assert_eq!(counts(&fsm), (2, 1, 3));
}

#[test]
fn a_state_with_mixins_can_be_named_by_another_type() {
    /// Has room for a `Counted`, but holds none.
    #[derive(Default)]
    struct Next<S>([u64; 4], std::marker::PhantomData<S>);

    #[derive(Default, Mixins)]
    struct Counted(#[mixin] Tracked, Next<Plain<'S'>>);

    type Alias = Counted;

    #[hfsm::machine]
    type Fsm = CompositeRoot<Counted, Next<Alias>>;

    impl State<Fsm> for Counted {}
    impl State<Fsm> for Next<Counted> {}

    let mut fsm = Fsm::default();
    fsm.enter(&mut ());
    let Counted(tracked, next) = fsm.state();
    assert_eq!((tracked.entries(), next.0), (1, [0; 4]));
}

#[test]
fn a_skipped_field_gets_no_hooks() {
    #[derive(Default, Mixins)]
    struct Both(#[mixin] Tracked, #[mixin(skip)] Tracked);

    #[hfsm::machine]
    type Fsm = CompositeRoot<Both>;

    impl State<Fsm> for Both {}

    let mut fsm = Fsm::default();
    fsm.enter(&mut ());
    let Both(marked, skipped) = fsm.state();
    assert_eq!((marked.entries(), skipped.entries()), (1, 0));
}
