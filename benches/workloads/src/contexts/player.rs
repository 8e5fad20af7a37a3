//! The context of `player`, with the conditions and hooks that all its versions share.

use super::{Context, add, mix};
use crate::inputs::player::{FIRE, RELOAD};

const CAPACITY: u32 = 8;
const FIRE_TICKS: u32 = 6;
const RELOAD_TICKS: u32 = 20;

#[derive(Clone, Default)]
#[repr(C)]
pub struct Player {
    pub input: u32,
    pub ammo: u32,
    pub spare: u32,
    pub timer: u32,
    pub distance: u32,
    pub shots: u32,
    pub enters: u32,
    pub leaves: u32,
}

impl Player {
    #[inline(always)]
    pub fn held(&self, key: u32) -> bool {
        self.input & key != 0
    }
    #[inline(always)]
    pub fn wants_fire(&self) -> bool {
        self.ammo > 0 && self.held(FIRE)
    }
    #[inline(always)]
    pub fn wants_reload(&self) -> bool {
        self.ammo < CAPACITY && self.spare > 0 && (self.held(RELOAD) || self.ammo == 0)
    }
    #[inline(always)]
    pub fn firing_done(&self) -> bool {
        !self.held(FIRE) || self.timer >= FIRE_TICKS
    }
    #[inline(always)]
    pub fn reloading_done(&self) -> bool {
        self.timer >= RELOAD_TICKS
    }
    /// The `enter` hook of a state; `id` is always a constant.
    #[inline(always)]
    pub fn enter(&mut self, id: u32) {
        add(&mut self.enters, id);
        if id == 3 {
            self.ammo -= 1;
            add(&mut self.shots, 1);
        }
        if matches!(id, 3 | 4 | 7) {
            self.timer = 0;
        }
    }
    /// The `leave` hook of a state; `id` is always a constant.
    #[inline(always)]
    pub fn leave(&mut self, id: u32) {
        add(&mut self.leaves, id);
        if matches!(id, 4 | 7) {
            let n = self.spare.min(CAPACITY - self.ammo);
            self.spare -= n;
            self.ammo += n;
        }
    }
}

impl Context for Player {
    fn new(instance: usize) -> Self {
        let spent = u32::try_from(instance % 9).expect("a remainder is small");
        Self { ammo: CAPACITY - spent, spare: 1_000_000, ..Self::default() }
    }
    #[inline(always)]
    fn set_input(&mut self, input: u32) {
        self.input = input;
    }
    fn mix_into(&self, hash: u64) -> u64 {
        let Self { ammo, spare, timer, distance, shots, enters, leaves, .. } = *self;
        mix(hash, &[ammo, spare, timer, distance, shots, enters, leaves])
    }
}
