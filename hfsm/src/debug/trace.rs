use std::prelude::rust_2024::*;
use std::{format, iter};

use crate::{Callback, Observer, Record};

/// The equal lines shown before the first difference.
const CONTEXT: usize = 5;
/// The lines compared for a message. The work grows with the square of this.
const WINDOW: usize = 200;

/// An observer for tests, which checks what a machine did, in order.
///
/// A line is a [`Record`] as it displays, such as `enter Open`. Each check covers all since the one
/// before, and then forgets it. Until then the trace grows without limit.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trace {
    lines: Vec<(Detail, String)>,
}

/// The least detailed check that sees a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Detail {
    Moves,
    Calls,
    Records,
}

impl Trace {
    /// An empty trace.
    #[must_use]
    pub const fn new() -> Self {
        Self { lines: Vec::new() }
    }

    /// Forgets all so far, such as a test's setting up.
    pub fn clear(&mut self) {
        self.lines.clear();
    }

    /// Checks the calls of `enter` and `leave`.
    ///
    /// # Panics
    /// With a diff, if they are not `expected`.
    #[track_caller]
    pub fn assert_moves(&mut self, expected: &[&str]) {
        self.assert(Detail::Moves, expected);
    }

    /// Checks the calls of every callback, whether or not its state overrides it.
    ///
    /// # Panics
    /// With a diff, if they are not `expected`.
    #[track_caller]
    pub fn assert_calls(&mut self, expected: &[&str]) {
        self.assert(Detail::Calls, expected);
    }

    /// Checks every record: calls, requests, refusals and the rest.
    ///
    /// # Panics
    /// With a diff, if they are not `expected`.
    #[track_caller]
    pub fn assert_records(&mut self, expected: &[&str]) {
        self.assert(Detail::Records, expected);
    }

    #[track_caller]
    fn assert(&mut self, detail: Detail, expected: &[&str]) {
        let seen = self.lines.iter().filter(|line| line.0 <= detail);
        let actual: Vec<_> = seen.map(|line| line.1.as_str()).collect();
        assert!(actual == expected, "{}", difference(expected, &actual));
        self.clear();
    }
}

impl Observer for Trace {
    fn observe(&mut self, record: &Record<'_>) {
        let detail = match record {
            Record::Callback { callback: Callback::Enter | Callback::Leave, .. } => Detail::Moves,
            Record::Callback { .. } => Detail::Calls,
            _ => Detail::Records,
        };
        self.lines.push((detail, record.to_string()));
    }
}

fn difference(expected: &[&str], actual: &[&str]) -> String {
    let equal = iter::zip(expected, actual).take_while(|(left, right)| left == right).count();
    let start = equal.saturating_sub(CONTEXT);
    let [left, right] = [expected, actual].map(|all| &all[start..all.len().min(start + WINDOW)]);

    let mut lines = Vec::new();
    lines.push(format!("the trace differs at line {} (- expected, + actual):", equal + 1));
    lines.extend((start > 0).then(|| "  …".to_owned()));
    lines.extend(diff::slice(left, right).into_iter().map(|line| match line {
        diff::Result::Left(text) => format!("- {text}"),
        diff::Result::Both(text, _) => format!("  {text}"),
        diff::Result::Right(text) => format!("+ {text}"),
    }));
    lines.extend((expected.len().max(actual.len()) > start + WINDOW).then(|| "  …".to_owned()));
    lines.join("\n")
}
