//! What a machine tells about itself: its tree, its graph, and records for an observer.

mod adapters;
mod graph;
mod locations;
mod observers;
mod reflection;
