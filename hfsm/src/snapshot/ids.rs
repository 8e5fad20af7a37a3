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

    /// Notes `number` if the type that is saved as it is the id's, or a reference, box or cell round that.
    pub fn note(&mut self, type_name: &str, number: u64) -> bool {
        let inner =
            type_name.trim_end_matches('>').strip_suffix(self.type_name.trim_end_matches('>'));
        let is_id = inner.is_some_and(|outer| outer.is_empty() || outer.ends_with(['&', '<', ' ']));
        self.found.extend(is_id.then_some(number));
        is_id
    }
}
