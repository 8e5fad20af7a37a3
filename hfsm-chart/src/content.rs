//! SCXML's executable content, compiled.

use std::sync::Arc;
use std::time::Duration;

use crate::expr::Expr;
use crate::{EventKey, PropertyKey};

/// The element that a part of the chart came from, for errors at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub element: &'static str,
    pub line: u32,
    pub column: u32,
}

pub(crate) struct Located<T> {
    pub place: Place,
    pub item: T,
}

/// An error skips the rest of its block.
pub(crate) type Block = Box<[Located<Statement>]>;

pub(crate) enum Statement {
    Raise(EventKey),
    Send(Box<Send>),
    Cancel(Expr),
    Assign {
        location: Expr,
        value: Expr,
    },
    Log {
        label: Box<str>,
        value: Option<Expr>,
    },
    /// The `<else>` has the condition `true`.
    If(Box<[(Located<Expr>, Block)]>),
    Foreach {
        array: Expr,
        item: Expr,
        index: Option<Expr>,
        body: Block,
    },
    Custom(CustomAction),
}

pub(crate) struct Send {
    pub event: Given<EventKey>,
    pub target: Option<Expr>,
    pub processor: Option<Expr>,
    pub id: Option<Arc<str>>,
    pub id_location: Option<Expr>,
    pub delay: Given<Duration>,
    pub payload: Payload,
}

/// An attribute that has a twin ending in `expr`.
pub(crate) enum Given<T> {
    Fixed(T),
    Computed(Expr),
}

#[derive(Default)]
pub(crate) enum Payload {
    #[default]
    None,
    Content(Located<Expr>),
    Fields(Box<[(Arc<str>, Located<Expr>)]>),
}

#[derive(Default)]
pub(crate) struct StateContent {
    pub data: Vec<(PropertyKey, Located<Expr>)>,
    pub on_entry: Vec<Block>,
    pub on_exit: Vec<Block>,
    /// The content of the transition in `<initial>`.
    pub on_initial: Block,
    pub done_data: Payload,
}

/// An element of another namespace in executable content. See [`Host::custom`](crate::Host::custom).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CustomAction {
    pub(crate) namespace: Arc<str>,
    pub(crate) name: Box<str>,
    pub(crate) attributes: Box<[(Box<str>, Box<str>)]>,
    pub(crate) text: Box<str>,
}

impl CustomAction {
    /// The URI of its namespace.
    #[must_use]
    pub fn namespace(&self) -> &str {
        &self.namespace
    }

    /// Its name, without a prefix.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The attribute `name`, as written.
    #[must_use]
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes().find(|attribute| attribute.0 == name).map(|attribute| attribute.1)
    }

    /// Each attribute's name and value, in file order.
    pub fn attributes(&self) -> impl Iterator<Item = (&str, &str)> {
        self.attributes.iter().map(|(name, value)| (&**name, &**value))
    }

    /// The text inside it, trimmed. If it holds elements, this is their markup.
    #[must_use]
    pub fn text(&self) -> &str {
        &self.text
    }
}

/// Reads a time such as `1.5s`. A bare number is milliseconds.
pub(crate) fn parse_delay(text: &str) -> Option<Duration> {
    const UNITS: [(&str, f64); 6] =
        [("ms", 1e-3), ("s", 1.0), ("m", 60.0), ("h", 3600.0), ("d", 86400.0), ("", 1e-3)];
    let text = text.trim();
    let (number, seconds) =
        UNITS.iter().find_map(|(unit, seconds)| Some((text.strip_suffix(unit)?, seconds)))?;
    Duration::try_from_secs_f64(number.trim_end().parse::<f64>().ok()? * seconds).ok()
}
