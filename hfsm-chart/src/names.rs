use std::collections::HashMap;
use std::sync::Arc;

use crate::keys::Key;

/// Gives each name a key. A reloaded chart inherits the keys, so that they keep their meaning.
pub(crate) struct Names<K> {
    rows: Vec<Row<K>>,
    indices: HashMap<Arc<str>, usize>,
}

struct Row<K> {
    key: K,
    name: Arc<str>,
    /// Whether this version of the chart has it.
    is_used: bool,
}

impl<K> Default for Names<K> {
    fn default() -> Self {
        Self { rows: Vec::new(), indices: HashMap::new() }
    }
}

impl<K: Key> Names<K> {
    /// The same keys, with no name in use yet.
    pub fn inherit(&self) -> Self {
        let unused = |row: &Row<K>| Row { key: row.key, name: row.name.clone(), is_used: false };
        Self { rows: self.rows.iter().map(unused).collect(), indices: self.indices.clone() }
    }

    pub fn intern(&mut self, name: &str) -> K {
        if let Some(&index) = self.indices.get(name) {
            self.rows[index].is_used = true;
            return self.rows[index].key;
        }
        let (key, name) = (K::new(self.rows.len(), name), Arc::<str>::from(name));
        self.indices.insert(name.clone(), self.rows.len());
        self.rows.push(Row { key, name, is_used: true });
        key
    }

    pub fn find(&self, name: &str) -> Option<K> {
        let row = &self.rows[*self.indices.get(name)?];
        row.is_used.then_some(row.key)
    }

    /// Whether a key that the host gave is one of these. One past the end may be of a later version
    /// of the chart, so it is no mistake.
    #[inline]
    pub fn accepts(&self, key: K) -> bool {
        self.rows.get(key.index()).is_some_and(|row| {
            debug_assert!(
                row.key == key,
                "{key:?} is of another chart: this one has `{}` in its place",
                row.name
            );
            row.key == key
        })
    }

    /// The number of keys, in use or not.
    #[inline]
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn name(&self, index: usize) -> &Arc<str> {
        &self.rows[index].name
    }

    /// The names in use.
    pub fn iter(&self) -> impl Iterator<Item = (K, &str)> {
        self.rows.iter().filter(|row| row.is_used).map(|row| (row.key, &*row.name))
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
