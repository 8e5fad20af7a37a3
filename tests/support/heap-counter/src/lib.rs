//! Counts what a test allocates, on all threads.

use std::alloc::System;
use std::process::Command;
use std::time::Duration;
use std::{env, thread};

use stats_alloc::{INSTRUMENTED_SYSTEM, Region, Stats, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// The heap of a process that runs one test, so that no other test is counted.
pub struct Heap(());

impl Heap {
    /// Runs the calling test again in a process of its own, where this returns the heap. Here it
    /// returns `None`, once that run has passed.
    ///
    /// # Panics
    /// If that run fails.
    #[must_use]
    pub fn alone() -> Option<Self> {
        const ALONE: &str = "HFSM_TEST_ALONE";
        if env::var_os(ALONE).is_some() {
            return Some(Self(()));
        }
        let thread = thread::current();
        let test = thread.name().expect("a test's thread has its name");
        let mut command = Command::new(env::current_exe().unwrap());
        let output = command.args(["--exact", test]).env(ALONE, "1").output().unwrap();
        let printed = [output.stdout, output.stderr].concat();
        let printed = String::from_utf8_lossy(&printed);
        assert!(printed.contains("ok. 1 passed"), "{printed}");
        None
    }

    /// What is allocated and freed while `work` runs.
    pub fn count(&self, work: impl FnOnce()) -> Counts {
        // Other threads allocate as they start or begin to wait, which on a busy computer can be late.
        thread::sleep(Duration::from_millis(200));
        let region = Region::new(ALLOCATOR);
        work();
        let Stats { allocations, reallocations, bytes_allocated, bytes_deallocated, .. } =
            region.change();
        Counts {
            allocations: allocations + reallocations,
            allocated: bytes_allocated,
            freed: bytes_deallocated,
        }
    }
}

/// The use of the heap over some time.
#[derive(Clone, Copy, Debug)]
pub struct Counts {
    /// The blocks that were allocated or resized.
    pub allocations: usize,
    /// The bytes that were allocated.
    pub allocated: usize,
    /// The bytes that were freed.
    pub freed: usize,
}

impl Counts {
    /// The bytes by which the heap grew, or 0 if it shrank.
    #[must_use]
    pub fn growth(self) -> usize {
        self.allocated.saturating_sub(self.freed)
    }
}
