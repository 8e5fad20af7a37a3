//! What a panic in a callback leaves of a machine.

use core::mem;

use super::parts::Parts;
use super::pending::Pending;
use crate::Machine;

/// Runs `body`. Should that panic, the requests that it made are dropped, with their payloads.
#[inline(always)]
pub fn dropping_requests_on_panic<M: Machine, T>(
    parts: &mut Parts<M>,
    body: impl FnOnce(&mut Parts<M>) -> T,
) -> T {
    struct Unwinding<'a, M: Machine>(&'a mut Parts<M>);

    impl<M: Machine> Drop for Unwinding<'_, M> {
        #[inline(always)]
        fn drop(&mut self) {
            // A small machine's lie on the stack, and with nothing to do here it needs no landing pad.
            if !M::SMALL {
                self.0.pending = Pending::NONE;
            }
            self.0.store.end_moves();
        }
    }

    let unwinding = Unwinding(parts);
    let result = body(unwinding.0);
    mem::forget(unwinding);
    result
}
