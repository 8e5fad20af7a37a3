//! The ECMAScript engine. Where it is not built, a chart that needs it is refused at load.

#[allow(dead_code, reason = "it is for the engine, which a build may lack")]
mod closures;
// The same condition as in Cargo.toml.
#[cfg_attr(
    not(all(
        feature = "script",
        any(target_os = "linux", target_os = "macos", windows),
        any(target_arch = "aarch64", target_arch = "x86_64")
    )),
    path = "absent.rs"
)]
mod engine;
mod program;
mod running;
mod syntax;
#[allow(dead_code, reason = "most of it is for the engine, which a build may lack")]
mod world;

pub(crate) use closures::Closures;
pub(crate) use engine::WHY_ABSENT;
pub(crate) use program::Program;
pub(crate) use running::{Faults, SavedScript, Script, Start};
pub(crate) use syntax::{Form, SyntaxChecker};
