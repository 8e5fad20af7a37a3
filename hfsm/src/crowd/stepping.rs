//! The blocking and the overlapped frame.

use core::time::Duration;
use std::panic;
use std::sync::Arc;

use super::entity::Shared;
use super::error::Error;
use super::report::StepReport;
use super::runner::Step;
use super::step::Settings;
use super::world::World;

impl<S: Shared> World<S> {
    /// Runs one frame and returns when it is done. If one is in flight, it finishes that one instead.
    ///
    /// # Panics
    /// If a state or a constraint panics, in this frame or in an earlier one.
    pub fn step(&mut self) -> StepReport {
        self.start_on(|workload, batch| workload > batch);
        self.finish()
    }

    /// Starts a frame on the pool and returns at once, unless one is in flight already. A pool of one
    /// thread does the work before returning. Nothing shows until the frame is finished.
    ///
    /// # Panics
    /// If an earlier frame panicked.
    pub fn start(&mut self) {
        self.start_on(|_, _| true);
    }

    /// Whether a frame has been started and not finished.
    #[must_use]
    pub fn is_stepping(&self) -> bool {
        self.stage.is_none()
    }

    /// Waits for the frame in flight, and makes it visible. With none, the report is empty.
    ///
    /// # Panics
    /// If a state or a constraint panicked in the frame.
    pub fn finish(&mut self) -> StepReport {
        self.collect(None).unwrap_or_default()
    }

    /// Like [`finish`](Self::finish), but gives `None` and leaves the frame running if it takes longer
    /// than `patience`. After [`Limits::skipped_frames`](super::Limits) such answers, it waits.
    ///
    /// # Panics
    /// If a state or a constraint panicked in the frame.
    pub fn finish_within(&mut self, patience: Duration) -> Option<StepReport> {
        self.collect((self.skipped_frames < self.limits.skipped_frames).then_some(patience))
    }

    fn start_on(&mut self, uses_pool: fn(usize, usize) -> bool) {
        assert!(!self.is_poisoned, "{}", Error::Poisoned);
        let prepared = self.guarded(|stage, visible| stage.prepare(visible));
        if let (Ok(workload), Some(stage)) = (prepared, self.stage.take()) {
            let pool = &self.runner.pool;
            let threads = if uses_pool(workload, pool.batch) { pool.threads() } else { 1 };
            let settings = Settings { limits: self.limits.clamped(), batch: pool.batch, threads };
            self.runner.start(Step { stage, visible: Arc::clone(&self.visible), settings });
        }
    }

    fn collect(&mut self, patience: Option<Duration>) -> Option<StepReport> {
        if !self.is_stepping() {
            return Some(StepReport::default());
        }
        let Some((stage, panic)) = self.runner.collect(patience) else {
            self.skipped_frames += 1;
            return None;
        };
        self.skipped_frames = 0;
        let stage = self.stage.insert(stage);
        // The commit drops the dead, so it can panic too.
        self.is_poisoned = true;
        if let Some(panic) = panic {
            panic::resume_unwind(panic);
        }
        let report = stage.commit(Arc::get_mut(&mut self.visible).expect("the job has let go"));
        self.is_poisoned = false;
        Some(report)
    }
}
