//! Success, failure and plans.

mod plans;
mod refused;
mod reports;
