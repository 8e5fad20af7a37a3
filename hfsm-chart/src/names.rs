use std::collections::HashMap;
use std::sync::Arc;

/// Gives each name an index. A reloaded chart inherits the indices, so that keys keep their meaning.
#[derive(Clone, Default)]
pub(crate) struct Names {
    /// Each name, and whether this version of the chart uses it.
    list: Vec<(Arc<str>, bool)>,
    indices: HashMap<Arc<str>, usize>,
}

impl Names {
    /// The same indices, with no name in use yet.
    pub fn inherit(&self) -> Self {
        let list = self.list.iter().map(|(name, _)| (name.clone(), false)).collect();
        Self { list, indices: self.indices.clone() }
    }

    pub fn intern(&mut self, name: &str) -> usize {
        if let Some(&index) = self.indices.get(name) {
            self.list[index].1 = true;
            return index;
        }
        let name = Arc::<str>::from(name);
        self.indices.insert(name.clone(), self.list.len());
        self.list.push((name, true));
        self.list.len() - 1
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.indices.get(name).copied().filter(|&index| self.list[index].1)
    }

    /// The number of indices, in use or not.
    #[inline]
    pub fn len(&self) -> usize {
        self.list.len()
    }

    pub fn name(&self, index: usize) -> &Arc<str> {
        &self.list[index].0
    }

    /// The names in use.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &str)> {
        self.list.iter().enumerate().filter(|(_, row)| row.1).map(|(index, row)| (index, &*row.0))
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
