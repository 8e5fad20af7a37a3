//! See what a machine does: diagrams, a recording to scrub through, and checks for tests. It needs
//! the feature `debug`, which needs `std` and Rust 1.88.
//!
//! All of it works from a [`Tree`](crate::Tree) and an [`Observer`](crate::Observer), so it serves
//! typed machines and charts alike.
//!
//! ```
//! use hfsm::debug::{Diagram, Recorder};
//! use hfsm::prelude::*;
//!
//! #[hfsm::machine(observer = Recorder)]
//! type Door = CompositeRoot<Open, Closed>;
//! # #[derive(Default)] struct Open;
//! # #[derive(Default)] struct Closed;
//! # impl State<Door> for Open {}
//! # impl State<Door> for Closed {}
//!
//! let mut door = Door::default();
//! door.enter(&mut ());
//! door.change_to::<Closed>();
//! door.update(&mut ());
//!
//! let diagram = Diagram::new(Door::TREE).with_recording(door.observer());
//! assert!(diagram.to_mermaid().contains("s1 --> s2: 1×"));
//! assert!(diagram.to_html().starts_with("<!doctype html>"));
//! ```

mod activity;
mod arrows;
mod coverage;
mod diagram;
mod dot;
mod drawing;
mod formats;
mod mermaid;
mod page;
mod recorder;
mod review;
mod step;
mod table;
mod trace;

pub use coverage::Coverage;
pub use diagram::Diagram;
pub use recorder::Recorder;
pub use review::Review;
pub use trace::Trace;
