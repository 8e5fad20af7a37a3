//! What both versions of the guard work on.

use bevy_ecs::prelude::*;

/// The seconds that a guard rests.
pub const REST: f64 = 0.5;
/// A guard chases from this far along its beat, back to the start.
pub const BEAT: f32 = 100.0;

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Body {
    pub position: f32,
    pub speed: f32,
    pub alarms: u32,
}

#[derive(Resource)]
pub struct Rules {
    pub chase_factor: f32,
}
