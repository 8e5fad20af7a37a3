//! A corridor, and what is in it.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub struct Position(pub f32);

#[derive(Component)]
pub struct Player;

/// What a guard drops.
#[derive(Component)]
pub struct Loot;

/// A sound, and where it came from.
#[derive(Message)]
pub struct Noise(pub f32);
