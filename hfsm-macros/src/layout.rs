//! Gives each region its bits. `engine/shape.rs` in `hfsm` says what they mean.

use crate::model::{Kind, Machine};

/// One row of the engine's table.
#[derive(Clone, Default)]
pub struct Row {
    pub parent: usize,
    /// Which sub-state of its parent this is, from 1.
    pub place: usize,
    pub children: Vec<usize>,
    pub first_child: usize,
    pub history: usize,
    /// Zero unless this is a composite.
    pub width: usize,
    pub start: usize,
    pub end: usize,
}

pub struct Layout {
    /// A row for each id, then one for the top region.
    pub rows: Vec<Row>,
    /// The bits in a plane.
    pub bits: usize,
    pub composites: usize,
}

/// A field has room for a mark to re-enter and a mark to resume.
const LEAST_WIDTH: usize = 2;

/// In a machine that chooses, it also has room for a rule.
const LEAST_WIDTH_WITH_RULE: usize = 4;

/// Up to this many ids, a machine's walks are inlined into one function.
const MOST_IDS_TO_INLINE: usize = 64;

impl Layout {
    pub fn of(machine: &Machine) -> Self {
        let top = machine.nodes.len();
        let mut layout = Self { rows: vec![Row::default(); top + 1], bits: 0, composites: 0 };
        let least_width = if machine.chooses() { LEAST_WIDTH_WITH_RULE } else { LEAST_WIDTH };
        layout.place(machine, 0, least_width);
        let start = layout.take_field(LEAST_WIDTH);
        let (width, end) = (LEAST_WIDTH, layout.bits);
        layout.rows[top] =
            Row { parent: top, children: vec![0], width, start, end, ..Row::default() };

        let mut first_child = 0;
        for parent in 0..=top {
            layout.rows[parent].first_child = first_child;
            for (index, child) in layout.rows[parent].children.clone().into_iter().enumerate() {
                (layout.rows[child].parent, layout.rows[child].place) = (parent, index + 1);
                first_child += 1;
            }
        }
        layout
    }

    pub fn top(&self) -> usize {
        self.rows.len() - 1
    }

    pub fn is_small(&self) -> bool {
        self.top() <= MOST_IDS_TO_INLINE
    }

    /// The rows of all regions, the top one included.
    pub fn regions(&self) -> impl Iterator<Item = (usize, &Row)> {
        self.rows.iter().enumerate().filter(|(_, row)| !row.children.is_empty())
    }

    /// A plane with one bit set in the field of each composite but the top one.
    pub fn plane(&self, bit: impl Fn(&Row) -> usize) -> Vec<u64> {
        let mut words = vec![0; self.bits.div_ceil(64)];
        for at in self.rows[..self.top()].iter().filter(|row| row.width > 0).map(bit) {
            words[at / 64] |= 1 << (at % 64);
        }
        words
    }

    fn place(&mut self, machine: &Machine, id: usize, least_width: usize) {
        let node = &machine.nodes[id];
        let mut row = Row { children: node.children.clone(), ..Row::default() };
        match node.kind {
            Kind::Leaf => return,
            Kind::Composite => {
                row.width = (node.children.len().ilog2() as usize + 1).max(least_width);
                row.start = self.take_field(row.width);
                row.history = self.composites;
                self.composites += 1;
            }
            Kind::Orthogonal => {
                row.start = self.bits;
                self.bits += node.children.len();
            }
        }
        for &child in &node.children {
            self.place(machine, child, least_width);
        }
        self.rows[id] = Row { end: self.bits, ..row };
    }

    /// Reserves `width` bits within one word.
    fn take_field(&mut self, width: usize) -> usize {
        if self.bits % 64 + width > 64 {
            self.bits = self.bits.next_multiple_of(64);
        }
        self.bits += width;
        self.bits - width
    }
}
