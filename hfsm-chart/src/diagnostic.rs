use std::error::Error;
use std::ops::Range;
use std::sync::Arc;
use std::{fmt, io};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// Whether a [`Diagnostic`] stops a chart from loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DiagnosticSeverity {
    /// The chart loads.
    Warning,
    /// The chart is refused.
    Error,
}

/// One fault in a file. It displays as `file:line:column: message`, with the line shown below.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub(crate) severity: DiagnosticSeverity,
    /// Whether [`Chart::strict`](crate::Chart::strict) makes it an error.
    pub(crate) fails_strict: bool,
    pub(crate) file: Arc<str>,
    pub(crate) line: u32,
    pub(crate) column: u32,
    pub(crate) message: String,
    /// The line, cut short if it is long, and the part of it to underline.
    pub(crate) excerpt: Option<(String, Range<usize>)>,
}

impl Diagnostic {
    /// Warning or error.
    #[must_use]
    pub fn severity(&self) -> DiagnosticSeverity {
        self.severity
    }

    /// The file's name, as it was given.
    #[must_use]
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line, from 1. It is 0 for a fault of the whole file, such as one that cannot be read.
    #[must_use]
    pub fn line(&self) -> u32 {
        self.line
    }

    /// The column in characters, from 1. It is 0 for a fault of the whole file.
    #[must_use]
    pub fn column(&self) -> u32 {
        self.column
    }

    /// What is wrong, with a suggestion if there is one.
    #[must_use]
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, line, column, message, .. } = self;
        let level =
            if self.severity == DiagnosticSeverity::Error { Level::ERROR } else { Level::WARNING };
        let place = if *line == 0 { String::new() } else { format!(":{line}:{column}") };
        let mut group = Group::with_title(level.primary_title(format!("{file}{place}: {message}")));
        if let Some((text, span)) = &self.excerpt {
            let underline = AnnotationKind::Primary.span(span.clone());
            group = group
                .element(Snippet::source(text).line_start(*line as usize).annotation(underline));
        }
        f.write_str(&Renderer::plain().render(&[group]))
    }
}

/// A file was refused. It displays, and debug-prints, as all of its diagnostics.
///
/// If a file could not be read or written, its [`source`](Error::source) is the [`io::Error`]. Two
/// are equal when their diagnostics are.
#[derive(Clone)]
pub struct LoadError {
    diagnostics: Vec<Diagnostic>,
    source: Option<Arc<io::Error>>,
}

impl LoadError {
    pub(crate) fn new(diagnostics: Vec<Diagnostic>) -> Self {
        Self { diagnostics, source: None }
    }

    pub(crate) fn of_io(file: &str, what: impl fmt::Display, error: io::Error) -> Self {
        let refusal = Self::of_file(file, format!("{what}: {error}"));
        Self { source: Some(Arc::new(error)), ..refusal }
    }

    pub(crate) fn of_file(file: &str, message: String) -> Self {
        let diagnostic = Diagnostic {
            severity: DiagnosticSeverity::Error,
            fails_strict: true,
            file: file.into(),
            line: 0,
            column: 0,
            message,
            excerpt: None,
        };
        Self::new(vec![diagnostic])
    }

    /// The errors, of which there is at least one, and the warnings, in file order.
    #[must_use]
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, diagnostic) in self.diagnostics.iter().enumerate() {
            write!(f, "{}{diagnostic}", if index == 0 { "" } else { "\n\n" })?;
        }
        Ok(())
    }
}

// `unwrap` and a `main` that returns an error both print this form.
impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the chart was refused\n{self}")
    }
}

impl PartialEq for LoadError {
    fn eq(&self, other: &Self) -> bool {
        self.diagnostics == other.diagnostics
    }
}

impl Eq for LoadError {}

impl Error for LoadError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        Some(self.source.as_deref()?)
    }
}
