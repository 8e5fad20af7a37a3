//! The public half of a world.

use super::entity::{Roster, Shared, View};
use super::grid::Grid;
use super::neighbours::Neighbours;

/// All that a step only reads, and so all that the owner can read meanwhile.
pub struct Frame<S: Shared> {
    pub shared: S,
    pub roster: Roster<S>,
    pub steps: u64,
}

impl<S: Shared> Frame<S> {
    /// For a call outside a step, when the grid may be out of date.
    pub fn view<'a>(&'a self, grid: &'a Grid<S::Public>) -> View<'a, S> {
        let neighbours = Neighbours::scanning(grid, &self.roster.0);
        View { shared: &self.shared, roster: &self.roster, neighbours, steps: self.steps }
    }
}
