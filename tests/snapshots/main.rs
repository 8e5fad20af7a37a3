//! Full and compact snapshots.

mod builds;
mod charts;
mod compact;
mod courier;
mod data;
mod declarations;
mod describe;
mod errors;
mod full;
mod moments;
mod properties;
mod samples;
mod soldier;
mod support;
mod timers;
mod values;
mod versions;
