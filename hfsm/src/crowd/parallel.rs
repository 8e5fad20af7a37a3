//! The one way in which a world spreads work over threads. It allocates nothing.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::vec;

use rayon::prelude::*;

/// Gives each task to `run`, with one thread for each worker. With more than one, call it inside the pool.
pub fn for_each_with<W: Send, T>(
    workers: &mut [W],
    tasks: impl ExactSizeIterator<Item = T> + Send,
    run: impl Fn(&mut W, T) + Sync,
) {
    let (count, threads) = (tasks.len(), tasks.len().min(workers.len()));
    let tasks = Mutex::new(tasks);
    let work = |worker: &mut W| {
        let next = || lock(&tasks).next();
        while let Some(task) = next() {
            run(worker, task);
        }
    };
    match &mut workers[..threads] {
        [] => {}
        [worker] if count == 1 => work(worker),
        [worker] => parallel_share(&mut || work(worker)),
        workers => {
            let workers = workers.par_iter_mut().with_max_len(1);
            workers.for_each(|worker| parallel_share(&mut || work(worker)));
        }
    }
}

/// The same for tasks that need nothing of their thread.
pub fn for_each<T>(
    threads: usize,
    tasks: impl ExactSizeIterator<Item = T> + Send,
    run: impl Fn(T) + Sync,
) {
    for_each_with(&mut vec![(); threads], tasks, |(), task| run(task));
}

/// All work that can be spread passes through here, so that a profile tells it from the serial rest.
#[inline(never)]
fn parallel_share(work: &mut dyn FnMut()) {
    work();
    // A tail call would leave no frame.
    core::hint::black_box(());
}

/// A panic poisons the whole world, so the poison of one lock tells nothing more.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Like [`lock`], for a mutex that is not shared.
pub fn unshared<T>(mutex: &mut Mutex<T>) -> &mut T {
    mutex.get_mut().unwrap_or_else(PoisonError::into_inner)
}
