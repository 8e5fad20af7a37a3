//! The files that a chart has read through `src`, and the charts among them.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::limits;
use crate::sources::Resolver;

/// One version of a chart reads each file once, so all of its instances see the same.
pub(crate) struct Library<C> {
    pub resolver: Arc<dyn Resolver>,
    shelves: Mutex<Shelves<C>>,
}

struct Shelves<C> {
    files: BTreeMap<String, Arc<[u8]>>,
    charts: HashMap<String, C>,
}

impl<C: Clone> Library<C> {
    pub fn new(resolver: Arc<dyn Resolver>) -> Self {
        let shelves = Shelves { files: BTreeMap::new(), charts: HashMap::new() };
        Self { resolver, shelves: Mutex::new(shelves) }
    }

    fn shelves(&self) -> MutexGuard<'_, Shelves<C>> {
        self.shelves.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn read(&self, path: &str) -> Result<Arc<[u8]>, String> {
        let mut shelves = self.shelves();
        if let Some(bytes) = shelves.files.get(path) {
            return Ok(bytes.clone());
        }
        let refuse = |reason| format!("`{path}` cannot be read: {reason}");
        let bytes = self.resolver.read(path).map_err(|error| refuse(error.to_string()))?;
        if bytes.len() > limits::FILE_BYTES {
            return Err(refuse(format!("it is larger than {} MiB", limits::FILE_BYTES >> 20)));
        }
        let total = bytes.len() + shelves.files.values().map(|file| file.len()).sum::<usize>();
        if shelves.files.len() == limits::SOURCES || total > limits::SOURCE_BYTES {
            let (files, size) = (limits::SOURCES, limits::SOURCE_BYTES >> 20);
            return Err(refuse(format!("a chart may read {files} files, of {size} MiB in all")));
        }
        Ok(shelves.files.entry(path.to_owned()).or_insert(bytes.into()).clone())
    }

    pub fn files(&self) -> BTreeMap<String, Arc<[u8]>> {
        self.shelves().files.clone()
    }

    pub fn chart(&self, path: &str) -> Option<C> {
        self.shelves().charts.get(path).cloned()
    }

    pub fn keep(&self, path: &str, chart: C) {
        self.shelves().charts.insert(path.to_owned(), chart);
    }
}
