//! Workloads whose moves are in a table.

pub mod cd;
