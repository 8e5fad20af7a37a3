//! Collects diagnostics, and finds the line and column of an offset.

use std::ops::Range;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, DiagnosticSeverity, LoadError};
use crate::names::nearest;

/// Bytes between two remembered positions, which keep a look-up short even in a file of one line.
const STRIDE: usize = 64;
/// The most bytes of a line to show on each side of a fault.
const CONTEXT: usize = 100;
/// Each suggestion looks at every name, so a file with very many faults gets only the first ones.
const SUGGESTIONS: usize = 50;
/// The most errors, and the most warnings, to list.
const LISTED: usize = 1000;

pub(super) type Span = Range<usize>;

#[derive(Default)]
pub(super) struct Report<'a> {
    file: Arc<str>,
    text: &'a str,
    positions: Vec<(u32, u32)>,
    diagnostics: Vec<Diagnostic>,
    errors: usize,
    warnings: usize,
    doubts: usize,
    suggestions: usize,
}

impl<'a> Report<'a> {
    pub fn new(file: Arc<str>, text: &'a str) -> Self {
        let mut positions = vec![(1, 1)];
        for start in (0..text.len()).step_by(STRIDE) {
            let end = text.len().min(start + STRIDE);
            positions.push(moved(positions[start / STRIDE], text, start..end));
        }
        Self { file, text, positions, ..Self::default() }
    }

    /// The line and column.
    pub fn position(&self, offset: usize) -> (u32, u32) {
        moved(self.positions[offset / STRIDE], self.text, offset - offset % STRIDE..offset)
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    pub fn error(&mut self, span: Span, message: impl Into<String>) {
        self.errors += 1;
        self.add(DiagnosticSeverity::Error, true, self.errors, span, message.into());
    }

    pub fn warn(&mut self, span: Span, message: impl Into<String>) {
        self.warnings += 1;
        self.add(DiagnosticSeverity::Warning, false, self.warnings, span, message.into());
    }

    /// A warning that strict checking makes an error.
    pub fn doubt(&mut self, span: Span, message: impl Into<String>) {
        self.doubts += 1;
        self.add(DiagnosticSeverity::Warning, true, self.doubts, span, message.into());
    }

    /// The end of a message about the unknown `word`: a suggestion, or nothing.
    pub fn suggest<'n>(&mut self, word: &str, known: impl IntoIterator<Item = &'n str>) -> String {
        self.suggestions += 1;
        let near = (self.suggestions <= SUGGESTIONS).then(|| nearest(word, known)).flatten();
        near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default()
    }

    fn add(
        &mut self,
        severity: DiagnosticSeverity,
        strict: bool,
        count: usize,
        span: Span,
        message: String,
    ) {
        let message = match count {
            ..=LISTED => message,
            _ if count == LISTED + 1 => format!("{message} (and no more like this are listed)"),
            _ => return,
        };
        self.diagnostics.push(Diagnostic {
            severity,
            fails_strict: strict,
            ..self.note(span, message)
        });
    }

    /// A warning that is not listed.
    pub fn note(&self, span: Span, message: String) -> Diagnostic {
        let (line, column) = self.position(span.start);
        Diagnostic {
            severity: DiagnosticSeverity::Warning,
            fails_strict: false,
            file: self.file.clone(),
            line,
            column,
            message: shortened(message),
            excerpt: Some(self.excerpt(&span)),
        }
    }

    fn excerpt(&self, span: &Span) -> (String, Span) {
        let on_line = |&(_, letter): &(usize, char)| !matches!(letter, '\n' | '\r');
        let before = self.text[..span.start].char_indices().rev().take(CONTEXT).take_while(on_line);
        let start = before.last().map_or(span.start, |(at, _)| at);
        let after = self.text[span.start..].char_indices().take(CONTEXT).take_while(on_line);
        let end = span.start + after.last().map_or(0, |(at, letter)| at + letter.len_utf8());
        (self.text[start..end].to_owned(), span.start - start..span.end.min(end) - start)
    }

    /// The warnings, or everything if there are errors.
    pub fn finish(mut self) -> Result<Vec<Diagnostic>, LoadError> {
        self.diagnostics.sort_by_key(|diagnostic| (diagnostic.line, diagnostic.column));
        let diagnostics = self.diagnostics;
        if self.errors > 0 { Err(LoadError::new(diagnostics)) } else { Ok(diagnostics) }
    }

    /// Gives up on the file.
    pub fn fail(mut self, span: Span, message: impl Into<String>) -> LoadError {
        self.error(span, message);
        LoadError::new(self.diagnostics)
    }
}

/// The position after the bytes in `range`, from the one before them.
fn moved((mut line, mut column): (u32, u32), text: &str, range: Span) -> (u32, u32) {
    let bytes = text.as_bytes();
    for at in range {
        match bytes[at] {
            b'\r' if bytes.get(at + 1) == Some(&b'\n') => {}
            b'\n' | b'\r' => (line, column) = (line + 1, 1),
            0x80..0xC0 => {}
            _ => column += 1,
        }
    }
    (line, column)
}

/// Messages quote the file, which may hold a name of any length.
fn shortened(mut message: String) -> String {
    if let Some((at, _)) = message.char_indices().nth(5 * CONTEXT) {
        message.replace_range(at.., "...");
    }
    message
}
