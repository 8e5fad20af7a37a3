use std::fmt;
use std::sync::Arc;

use crate::Value;

/// The named fields of a [`Value::Object`], in the order of their making. Cloning is cheap.
///
/// [`Value::object`] makes one.
#[derive(Clone, Default, PartialEq)]
pub struct Object(Arc<Vec<(Arc<str>, Value)>>);

impl Object {
    /// The field `name`, if it has one.
    #[must_use]
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.iter().find(|field| field.0 == name).map(|field| field.1)
    }

    /// Each field's name and value.
    #[must_use]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (&**name, value))
    }

    /// The number of fields.
    #[must_use]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether it has no fields.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Takes the fields as they are, with no search for a repeated name.
    pub(crate) fn of(fields: Vec<(Arc<str>, Value)>) -> Self {
        Self(Arc::new(fields))
    }

    pub(crate) fn get_mut(&mut self, name: &str) -> Option<&mut Value> {
        let mut fields = Arc::make_mut(&mut self.0).iter_mut();
        fields.find(|field| *field.0 == *name).map(|field| &mut field.1)
    }

    pub(crate) fn set(&mut self, name: Arc<str>, value: Value) {
        match self.get_mut(&name) {
            Some(field) => *field = value,
            None => Arc::make_mut(&mut self.0).push((name, value)),
        }
    }

    /// An empty object in this one's memory, unless a copy shares that.
    pub(crate) fn recycle(mut self) -> Option<Self> {
        Arc::get_mut(&mut self.0)?.clear();
        Some(self)
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
