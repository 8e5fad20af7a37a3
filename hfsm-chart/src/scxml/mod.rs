//! SCXML's step, after the algorithm in the W3C Recommendation's appendix D.

mod arrive;
mod events;
mod execute;
mod interpreter;
mod invoke;
mod microstep;
mod scratch;
mod select;
mod send;

pub(crate) use arrive::{arrive, prepare_arrival};
pub(crate) use interpreter::{leave, update};
pub(crate) use invoke::child_chart;
pub(crate) use scratch::warm_up;
