//! Runs [`hfsm`] machines as Bevy components.
//!
//! Derive `Component` on the machine, say what its states need in [`EntityContext`], and add a
//! [`MachinePlugin`]. The machine enters when it is inserted, steps in `Update`, and leaves when it
//! is removed or despawned.
//!
//! ```
//! use bevy_app::App;
//! use bevy_ecs::prelude::*;
//! use hfsm::prelude::*;
//! use hfsm_bevy::prelude::*;
//!
//! #[hfsm::machine(context = Me<'_, Torch>)]
//! #[derive(Component)]
//! type Torch = CompositeRoot<Burning>;
//!
//! impl EntityContext for Torch {
//!     type Components = &'static mut Fuel;
//!     type Resources = ();
//! }
//!
//! #[derive(Component)]
//! struct Fuel {
//!     left: u32,
//! }
//!
//! #[derive(Default)]
//! struct Burning;
//!
//! impl State<Torch, Me<'_, Torch>> for Burning {
//!     fn update(&mut self, _: &mut Scope<Torch>, me: &mut Me<Torch>) {
//!         me.left -= 1;
//!     }
//! }
//!
//! let mut app = App::new();
//! app.add_plugins((bevy_time::TimePlugin, MachinePlugin::<Torch>::new()));
//! let torch = app.world_mut().spawn((Torch::default(), Fuel { left: 9 })).id();
//! app.update();
//! assert_eq!(app.world().get::<Fuel>(torch).unwrap().left, 8);
//! ```
//!
//! With the feature `chart`, `Statechart` does the same for a chart from a file.

#![allow(clippy::needless_pass_by_value, reason = "systems take their parameters by value")]
#![allow(clippy::inline_always, reason = "a step folds into the query's loop only when inlined")]

mod behaviour;
mod change;
#[cfg(feature = "chart")]
mod chart;
mod lifecycle;
mod machines;
mod me;
mod parallel;
mod plugin;
mod problem;
mod resources;
mod stepping;
mod watch;

pub use behaviour::Behaviour;
pub use change::{Active, StateChange};
#[cfg(feature = "chart")]
pub use chart::{ChartEvent, ChartHost, Statechart};
pub use machines::Machines;
pub use me::{EntityContext, EntityDice, Me};
pub use plugin::{MachinePlugin, MachineSystems};
pub use problem::{Problem, ProblemKind};
pub use resources::{Resources, SharedResources};
pub use stepping::MachineStepping;

/// What a game needs beside the preludes of Bevy and `hfsm`.
///
/// No name here is in either. Those two share `State` and `Has`, so import by name the ones that a
/// module uses: `use hfsm::{State, prelude::*}`.
pub mod prelude {
    pub use hfsm::Cadence;

    pub use crate::{
        Active, EntityContext, EntityDice, MachinePlugin, MachineStepping, MachineSystems,
        Machines, Me, Problem, ProblemKind, StateChange,
    };
    #[cfg(feature = "chart")]
    pub use crate::{ChartEvent, ChartHost, Statechart};
}
