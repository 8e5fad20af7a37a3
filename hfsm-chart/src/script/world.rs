//! All that a script can see or use up outside the engine.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::closures::Closures;

/// Whose code a call of the engine runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Job {
    Chart,
    /// It has more room, so that a chart which has used up its own can still be told and saved.
    Library,
}

#[derive(Default)]
pub(super) struct World {
    pub states: Arc<HashMap<Arc<str>, usize>>,
    pub closures: Arc<Closures>,
    pub active: Vec<u64>,
    pub now: Duration,
    pub random: u64,
    /// The lines of `console.log` that the host has not had.
    pub console: Vec<String>,
    pub console_bytes: usize,
    /// What the calls have cost, in the units of [`WORK`](crate::limits::WORK).
    pub work: usize,
}

impl World {
    /// `SplitMix64`. Snapshots hold its state, so it may not change.
    #[expect(clippy::cast_precision_loss, reason = "53 bits fit")]
    pub fn next_random(&mut self) -> f64 {
        self.random = self.random.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.random ^ self.random >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ mixed >> 31) >> 11) as f64 / (1_u64 << 53) as f64
    }
}

#[derive(Clone, Default)]
pub(super) struct SharedWorld(Arc<Mutex<World>>);

impl SharedWorld {
    pub fn lock(&self) -> MutexGuard<'_, World> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
