//! Statecharts from files as components.

#[cfg(feature = "asset")]
mod asset;
mod behaviour;
mod events;
#[cfg(feature = "asset")]
mod handle;
mod host;
mod statechart;

#[cfg(feature = "asset")]
pub use asset::ChartAsset;
pub use events::{ChartBroadcast, ChartEvent, ChartSent};
#[cfg(feature = "asset")]
pub use handle::ChartHandle;
pub use host::ChartHost;
pub use statechart::Statechart;
