//! Numbers the regions of a tree. `rules/shape.rs` and `rules/flags.rs` in `hfsm` say what the
//! numbers mean.

use std::ops::Range;

use crate::model::{Kind, Machine};

/// The flags that come before the regions' own.
const FIXED_FLAGS: usize = 5;

/// A region by its number, or with `None` the one that holds the root.
pub type At = Option<usize>;

/// A place that holds one active state: a composite, or one branch of an orthogonal.
pub struct Region {
    pub head: usize,
    pub children: Vec<usize>,
    pub is_branch: bool,
    /// The region after the last one inside this.
    pub end: usize,
    /// How many sub-states the regions before this have, with the root.
    earlier: usize,
}

/// Where a node lies.
#[derive(Clone, Default)]
pub struct Place {
    /// `None` for the root.
    pub region: At,
    /// Which sub-state of that region it is, from 1.
    pub child: usize,
    /// The regions directly below it.
    pub regions: Vec<usize>,
    /// The regions below it at any depth.
    pub below: Range<usize>,
}

pub struct Layout {
    pub regions: Vec<Region>,
    /// One for each id.
    pub places: Vec<Place>,
    flags: usize,
}

impl Layout {
    pub fn of(machine: &Machine) -> Self {
        let places = vec![Place { child: 1, ..Place::default() }; machine.nodes.len()];
        let mut layout = Self { regions: Vec::new(), places, flags: 0 };
        layout.place(machine, 0);
        let is_headless = machine.nodes[0].state.is_none();
        layout.flags = FIXED_FLAGS + 2 * layout.regions.len() - usize::from(is_headless);
        layout
    }

    /// The root's region, and then all others.
    pub fn all(&self) -> impl Iterator<Item = At> + use<> {
        [None].into_iter().chain((0..self.regions.len()).map(Some))
    }

    pub fn children(&self, region: At) -> &[usize] {
        region.map_or(&[0], |region| &self.regions[region].children)
    }

    /// Whether `region` is a branch or the root's, and so has just one state.
    pub fn is_single(&self, region: At) -> bool {
        region.is_none_or(|region| self.regions[region].is_branch)
    }

    /// Numbers every guard: first each `substitute`, region by region, and then each `leave_guard`.
    pub fn guards_before(&self, region: At, leaves: bool) -> usize {
        region.map_or(0, |region| self.regions[region].earlier)
            + usize::from(leaves) * self.places.len()
    }

    pub fn has_branches(&self) -> bool {
        self.regions.iter().any(|region| region.is_branch)
    }

    /// Whether an orthogonal lies below a composite.
    pub fn nests_branches(&self) -> bool {
        let has_branches = |regions: &[Region]| regions.iter().any(|region| region.is_branch);
        (self.regions.iter().enumerate())
            .any(|(at, region)| !region.is_branch && has_branches(&self.regions[at..region.end]))
    }

    /// The most sub-states in one region.
    pub fn widest(&self) -> usize {
        self.regions.iter().map(|region| region.children.len()).max().unwrap_or(1)
    }

    /// The number of flags.
    pub fn flags(&self) -> usize {
        self.flags
    }

    /// The bits of the switch flags of `regions`.
    pub fn switch_flags(regions: Range<usize>) -> Range<usize> {
        FIXED_FLAGS + regions.start..FIXED_FLAGS + regions.end
    }

    fn place(&mut self, machine: &Machine, head: usize) {
        let node = &machine.nodes[head];
        let is_branch = node.kind == Kind::Orthogonal;
        let start = self.regions.len();
        for children in node.children.chunks(if is_branch { 1 } else { usize::MAX }) {
            let region = self.regions.len();
            let earlier = self.regions.last().map_or(1, |last| last.earlier + last.children.len());
            self.regions.push(Region {
                head,
                children: children.to_vec(),
                is_branch,
                end: 0,
                earlier,
            });
            self.places[head].regions.push(region);
            for (index, &id) in children.iter().enumerate() {
                (self.places[id].region, self.places[id].child) = (Some(region), index + 1);
                self.place(machine, id);
            }
            self.regions[region].end = self.regions.len();
        }
        self.places[head].below = start..self.regions.len();
    }
}
