//! The rules of a machine, written once as walks that are generic over the tree.
//!
//! The macro gives each region a marker type. A walk is compiled once for each region, with that
//! region's numbers as constants, so it folds to the code that one would write by hand. Where
//! build time matters more, the same walk is compiled once and reads those numbers from tables.
//!
//! `due`, `forecast` and `pending` are not inlined in an unoptimised build. Nothing folds there, and
//! their copies would more than double the code.

mod ask;
mod asked;
mod bits;
mod choose;
mod complete;
mod configuration;
mod due;
mod forecast;
mod hints;
mod hooks;
mod known;
mod layout;
mod manner;
mod parts;
mod payloads;
mod pending;
mod place;
#[cfg(feature = "serde")]
mod position;
mod requester;
mod restore;
mod route;
mod setting;
mod settle;
mod shape;
mod site;
mod slots;
mod step;
mod store;
mod switch;
mod turn;
mod unwind;
mod view;
mod visit;
mod walk;

pub use asked::Asked;
pub use configuration::Configuration;
pub use forecast::{Fate, Forecast};
pub use layout::{Dispatch, Layout, Region};
#[cfg(feature = "serde")]
pub use position::Position;
pub use requester::{Requester, Source};
pub use restore::{go_to, restoring};
pub use setting::Setting;
pub use shape::{Branch, Child};
pub use slots::{FollowUps, Slots};
pub use step::{apply, enter, leave, react, update};
pub use store::Store;
pub use view::View;

pub mod exports {
    pub use super::hooks::{Hook, query};
    pub use super::known::update_unless_cold;
    pub use super::layout::{Branches, Dispatch, Layout, Region, Specialised};
    pub use super::parts::Parts;
    pub use super::setting::Setting;
    pub use super::shape::{Row, Strategy, shape};
    pub use super::slots::{NoPayload, Queue};
    pub use super::step::{next_follow_up, react_once};
    pub use super::walk::{Walk, descend};
}
