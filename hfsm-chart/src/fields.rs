//! A map that keeps the order of its keys. Most are tiny, so only a large one has an index.

use std::collections::HashMap;
use std::sync::Arc;

const MOST_UNINDEXED: usize = 16;

#[derive(Clone, Default)]
pub(crate) struct Fields<V> {
    rows: Vec<(Arc<str>, V)>,
    index: Option<HashMap<Arc<str>, usize>>,
}

impl<V> Fields<V> {
    fn position(&self, name: &str) -> Option<usize> {
        match &self.index {
            Some(index) => index.get(name).copied(),
            None => self.rows.iter().position(|row| *row.0 == *name),
        }
    }

    pub fn get(&self, name: &str) -> Option<&V> {
        self.position(name).map(|at| &self.rows[at].1)
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut V> {
        self.position(name).map(|at| &mut self.rows[at].1)
    }

    pub fn set(&mut self, name: Arc<str>, value: V) {
        if let Some(field) = self.get_mut(&name) {
            *field = value;
            return;
        }
        self.rows.push((name, value));
        if self.rows.len() > MOST_UNINDEXED {
            let index = self.index.get_or_insert_default();
            let new = self.rows[index.len()..].iter().map(|row| row.0.clone());
            index.extend(new.zip(index.len()..));
        }
    }

    pub fn clear(&mut self) {
        self.rows.clear();
        self.index = None;
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &V)> {
        self.rows.iter().map(|(name, value)| (&**name, value))
    }
}

impl<V: PartialEq> PartialEq for Fields<V> {
    fn eq(&self, other: &Self) -> bool {
        self.rows == other.rows
    }
}
