//! Crowds, and the cadences that say when to step.

mod allocations;
mod cadence;
mod checkpoints;
mod constraints;
mod deadlines;
mod determinism;
mod floats;
mod losses;
mod model;
mod neighbours;
mod overlap;
mod patches;
mod puppets;
mod slices;
mod snapshots;
mod swarm;
mod world;
