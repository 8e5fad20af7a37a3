use std::collections::HashMap;
use std::sync::Arc;

use super::closures::Closures;
use crate::content::{Code, Located};

/// All that the engine does when a chart starts. Copying an instance does it again.
pub(crate) struct Program {
    pub name: Arc<str>,
    pub states: Arc<HashMap<Arc<str>, usize>>,
    pub data: Vec<Arc<str>>,
    /// Of the data that is bound at the start.
    pub first_values: Vec<(Arc<str>, Located<Code>)>,
    /// The top-level scripts.
    pub scripts: Vec<Located<Arc<str>>>,
    pub closures: Arc<Closures>,
}
