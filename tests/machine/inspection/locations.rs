//! The line and the reason that an observer gets with a request.

use hfsm::prelude::*;
use hfsm::{Observer, Record};

#[hfsm::machine(event = char, observer = Asked, transitions {
    Idle {
        'r' => Chase, // a row
    }
})]
type Sentry = CompositeRoot<Idle, Chase, Sleep>;

#[hfsm::states(Sentry)]
mod states {
    use super::*;

    pub struct Idle;
    pub struct Chase;
    pub struct Sleep;

    impl State for Idle {
        fn transition(control: &mut Control) {
            control.because("saw the player").change_to::<Chase>(); // a state
        }
    }

    impl State for Sleep {
        fn substitute(guard: &mut Guard) {
            guard.restart::<Idle>(); // a guard
        }
    }
}
use states::*;

/// Each request, with the comment on its line.
#[derive(Default)]
struct Asked(Vec<String>);

impl Observer for Asked {
    fn observe(&mut self, record: &Record<'_>) {
        if let Record::Request { location: Some(location), .. } = record {
            assert_eq!(location.file(), file!());
            let line = include_str!("locations.rs").lines().nth(location.line() as usize - 1);
            self.0.push(format!("{record} ({})", line.unwrap().rsplit("// ").next().unwrap()));
        }
    }
}

#[test]
fn states_rows_guards_and_the_owner_tell_their_lines_and_reasons() {
    let mut sentry = Sentry::default();
    sentry.update(&mut ());
    sentry.because("night").change_to::<Sleep>(); // the owner
    sentry.react(&'r', &mut ());
    sentry.request(Request::Resume, Sentry::id_of::<Idle>()).unwrap(); // by id
    assert_eq!(
        sentry.observer().0,
        [
            "Idle requests change_to Chase: saw the player (a state)",
            "the owner requests change_to Sleep: night (the owner)",
            "Sleep requests restart Idle (a guard)",
            "Idle requests change_to Chase (a row)",
            "the owner requests resume Idle (by id)",
        ]
    );
}

#[test]
fn a_reason_that_no_request_uses_is_dropped() {
    let mut sentry = Sentry::default();
    sentry.because("nothing").react(&'r', &mut ());
    assert_eq!(sentry.observer().0, ["Idle requests change_to Chase (a row)"]);
}

#[test]
fn the_graph_sees_a_request_behind_its_reason() {
    let mut arrows = 0;
    Sentry::graph().for_each_arrow(|arrow| arrows += usize::from(arrow.from.name() == "Idle"));
    assert_eq!((arrows, Sentry::graph().is_opaque(Sentry::id_of::<Idle>())), (2, false));
}
