//! States that the tests use from another crate. They fit any machine and any context.

#![no_std]

use core::marker::PhantomData;

use hfsm::prelude::*;

/// Moves on to `Next` in its `UPDATES`th update.
#[derive(Mixins)]
pub struct Wait<const UPDATES: u32, Next> {
    #[mixin]
    counts: Tracked,
    next: PhantomData<Next>,
}

impl<const UPDATES: u32, Next> Default for Wait<UPDATES, Next> {
    fn default() -> Self {
        Self { counts: Tracked::new(), next: PhantomData }
    }
}

impl<const UPDATES: u32, Next, M: Has<Next>, C> State<M, C> for Wait<UPDATES, Next> {
    fn transition(&mut self, control: &mut Control<M>, _: &mut C) {
        if self.counts.updates_since_entry() == UPDATES {
            control.change_to::<Next>();
        }
    }
}

/// Does nothing.
#[derive(Default)]
pub struct Done;

impl<M: Machine, C> State<M, C> for Done {}
