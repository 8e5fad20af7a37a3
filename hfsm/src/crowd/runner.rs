//! Hands one world's frame to its pool, and takes it back.

use core::any::Any;
use core::panic::AssertUnwindSafe;
use core::time::Duration;
use std::boxed::Box;
use std::panic;
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use super::entity::Shared;
use super::parallel::lock;
use super::pool::Pool;
use super::stage::Stage;
use super::step::Settings;
use super::threads::Job;
use super::visible::Visible;

pub struct Step<S: Shared> {
    pub stage: Box<Stage<S>>,
    pub visible: Arc<Visible<S>>,
    pub settings: Settings,
}

/// The stage after a frame, and the panic that cut it short, if any.
pub type Done<S> = (Box<Stage<S>>, Option<Box<dyn Any + Send>>);

struct Exchange<S: Shared> {
    step: Mutex<Option<Step<S>>>,
    done: Mutex<Option<Done<S>>>,
    bell: Condvar,
}

impl<S: Shared> Job for Exchange<S> {
    fn run(&self) {
        let Some(Step { mut stage, visible, settings }) = lock(&self.step).take() else { return };
        let panic = panic::catch_unwind(AssertUnwindSafe(|| stage.run(&visible, settings))).err();
        // So that the world can change it.
        drop(visible);
        *lock(&self.done) = Some((stage, panic));
        if settings.threads > 1 {
            self.bell.notify_one();
        }
    }
}

pub struct Runner<S: Shared> {
    exchange: Arc<Exchange<S>>,
    pub pool: Pool,
}

impl<S: Shared> Runner<S> {
    pub fn new(pool: Pool) -> Self {
        let (step, done) = Default::default();
        Self { exchange: Arc::new(Exchange { step, done, bell: Condvar::new() }), pool }
    }

    /// Runs the frame here if it is for one thread, and otherwise starts it in the pool.
    pub fn start(&self, step: Step<S>) {
        let threads = self.pool.threads.as_ref().filter(|_| step.settings.threads > 1);
        *lock(&self.exchange.step) = Some(step);
        match threads {
            Some(threads) => threads.start(Arc::<Exchange<S>>::clone(&self.exchange)),
            None => self.exchange.run(),
        }
    }

    /// Waits for the frame that was started. `None` if `patience` runs out.
    pub fn collect(&self, patience: Option<Duration>) -> Option<Done<S>> {
        let (mut done, bell) = (lock(&self.exchange.done), &self.exchange.bell);
        let is_running = |done: &mut Option<Done<S>>| done.is_none();
        // A timed wait reads the clock even for a frame that is done, and wasm has no clock.
        if done.is_none() {
            done = match patience {
                None => bell.wait_while(done, is_running).unwrap_or_else(PoisonError::into_inner),
                Some(patience) => {
                    let waited = bell.wait_timeout_while(done, patience, is_running);
                    waited.unwrap_or_else(PoisonError::into_inner).0
                }
            };
        }
        done.take()
    }
}
