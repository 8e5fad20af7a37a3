use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use crate::chart::Chart;
use crate::diagnostic::LoadError;
use crate::load;
use crate::sources::{Folder, Resolver};

/// A chart that follows its file and those that it names in `src`, for reloading while the game runs.
///
/// ```no_run
/// use hfsm_chart::{ChartFile, Instance};
///
/// let mut file = ChartFile::load("guard.xml")?;
/// let mut guard = Instance::new(file.chart());
/// loop {
///     if let Err(error) = file.reload() {
///         eprintln!("{error}");
///     }
///     guard.reload(file.chart(), &mut ());
///     _ = guard.update(&mut ());
/// }
/// # Ok::<(), hfsm_chart::LoadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct ChartFile {
    path: PathBuf,
    chart: Chart,
    /// The last attempt at loading, whether it worked or not.
    reading: Option<Reading>,
    has_failed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stamp {
    Missing,
    Present { modified: Option<SystemTime>, length: u64 },
}

fn stamp(path: &Path) -> Stamp {
    fs::metadata(path).map_or(Stamp::Missing, |file| Stamp::Present {
        modified: file.modified().ok(),
        length: file.len(),
    })
}

/// The files that were asked for. A `srcexpr` adds to them while the chart runs.
#[derive(Clone, Debug, Default)]
struct Reading(Arc<Mutex<Vec<Watched>>>);

#[derive(Debug)]
struct Watched {
    path: PathBuf,
    stamp: Stamp,
    /// It was there and could not be read, as when an editor still has it locked.
    is_stuck: bool,
}

impl Reading {
    fn files(&self) -> MutexGuard<'_, Vec<Watched>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn watch<T, E>(&self, path: &Path, read: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        // Taken before the read, so that a save in between is not missed.
        let (stamp, result) = (stamp(path), read());
        let mut files = self.files();
        files.retain(|file| file.path != path);
        files.push(Watched {
            path: path.into(),
            stamp,
            is_stuck: result.is_err() && stamp != Stamp::Missing,
        });
        result
    }

    fn load(&self, path: &Path, previous: Option<&Chart>) -> Result<Chart, LoadError> {
        let (folder, reading) = (Folder::around(path), self.clone());
        let resolver = move |name: &str| reading.watch(&folder.locate(name)?, || folder.read(name));
        let file = previous.map_or(path.to_string_lossy(), |chart| chart.file().into());
        load::compile_family(
            &file,
            &self.watch(path, || load::read(path))?,
            Arc::new(resolver),
            previous,
        )
    }
}

impl ChartFile {
    /// Loads the chart, as [`Chart::load`] does, and remembers its files.
    ///
    /// # Errors
    /// As [`Chart::load`].
    pub fn load(path: impl Into<PathBuf>) -> Result<Self, LoadError> {
        let (path, reading) = (path.into(), Reading::default());
        Ok(Self {
            chart: reading.load(&path, None)?,
            path,
            reading: Some(reading),
            has_failed: false,
        })
    }

    /// Starts from `chart`, such as one that [`generate`](crate::generate) built in, or one that is
    /// [strict](Chart::strict). The first [`reload`](Self::reload) reads the file.
    #[must_use]
    pub fn following(chart: &Chart, path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), chart: chart.clone(), reading: None, has_failed: false }
    }

    /// The last version that loaded.
    #[must_use]
    pub fn chart(&self) -> &Chart {
        &self.chart
    }

    /// [Reloads](Chart::reload) the chart if the modification time or length of one of its files
    /// has changed, and says whether it did. Otherwise it only reads each file's metadata. A file
    /// that exists but could not be read is tried again in each call.
    ///
    /// # Errors
    /// Once for each save of a broken file, and once if it goes missing or cannot be read. The old
    /// chart stays.
    pub fn reload(&mut self) -> Result<bool, LoadError> {
        let any = |test: fn(&Watched) -> bool| {
            self.reading.as_ref().is_none_or(|it| it.files().iter().any(test))
        };
        let has_changed = any(|file| stamp(&file.path) != file.stamp);
        let is_retry = !has_changed && self.has_failed && any(|file| file.is_stuck);
        if !has_changed && !is_retry {
            return Ok(false);
        }
        let reading = self.reading.insert(Reading::default());
        let result = reading.load(&self.path, Some(&self.chart));
        self.has_failed = result.is_err();
        match result {
            Ok(chart) => self.chart = chart,
            Err(_) if is_retry && reading.files().iter().any(|file| file.is_stuck) => {
                return Ok(false);
            }
            Err(error) => return Err(error),
        }
        Ok(true)
    }
}
