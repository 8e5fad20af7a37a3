//! Finds the ids of things outside a machine among its data.

use alloc::vec::Vec;

/// The values of one type that have been saved so far.
pub struct Ids {
    type_name: &'static str,
    pub found: Vec<u64>,
}

impl Ids {
    pub fn of<Id>() -> Self {
        Self { type_name: core::any::type_name::<Id>(), found: Vec::new() }
    }

    /// Whether the type is the id's, or a reference, box or cell round that.
    pub fn is_id(&self, type_name: &str) -> bool {
        let outer =
            type_name.trim_end_matches('>').strip_suffix(self.type_name.trim_end_matches('>'));
        outer.is_some_and(|outer| outer.is_empty() || outer.ends_with(['&', '<', ' ']))
    }

    /// Notes `number` if the type that is saved as it is an id.
    pub fn note(&mut self, type_name: &str, number: u64) -> bool {
        let is_id = self.is_id(type_name);
        self.found.extend(is_id.then_some(number));
        is_id
    }
}
