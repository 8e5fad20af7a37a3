//! Compiles a file of either dialect, in passes that all report to one list.

mod attributes;
mod choice;
mod clues;
mod compile;
mod content;
mod data;
mod expressions;
mod files;
mod grammar;
mod invokes;
mod layout;
mod lint;
mod loader;
mod report;
mod sharing;
mod states;
mod targets;
mod transitions;
mod xml;

pub(crate) use files::{child_file, child_text, compile_family, read};
