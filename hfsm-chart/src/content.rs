//! SCXML's executable content, compiled.

use std::sync::Arc;
use std::time::Duration;

use crate::errors::Place;
use crate::expr::Expr;
use crate::value::Value;

#[derive(Clone)]
pub(crate) struct Located<T> {
    pub place: Place,
    pub item: T,
}

/// An expression, for whichever evaluator the chart gets.
#[derive(Clone)]
pub(crate) struct Code {
    pub expr: Expr,
    /// For the engine. A constant that the file spells out has none, and nor has what can only fail.
    pub text: Option<Arc<str>>,
}

impl Code {
    pub fn constant(value: impl Into<Value>) -> Self {
        Self { expr: Expr::Constant(value.into()), text: None }
    }
}

/// An error skips the rest of its block.
pub(crate) type Block = Box<[Located<Statement>]>;

pub(crate) enum Statement {
    Raise(usize),
    Send(Box<Send>),
    Cancel(Code),
    Assign {
        location: Code,
        value: Code,
    },
    Log {
        label: Box<str>,
        value: Option<Code>,
    },
    /// The `<else>` has the condition `true`.
    If(Box<[(Located<Code>, Block)]>),
    Foreach {
        array: Code,
        /// Properties.
        item: usize,
        index: Option<usize>,
        body: Block,
    },
    Script(Arc<str>),
    Custom(CustomAction),
    /// It can only fail, for this reason.
    Invalid(String),
}

pub(crate) struct Send {
    pub event: Given<usize>,
    pub target: Option<Code>,
    pub processor: Option<Code>,
    pub id: Option<Arc<str>>,
    pub id_location: Option<Code>,
    pub delay: Given<Duration>,
    pub payload: Payload,
}

/// An attribute that has a twin ending in `expr`.
pub(crate) enum Given<T> {
    Fixed(T),
    Computed(Code),
}

#[derive(Default)]
pub(crate) enum Payload {
    #[default]
    None,
    Content(Located<Code>),
    Fields(Box<[Param]>),
}

/// A `<param>`, or a name of a `namelist`.
pub(crate) struct Param {
    pub name: Arc<str>,
    pub value: Located<Code>,
    pub is_location: bool,
}

pub(crate) struct Invoke {
    pub place: Place,
    pub state: usize,
    pub name: InvokeName,
    pub kind: Option<Code>,
    pub source: Source,
    pub id: Option<Arc<str>>,
    pub id_location: Option<Code>,
    pub params: Box<[Param]>,
    pub forwards: bool,
    /// An empty one assigns an event's fields to the locations among the `params`.
    pub finalize: Option<Block>,
}

/// What tells an `<invoke>` from the others of its state, also after an edit.
pub(crate) struct InvokeName {
    /// Its `id`, `type` and `src`, each followed by a zero but the last.
    pub runs: Arc<str>,
    /// How many earlier ones have the same.
    pub twins: usize,
    /// The digest of the element. Some snapshots lack it.
    pub content: Option<u64>,
}

impl InvokeName {
    /// As a snapshot holds it.
    pub fn text(&self) -> Arc<str> {
        let content = self.content.map(|digest| format!(" {digest}")).unwrap_or_default();
        format!("{}\0{}{content}", self.runs, self.twins).into()
    }

    pub fn parse(text: &str) -> Option<Self> {
        let (runs, numbers) = text.rsplit_once('\0')?;
        let mut numbers = numbers.split(' ');
        let twins = numbers.next()?.parse().ok()?;
        Some(Self {
            runs: runs.into(),
            twins,
            content: numbers.next().and_then(|it| it.parse().ok()),
        })
    }
}

/// Whether an `<invoke>` of this `type` runs a chart.
pub(crate) fn is_chart_type(kind: &str) -> bool {
    matches!(kind, "scxml" | "http://www.w3.org/TR/scxml/" | "http://www.w3.org/TR/scxml")
}

/// What an `<invoke>` is to run.
pub(crate) enum Source {
    None,
    /// One of the chart's [`children`](crate::chart::Compiled::children).
    Inline(usize),
    Src(Code),
    Content(Code),
}

pub(crate) struct Data {
    pub property: usize,
    pub value: Located<Code>,
    /// Changes with the file's text for it, and for the earlier data that this mentions.
    pub digest: u64,
}

#[derive(Default)]
pub(crate) struct StateContent {
    pub data: Vec<Data>,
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
