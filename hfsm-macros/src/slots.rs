//! Hands out numbered slots to states, so that those which are never active together share them.

use crate::model::{Kind, Machine};

pub struct Slots {
    /// For each id, the first of its slots.
    pub first: Vec<usize>,
    pub count: usize,
}

impl Slots {
    /// `needs` gives the number that a state takes while it is active.
    pub fn of(machine: &Machine, needs: &dyn Fn(usize) -> usize) -> Self {
        let mut first = vec![0; machine.nodes.len()];
        let count = assign(machine, needs, &mut first, 0, 0);
        Self { first, count }
    }
}

/// Gives the slot after the last one that `id` and the states below it take.
fn assign(
    machine: &Machine,
    needs: &dyn Fn(usize) -> usize,
    first: &mut [usize],
    id: usize,
    start: usize,
) -> usize {
    first[id] = start;
    let (node, below) = (&machine.nodes[id], start + needs(id));
    node.children.iter().fold(below, |end, &child| {
        end.max(assign(
            machine,
            needs,
            first,
            child,
            if node.kind == Kind::Orthogonal { end } else { below },
        ))
    })
}
