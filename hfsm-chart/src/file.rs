use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::{Chart, LoadError, load};

/// A chart that follows its file, for reloading while the game runs.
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
    /// What the file looked like when it was last read.
    stamp: Stamp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stamp {
    Unread,
    Missing,
    Present { modified: Option<SystemTime>, length: u64 },
}

fn stamp(path: &Path) -> Stamp {
    fs::metadata(path).map_or(Stamp::Missing, |file| Stamp::Present {
        modified: file.modified().ok(),
        length: file.len(),
    })
}

impl ChartFile {
    /// Loads the chart, as [`Chart::load`] does, and remembers its file.
    ///
    /// # Errors
    /// As [`Chart::load`].
    pub fn load(path: impl Into<PathBuf>) -> Result<Self, LoadError> {
        let path = path.into();
        // Taken before the read, so that a save in between is not missed.
        let stamp = stamp(&path);
        Ok(Self { chart: Chart::load(&path)?, path, stamp })
    }

    /// Starts from `chart`, such as one that [`generate`](crate::generate) built in, so that its
    /// keys hold for every later version. The first [`reload`](Self::reload) reads the file.
    #[must_use]
    pub fn following(chart: &Chart, path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), chart: chart.clone(), stamp: Stamp::Unread }
    }

    /// The last version that loaded.
    #[must_use]
    pub fn chart(&self) -> &Chart {
        &self.chart
    }

    /// [Reloads](Chart::reload) the chart if the file's time or length has changed, and says
    /// whether it did. Otherwise it costs one look at the file's metadata.
    ///
    /// # Errors
    /// Once for each save of a broken file, and once if it goes missing. The old chart stays.
    pub fn reload(&mut self) -> Result<bool, LoadError> {
        let stamp = stamp(&self.path);
        if std::mem::replace(&mut self.stamp, stamp) == stamp {
            return Ok(false);
        }
        self.chart = self.chart.reload(load::read(&self.path)?)?;
        Ok(true)
    }
}
