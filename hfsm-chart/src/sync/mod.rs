//! The synchronous dialect's step. docs/synchronous-charts.md has the rules.

mod conditions;
mod known;
mod marking;
mod plan;
mod resolve;
mod routes;
mod scratch;
mod step;
mod tell;

pub(crate) use marking::mark_if_free;
pub(crate) use routes::plan_routes;
pub(crate) use scratch::warm_up;
pub(crate) use step::{complete, leave, start, superstep};
