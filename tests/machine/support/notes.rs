//! What actions see, kept where a test can compare it.

use std::cell::RefCell;

thread_local!(static NOTES: RefCell<Vec<String>> = RefCell::default());

/// Keeps what an action saw, for [`notes`].
pub fn note(seen: impl std::fmt::Debug) {
    NOTES.with_borrow_mut(|notes| notes.push(format!("{seen:?}")));
}

/// Takes the notes so far.
pub fn notes() -> String {
    NOTES.take().join(" ")
}
