//! What the states of a workload read and write.

mod counters;
mod player;

pub use counters::Counters;
pub use player::Player;

pub const CHECKSUM_START: u64 = 0xcbf2_9ce4_8422_2325;

/// What the driver needs of a context.
pub trait Context {
    /// The context that one machine of a crowd starts with.
    fn new(instance: usize) -> Self;
    fn set_input(&mut self, input: u32);
    /// Zeroes the counts of updates, if the context has any.
    fn forget_work(&mut self) {}
    /// Adds the context to a checksum.
    fn mix_into(&self, hash: u64) -> u64;
}

/// FNV-1a, by words.
fn mix(hash: u64, words: &[u32]) -> u64 {
    words.iter().fold(hash, |hash, &word| (hash ^ u64::from(word)).wrapping_mul(0x100_0000_01b3))
}

#[inline(always)]
fn add(counter: &mut u32, amount: u32) {
    *counter = counter.wrapping_add(amount);
}
