//! The half of a world that all can see.

use super::entity::{Roster, Shared, View};
use super::grid::Grid;
use super::neighbours::Neighbours;

/// All that a frame only reads, and so all that the owner can read meanwhile.
pub struct Visible<S: Shared> {
    pub shared: S,
    pub roster: Roster<S>,
    pub steps: u64,
}

impl<S: Shared> Visible<S> {
    /// For a call outside a frame, when the grid may be out of date.
    pub fn view<'a>(&'a self, grid: &'a Grid<S::Public>) -> View<'a, S> {
        let neighbours = Neighbours::scanning(grid, &self.roster.0);
        View { shared: &self.shared, roster: &self.roster, neighbours, steps: self.steps }
    }
}
