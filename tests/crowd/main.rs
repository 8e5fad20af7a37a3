//! Crowds, and the cadences that say when to step.

mod cadence;
