//! Who is asking, from where and why. Only a machine with an observer keeps this.

use core::hash::Hash;
use core::panic::Location;

use super::words::Uncompared;
use crate::StateId;

/// The state being called, and what is known of its next request.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Caller {
    pub(crate) state: StateId,
    pub(crate) location: Uncompared<Option<&'static Location<'static>>>,
    pub(crate) reason: Uncompared<Option<&'static str>>,
}

impl Caller {
    const fn new(state: StateId) -> Self {
        Self { state, location: Uncompared(None), reason: Uncompared(None) }
    }
}

/// A [`Caller`], or `()` in a machine with no observer.
pub trait CallerSlot: Copy + Eq + Hash + Send + Sync + 'static {
    /// Whether there is a caller in it.
    const EXISTS: bool;
    /// What it holds between the owner's calls.
    const NOBODY: Self;

    /// What it holds when `state` is called.
    fn of(state: StateId) -> Self;

    /// The caller.
    fn get(&mut self) -> Option<&mut Caller>;
}

impl CallerSlot for () {
    const EXISTS: bool = false;
    const NOBODY: Self = ();

    #[inline(always)]
    fn of(_: StateId) {}

    #[inline(always)]
    fn get(&mut self) -> Option<&mut Caller> {
        None
    }
}

impl CallerSlot for Caller {
    const EXISTS: bool = true;
    const NOBODY: Self = Self::new(StateId::ROOT);

    #[inline]
    fn of(state: StateId) -> Self {
        Self::new(state)
    }

    #[inline]
    fn get(&mut self) -> Option<&mut Caller> {
        Some(self)
    }
}
