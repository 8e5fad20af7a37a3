//! Lengths are in pixels, and `y` grows downwards.

use std::prelude::rust_2024::*;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Rect {
    pub fn right(self) -> f64 {
        self.x + self.width
    }

    pub fn bottom(self) -> f64 {
        self.y + self.height
    }

    pub fn middle(self) -> f64 {
        self.x + self.width / 2.0
    }

    pub fn moved(self, by: Point) -> Self {
        Self { x: self.x + by.x, y: self.y + by.y, ..self }
    }
}

/// The places of all that has been laid out so far, each relative to the region that holds it.
pub struct Places {
    pub nodes: Vec<Rect>,
    /// For each leg, from its upper end to its lower. The ends themselves are left out.
    pub legs: Vec<Vec<Point>>,
    /// For each link.
    pub labels: Vec<Option<Rect>>,
}

#[expect(clippy::cast_precision_loss, reason = "nothing in a drawing is so numerous")]
pub fn real(count: usize) -> f64 {
    count as f64
}

/// Something on a line, with its middle at `x`.
#[derive(Clone, Copy)]
pub struct Bead {
    pub x: f64,
    pub width: f64,
    /// How much it resists being moved.
    pub weight: f64,
}

/// Moves beads apart as little as it can, so that none overlaps another and their order stays. This is
/// isotonic regression, by pooling adjacent violators.
pub fn spread(beads: &mut [Bead]) {
    let mut order: Vec<_> = (0..beads.len()).collect();
    order.sort_by(|&a, &b| beads[a].x.total_cmp(&beads[b].x));
    // Each pool has the place at which the row would start if all stood close, its weight and its size.
    let (mut pools, mut before) = (Vec::<(f64, f64, usize)>::new(), 0.0);
    for &bead in &order {
        let Bead { x, width, weight } = beads[bead];
        let mut pool = (x - before - width / 2.0, weight, 1);
        while let Some(last) = pools.pop_if(|last| last.0 > pool.0) {
            let weight = last.1 + pool.1;
            pool = ((last.0 * last.1 + pool.0 * pool.1) / weight, weight, last.2 + pool.2);
        }
        pools.push(pool);
        before += width;
    }
    let starts = pools.into_iter().flat_map(|(start, _, size)| std::iter::repeat_n(start, size));
    before = 0.0;
    for (bead, start) in order.into_iter().zip(starts) {
        beads[bead].x = start + before + beads[bead].width / 2.0;
        before += beads[bead].width;
    }
}

#[cfg(test)]
mod tests {
    use super::{Bead, spread};

    #[test]
    fn only_beads_that_overlap_move_and_a_heavy_one_moves_least() {
        let mut beads = [(100.0, 1.0), (0.0, 1.0), (0.0, 1.0), (100.0, 4.0)]
            .map(|(x, weight)| Bead { x, width: 10.0, weight });
        spread(&mut beads);
        assert!(beads.iter().map(|bead| bead.x).eq([92.0, -5.0, 5.0, 102.0]));
    }
}
