//! The short forms of `#[hfsm::states]`.

use crate::support::*;

pub struct Frame<'a> {
    now: u16,
    log: &'a mut Vec<String>,
}

impl Clock for Frame<'_> {
    type Instant = u16;

    fn now(&self) -> u16 {
        self.now
    }
}

#[hfsm::machine(context = Frame<'_>, event = u8, query = u16, new(Given))]
#[derive(Clone, Debug)]
type Fsm = CompositeRoot<first::Bare, second::Full, first::Waiting, Released, Given>;
use first::Given;

#[hfsm::states(Fsm, context = Frame<'_>, derive(Clone, Debug))]
mod first {
    use super::*;

    pub struct Bare;

    #[derive(Debug)]
    pub struct Waiting {
        #[mixin]
        #[default(Timeout::after(LIMIT))]
        timeout: Timeout<u16, Bare>,
        pub notes: Notes,
    }

    const LIMIT: u16 = 30;

    #[helper]
    #[derive(Clone, Debug, Default)]
    pub struct Notes(pub u8);

    pub struct Given(pub std::num::NonZeroU8);
}

#[hfsm::states(Fsm, context = Frame<'_>, derive(Clone, Debug))]
mod second {
    use super::*;

    pub struct Full(#[default(40)] u16);

    impl State for Full {
        fn enter(frame: &mut Frame) {
            frame.log.push("enter".to_owned());
        }
        fn update(&mut self) {
            self.0 += 1;
        }
        fn react(frame: &mut Frame, control: &mut Control, event: &u8) {
            frame.log.push(format!("react {event}"));
            control.change_to::<first::Waiting>();
        }
        fn leave_guard(scope: &Scope, frame: &mut Frame) {
            frame.log.push(format!("active {}", scope.is_active::<Self>()));
        }
        fn query(&self, answer: &mut u16) {
            *answer = self.0;
        }
        fn deadlines(&self, deadlines: &mut hfsm::Deadlines) {
            deadlines.after(self.0);
        }
    }
}

#[derive(Clone, Debug, Default)]
struct Released;
impl State<Fsm, Frame<'_>> for Released {}

fn machine() -> Fsm {
    Fsm::new(Given(std::num::NonZeroU8::MIN))
}

#[test]
fn a_callback_takes_only_what_it_uses_in_any_order() {
    let (mut fsm, mut log, mut answer) = (machine(), Vec::new(), 0);
    let frame = &mut Frame { now: 0, log: &mut log };
    fsm.change_to::<second::Full>();
    fsm.update(frame);
    fsm.query(&mut answer, frame);
    assert_eq!((answer, fsm.next_due(frame)), (41, Some(41)));
    fsm.react(&7, frame);
    assert_eq!(log, ["enter", "react 7", "active true"]);
}

#[test]
fn a_mixin_needs_no_derive_and_a_field_can_give_its_default() {
    let (mut fsm, log) = (machine().clone(), &mut Vec::new());
    fsm.change_to::<first::Waiting>();
    fsm.update(&mut Frame { now: 0, log });
    assert_eq!((fsm.state::<first::Waiting>().notes.0, fsm.state::<Given>().0.get()), (0, 1));
    fsm.update(&mut Frame { now: 30, log });
    assert!(fsm.is_active::<first::Bare>());
}
