//! States that have a value only while they are active.

use std::rc::Rc;

use crate::support::*;

enum Ev {
    Open(Rc<u8>),
    Byte(u8),
    Again(Rc<u8>),
    Close,
}

#[hfsm::machine(context = Vec<String>, event = Ev, scoped(Connected, Reading, Other), transitions {
    Closed { Ev::Open(socket) => Connected { socket: socket.clone() } }
    Connected { Ev::Close => Closed, Ev::Again(socket) => Connected { socket: socket.clone() } }
    Waiting { Ev::Byte(_) => Reading }
    Reading { Ev::Byte(0) => Waiting, Ev::Byte(byte) then state.0.push(*byte) }
})]
type Link = CompositeRoot<Closed, Composite<Connected, Waiting, Reading>, Other>;

#[hfsm::states(Link)]
mod states {
    use super::*;

    pub struct Closed;
    pub struct Waiting;
    pub struct Reading(pub Vec<u8>);
    pub struct Other(pub [usize; 1]);

    #[no_default]
    pub struct Connected {
        pub socket: Rc<u8>,
    }

    impl State for Connected {
        fn substitute(&self, guard: &mut Guard) {
            if *self.socket == 0 {
                guard.cancel();
            }
        }
        fn leave(&self, log: &mut Vec<String>) {
            log.push(format!("close {}", self.socket));
        }
    }

    impl State for Waiting {
        fn substitute(&self, guard: &mut Guard, log: &mut Vec<String>) {
            log.push(format!("ask {}", guard.ancestor::<Connected>(self).socket));
        }
        fn enter(&self, scope: &mut Scope, log: &mut Vec<String>) {
            log.push(format!("wait {}", scope.ancestor::<Connected>(self).socket));
        }
    }
}
use states::*;

fn run(events: impl IntoIterator<Item = Ev>) -> (Link, Vec<String>) {
    let (mut link, mut log) = (Link::default(), Vec::new());
    events.into_iter().for_each(|event| _ = link.react(&event, &mut log));
    (link, log)
}

#[test]
fn the_value_lives_from_the_entry_until_after_leave() {
    let socket = Rc::new(3);
    let (mut link, mut log) = run([Ev::Open(socket.clone())]);
    assert_eq!((Rc::strong_count(&socket), *link.state::<Connected>().socket), (2, 3));
    link.react(&Ev::Close, &mut log);
    assert_eq!(log, ["ask 3", "wait 3", "close 3"]);
    assert_eq!(Rc::strong_count(&socket), 1);
    assert!(link.active_state::<Connected>().is_none());
}

#[test]
fn on_a_move_to_itself_the_old_value_leaves_and_the_guards_see_the_new() {
    let (_, log) = run([Ev::Open(Rc::new(3)), Ev::Again(Rc::new(4))]);
    assert_eq!(log[2..], ["ask 4", "close 3", "wait 4"]);
}

#[test]
fn a_refused_value_is_dropped_and_the_old_one_stays() {
    let refused = Rc::new(0);
    let (link, _) = run([Ev::Open(Rc::new(3)), Ev::Again(refused.clone())]);
    assert_eq!((Rc::strong_count(&refused), *link.state::<Connected>().socket), (1, 3));
}

#[test]
fn with_no_value_it_starts_from_its_default_each_time() {
    let (link, _) = run([Ev::Open(Rc::new(3))].into_iter().chain([9, 1, 0, 9, 2].map(Ev::Byte)));
    assert_eq!(link.state::<Reading>().0, [2]);
}

#[test]
fn a_move_that_would_enter_it_with_no_value_is_refused() {
    let (mut link, mut log) = run([Ev::Close]);
    link.change_to::<Reading>();
    assert_eq!(link.apply(&mut log), Outcome::ERRORED | Outcome::CANCELLED);
    assert_eq!((active(&link), log), ("Closed".to_owned(), vec![]));
}

#[test]
fn the_owner_gives_a_value_as_a_payload_and_can_then_name_a_sub_state() {
    let (mut link, mut log) = (Link::default(), Vec::new());
    link.change_to_with::<Connected>(Connected { socket: Rc::new(5) });
    link.change_to_with::<Reading>(Reading(vec![1]));
    assert_eq!(link.apply(&mut log), Outcome::CHANGED);
    assert_eq!(active(&link), "Connected Reading");
}

#[test]
fn a_first_entry_with_no_value_takes_the_initial_states() {
    let (mut link, mut log) = (Link::default(), Vec::new());
    link.change_to::<Connected>();
    assert!(link.enter(&mut log).errored());
    assert_eq!(active(&link), "Closed");
}

#[test]
fn leaving_or_dropping_the_machine_drops_the_value() {
    let socket = Rc::new(3);
    let (mut link, mut log) = run([Ev::Open(socket.clone())]);
    link.leave(&mut log);
    drop(run([Ev::Open(socket.clone())]));
    assert_eq!(Rc::strong_count(&socket), 1);
}

#[test]
#[should_panic(expected = "a scoped state has no value while it is inactive")]
fn its_data_cannot_be_read_while_it_is_inactive() {
    assert_eq!(Link::default().state::<Other>().0, [0]);
}

#[derive(Clone, Copy)]
struct Big<const TAG: u8>([u8; 100]);

impl<const TAG: u8> Default for Big<TAG> {
    fn default() -> Self {
        Self([TAG; 100])
    }
}

impl<M: Machine, const TAG: u8> State<M, ()> for Big<TAG> {}

#[test]
fn states_that_exclude_each_other_share_their_bytes() {
    #[hfsm::machine(scoped(Big<0>, Big<1>, Big<2>, Big<3>))]
    #[derive(Clone, Copy)]
    type Fsm = CompositeRoot<Big<0>, Big<1>, Big<2>, Big<3>>;

    // One value is active, and one may wait to enter.
    assert!(size_of::<Fsm>() < 220, "{}", size_of::<Fsm>());
    let mut fsm = Fsm::default();
    fsm.change_to::<Big<2>>();
    fsm.apply(&mut ());
    assert_eq!(fsm.state::<Big<2>>().0[0], 2);
}

#[test]
fn states_in_different_branches_do_not() {
    #[hfsm::machine(scoped(Big<0>, Big<1>))]
    type Fsm = OrthogonalRoot<Big<0>, Big<1>>;

    let mut fsm = Fsm::default();
    fsm.enter(&mut ());
    assert_eq!([fsm.state::<Big<0>>().0[0], fsm.state::<Big<1>>().0[0]], [0, 1]);
}

#[test]
fn it_is_called_as_any_other_state_is() {
    #[hfsm::machine(context = Script<Fsm>, scoped(P, P2, A))]
    type Fsm = Utilitarian<R, A, Composite<P, P1, P2>>;

    let (mut fsm, mut script) = start!(Fsm);
    script.scores.insert("P", 2.0);
    fsm.change_to::<R>();
    fsm.update(&mut script);
    assert_eq!(script.calls(), "s:A s:P s:P1 ?P ?P1 -A +P +P1 u:R t:R u:P t:P u:P1 t:P1");
}

#[test]
fn its_mixins_run() {
    type Counted = Mixing<0, Timed<u16>>;

    #[hfsm::machine(context = Script<Fsm>, scoped(Counted))]
    type Fsm = CompositeRoot<A, Counted>;

    let (mut fsm, mut script) = start!(Fsm, Counted, A, Counted);
    fsm.update(script.at(4));
    let Mixing(timed, tracked) = fsm.state::<Counted>();
    assert_eq!((timed.elapsed(&script), tracked.entries()), (4, 1));
}
