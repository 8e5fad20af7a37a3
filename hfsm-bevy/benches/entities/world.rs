//! What both versions of the guard work on.

use std::time::Duration;

use bevy_ecs::prelude::*;

/// How long a guard rests.
pub const REST: Duration = Duration::from_millis(500);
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
