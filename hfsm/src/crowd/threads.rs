//! The threads of a pool, and the job that stays among them to serve its worlds in turn.
//!
//! Giving rayon a job from outside allocates. So one job waits in the pool for its whole life, and takes
//! each frame through a mutex.

use core::panic::AssertUnwindSafe;
use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::{format, panic};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::parallel::lock;

pub trait Job: Send + Sync {
    fn run(&self);
}

struct Jobs {
    waiting: VecDeque<Arc<dyn Job>>,
    is_closed: bool,
}

pub struct Threads {
    pub pool: ThreadPool,
    /// Those that work at one time.
    pub count: usize,
    jobs: Arc<(Mutex<Jobs>, Condvar)>,
}

impl Threads {
    /// `None` where threads cannot be started.
    pub fn new(count: usize) -> Option<Self> {
        // The job holds one while it waits. When it works, a frame uses one fewer of the others.
        let builder = ThreadPoolBuilder::new()
            .num_threads(count + 1)
            .thread_name(|number| format!("hfsm-crowd-{number}"))
            // Rayon would abort if a task that a state has spawned panics.
            .panic_handler(drop);
        let pool = builder.build().ok()?;
        let jobs = Jobs { waiting: VecDeque::with_capacity(16), is_closed: false };
        let jobs = Arc::new((Mutex::new(jobs), Condvar::new()));
        let served = Arc::clone(&jobs);
        // As the first job, it cannot be taken up by a thread that is in the middle of another.
        pool.spawn(move || serve(&served.0, &served.1));
        Some(Self { pool, count, jobs })
    }

    pub fn start(&self, job: Arc<dyn Job>) {
        // A frame that a callback starts would wait for ever behind that callback's own.
        if self.pool.current_thread_index().is_some() {
            return job.run();
        }
        lock(&self.jobs.0).waiting.push_back(job);
        self.jobs.1.notify_one();
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        lock(&self.jobs.0).is_closed = true;
        self.jobs.1.notify_one();
    }
}

fn serve(jobs: &Mutex<Jobs>, bell: &Condvar) {
    let next = || {
        let waited = bell.wait_while(lock(jobs), |jobs| jobs.waiting.is_empty() && !jobs.is_closed);
        waited.unwrap_or_else(PoisonError::into_inner).waiting.pop_front()
    };
    while let Some(job) = next() {
        // Only a destructor in a dropped world can panic here, with nobody to tell.
        drop(panic::catch_unwind(AssertUnwindSafe(move || job.run())));
    }
}
