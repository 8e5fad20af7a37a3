//! Full and compact snapshots.

mod compact;
mod declarations;
mod errors;
mod full;
mod implied;
mod properties;
mod samples;
mod soldier;
mod support;
mod timers;
mod versions;
