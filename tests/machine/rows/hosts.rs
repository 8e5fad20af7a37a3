//! The observer, the recorder and crowds, with machines of rows.

use hfsm::crowd::{Entity, Me, Shared, World};
use hfsm::debug::{Diagram, Recorder, Trace};

use crate::support::*;

#[hfsm::machine(context = Script<Fsm>, event = u8, observer = (Trace, Recorder), defer = 1, scoped(B), transitions {
    A { 0 => B, 1 => defer }
    B { 1, after(5) if cx.level == 0 => A }
})]
type Fsm = CompositeRoot<A, B>;

#[test]
fn the_observer_sees_a_row_as_its_request() {
    let (mut fsm, mut script) = start!(Fsm);
    send(&mut fsm, &mut script, [1]);
    fsm.observer_mut().0 = Trace::new();
    send(&mut fsm, &mut script, [0]);
    let lines = "begin react, react A, A requests change_to B, leave_guard A, substitute B, switch A -> B, \
        leave A, enter B, follow-up event, react B";
    let lines: Vec<_> = lines.split(", ").chain(["end: changed, handled"]).collect();
    fsm.observer_mut().0.assert_records(&lines);
}

#[test]
fn a_recording_goes_with_the_graph() {
    let (mut fsm, mut script) = start!(Fsm);
    send(&mut fsm, &mut script, [1, 0]);
    let diagram = Diagram::of(Fsm::graph()).with_recording(&fsm.observer().1);
    assert!(diagram.to_mermaid().contains("class s2 active"));
    assert!(diagram.to_html().contains("deferred"));
}

struct Yard(u16);

impl Shared for Yard {
    type Kinds = (Gate,);
    type Public = Option<u8>;
    type Message = u8;
}

#[derive(Clone)]
struct Gate;

impl Clock for Yard {
    type Instant = u16;

    fn now(&self) -> u16 {
        self.0
    }
}

impl Entity for Gate {
    type Shared = Yard;
    type Machine = GateFsm;

    fn public(&self, machine: &GateFsm) -> Option<u8> {
        machine.active_state::<Open>().map(|open| open.0)
    }
}

#[hfsm::machine(context = Me<'_, Gate>, event = u8, defer = 2, scoped(Open), transitions {
    Shut { visitor => Open(*visitor) }
    Open { _ => defer, after(2) => Shut }
})]
#[derive(Clone)]
type GateFsm = CompositeRoot<Shut, Open>;

#[hfsm::states(GateFsm, context = Me<'_, Gate>, derive(Clone))]
mod states {
    use super::{Gate, GateFsm, Me};

    pub struct Shut;
    pub struct Open(pub u8);
}
use states::{Open, Shut};

#[test]
fn a_crowd_runs_rows_timers_scoped_states_and_deferred_events() {
    let mut world = World::new(Yard(0));
    let gate = world.spawn(Gate).unwrap();
    world.send(gate, 7).unwrap();
    world.send(gate, 8).unwrap();
    let seen = [0, 1, 2, 3, 4].map(|now| {
        world.shared_mut().unwrap().0 = now;
        world.step();
        *world.roster().get(gate).unwrap()
    });
    assert_eq!(seen, [Some(7), Some(7), Some(8), Some(8), None]);
}
