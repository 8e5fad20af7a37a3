//! A world as bytes. `docs/snapshots.md` gives the format.

mod behaviour;
mod error;
mod kinds;
mod post;
mod world;

pub use behaviour::SavedBehaviour;
pub use error::WorldSnapshotError;
pub use kinds::SavedKinds;
