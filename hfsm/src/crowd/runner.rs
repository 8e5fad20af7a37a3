//! Hands a world's steps to its pool.
//!
//! Giving rayon a job from outside allocates. So one job stays in the pool for the world's life, and
//! takes each step through a mutex.

use core::any::Any;
use core::panic::AssertUnwindSafe;
use core::time::Duration;
use std::boxed::Box;
use std::panic;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::roster::Frame;
use super::stage::{Orders, Stage};
use super::{Pool, Shared};

pub struct Job<S: Shared> {
    pub stage: Box<Stage<S>>,
    pub frame: Arc<Frame<S>>,
    pub orders: Orders,
}

/// The stage after a step, and the panic that cut it short, if any.
pub type Done<S> = (Box<Stage<S>>, Option<Box<dyn Any + Send>>);

impl<S: Shared> Job<S> {
    /// Also lets go of the frame, so that the world can change it.
    fn run(mut self) -> Done<S> {
        let run = AssertUnwindSafe(|| self.stage.run(&self.frame, self.orders));
        let panic = panic::catch_unwind(run).err();
        (self.stage, panic)
    }
}

struct Desk<S: Shared> {
    job: Option<Job<S>>,
    done: Option<Done<S>>,
    is_closed: bool,
}

pub struct Runner<S: Shared> {
    desk: Arc<(Mutex<Desk<S>>, Condvar)>,
    pub pool: Pool,
}

impl<S: Shared> Runner<S> {
    pub fn new(pool: Pool) -> Self {
        let desk = Desk { job: None, done: None, is_closed: false };
        let desk = Arc::new((Mutex::new(desk), Condvar::new()));
        if let Some(threads) = &pool.threads {
            let desk = Arc::clone(&desk);
            threads.spawn(move || serve(&desk.0, &desk.1));
        }
        Self { desk, pool }
    }

    /// Runs the job here if it is for one thread, and otherwise starts it in the pool.
    pub fn start(&self, job: Job<S>) {
        let (desk, bell) = &*self.desk;
        if job.orders.threads == 1 {
            let done = job.run();
            lock(desk).done = Some(done);
        } else {
            lock(desk).job = Some(job);
            bell.notify_all();
        }
    }

    /// Waits for the job that was started. `None` if `patience` runs out.
    pub fn collect(&self, patience: Option<Duration>) -> Option<Done<S>> {
        let (desk, bell) = &*self.desk;
        let is_running = |desk: &mut Desk<S>| desk.done.is_none();
        let mut desk = lock(desk);
        // A timed wait reads the clock even for a job that is done, and wasm has no clock.
        if is_running(&mut desk) {
            desk = match patience {
                None => bell.wait_while(desk, is_running).unwrap_or_else(PoisonError::into_inner),
                Some(patience) => {
                    let waited = bell.wait_timeout_while(desk, patience, is_running);
                    waited.unwrap_or_else(PoisonError::into_inner).0
                }
            };
        }
        desk.done.take()
    }
}

impl<S: Shared> Drop for Runner<S> {
    fn drop(&mut self) {
        lock(&self.desk.0).is_closed = true;
        self.desk.1.notify_all();
    }
}

fn serve<S: Shared>(desk: &Mutex<Desk<S>>, bell: &Condvar) {
    let next_job = || {
        let waited = bell.wait_while(lock(desk), |desk| desk.job.is_none() && !desk.is_closed);
        let mut desk = waited.unwrap_or_else(PoisonError::into_inner);
        if desk.is_closed { None } else { desk.job.take() }
    };
    while let Some(job) = next_job() {
        let done = job.run();
        lock(desk).done = Some(done);
        bell.notify_all();
    }
}

/// No user code runs under these locks, so poison means nothing.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
