//! When each sleeping entity of one kind is due.
//!
//! A world need not have a clock: only its behaviours know the time, and only as what is left of their
//! waits. So the alarms have a timeline of their own, and the earliest sleeper tells how far it has moved.

use core::cmp::Reverse;
use core::time::Duration;
use std::collections::BinaryHeap;
use std::vec::Vec;

use super::id::EntityId;

/// Far from 0, which stands for no alarm, even if the clock is set back.
const START: u128 = 1 << 110;

pub struct Alarms {
    /// An entry that `times` does not confirm has been cancelled.
    heap: BinaryHeap<Reverse<(u128, EntityId)>>,
    /// By index.
    times: Vec<u128>,
    count: usize,
    now: u128,
}

impl Alarms {
    pub const fn new() -> Self {
        Self { heap: BinaryHeap::new(), times: Vec::new(), count: 0, now: START }
    }

    #[inline]
    pub fn is_set(&self, id: EntityId) -> bool {
        self.times.get(id.index()).is_some_and(|&time| time != 0)
    }

    /// Replaces the entity's alarm. A wait counts from the last [`ring`](Self::ring).
    pub fn set(&mut self, id: EntityId, wait: Option<Duration>) {
        let (time, old) =
            (wait.map_or(0, |wait| self.now + wait.as_nanos()), self.times.get(id.index()));
        if time == old.copied().unwrap_or(0) {
            return;
        }
        self.count = self.count + usize::from(time != 0) - usize::from(self.is_set(id));
        self.times.resize(self.times.len().max(id.index() + 1), 0);
        self.times[id.index()] = time;
        if self.heap.len() > 2 * self.count + 64 {
            let mut entries = core::mem::take(&mut self.heap).into_vec();
            entries.retain(|&Reverse((time, id))| self.times[id.index()] == time);
            // An alarm that is cleared and set again has two.
            entries.sort_unstable();
            entries.dedup();
            self.heap = entries.into();
        }
        self.heap.extend(wait.map(|_| Reverse((time, id))));
    }

    /// Clears the alarms that are due, and tells of each. `wait_of` is `Err` for an entity that is gone.
    pub fn ring<E>(
        &mut self,
        mut wait_of: impl FnMut(EntityId) -> Result<Option<Duration>, E>,
        mut wake: impl FnMut(EntityId),
    ) {
        while let Some(&Reverse((time, id))) = self.heap.peek() {
            let Some(Ok(wait)) = (self.times[id.index()] == time).then(|| wait_of(id)) else {
                self.heap.pop();
                continue;
            };
            if let Some(wait) = wait.filter(|wait| !wait.is_zero()) {
                self.now = time - wait.as_nanos();
                return;
            }
            self.set(id, None);
            wake(id);
        }
    }

    /// Keeps its buffers.
    pub fn copy_from(&mut self, other: &Self) {
        self.heap.clone_from(&other.heap);
        self.times.clone_from(&other.times);
        (self.count, self.now) = (other.count, other.now);
    }
}
