//! A machine with rows, a scoped state and deferred events.

use bevy_ecs::prelude::*;
use bevy_ecs::system::RunSystemOnce;
use hfsm_bevy::prelude::*;

use crate::{Log, app, frames, problems, trigger};

#[hfsm::machine(context = Me<'_, Lift>, event = Call, defer = 2, scoped(Moving), transitions {
    Waiting { Call { floor, .. } => Moving(*floor) }
    Moving { _ => defer, after(0.15) => Waiting }
})]
#[derive(Component)]
type Lift = CompositeRoot<Waiting, Moving>;

impl EntityContext for Lift {
    type Components = ();
    type Resources = ResMut<'static, Log>;
}

#[derive(Clone, EntityEvent)]
struct Call {
    entity: Entity,
    floor: u8,
}

#[hfsm::states(Lift, context = Me<'_, Lift>)]
mod states {
    use hfsm::State;

    use super::{Lift, Me};

    pub struct Waiting;
    #[no_default]
    pub struct Moving(pub u8);

    impl State for Moving {
        fn leave(&self, me: &mut Me<Lift>) {
            me.resources.0.push(format!("at {}", self.0));
        }
    }
}
use states::{Moving, Waiting};

#[test]
fn calls_wait_their_turn() {
    let mut app = app(MachinePlugin::<Lift>::new().react_to::<Call>());
    let entity = app.world_mut().spawn(Lift::default()).id();
    for floor in [3, 1] {
        trigger(&mut app, Call { entity, floor });
    }
    assert_eq!(frames(&mut app), ["", "at 3", "", "at 1"]);
    assert_eq!(problems(&mut app), []);
}

#[test]
fn a_move_with_no_value_is_reported() {
    let mut app = app(MachinePlugin::<Lift>::new());
    let entity = app.world_mut().spawn(Lift::default()).id();
    let call = move |mut lifts: Machines<Lift>| {
        lifts.call(entity, |lift, _| lift.change_to::<Moving>()).unwrap();
    };
    app.world_mut().run_system_once(call).unwrap();
    app.update();
    assert_eq!(problems(&mut app), [ProblemKind::MissingValue]);
}
