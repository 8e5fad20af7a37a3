//! The traits that the public types promise, and the names that must not clash.

use std::error::Error;
use std::fmt::Debug;
use std::hash::Hash;

use hfsm_bevy::*;
use static_assertions::assert_impl_all;

use crate::door::Door;

assert_impl_all!(Problem: Error, Send, Sync, Clone);
assert_impl_all!((ProblemKind, MachineSystems): Debug, Send, Sync, Copy, Eq, Hash);
assert_impl_all!(MachinePlugin<Door>: Debug, Send, Sync, Default);
assert_impl_all!(StateChange<Door>: Debug, Send, Sync, Clone);
assert_impl_all!((Active<Door>, MachineStepping<Door>): Debug, Send, Sync);
assert_impl_all!((Machines<'static, 'static, Door>, Me<'static, Door>): Debug);
#[cfg(feature = "chart")]
assert_impl_all!((ChartEvent, Statechart): Debug, Send, Sync, Clone);
// The instance's own calls would go round the host.
#[cfg(feature = "chart")]
static_assertions::assert_not_impl_any!(Statechart: std::ops::DerefMut);

/// No name but the two that the manual tells of is in two of these. The lint sees only what is public.
#[deny(ambiguous_glob_reexports)]
pub mod globs {
    pub use bevy_app::prelude::*;
    pub use bevy_ecs::prelude::*;
    pub use bevy_time::prelude::*;
    pub use hfsm::{Has, State, prelude::*};
    pub use hfsm_bevy::{prelude::*, *};
    #[cfg(feature = "chart")]
    pub use hfsm_chart::*;
}
