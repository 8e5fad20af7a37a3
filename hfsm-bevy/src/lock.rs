use std::sync::{Mutex, MutexGuard, PoisonError};

/// An app's error handler may let it go on after a panic, and none of the game's code runs under these locks.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
