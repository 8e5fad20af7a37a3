//! The guard as a machine.

use bevy_app::App;
use bevy_ecs::prelude::*;
use hfsm::prelude::*;
use hfsm_bevy::prelude::*;

use crate::world::{BEAT, Body, REST, Rules};

#[hfsm::machine(context = Me<'_, Brain>)]
#[derive(Component)]
pub type Brain = CompositeRoot<Patrolling, Composite<Alert, Chasing, Resting>>;

impl EntityContext for Brain {
    type Components = &'static mut Body;
    type Resources = Res<'static, Rules>;
}

#[derive(Default)]
struct Patrolling;

impl State<Brain, Me<'_, Brain>> for Patrolling {
    fn update(&mut self, _: &mut Scope<Brain>, me: &mut Me<Brain>) {
        me.position += me.speed * me.time().delta_secs();
    }

    fn transition(&mut self, control: &mut Control<Brain>, me: &mut Me<Brain>) {
        if me.position >= BEAT {
            control.change_to::<Alert>();
        }
    }
}

#[derive(Default)]
struct Alert;

impl State<Brain, Me<'_, Brain>> for Alert {
    fn enter(&mut self, _: &mut Scope<Brain>, me: &mut Me<Brain>) {
        me.alarms += 1;
    }
}

#[derive(Default)]
struct Chasing;

impl State<Brain, Me<'_, Brain>> for Chasing {
    fn update(&mut self, _: &mut Scope<Brain>, me: &mut Me<Brain>) {
        me.position -= me.resources.chase_factor * me.speed * me.time().delta_secs();
    }

    fn transition(&mut self, control: &mut Control<Brain>, me: &mut Me<Brain>) {
        if me.position <= 0.0 {
            control.change_to::<Resting>();
        }
    }
}

#[derive(Default, Mixins)]
struct Resting(#[mixin] Timed<f64>);

impl State<Brain, Me<'_, Brain>> for Resting {
    fn transition(&mut self, control: &mut Control<Brain>, me: &mut Me<Brain>) {
        if self.0.elapsed(me) >= REST {
            control.change_to::<Patrolling>();
        }
    }
}

pub fn install(app: &mut App, parallel: bool) {
    let plugin = MachinePlugin::<Brain>::new();
    app.add_plugins(if parallel { plugin.parallel() } else { plugin });
}
