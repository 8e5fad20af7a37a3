//! An instance by names. Reloading and snapshots both carry one from a chart to another version.

mod capture;
mod describe;
mod model;
mod read;
mod reload;
mod snapshot;
mod transplant;
mod values;
mod write;

pub use describe::describe_snapshot;
#[cfg(feature = "serde")]
pub(crate) use values::{value_from_bytes, value_to_bytes};
