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
//! | Feature | Adds |
//! |---|---|
//! | `chart` | `Statechart`, which does the same for a chart from a file |
//! | `asset` | charts as assets: `ChartHandle` |
//! | `script` | the ECMAScript engine for charts |
//! | `serde` | `Saved`, a machine in a saved game |
//! | `reflect` | machines in scenes and inspectors |
//! | `debug` | an entity's recorded moves in the viewer |

#![allow(clippy::needless_pass_by_value, reason = "systems take their parameters by value")]
#![allow(clippy::inline_always, reason = "a step folds into the query's loop only when inlined")]

mod behaviour;
mod call;
mod change;
#[cfg(feature = "chart")]
mod chart;
mod clock;
mod disabled;
mod events;
mod hooks;
mod inbox;
mod journal;
mod lender;
mod lifecycle;
mod listener;
mod lock;
mod machines;
mod marker;
mod me;
mod mistakes;
mod moves;
mod peers;
mod plugin;
mod problem;
mod resources;
mod runtime;
#[cfg(feature = "serde")]
mod saved;
#[cfg(feature = "reflect")]
mod scenes;
mod silence;
mod step_all;
mod stepping;
#[cfg(feature = "reflect")]
mod type_path;
#[cfg(feature = "debug")]
mod viewer;
mod wakes;

pub use behaviour::Behaviour;
pub use change::{Completion, StateChange};
#[cfg(feature = "asset")]
pub use chart::{ChartAsset, ChartHandle};
#[cfg(feature = "chart")]
pub use chart::{ChartBroadcast, ChartEvent, ChartHost, ChartSent, Statechart};
pub use inbox::Inbox;
pub use machines::Machines;
pub use marker::Active;
pub use me::{EntityContext, EntityDice, Me};
pub use moves::{Move, MoveRequest, Moves};
pub use peers::Peers;
pub use plugin::{MachinePlugin, MachineSystems};
pub use problem::{Problem, ProblemKind};
pub use resources::{Param, Resources, SharedResources};
#[cfg(feature = "serde")]
pub use saved::{Savable, Saved};
#[cfg(feature = "reflect")]
pub use scenes::{ActiveStates, InScenes, with_saved_machines};
pub use silence::DespawnSilently;
pub use stepping::MachineStepping;

/// What a game needs beside the preludes of Bevy and `hfsm`.
///
/// No name here is in either. Those two share `State` and `Has`, so import by name the ones that a
/// module uses: `use hfsm::{State, prelude::*}`.
pub mod prelude {
    pub use hfsm::Cadence;

    #[cfg(feature = "serde")]
    pub use crate::Saved;
    pub use crate::{
        Active, Completion, DespawnSilently, EntityContext, EntityDice, Inbox, MachinePlugin,
        MachineStepping, MachineSystems, Machines, Me, Moves, Param, Peers, Problem, ProblemKind,
        StateChange,
    };
    #[cfg(feature = "asset")]
    pub use crate::{ChartAsset, ChartHandle};
    #[cfg(feature = "chart")]
    pub use crate::{ChartBroadcast, ChartEvent, ChartHost, ChartSent, Statechart};
}
