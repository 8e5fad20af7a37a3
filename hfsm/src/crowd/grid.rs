//! A spatial hash of the entities' positions, built anew by all threads.
//!
//! An entity's node has the number of its row, counted through all kinds. Each bucket is a list linked
//! through the nodes. Threads insert in sorted order, so the lists come out the same whoever is first.
//!
//! A link is the number of a node plus a base, which each build raises past all older links. So nothing has
//! to be cleared.

use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use core::{array, iter, ptr};
use std::boxed::Box;
use std::vec::Vec;

use super::id::narrow;
use super::parallel;
use super::storage::Storage;

#[derive(Default)]
#[repr(align(16))]
pub struct Node {
    position: [AtomicU32; 3],
    /// Links fall along a list, until one is below the base.
    next: AtomicU32,
}

impl Node {
    #[inline(always)]
    pub fn position<const N: usize>(&self) -> [f32; N] {
        array::from_fn(|axis| f32::from_bits(self.position[axis].load(Relaxed)))
    }

    #[inline(always)]
    pub fn next(&self) -> u32 {
        self.next.load(Relaxed)
    }
}

/// The built grid.
#[derive(Clone, Copy)]
pub struct Cells<'a> {
    /// Their count is a power of two, and one more than `mask`.
    heads: &'a [AtomicU32],
    mask: usize,
    nodes: &'a [Node],
    base: u32,
    /// Cells to a unit of length.
    pub scale: f32,
}

impl<'a> Cells<'a> {
    /// Never falls as a coordinate rises, except among the cells from 2³¹ on, which lie far below zero.
    #[inline(always)]
    pub fn cell<const N: usize>(&self, point: [f32; N]) -> [u32; N] {
        // Floats near this one are whole numbers, so the sum rounds, at a fraction of a cast's cost.
        const ORIGIN: f32 = 12_582_912.0;
        point.map(|coordinate| (coordinate * self.scale + ORIGIN).to_bits())
    }

    /// Cells along the first axis have their buckets side by side, in one cache line.
    #[inline(always)]
    fn head<const N: usize>(&self, cell: [u32; N]) -> &'a AtomicU32 {
        const STRIDES: [u32; 3] = [1, 0x9e37_79b1, 0x85eb_ca6b];
        let sum = (0..N)
            .fold(0_u32, |sum, axis| sum.wrapping_add(cell[axis].wrapping_mul(STRIDES[axis])));
        &self.heads[sum as usize & self.mask]
    }

    /// The first link of the cell's bucket, which other cells may share.
    #[inline(always)]
    pub fn first<const N: usize>(&self, cell: [u32; N]) -> u32 {
        self.head(cell).load(Relaxed)
    }

    /// A node with its number. `None` at the end of a list.
    #[inline(always)]
    pub fn node(&self, link: u32) -> Option<(usize, &'a Node)> {
        let number = link.wrapping_sub(self.base) as usize;
        Some((number, self.nodes.get(number)?))
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Finds the place in a list for a node that another thread has overtaken. `hint` is the last such place
    /// that this thread found, after its head; without it, a heap of entities would take quadratic time.
    #[cold]
    fn insert_behind(&self, head: &'a AtomicU32, link: u32, hint: &mut Option<[&'a AtomicU32; 2]>) {
        let mut place = hint.filter(|hint| ptr::eq(hint[0], head)).map_or(head, |hint| hint[1]);
        let node = &self.nodes[(link - self.base) as usize];
        while !try_insert(place, link, node) {
            let next = place.load(Acquire);
            if next > link {
                place = &self.nodes[(next - self.base) as usize].next;
            }
        }
        *hint = Some([head, place]);
    }
}

/// Fails if `place` leads to a later node, or another thread changes it.
#[inline(always)]
fn try_insert(place: &AtomicU32, link: u32, node: &Node) -> bool {
    let next = place.load(Relaxed);
    node.next.store(next, Relaxed);
    next < link && place.compare_exchange(next, link, Release, Relaxed).is_ok()
}

