//! Many machines in a frame, on all cores, with the same result on any number of threads.
//!
//! There are two levels. A [`Pool`] steps a slice of machines with a slice of contexts. A [`World`]
//! owns its entities, which read each other's public state, send messages, spawn and die.
//!
//! ```
//! use hfsm::crowd::{Entity, Me, Shared, World};
//! use hfsm::prelude::*;
//!
//! struct Pond;
//!
//! impl Shared for Pond {
//!     type Kinds = (Cell,);
//!     type Public = u8;
//!     type Message = ();
//! }
//!
//! #[derive(Clone)]
//! struct Cell {
//!     age: u8,
//! }
//!
//! impl Entity for Cell {
//!     type Shared = Pond;
//!     type Machine = Life;
//!     fn public(&self, _: &Life) -> u8 {
//!         self.age
//!     }
//! }
//!
//! #[hfsm::machine(context = Me<'_, Cell>)]
//! #[derive(Clone)]
//! type Life = CompositeRoot<Growing>;
//!
//! #[derive(Clone, Default)]
//! struct Growing;
//!
//! impl State<Life, Me<'_, Cell>> for Growing {
//!     fn update(&mut self, _: &mut Scope<Life>, me: &mut Me<Cell>) {
//!         me.age += 1;
//!         me.spawn(Cell { age: 0 });
//!     }
//! }
//!
//! let mut world = World::new(Pond);
//! let first = world.spawn(Cell { age: 0 })?;
//! world.step();
//! world.step();
//! assert_eq!((world.roster().len(), world.roster().get(first)), (4, Ok(&2)));
//! # Ok::<(), hfsm::crowd::Error>(())
//! ```

mod alarms;
mod checkpoint;
mod column;
mod conflicts;
mod constraint;
mod entity;
mod error;
mod grid;
mod groups;
mod id;
mod key;
mod kinds;
mod letter;
mod losses;
mod me;
mod neighbours;
mod outbox;
mod parallel;
mod partition;
mod pool;
mod post;
mod queue;
mod report;
mod resolver;
mod roster;
mod runner;
#[cfg(feature = "serde")]
mod snapshot;
mod stage;
mod step;
mod stepping;
mod storage;
mod table;
mod threads;
mod turn;
mod visible;
mod world;

pub use checkpoint::Checkpoint;
pub use constraint::{Constraint, Member};
pub use entity::{Behaviour, Entity, Kinds, Me, MessageOf, PublicOf, Roster, Shared};
pub use error::Error;
pub use id::EntityId;
pub use kinds::HasKind;
pub use neighbours::Neighbours;
pub use pool::Pool;
pub use report::{Limits, Loss, StepReport};
#[cfg(feature = "serde")]
pub use snapshot::{SavedBehaviour, SavedKinds, WorldSnapshotError};
pub use world::World;
