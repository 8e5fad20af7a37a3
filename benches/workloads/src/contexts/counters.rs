//! The context of every workload but `player`.

use super::{Context, add, mix};

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Row {
    pub enters: u32,
    pub leaves: u32,
    pub work: u32,
}

/// A row of counts for each state.
#[derive(Clone, Default)]
#[repr(C)]
pub struct Counters {
    pub input: u32,
    pub rows: [Row; 32],
}

impl Counters {
    #[inline(always)]
    pub fn enter(&mut self, id: usize) {
        add(&mut self.rows[id].enters, 1);
    }
    #[inline(always)]
    pub fn leave(&mut self, id: usize) {
        add(&mut self.rows[id].leaves, 1);
    }
    #[inline(always)]
    pub fn work(&mut self, id: usize) {
        add(&mut self.rows[id].work, 1);
    }
}

impl Context for Counters {
    fn new(_: usize) -> Self {
        Self::default()
    }
    #[inline(always)]
    fn set_input(&mut self, input: u32) {
        self.input = input;
    }
    fn forget_work(&mut self) {
        for row in &mut self.rows {
            row.work = 0;
        }
    }
    fn mix_into(&self, hash: u64) -> u64 {
        self.rows.iter().fold(hash, |hash, row| mix(hash, &[row.enters, row.leaves, row.work]))
    }
}
