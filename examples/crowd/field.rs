//! What all entities share: the field, what they show on it, and what they say.

use hfsm::crowd::{Neighbours, Shared};
use serde::{Deserialize, Serialize};

use crate::buildings::{Camp, Door};
use crate::soldier::Soldier;

/// The field grows downwards, by bands. Each band has a camp and a door for each army.
pub const WIDTH: u32 = 78;
pub const BAND: u32 = 5;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Army {
    West,
    East,
}

impl Army {
    /// The column that lies `distance` from this army's edge.
    pub fn column(self, distance: u32) -> u32 {
        match self {
            Self::West => distance,
            Self::East => WIDTH - 1 - distance,
        }
    }
}

/// How far each army's wall is from its edge.
pub const WALL: u32 = 6;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tile {
    pub x: u32,
    pub y: u32,
}

impl Tile {
    pub fn index(self) -> usize {
        self.y as usize * WIDTH as usize + self.x as usize
    }

    #[allow(clippy::cast_precision_loss, reason = "the field has fewer than 2²⁴ rows")]
    pub fn point(self) -> [f32; 2] {
        [self.x as f32, self.y as f32]
    }

    /// The row of this band's doors and camps.
    pub fn road(self) -> u32 {
        self.y - self.y % BAND + BAND / 2
    }

    pub fn is_wall(self) -> bool {
        (self.x == WALL || self.x == WIDTH - 1 - WALL) && self.y != self.road()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Look {
    pub tile: Tile,
    pub what: What,
}

#[derive(Clone, Copy, PartialEq)]
pub enum What {
    Soldier { army: Army, is_fighting: bool },
    Camp,
    ShutDoor,
    OpenDoor,
}

impl Look {
    /// The tile that nobody else may have.
    pub fn claim(&self) -> Option<u64> {
        (self.what != What::OpenDoor).then_some(self.tile.index() as u64)
    }

    /// Where others find it in their way.
    pub fn position(&self) -> Option<[f32; 2]> {
        (self.what != What::OpenDoor).then(|| self.tile.point())
    }
}

#[derive(Serialize, Deserialize)]
pub enum Message {
    Hit(u8),
    Knock,
    Passed,
    SendAnother,
}

pub struct Field {
    pub height: u32,
}

impl Shared for Field {
    type Kinds = (Soldier, Door, Camp);
    type Public = Look;
    type Message = Message;
}

impl Field {
    #[inline]
    pub fn is_free(&self, tile: Tile, neighbours: &Neighbours<Look>) -> bool {
        tile.y < self.height && !tile.is_wall() && neighbours.at(tile.point()).is_none()
    }
}

/// Chance that is the same on every computer.
pub fn chance(seed: u64) -> u64 {
    let mixed = (seed ^ seed >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32
}
