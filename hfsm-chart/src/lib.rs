//! Statecharts that designers keep in XML files: loaded, checked and run without a compiler.
//!
//! A file is [SCXML](Dialect::Scxml) or [synchronous](Dialect::Synchronous). It compiles to a
//! [`Chart`], which any number of [`Instance`]s share. Names are looked up once, as keys, so that a
//! step touches no string.
//!
//! ```
//! use hfsm_chart::{Chart, Instance};
//!
//! let chart = Chart::parse("door.xml", r#"
//!     <state id="Door">
//!         <state id="Closed"><transition event="push" cond="!locked" target="Open"/></state>
//!         <state id="Open"/>
//!     </state>"#)?;
//! let (push, locked) = (chart.event("push")?, chart.property("locked")?);
//!
//! let mut door = Instance::new(&chart);
//! door.enter(&mut ())?;
//! door.set(locked, true);
//! assert!(!door.react(push, &mut ()).changed());
//! door.set(locked, false);
//! assert!(door.react(push, &mut ()).changed());
//! assert!(door.is_active(chart.state("Open")?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The `()` above is the [`Host`]: the game's side of a step, which receives its actions.

mod actions;
mod bits;
mod chart;
mod content;
#[cfg(feature = "crowd")]
mod crowd;
mod diagnostic;
#[cfg(feature = "debug")]
mod diagram;
mod errors;
mod expr;
mod file;
mod generate;
mod host;
mod image;
mod instance;
mod keys;
pub mod limits;
mod load;
mod memory;
mod names;
mod object;
mod run;
#[cfg(all(feature = "crowd", feature = "serde"))]
mod saved_crowd;
mod scratch;
mod scxml;
#[cfg(feature = "serde")]
mod serde_form;
mod sync;
mod tables;
mod transition;
mod value;

pub use actions::{Actions, Subscription};
pub use chart::{Chart, Dialect};
pub use content::CustomAction;
#[cfg(feature = "crowd")]
pub use crowd::ChartEntity;
pub use diagnostic::{Diagnostic, DiagnosticSeverity, LoadError};
pub use errors::{EnterError, ExecutionError, UnknownName};
pub use file::ChartFile;
pub use generate::generate;
pub use hfsm::{Outcome, Restore, SnapshotError, StateId, StateInfo, Tree};
pub use host::{Action, ActionError, ChartControl, Host, Observed};
pub use image::describe_snapshot;
pub use instance::Instance;
pub use keys::{EventKey, PropertyKey, StateKey, TransitionKey};
pub use object::Object;
#[cfg(all(feature = "crowd", feature = "serde"))]
pub use saved_crowd::SavedChartEntity;
pub use transition::TransitionInfo;
pub use value::Value;
