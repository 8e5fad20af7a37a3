//! Where the files that `src` names come from.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use crate::limits;

/// Reads the files that a chart names in `src`. A closure is one. See
/// [`Chart::parse_with`](crate::Chart::parse_with).
pub trait Resolver: Send + Sync + 'static {
    /// The bytes of the file at `path`. The path is relative to the folder of the outermost chart,
    /// has `/` between its parts, and has no `file:` prefix. It comes from the chart unchecked, so
    /// it may be absolute or lead out of that folder.
    ///
    /// # Errors
    /// Any error refuses the chart or, for a `srcexpr`, raises `error.execution`.
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;
}

impl<F: Fn(&str) -> io::Result<Vec<u8>> + Send + Sync + 'static> Resolver for F {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self(path)
    }
}

/// A [`Resolver`] that reads only plain files inside one folder. It refuses a link that leads
/// outside.
#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

impl Folder {
    /// The files in and below `path`.
    #[must_use]
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    pub(crate) fn around(file: &Path) -> Self {
        let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty());
        Self::new(folder.unwrap_or(Path::new(".")))
    }

    pub(crate) fn locate(&self, path: &str) -> io::Result<PathBuf> {
        let is_plain = |part| matches!(part, Component::Normal(_));
        if path.contains("://") || !Path::new(path).components().all(is_plain) {
            return Err(outside());
        }
        Ok(self.0.join(path))
    }
}

fn outside() -> io::Error {
    io::Error::new(io::ErrorKind::PermissionDenied, "it is not a file inside the chart's folder")
}

impl Resolver for Folder {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let file = self.locate(path)?.canonicalize()?;
        if file.starts_with(self.0.canonicalize()?) && file.is_file() {
            read(&file)
        } else {
            Err(outside())
        }
    }
}

/// Reads a file, but never much more than the limit.
pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The path for a resolver, of a `src` in the file at `from`.
pub(crate) fn join(from: &str, src: &str) -> String {
    let src = src.strip_prefix("file://").or(src.strip_prefix("file:")).unwrap_or(src);
    let src = src.replace('\\', "/").replace("%20", " ");
    if src.contains(':') || src.starts_with('/') {
        return src;
    }
    let mut parts: Vec<_> = from.split('/').collect();
    parts.pop();
    for part in src.split('/').filter(|part| !matches!(*part, "" | ".")) {
        if part == ".." && parts.last().is_some_and(|last| *last != "..") {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    parts.join("/")
}
