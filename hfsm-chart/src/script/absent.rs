//! Stands where the engine would be.

use super::world::{Job, SharedWorld};
use crate::expr::Evaluated;
use crate::value::Value;

pub(crate) const WHY_ABSENT: Option<&str> = Some(if cfg!(feature = "script") {
    "the engine does not build for this target"
} else {
    "this build of hfsm-chart lacks the feature `script`"
});

pub(super) enum Engine {}

impl Engine {
    pub fn new(_: &SharedWorld) -> Evaluated<Self> {
        Err(WHY_ABSENT.unwrap_or_default().to_owned())
    }

    pub fn keep(&mut self, _: &str, _: &[Value]) -> Evaluated {
        match *self {}
    }

    pub fn call(&self, _: Job, _: &str, _: &[Value]) -> Evaluated {
        match *self {}
    }
}
