//! A corridor with a soldier in it. The machine's context.

use std::time::Duration;

use hfsm::Clock;

pub const LENGTH: u32 = 40;
pub const MAGAZINE: u8 = 3;
pub const FULL_HEALTH: u8 = 4;

/// The time to walk from one cell to the next.
const STRIDE: Duration = Duration::from_millis(100);

pub struct World {
    pub now: Duration,
    pub position: u32,
    pub ammo: u8,
    pub health: u8,
    /// The hits that the enemy can still take; 0 if there is none.
    pub enemy: u8,
    last_stride: Duration,
}

impl World {
    pub fn new() -> Self {
        let now = Duration::ZERO;
        Self { now, position: 10, ammo: MAGAZINE, health: FULL_HEALTH, enemy: 0, last_stride: now }
    }

    pub fn walk_towards(&mut self, goal: u32) {
        if self.position != goal && self.now >= self.last_stride + STRIDE {
            self.last_stride = self.now;
            self.position =
                if goal > self.position { self.position + 1 } else { self.position - 1 };
        }
    }
}

impl Clock for World {
    type Instant = Duration;

    fn now(&self) -> Duration {
        self.now
    }
}
