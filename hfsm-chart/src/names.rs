//! Numbers the names of a chart, and finds them by text or by key.

use std::collections::HashMap;
use std::sync::Arc;

use crate::digest::Digest;
use crate::keys::{Key, Name};

/// Gives each name an index and a key. A reloaded chart inherits them.
pub(crate) struct Names<K> {
    rows: Vec<Row<K>>,
    indices: HashMap<Arc<str>, usize>,
    by_digest: HashMap<u64, usize>,
    family: u32,
}

struct Row<K> {
    key: K,
    name: Arc<str>,
    /// Whether this version of the chart has it.
    is_used: bool,
}

impl<K> Default for Names<K> {
    fn default() -> Self {
        Self { rows: Vec::new(), indices: HashMap::new(), by_digest: HashMap::new(), family: 0 }
    }
}

impl<K: Key> Names<K> {
    /// Versions of a chart are told by the name of their file, whatever its folder.
    #[expect(clippy::cast_possible_truncation, reason = "half of a digest will do")]
    pub fn of_file(file: &str) -> Self {
        let name = file.rsplit(['/', '\\']).next().unwrap_or(file);
        Self { family: Digest::of(name).0 as u32, ..Self::default() }
    }

    /// The same keys, with no name in use yet.
    pub fn inherit(&self) -> Self {
        let unused = |row: &Row<K>| Row { key: row.key, name: row.name.clone(), is_used: false };
        Self {
            rows: self.rows.iter().map(unused).collect(),
            indices: self.indices.clone(),
            by_digest: self.by_digest.clone(),
            family: self.family,
        }
    }

    pub fn intern(&mut self, name: &str) -> usize {
        if let Some(&index) = self.indices.get(name) {
            self.rows[index].is_used = true;
            return index;
        }
        let index = self.rows.len();
        let (key, name) = (Name::new(index, name, self.family), Arc::<str>::from(name));
        self.indices.insert(name.clone(), index);
        self.by_digest.insert(key.digest, index);
        self.rows.push(Row { key: K::new(key), name, is_used: true });
        index
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.indices.get(name).copied().filter(|&index| self.rows[index].is_used)
    }

    /// Where the name behind a key is, if this version or an earlier one has it.
    #[inline]
    pub fn look_up(&self, key: K) -> Option<usize> {
        let name = key.name();
        match self.rows.get(name.index as usize) {
            Some(row) if row.key.name() == name => Some(name.index as usize),
            _ => self.look_elsewhere(name),
        }
    }

    #[cold]
    fn look_elsewhere(&self, name: Name) -> Option<usize> {
        self.by_digest.get(&name.digest).copied()
    }

    /// As [`look_up`](Self::look_up), for a key that the host gave to an instance.
    #[inline]
    pub fn accept(&self, key: K) -> Option<usize> {
        let found = self.look_up(key);
        assert!(
            found.is_some() || key.name().family == self.family,
            "{key:?} is of another chart, and this one has nothing of its name"
        );
        found
    }

    /// The number of indices, in use or not.
    #[inline]
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    #[inline]
    pub fn key(&self, index: usize) -> K {
        self.rows[index].key
    }

    #[inline]
    pub fn name(&self, index: usize) -> &Arc<str> {
        &self.rows[index].name
    }

    /// Unlike [`name`](Self::name) it cannot panic, so it costs nothing where its result is unused.
    #[inline]
    pub fn get(&self, index: usize) -> Option<&str> {
        self.rows.get(index).map(|row| &*row.name)
    }

    /// The names in use.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &str)> {
        let rows = self.rows.iter().enumerate();
        rows.filter(|(_, row)| row.is_used).map(|(index, row)| (index, &*row.name))
    }

    pub fn keys(&self) -> impl Iterator<Item = (K, &str)> {
        self.iter().map(|(index, name)| (self.key(index), name))
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.iter().map(|(_, name)| name)
    }
}

/// The candidate that `word` most likely misspells.
pub(crate) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing costs the product of the lengths, and nobody types a longer name by hand.
    const LONGEST: usize = 80;
    let word = word.to_lowercase();
    let allowed = word.chars().count().div_ceil(3).min(3);
    known
        .into_iter()
        .filter(|name| name.len() <= LONGEST && name.len().abs_diff(word.len()) <= 2 * allowed)
        .map(|name| (strsim::osa_distance(&word, &name.to_lowercase()), name))
        .filter(|&(distance, _)| distance <= allowed && distance < word.chars().count())
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}
