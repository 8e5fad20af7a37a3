//! States and machines that the tests use from another crate.
//!
//! A test binary exports nothing, so it is here that generated code meets the lints on public items.

#![no_std]
#![deny(missing_docs, unreachable_pub, unused_qualifications, unused_results)]
#![deny(clippy::pedantic, elided_lifetimes_in_paths, single_use_lifetimes)]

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
    fn transition(&mut self, control: &mut Control<'_, M>, _: &mut C) {
        if self.counts.updates_since_entry() == UPDATES {
            control.change_to::<Next>();
        }
    }
}

/// Does nothing.
#[derive(Default)]
pub struct Done;

impl<M: Machine, C> State<M, C> for Done {}

/// A public machine with private states.
#[hfsm::machine(event = Press)]
#[derive(Clone, Debug)]
pub type Lamp = CompositeRoot<Off, Orthogonal<_, On>>;

/// A public machine with parameters, a context that borrows, and a constructor.
#[hfsm::machine(context = &mut T, const_new(Wait<UPDATES, Done>))]
pub type Delay<T, const UPDATES: u32> = CompositeRoot<Wait<UPDATES, Done>, Done>;

/// Turns a [`Lamp`] on.
pub struct Press;

#[derive(Clone, Debug, Default)]
struct Off;

#[derive(Clone, Debug, Default)]
struct On;

impl State<Lamp> for Off {
    fn react(&mut self, _: &Press, control: &mut Control<'_, Lamp>, (): &mut ()) {
        control.change_to::<On>();
    }
}

impl State<Lamp> for On {}

/// Sub-trees for other crates.
pub mod parts {
    /// A region that waits, and then ends in `End`.
    #[hfsm::subtree]
    pub type Fuse<End, const UPDATES: u32 = 1> = Composite<_, crate::Wait<UPDATES, End>, End>;

    /// A sub-tree that holds another.
    #[hfsm::subtree]
    pub type Bomb = Orthogonal<_, crate::parts::Fuse!(crate::Done, 2)>;
}
