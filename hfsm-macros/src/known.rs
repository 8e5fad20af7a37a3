//! Picks the configurations for which a step is compiled anew.

use std::collections::VecDeque;

use crate::layout::{Layout, Row};

/// More copies than this would cost more in dispatch and cache than they save.
const MOST_COPIES: usize = 32;

/// Each copy can be as large as the machine, so copies times ids is bounded too.
const MOST_COPIED_IDS: usize = 800;

/// The values that some bits of the active plane take in a machine that is ready to step.
pub struct Known {
    pub mask: u64,
    pub values: Vec<u64>,
}

impl Known {
    /// Takes composites from the outside in, while the copies stay few. `None` if the machine is
    /// large, or a plane has more than one word.
    pub fn of(layout: &Layout) -> Option<Self> {
        if !layout.is_small() || layout.bits > 64 {
            return None;
        }
        let most = MOST_COPIES.min(MOST_COPIED_IDS / layout.top()).max(1);
        let mut known = Self { mask: 0, values: vec![0] };
        let mut whole = true;
        // Each region comes with the field and value that make it active.
        let mut queue = VecDeque::from([(layout.top(), 0, 0)]);
        while let Some((id, field, value)) = queue.pop_front() {
            let row = &layout.rows[id];
            if row.width == 0 {
                queue.extend(row.children.iter().map(|&child| (child, field, value)));
                continue;
            }
            let values = known.split(row, |old| old & field == value);
            if values.len() > most {
                whole = false;
                continue;
            }
            let field = ((1 << row.width) - 1) << row.start;
            known = Self { mask: known.mask | field, values };
            queue.extend(row.children.iter().zip(1..).map(|(&id, n)| (id, field, n << row.start)));
        }
        if whole {
            known.mask = u64::MAX;
        }
        Some(known)
    }

    /// The values, with one for each sub-state of `row` wherever that composite is active.
    fn split(&self, row: &Row, is_active: impl Fn(u64) -> bool) -> Vec<u64> {
        let choices = |old| if is_active(old) { 1..=row.children.len() as u64 } else { 0..=0 };
        self.values
            .iter()
            .flat_map(|&old| choices(old).map(move |n| old | n << row.start))
            .collect()
    }
}
