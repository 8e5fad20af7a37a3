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
mod control;
#[cfg(feature = "crowd")]
mod crowd;
mod diagnostic;
#[cfg(feature = "debug")]
mod diagram;
mod dialect;
mod digest;
mod errors;
mod eval;
mod event;
mod expr;
mod fields;
mod file;
mod generate;
mod guard;
mod host;
mod image;
mod instance;
mod json;
mod keys;
mod library;
pub mod limits;
mod load;
mod memory;
mod names;
mod routes;
mod run;
#[cfg(all(feature = "crowd", feature = "serde"))]
mod saved_crowd;
mod script;
mod scxml;
#[cfg(feature = "serde")]
mod serde_form;
mod service;
mod sources;
mod spare;
mod sync;
mod tables;
mod transition;
mod value;

pub use actions::{Actions, Subscription};
pub use chart::Chart;
pub use content::CustomAction;
pub use control::ChartControl;
#[cfg(feature = "crowd")]
pub use crowd::ChartEntity;
pub use diagnostic::{Diagnostic, DiagnosticSeverity, LoadError};
pub use dialect::Dialect;
pub use errors::{ActionError, EnterError, ExecutionError, UnknownName};
pub use file::ChartFile;
pub use generate::generate;
pub use hfsm::{Outcome, Restore, SnapshotError, StateId, StateInfo, Tree};
pub use host::{Action, Host, Observed};
pub use image::describe_snapshot;
pub use instance::Instance;
pub use keys::{EventKey, PropertyKey, StateKey, TransitionKey};
#[cfg(all(feature = "crowd", feature = "serde"))]
pub use saved_crowd::SavedChartEntity;
pub use service::{SentEvent, Service};
pub use sources::{Folder, Resolver};
pub use transition::TransitionInfo;
pub use value::{Object, Value};
