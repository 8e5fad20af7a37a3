//! The context: the data that all states share.

use std::time::Duration;

pub const MAGAZINE: u32 = 6;
const RELOAD_TIME: Duration = Duration::from_secs(2);

pub struct Player {
    pub now: Duration,
    pub metres: f32,
    pub ammo: u32,
    pub spare: u32,
    /// Allows reloading while sprinting.
    pub has_perk: bool,
    /// Kept here and not in a state, since one reload can span both `Reloading` states.
    reload_ends: Duration,
}

impl Default for Player {
    fn default() -> Self {
        let (now, reload_ends) = (Duration::ZERO, Duration::ZERO);
        Self { now, metres: 0.0, ammo: MAGAZINE, spare: 18, has_perk: false, reload_ends }
    }
}

impl hfsm::Clock for Player {
    type Instant = Duration;

    fn now(&self) -> Duration {
        self.now
    }
}

impl Player {
    /// Starts a reload, if there is room for a round and a round to load.
    pub fn start_reload(&mut self) -> bool {
        let can_reload = self.ammo < MAGAZINE && self.spare > 0;
        if can_reload {
            self.reload_ends = self.now + RELOAD_TIME;
        }
        can_reload
    }

    /// Fills the magazine, if the reload has had its time.
    pub fn finish_reload(&mut self) -> bool {
        let is_done = self.now >= self.reload_ends;
        if is_done {
            let rounds = self.spare.min(MAGAZINE - self.ammo);
            self.spare -= rounds;
            self.ammo += rounds;
        }
        is_done
    }
}
