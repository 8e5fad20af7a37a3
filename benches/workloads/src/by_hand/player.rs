//! `player`, as one enum of its leaves.

use super::hooks;
use crate::contexts::Player;
use crate::inputs::player::{PERK, SPRINT};

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Machine {
    #[default]
    WalkIdle,
    WalkFiring,
    WalkReloading,
    SprintIdle,
    SprintReloading,
}

#[inline(never)]
pub fn step(m: &mut Machine, c: &mut Player) {
    update(m, c);
}

/// Parent first, then child: conditional branches rather than one five-way jump table.
#[inline(always)]
#[allow(clippy::single_match_else, reason = "both levels read alike")]
pub fn update(m: &mut Machine, c: &mut Player) {
    use Machine::*;
    macro_rules! go {
        ($($out:literal)* => $($into:literal)*, $to:ident) => {{
            hooks!(c.leave: $($out)*);
            hooks!(c.enter: $($into)*);
            *m = $to;
        }};
    }
    if *m < SprintIdle {
        c.distance += 1;
        match *m {
            WalkIdle => {
                if c.held(SPRINT) {
                    go!(2 1 => 5 6, SprintIdle);
                } else if c.wants_fire() {
                    go!(2 => 3, WalkFiring);
                } else if c.wants_reload() {
                    go!(2 => 4, WalkReloading);
                }
            }
            WalkFiring => {
                c.timer += 1;
                if c.held(SPRINT) {
                    go!(3 1 => 5 6, SprintIdle);
                } else if c.firing_done() {
                    go!(3 => 2, WalkIdle);
                }
            }
            _ => {
                c.timer += 1;
                if c.held(SPRINT) {
                    go!(4 1 => 5 6, SprintIdle);
                } else if c.reloading_done() {
                    go!(4 => 2, WalkIdle);
                }
            }
        }
    } else {
        c.distance += 3;
        match *m {
            SprintIdle => {
                if !c.held(SPRINT) {
                    go!(6 5 => 1 2, WalkIdle);
                } else if c.held(PERK) && c.wants_reload() {
                    go!(6 => 7, SprintReloading);
                }
            }
            _ => {
                c.timer += 1;
                if !c.held(SPRINT) {
                    go!(7 5 => 1 2, WalkIdle);
                } else if c.reloading_done() {
                    go!(7 => 6, SprintIdle);
                }
            }
        }
    }
}
