//! The page that `run --record` writes.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use hfsm::debug::Recorder;
use hfsm_chart::Chart;

pub struct Recording {
    path: PathBuf,
}

impl Recording {
    /// Checks that `path` can be written, so that no session is played in vain. An older page stays
    /// until the new one is saved.
    pub fn start(path: PathBuf, chart: &Path) -> Result<Self, String> {
        if fs::canonicalize(&path).is_ok_and(|page| fs::canonicalize(chart).ok() == Some(page)) {
            return Err(format!("the recording would overwrite the chart {}", chart.display()));
        }
        let opened = File::options().append(true).create(true).open(&path);
        opened.map_err(|error| cannot_write(&path, &error))?;
        Ok(Self { path })
    }

    pub fn save(&self, chart: &Chart, recorder: &Recorder) -> Result<(), String> {
        let page = chart.diagram().with_recording(recorder).to_html();
        fs::write(&self.path, page).map_err(|error| cannot_write(&self.path, &error))
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> String {
    format!("cannot write {}: {error}", path.display())
}
