//! The rules of a machine, written once as walks that are generic over the tree.
//!
//! The macro gives each region a marker type. A walk is compiled once for each region, with that
//! region's numbers as constants, so it folds to the code that one would write by hand.

mod ask;
mod asked;
mod bits;
mod due;
mod hooks;
mod layout;
mod parts;
mod pending;
mod place;
mod route;
mod settle;
mod shape;
mod step;
mod switch;
mod view;
mod visit;
mod walk;

pub use asked::{Answer, Asked};
pub use layout::{Layout, Region};
pub use parts::Store;
pub use pending::Pending;
pub use place::{Fixed, Found};
pub use route::Route;
pub use shape::{Branch, TopRegion};
pub use view::View;

pub mod exports {
    pub use super::hooks::Hook;
    pub use super::layout::{Branches, Layout, Region, Runs, Specialised};
    pub use super::parts::Parts;
    pub use super::shape::{Shape, shape};
    pub use super::step::{apply, enter, leave, react, update};
    pub use super::walk::{Walk, descend};
}
