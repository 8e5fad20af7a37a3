//! How a restore's switch differs from an ordinary one.

use super::shape::Child;
use super::site::Site;
use crate::{Callback, Machine};

/// The defaults are those of an ordinary switch.
#[allow(unused_variables)]
pub trait Manner<M: Machine, C: ?Sized> {
    /// See `Walk::READS_TABLES`.
    const READS_TABLES: bool = M::READS_TABLES;

    /// Whether neither the states' callbacks nor the observer hear of the switch.
    #[inline(always)]
    fn is_silent(&self) -> bool {
        false
    }

    /// What a silent switch does in place of `callback`.
    #[inline(always)]
    fn silently<S: Site<M, C>>(
        site: S,
        states: &mut M::States,
        child: Child,
        callback: Callback,
        context: &mut C,
    ) {
    }

    /// Runs before the states of a switch enter, and again after.
    #[inline(always)]
    fn around_entering(&mut self, states: &mut M::States) {}
}

pub struct Ordinary;

impl<M: Machine, C: ?Sized> Manner<M, C> for Ordinary {}
