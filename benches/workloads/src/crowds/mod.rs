//! The `player` crowd in each form that `benches/crowd.rs` compares.

#![allow(clippy::missing_panics_doc, reason = "no benchmark is near a limit")]

mod boxed;
mod slices;
mod world;

use crate::contexts::{CHECKSUM_START, Context, Player};
use crate::inputs::{STEPS, player};

pub use boxed::boxed;
pub use slices::{by_hand, pool};
pub use world::{idle_world, overlapped_world, spawning, world};

/// The frames after which the inputs repeat.
pub const FRAMES: usize = 32;
const LANES: usize = STEPS / FRAMES;

/// Many players.
pub trait Crowd {
    /// The part of a frame that is measured.
    fn frame(&mut self);
    /// The part before it, which is not.
    fn prepare(&mut self) {}
    /// The checksum of the players, for a crowd that plays the workload.
    fn checksum(&mut self) -> Option<u64> {
        None
    }
}

/// The keys that each player holds in each frame.
struct Keys(Vec<u32>);

impl Keys {
    fn new() -> Self {
        Self(player::crowd_inputs(FRAMES))
    }

    /// Player `i` reads `[i % LANES]`.
    #[inline]
    fn of(&self, frame: usize) -> &[u32; LANES] {
        self.0[frame % FRAMES * LANES..].first_chunk().expect("each frame has a row")
    }
}

fn checksum<'a>(players: impl IntoIterator<Item = &'a Player>) -> u64 {
    players.into_iter().fold(CHECKSUM_START, |hash, player| player.mix_into(hash))
}
