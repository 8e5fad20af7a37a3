//! Finding entities by where they are.

use core::{array, fmt, iter};

use super::grid::{Cells, Grid};
use super::id::{EntityId, narrow};
use super::storage::Storage;

/// Finds entities, with their public state `P`, by the positions that
/// [`World::index_positions`](super::World::index_positions) takes from it.
///
/// Each answer, and its order, is the same in every run and on any number of threads. Nothing allocates.
/// A coordinate that is NaN matches nothing, and nor does a negative radius. Distances and radii are
/// squared as `f32`, so those above about 10¹⁹ count as infinite, and those below about 10⁻²² as zero.
///
/// # Panics
/// A query panics if the world has no positions, or if they have another number of dimensions.
pub struct Neighbours<'a, P> {
    grid: &'a Grid<P>,
    storage: &'a Storage<P>,
    /// The rows of the first kind, which is often the most numerous, at hand.
    first_kind: (&'a [EntityId], &'a [P]),
    cells: Cells<'a>,
    /// Those of the positions if the grid is up to date, and otherwise 0.
    indexed_dimensions: usize,
}

impl<'a, P> Neighbours<'a, P> {
    /// The entities at most `radius` from `centre`.
    ///
    /// It looks into each cell that the radius touches, or at each entity if those are fewer.
    #[inline]
    pub fn within<const N: usize>(
        &self,
        centre: [f32; N],
        radius: f32,
    ) -> impl Iterator<Item = (EntityId, &'a P)> {
        self.search(centre, radius, radius).map(|(number, _)| self.entity(number))
    }

    /// The nearest entity that `accepts` takes, at most `radius` from `centre`; of equals, the lowest id.
    ///
    /// It searches outwards, so the radius can be infinite. `accepts` may be asked about an entity twice.
    pub fn nearest<const N: usize>(
        &self,
        centre: [f32; N],
        radius: f32,
        mut accepts: impl FnMut(EntityId, &P) -> bool,
    ) -> Option<(EntityId, &'a P)> {
        let mut reach = self.cells.scale.recip() / 2.0;
        loop {
            let mut search =
                self.search(centre, if reach < radius { reach } else { radius }, radius);
            let is_last = search.is_scan || reach >= radius || radius.is_nan();
            let mut best: Option<((f32, EntityId), &P)> = None;
            for (number, distance) in &mut search {
                let (id, public) = self.entity(number);
                if best.is_none_or(|(rank, _)| (distance, id) < rank) && accepts(id, public) {
                    best = Some(((distance, id), public));
                }
            }
            if best.is_some() || is_last {
                return best.map(|((_, id), public)| (id, public));
            }
            reach *= 2.0;
        }
    }

    /// An entity exactly at `point`, as on a tile: the first [`within`](Self::within) a radius of zero, found faster.
    #[must_use]
    #[inline(always)]
    #[allow(clippy::float_cmp, reason = "exactly there")]
    pub fn at<const N: usize>(&self, point: [f32; N]) -> Option<(EntityId, &'a P)> {
        if self.indexed_dimensions != N {
            return self.scan_at(point);
        }
        let mut link = self.cells.first(self.cells.cell(point));
        loop {
            let (number, node) = self.cells.node(link)?;
            if node.position() == point {
                return Some(self.entity(number));
            }
            link = node.next();
        }
    }

    /// From the last row to the first, as in a bucket.
    #[cold]
    #[allow(clippy::float_cmp, reason = "exactly there")]
    fn scan_at<const N: usize>(&self, point: [f32; N]) -> Option<(EntityId, &'a P)> {
        self.check_dimensions::<N>();
        let mut all = (0..self.storage.len()).rev().map(|number| self.entity(number));
        all.find(|(_, public)| self.grid.position(public).is_some_and(|at| at[..N] == point))
    }

    #[inline(always)]
    fn check_dimensions<const N: usize>(&self) {
        assert!(
            self.grid.dimensions == N && N > 0,
            "this query needs `World::index_positions`, with {N} dimensions"
        );
    }

    /// For a grid that is up to date.
    pub(super) fn indexed(grid: &'a Grid<P>, storage: &'a Storage<P>) -> Self {
        Self { indexed_dimensions: grid.dimensions, ..Self::scanning(grid, storage) }
    }

