use core::num::NonZeroUsize;
use core::ops::BitOr;
use std::sync::Arc;
use std::{fmt, thread};

use rayon::prelude::*;

use super::error::Error;
use super::threads::Threads;
use crate::{Outcome, Runs};

/// Threads that step slices of machines, or [worlds](super::World). Make it once.
///
/// A clone shares the threads. The frames of worlds that share them are served in turn.
///
/// A panic in a state reaches the caller once the other threads have stopped. Some machines have then
/// stepped and some have not; the pool can be used again.
///
/// ```
/// # use hfsm::prelude::*;
/// # #[hfsm::machine(context = u32)]
/// # #[derive(Clone)]
/// # type Walker = CompositeRoot<Walking>;
/// # #[derive(Clone, Default)]
/// # struct Walking;
/// # impl State<Walker> for Walking {
/// #     fn update(&mut self, _: &mut Scope<Walker>, distance: &mut u32) { *distance += 1; }
/// # }
/// let pool = hfsm::crowd::Pool::default();
/// let (mut walkers, mut distances) = (vec![Walker::default(); 10_000], vec![0; 10_000]);
/// pool.update(&mut walkers, &mut distances)?;
/// assert!(distances.iter().all(|&distance| distance == 1));
/// # Ok::<(), hfsm::crowd::Error>(())
/// ```
#[derive(Clone)]
pub struct Pool {
    pub(super) threads: Option<Arc<Threads>>,
    pub(super) batch: usize,
}

impl Pool {
    /// A pool of so many threads, up to 256; 0 means one for each core.
    ///
    /// With one thread, or where threads cannot be started, as on wasm, all work is done on the
    /// caller's thread. [`threads`](Self::threads) tells.
    #[must_use]
    pub fn new(threads: usize) -> Self {
        let count = NonZeroUsize::new(threads).or_else(|| thread::available_parallelism().ok());
        let count = count.map_or(1, NonZeroUsize::get).min(256);
        Self {
            threads: (count > 1).then(|| Threads::new(count)).flatten().map(Arc::new),
            batch: 4096,
        }
    }

    /// Sets how many machines a thread takes at a time: 4,096 by default, and at least 1.
    ///
    /// A crowd that fits in one batch steps on the caller's thread. Lower it for states that take
    /// microseconds. It never changes a result.
    #[must_use]
    pub fn with_batch(self, batch: usize) -> Self {
        Self { batch: batch.max(1), ..self }
    }

    /// The number of threads that do the work.
    #[must_use]
    pub fn threads(&self) -> usize {
        self.threads.as_ref().map_or(1, |threads| threads.count)
    }

    /// Updates each machine with the context at the same index, and combines the outcomes.
    ///
    /// # Errors
    /// [`Error::Lengths`] if the slices differ in length.
    pub fn update<M: Runs<C> + Send, C: Send>(
        &self,
        machines: &mut [M],
        contexts: &mut [C],
    ) -> Result<Outcome, Error> {
        self.fold(machines, contexts, |_, machine, context| machine.update(context))
    }

    /// Gives one event to every machine, and combines the outcomes.
    ///
    /// # Errors
    /// [`Error::Lengths`] if the slices differ in length.
    pub fn react<'e, M: Runs<C> + Send + 'e, C: Send>(
        &self,
        machines: &mut [M],
        event: &M::Event<'e>,
        contexts: &mut [C],
    ) -> Result<Outcome, Error>
    where
        M::Event<'e>: Sync,
    {
        self.fold(machines, contexts, |_, machine, context| machine.react(event, context))
    }

    /// Calls `step` with each index, machine and context. It serves contexts that borrow shared data,
    /// and anything that is not a typed machine.
    ///
    /// # Errors
    /// [`Error::Lengths`] if the slices differ in length.
    pub fn for_each<M: Send, C: Send>(
        &self,
        machines: &mut [M],
        contexts: &mut [C],
        step: impl Fn(usize, &mut M, &mut C) + Sync,
    ) -> Result<(), Error> {
        let step = |index, machine: &mut M, context: &mut C| {
            step(index, machine, context);
            Outcome::NONE
        };
        self.fold(machines, contexts, step).map(drop)
    }

    fn fold<M: Send, C: Send>(
        &self,
        machines: &mut [M],
        contexts: &mut [C],
        step: impl Fn(usize, &mut M, &mut C) -> Outcome + Sync,
    ) -> Result<Outcome, Error> {
        if machines.len() != contexts.len() {
            return Err(Error::Lengths { machines: machines.len(), contexts: contexts.len() });
        }
        let Some(threads) = self.threads.as_ref().filter(|_| machines.len() > self.batch) else {
            return Ok(step_batch(0, machines, contexts, &step));
        };
        let batches = machines.par_chunks_mut(self.batch).zip(contexts.par_chunks_mut(self.batch));
        let outcomes = batches.with_max_len(1).enumerate().map(|(number, (machines, contexts))| {
            step_batch(number * self.batch, machines, contexts, &step)
        });
        Ok(threads.pool.install(|| outcomes.reduce(Outcome::default, Outcome::bitor)))
    }
}

/// Never inlined, so that `step` has one caller and is.
#[inline(never)]
fn step_batch<M, C>(
    first: usize,
    machines: &mut [M],
    contexts: &mut [C],
    step: &impl Fn(usize, &mut M, &mut C) -> Outcome,
) -> Outcome {
    let mut outcome = Outcome::NONE;
    for (offset, (machine, context)) in machines.iter_mut().zip(contexts).enumerate() {
        outcome |= step(first + offset, machine, context);
    }
    outcome
}

impl fmt::Debug for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pool")
            .field("threads", &self.threads())
            .field("batch", &self.batch)
            .finish()
    }
}

/// One thread for each core.
impl Default for Pool {
    fn default() -> Self {
        Self::new(0)
    }
}
