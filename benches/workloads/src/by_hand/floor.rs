//! `floor`: an empty step, which shows what the driver's loop and call cost.

use crate::contexts::Counters;

#[derive(Default)]
pub struct Machine;

#[inline(never)]
pub fn step(_: &mut Machine, _: &mut Counters) {}
