//! What a panic in a callback leaves of a machine.

use core::mem::ManuallyDrop;

use crate::rules::{Layout, Parts};

/// Tidies up if it is dropped, so it must be disarmed once its callbacks have returned.
///
/// The requests of the turn go, with their payloads. With `SWITCHING` the machine is torn between two
/// configurations, and so also counts as not entered.
pub struct OnPanic<'a, M: Layout, const SWITCHING: bool>(pub &'a mut Parts<M>);

impl<M: Layout, const SWITCHING: bool> OnPanic<'_, M, SWITCHING> {
    /// `mem::forget` would be a call in an unoptimised build.
    #[inline(always)]
    pub fn disarm(self) {
        let _ = ManuallyDrop::new(self);
    }
}

impl<M: Layout, const SWITCHING: bool> Drop for OnPanic<'_, M, SWITCHING> {
    #[cold]
    fn drop(&mut self) {
        let store = &mut self.0.store;
        if SWITCHING {
            store.deactivate();
        }
        store.drop_requests();
    }
}
