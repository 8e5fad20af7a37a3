//! Loads a chart, with the files that it names.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;
use std::{io, iter};

use super::compile::compile;
use super::loader::Family;
use super::report::Report;
use crate::chart::{Chart, Compiled};
use crate::diagnostic::{Diagnostic, DiagnosticSeverity, LoadError};
use crate::library::Library;
use crate::limits;
use crate::script::SyntaxChecker;
use crate::sources::{self, Folder, Resolver};

impl Chart {
    /// Reads and compiles a file. A `src` in it may name any file in or below its folder.
    ///
    /// # Errors
    /// If the file cannot be read, or as [`parse`](Self::parse).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        let path = path.as_ref();
        Self::parse_with(&path.to_string_lossy(), read(path)?, Folder::around(path))
    }

    /// Compiles XML. `file` names it in messages. The bytes are UTF-8, unless a byte-order mark or the
    /// XML declaration says otherwise. No file is read, so a `src` is an error.
    ///
    /// # Errors
    /// With every error in the file, or if it is past one of the [`limits`](crate::limits).
    pub fn parse(file: &str, source: impl AsRef<[u8]>) -> Result<Self, LoadError> {
        let nowhere = |_: &str| {
            Err(io::Error::other("`Chart::parse` has no folder; use `load` or `parse_with`"))
        };
        Self::parse_with(file, source, nowhere)
    }

    /// As [`parse`](Self::parse), with a resolver for each `src`. The chart keeps it, for `srcexpr` and
    /// for reloading.
    ///
    /// # Errors
    /// As [`parse`](Self::parse), with the errors of the files that it names.
    pub fn parse_with(
        file: &str,
        source: impl AsRef<[u8]>,
        resolver: impl Resolver,
    ) -> Result<Self, LoadError> {
        compile_family(file, source.as_ref(), Arc::new(resolver), None)
    }

    /// Compiles a new version of this chart, and reads its other files again. This one is not changed.
    ///
    /// # Errors
    /// As [`parse`](Self::parse). Also if the dialect has changed, if this chart is
    /// [strict](Self::strict) and the new one would not pass, or if this is an invoked chart.
    pub fn reload(&self, source: impl AsRef<[u8]>) -> Result<Self, LoadError> {
        let invoked =
            || LoadError::of_file(self.file(), "only the outermost chart can be reloaded".into());
        let resolver = self.0.library.as_ref().ok_or_else(invoked)?.resolver.clone();
        compile_family(self.file(), source.as_ref(), resolver, Some(self))
    }
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, LoadError> {
    sources::read(path)
        .map_err(|error| LoadError::of_io(&path.to_string_lossy(), "cannot be read", error))
}

fn decode<'a>(file: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>, LoadError> {
    if bytes.len() > limits::FILE_BYTES {
        let message = format!("the file is larger than {} MiB", limits::FILE_BYTES >> 20);
        return Err(LoadError::of_file(file, message));
    }
    // XML lets a declaration stand in for the byte-order mark of UTF-16.
    let declared = match bytes {
        [b'<', 0, b'?', 0, ..] => encoding_rs::UTF_16LE,
        [0, b'<', 0, b'?', ..] => encoding_rs::UTF_16BE,
        _ => xmldecl::parse(bytes).unwrap_or(encoding_rs::UTF_8),
    };
    let (text, encoding, is_malformed) = declared.decode(bytes);
    if is_malformed {
        let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let message = format!(
            "this is not {}: save the file as UTF-8, or declare its encoding",
            encoding.name()
        );
        return Err(Report::new(file.into(), &text).fail(at..at, message));
    }
    Ok(text)
}

fn family<'a>(file: &'a str, library: &'a Library<Chart>) -> Family<'a> {
    Family { file, library, checker: SyntaxChecker::default(), invoked: Vec::new().into() }
}

/// Compiles an outermost chart, and each that can be seen to be invoked from it.
pub(crate) fn compile_family(
    file: &str,
    bytes: &[u8],
    resolver: Arc<dyn Resolver>,
    previous: Option<&Chart>,
) -> Result<Chart, LoadError> {
    let library = Library::new(resolver);
    let family = family(file, &library);
    let mut compiled =
        compile(&family, [file, "", &decode(file, bytes)?], previous.map(Chart::tables))?;
    let invoked = iter::from_fn(|| family.invoked.borrow_mut().pop());
    for path in invoked.filter(|path| library.chart(path).is_none()) {
        let child = compile_file(&family, &path)?;
        compiled.tables.warnings.extend_from_slice(child.warnings());
        compiled.engine_reason = compiled.engine_reason.or(child.needs_engine().cloned());
    }
    drop(family);
    let chart = Chart(Arc::new(Compiled { library: Some(library), ..compiled }));
    if previous.is_some_and(Chart::is_strict) { chart.strict() } else { Ok(chart) }
}

fn compile_file(family: &Family<'_>, path: &str) -> Result<Chart, LoadError> {
    let file = Path::new(family.file).with_file_name(path);
    let file = file.to_string_lossy();
    let bytes = family.library.read(path).map_err(|why| LoadError::of_file(family.file, why))?;
    let chart = Chart(Arc::new(compile(family, [&file, path, &decode(&file, &bytes)?], None)?));
    family.library.keep(path, chart.clone());
    Ok(chart)
}

/// Loads a chart while an instance runs. Only the first error is given.
fn at_run_time(
    outermost: &Chart,
    load: impl FnOnce(&Family<'_>) -> Result<Chart, LoadError>,
) -> Result<Chart, String> {
    let library =
        outermost.0.library.as_ref().ok_or("an invoked chart cannot read files on its own")?;
    load(&family(outermost.file(), library)).map_err(|error| {
        let first = error.diagnostics().iter().find(|it| it.severity == DiagnosticSeverity::Error);
        let describe = |it: &Diagnostic| match it.line {
            0 => it.message.clone(),
            line => format!("{}:{line}:{}: {}", it.file, it.column, it.message),
        };
        first.map(describe).unwrap_or_default()
    })
}

/// The chart that a `src` or `srcexpr` of `parent` names.
pub(crate) fn child_file(outermost: &Chart, parent: &Chart, src: &str) -> Result<Chart, String> {
    let path = sources::join(&parent.tables().path, src);
    at_run_time(outermost, |family| {
        family.library.chart(&path).map_or_else(|| compile_file(family, &path), Ok)
    })
}

/// The chart that a `<content>` of `parent` has given as text.
pub(crate) fn child_text(outermost: &Chart, parent: &Chart, text: &str) -> Result<Chart, String> {
    let (file, path) = (format!("<content> in {}", parent.file()), &parent.tables().path);
    at_run_time(outermost, |family| {
        Ok(Chart(Arc::new(compile(family, [&file, path, text], None)?)))
    })
}