    pub(super) fn scanning(grid: &'a Grid<P>, storage: &'a Storage<P>) -> Self {
        let first_kind = storage.lists.first().map(|list| (&*list.ids, &*list.public));
        Self {
            grid,
            storage,
            first_kind: first_kind.unwrap_or_default(),
            cells: grid.cells(),
            indexed_dimensions: 0,
        }
    }

    #[inline(always)]
    fn entity(&self, number: usize) -> (EntityId, &'a P) {
        let ((mut ids, mut public), mut row, mut kind) = (self.first_kind, number, 0);
        while row >= public.len() {
            (row, kind) = (row - public.len(), kind + 1);
            (ids, public) = (&self.storage.lists[kind].ids, &self.storage.lists[kind].public);
        }
        (ids[row], &public[row])
    }

    /// Searches as far as `radius`. If that takes a look at every entity, it goes as far as `scan_radius`.
    #[inline]
    fn search<const N: usize>(
        &self,
        centre: [f32; N],
        radius: f32,
        scan_radius: f32,
    ) -> Search<'_, 'a, P, N> {
        self.check_dimensions::<N>();
        let [low, high] = [-radius, radius].map(|by| self.cells.cell(centre.map(|at| at + by)));
        let side =
            |(low, high)| u32::checked_sub(high, low).map_or(u64::MAX, |it| u64::from(it) + 1);
        let cells = iter::zip(low, high).map(side).fold(1, u64::saturating_mul);
        let is_scan = self.indexed_dimensions != N || cells > self.cells.len().max(1) as u64;
        let link = if is_scan { narrow(self.storage.len()) } else { self.cells.first(low) };
        let radius = if is_scan { scan_radius } else { radius };
        let reach = if radius < 0.0 { -1.0 } else { radius * radius };
        Search { neighbours: self, centre, reach, low, high, cell: low, link, is_scan }
    }
}

/// Gives each match's number and squared distance.
struct Search<'s, 'a, P, const N: usize> {
    neighbours: &'s Neighbours<'a, P>,
    centre: [f32; N],
    /// The radius, squared.
    reach: f32,
    low: [u32; N],
    high: [u32; N],
    cell: [u32; N],
    /// In a scan, the count of entities that are left.
    link: u32,
    is_scan: bool,
}

impl<P, const N: usize> Search<'_, '_, P, N> {
    #[inline(always)]
    fn measure(&self, point: [f32; N]) -> Option<f32> {
        let squares =
            iter::zip(point, self.centre).map(|(one, other)| (one - other) * (one - other));
        Some(squares.sum()).filter(|&distance| distance <= self.reach)
    }

    #[inline(never)]
    fn scan(&mut self) -> Option<(usize, f32)> {
        loop {
            self.link = self.link.checked_sub(1)?;
            let number = self.link as usize;
            let point = self.neighbours.grid.position(self.neighbours.entity(number).1);
            if let Some(distance) =
                point.and_then(|it| self.measure(array::from_fn(|axis| it[axis])))
            {
                return Some((number, distance));
            }
        }
    }
}

impl<P, const N: usize> Iterator for Search<'_, '_, P, N> {
    type Item = (usize, f32);

    #[inline]
    fn next(&mut self) -> Option<(usize, f32)> {
        if self.is_scan {
            return self.scan();
        }
        let cells = &self.neighbours.cells;
        loop {
            while let Some((number, node)) = cells.node(self.link) {
                let point = node.position();
                self.link = node.next();
                // Two cells of one search can share a bucket.
                if let Some(distance) =
                    self.measure(point).filter(|_| cells.cell(point) == self.cell)
                {
                    return Some((number, distance));
                }
            }
            let axis = (0..N).find(|&axis| self.cell[axis] < self.high[axis])?;
            self.cell = array::from_fn(|other| {
                if other < axis {
                    self.low[other]
                } else {
                    self.cell[other] + u32::from(other == axis)
                }
            });
            self.link = cells.first(self.cell);
        }
    }
}

impl<P> fmt::Debug for Neighbours<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Neighbours").finish_non_exhaustive()
    }
}
