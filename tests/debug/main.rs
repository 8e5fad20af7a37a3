//! Diagrams, the recorder and the test kit. `.ci/browser` checks how they look in their real tools.

mod crowd;
mod details;
mod diagrams;
mod drawing;
mod kit;
mod readme;
mod recorder;
mod robot;
