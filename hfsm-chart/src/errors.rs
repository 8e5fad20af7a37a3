use std::error::Error;
use std::fmt;
use std::sync::Arc;

/// The element that a part of the chart came from, for errors at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub element: &'static str,
    pub line: u32,
    pub column: u32,
}

/// Why a host could not do what a chart asked. Any error or text converts to it, by `?` or `into`.
pub type ActionError = Box<dyn Error + Send + Sync>;

/// A chart has no state, event or property of the name that was asked for.
#[derive(Clone, PartialEq, Eq)]
pub struct UnknownName {
    pub(crate) file: Arc<str>,
    pub(crate) kind: &'static str,
    pub(crate) name: String,
    pub(crate) suggestion: Option<String>,
}

impl UnknownName {
    /// The name that was asked for.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A name of the same kind that the chart has, if one is spelt much the same.
    #[must_use]
    pub fn suggestion(&self) -> Option<&str> {
        self.suggestion.as_deref()
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} has no {} `{}`", self.file, self.kind, self.name)?;
        self.suggestion.iter().try_for_each(|near| write!(f, "; did you mean `{near}`?"))
    }
}

/// A synchronous chart cannot start, because its root does not resolve. Nothing was entered.
#[derive(Clone, PartialEq, Eq)]
pub struct EnterError {
    pub(crate) file: Arc<str>,
    pub(crate) stuck_at: String,
    pub(crate) place: Place,
}

impl EnterError {
    fn message(&self, chart: &str) -> String {
        format!(
            "{chart} cannot start: `{}` does not resolve with no events and the present properties",
            self.stuck_at
        )
    }
}

/// With the place of the state that does not resolve.
impl From<EnterError> for ExecutionError {
    fn from(error: EnterError) -> Self {
        Self { reason: error.message("the chart"), file: error.file, place: error.place }
    }
}

impl fmt::Display for EnterError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(&self.file))
    }
}

/// What went wrong in a call: the reason for an SCXML error event or a failed condition, the limit
/// that was reached, or what was lost in a reload. It displays as `file:line:column: message`.
#[derive(Clone, PartialEq, Eq)]
pub struct ExecutionError {
    pub(crate) file: Arc<str>,
    pub(crate) place: Place,
    pub(crate) reason: String,
}

impl ExecutionError {
    /// The chart's file, as it was named.
    #[must_use]
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line of the element that failed, from 1.
    #[must_use]
    pub fn line(&self) -> u32 {
        self.place.line
    }

    /// The column of that element, from 1.
    #[must_use]
    pub fn column(&self) -> u32 {
        self.place.column
    }

    /// What went wrong.
    #[must_use]
    pub fn message(&self) -> &str {
        &self.reason
    }
}

impl fmt::Display for ExecutionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}: {}", self.file, self.place.line, self.place.column, self.reason)
    }
}

macro_rules! errors {
    ($($error:ty),+) => {$(
        impl Error for $error {}

        // `unwrap` and a `main` that returns an error both print this form.
        impl fmt::Debug for $error {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }
    )+};
}

errors!(UnknownName, EnterError, ExecutionError);
