//! The guard as an enum component and a system.

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use bevy_time::Time;

use crate::world::{BEAT, Body, REST, Rules};

#[derive(Component, Default)]
pub enum Guard {
    #[default]
    Patrolling,
    Chasing,
    Resting {
        since: f64,
    },
}

#[inline]
fn step(mut guard: Mut<Guard>, mut body: Mut<Body>, time: &Time, rules: &Rules) {
    match *guard {
        Guard::Patrolling => {
            body.position += body.speed * time.delta_secs();
            if body.position >= BEAT {
                body.alarms += 1;
                *guard = Guard::Chasing;
            }
        }
        Guard::Chasing => {
            body.position -= rules.chase_factor * body.speed * time.delta_secs();
            if body.position <= 0.0 {
                *guard = Guard::Resting { since: time.elapsed_secs_f64() };
            }
        }
        Guard::Resting { since } => {
            if time.elapsed_secs_f64() - since >= REST {
                *guard = Guard::Patrolling;
            }
        }
    }
}

pub fn install(app: &mut App, parallel: bool) {
    type Guards<'w, 's> = Query<'w, 's, (&'static mut Guard, &'static mut Body)>;
    if parallel {
        app.add_systems(Update, |mut guards: Guards, time: Res<Time>, rules: Res<Rules>| {
            guards.par_iter_mut().for_each(|(guard, body)| step(guard, body, &time, &rules));
        });
    } else {
        app.add_systems(Update, |mut guards: Guards, time: Res<Time>, rules: Res<Rules>| {
            guards.iter_mut().for_each(|(guard, body)| step(guard, body, &time, &rules));
        });
    }
}
