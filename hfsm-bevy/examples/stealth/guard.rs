//! Guards patrol, look into noises, chase the player and call their allies.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use hfsm::prelude::*;
use hfsm_bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::level::{Loot, Noise, Player, Position};

const SIGHT: f32 = 3.0;
const EARSHOT: f32 = 10.0;

#[hfsm::machine(
    context = Me<'_, Guard>, event = Alarm, snapshot, scoped(Searching, Chasing),
    transitions {
        Calm { Alarm { intruder } => Chasing { target: *intruder } }
        Searching { after(4.0) => Patrolling }
    }
)]
#[derive(Component)]
pub type Guard = Composite<OnDuty, Composite<Calm, Patrolling, Searching>, Chasing>;

impl EntityContext for Guard {
    type Components = &'static mut Position;
    type Resources = Param<Senses<'static, 'static>>;
}

type OnlyPlayer = (With<Player>, Without<Guard>);

#[derive(SystemParam)]
pub struct Senses<'w, 's> {
    player: Single<'w, 's, (Entity, &'static Position), OnlyPlayer>,
    things: Query<'w, 's, &'static Position, Without<Guard>>,
    allies: Query<'w, 's, Entity, With<Guard>>,
    moods: Peers<'w, 's, Guard>,
    noises: Inbox<'w, 's, Noise>,
}

/// A call for all guards.
#[derive(Event)]
pub struct Alarm {
    intruder: Entity,
}

pub fn plugin() -> MachinePlugin<Guard> {
    MachinePlugin::new().broadcast::<Alarm>().record_moves(8)
}

fn walk(me: &mut Me<Guard>, goal: f32, speed: f32) {
    let reach = speed * me.time().delta_secs();
    me.0 += (goal - me.0).clamp(-reach, reach);
}

#[derive(Default, Serialize, Deserialize)]
pub struct OnDuty;

impl State<Guard, Me<'_, Guard>> for OnDuty {
    // A despawn comes here too, unless it is silent.
    fn leave(&mut self, _: &mut Scope<Guard>, me: &mut Me<Guard>) {
        let position = *me.components;
        me.commands().spawn((Loot, position));
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Calm;

impl State<Guard, Me<'_, Guard>> for Calm {
    fn transition(&mut self, control: &mut Control<Guard>, me: &mut Me<Guard>) {
        let (senses, here) = (&me.resources, me.0);
        let (player, position) = *senses.player;
        if (position.0 - here).abs() < SIGHT {
            control.because("saw the player").change_to_with::<Chasing>(Chasing { target: player });
        } else if let Some(noise) = senses.noises.read().find(|it| (it.0 - here).abs() < EARSHOT) {
            control.because("heard a noise").change_to_with::<Searching>(Searching { at: noise.0 });
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Patrolling;

impl State<Guard, Me<'_, Guard>> for Patrolling {
    fn update(&mut self, _: &mut Scope<Guard>, me: &mut Me<Guard>) {
        let is_outward = me.time().elapsed().as_secs() % 4 < 2;
        walk(me, if is_outward { f32::MAX } else { f32::MIN }, 0.5);
    }
}

#[derive(Serialize, Deserialize)]
pub struct Searching {
    at: f32,
}

impl State<Guard, Me<'_, Guard>> for Searching {
    fn update(&mut self, _: &mut Scope<Guard>, me: &mut Me<Guard>) {
        walk(me, self.at, 3.0);
    }
}

#[derive(Serialize, Deserialize)]
pub struct Chasing {
    pub target: Entity,
}

impl State<Guard, Me<'_, Guard>> for Chasing {
    fn enter(&mut self, _: &mut Scope<Guard>, me: &mut Me<Guard>) {
        let Senses { allies, moods, .. } = &me.resources;
        if !allies.iter().any(|ally| moods.is_active::<Chasing>(ally)) {
            me.commands().trigger(Alarm { intruder: self.target });
        }
    }

    fn transition(&mut self, control: &mut Control<Guard>, me: &mut Me<Guard>) {
        match me.resources.things.get(self.target) {
            Ok(&Position(goal)) => walk(me, goal, 4.0),
            Err(_) => control.because("the target is gone").change_to::<Calm>(),
        }
    }
}