/// The user's function, with the loop that calls it.
trait Locate<P>: Send + Sync {
    fn position(&self, public: &P) -> Option<[f32; 3]>;
    fn insert_all(&self, cells: Cells<'_>, first: usize, rows: &[P]);
}

struct Locator<F, const N: usize>(F);

impl<P, F: Fn(&P) -> Option<[f32; N]> + Send + Sync, const N: usize> Locate<P> for Locator<F, N> {
    fn position(&self, public: &P) -> Option<[f32; 3]> {
        self.0(public).map(|point| array::from_fn(|axis| point.get(axis).copied().unwrap_or(0.0)))
    }

    fn insert_all(&self, cells: Cells<'_>, first: usize, rows: &[P]) {
        let (nodes, mut hint) = (&cells.nodes[first..], None);
        // `cells` is passed out of line, so only a copy of it can stay in registers.
        let own = Cells { heads: &cells.heads[..=cells.mask], ..cells };
        for ((public, node), link) in iter::zip(rows, nodes).zip(cells.base + narrow(first)..) {
            if let Some(point) = self.0(public) {
                (0..N).for_each(|axis| node.position[axis].store(point[axis].to_bits(), Relaxed));
                let head = own.head(own.cell(point));
                if !try_insert(head, link, node) {
                    cells.insert_behind(head, link, &mut hint);
                }
            }
        }
    }
}

pub struct Grid<P> {
    locator: Option<Box<dyn Locate<P>>>,
    /// 0 in a world with no positions.
    pub dimensions: usize,
    scale: f32,
    heads: Vec<AtomicU32>,
    nodes: Vec<Node>,
    base: u32,
    /// Public state may have changed since it was built.
    pub is_stale: bool,
}

impl<P> Grid<P> {
    pub fn none() -> Self {
        let (heads, nodes) = (Vec::from([AtomicU32::new(0)]), Vec::new());
        Self { locator: None, dimensions: 0, scale: 1.0, heads, nodes, base: 1, is_stale: true }
    }

    pub fn new<const N: usize>(
        cell_size: f32,
        position: impl Fn(&P) -> Option<[f32; N]> + Send + Sync + 'static,
    ) -> Self {
        let locator = Box::new(Locator::<_, N>(position));
        Self { locator: Some(locator), dimensions: N, scale: cell_size.recip(), ..Self::none() }
    }

    pub fn position(&self, public: &P) -> Option<[f32; 3]> {
        self.locator.as_ref()?.position(public)
    }

    pub fn cells(&self) -> Cells<'_> {
        let Self { heads, nodes, .. } = self;
        Cells { heads, mask: heads.len() - 1, nodes, base: self.base, scale: self.scale }
    }

    /// The entities that `refresh` would go through.
    pub fn workload(&self, storage: &Storage<P>) -> usize {
        if self.is_stale && self.locator.is_some() { storage.len() } else { 0 }
    }

    pub fn refresh(&mut self, storage: &Storage<P>, threads: usize, batch: usize)
    where
        P: Sync,
    {
        let Some(locator) = self.locator.as_deref().filter(|_| self.is_stale) else { return };
        self.base += narrow(self.nodes.len());
        if self.base >= 1 << 31 {
            self.heads.clear();
            self.base = 1;
        }
        self.nodes.resize_with(storage.len(), Node::default);
        let buckets = (2 * storage.len()).next_power_of_two().max(self.heads.len());
        self.heads.resize_with(buckets, AtomicU32::default);
        let (cells, mut first) = (self.cells(), 0);
        for list in &storage.lists {
            parallel::for_each(threads, list.public.chunks(batch).enumerate(), |(number, rows)| {
                locator.insert_all(cells, first + number * batch, rows);
            });
            first += list.public.len();
        }
        self.is_stale = false;
    }

    pub fn clear(&mut self) {
        *self = Self {
            locator: self.locator.take(),
            dimensions: self.dimensions,
            scale: self.scale,
            ..Self::none()
        };
    }
}
