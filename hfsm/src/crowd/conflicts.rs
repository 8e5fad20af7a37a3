//! Checks the global constraints together, and decides who is rolled back.

use core::{iter, mem};
use std::vec::Vec;

use super::constraint::Constraint;
use super::groups::Bins;
use super::id::EntityId;
use super::key::Proposals;
use super::storage::{List, Storage};
use super::table::{Candidate, Table};

/// It is told every change of public state, the owner's too. With no constraint it does nothing.
pub struct Conflicts<P> {
    tables: Vec<Table<P>>,
    /// By index, whether it is in `undone`.
    is_undone: Vec<bool>,
    /// The entities rolled back and the spawns dropped in this frame.
    pub undone: Vec<EntityId>,
    pub violators: Vec<EntityId>,
    /// Each spawn of the frame after its parent, in order.
    families: Vec<(EntityId, EntityId)>,
}

impl<P: Clone + PartialEq + Send + Sync> Conflicts<P> {
    pub const fn new() -> Self {
        Self {
            tables: Vec::new(),
            is_undone: Vec::new(),
            undone: Vec::new(),
            violators: Vec::new(),
            families: Vec::new(),
        }
    }

    pub fn constraints(&self) -> usize {
        self.tables.len()
    }

    pub fn add(&mut self, constraint: Constraint<P>, storage: &Storage<P>) {
        let mut table = Table::new(constraint);
        fill(&mut table, storage);
        self.tables.push(table);
        self.undone.reserve(256);
    }

    /// Until [`start_over`](Self::start_over), their groups are still those of `old`.
    pub fn take_constraints(&mut self, old: &mut Self) {
        self.tables = mem::take(&mut old.tables);
    }

    /// Takes on the entities of `storage`, in place of those that it knows.
    pub fn start_over(&mut self, storage: &Storage<P>) {
        for table in &mut self.tables {
            table.clear();
            fill(table, storage);
        }
    }

    pub fn shrink_to_fit(&mut self) {
        self.tables.iter_mut().for_each(Table::shrink_to_fit);
        self.violators.shrink_to_fit();
        (self.is_undone, self.undone, self.families) = Default::default();
    }

    /// Takes an entity from one public state to another. `None` is no entity.
    #[inline]
    pub fn set(&mut self, id: EntityId, before: Option<&P>, after: Option<&P>) {
        self.tables.iter_mut().for_each(|table| table.set(id.index, [before, after]));
    }

    /// The same for many, from any thread. It has taken effect once the bins have been [emptied](Self::empty).
    pub fn propose(&self, proposals: &Proposals<'_, P>, bins: &mut Bins) {
        iter::zip(&self.tables, &mut bins.0).for_each(|(it, bins)| it.propose(proposals, bins));
    }

    /// Likewise for a death.
    pub fn withdraw(&self, id: EntityId, public: &P, bins: &mut Bins) {
        for (table, bins) in iter::zip(&self.tables, &mut bins.0) {
            table.withdraw(id.index, public, bins);
        }
    }

    pub fn empty(&self, bins: &mut Bins) {
        for (table, bins) in iter::zip(&self.tables, &mut bins.0) {
            for (shard, bin) in bins.iter_mut().enumerate().filter(|(_, bin)| !bin.is_empty()) {
                table.empty(shard, bin);
            }
        }
    }

    #[inline]
    pub fn is_undone(&self, id: EntityId) -> bool {
        self.is_undone.get(id.index()) == Some(&true)
    }

    /// Fills `undone` and `violators`, and returns the number of groups that still fail. `find` gives each
    /// index below `indices` as its turn left it, and `families` each spawn after its parent.
    pub fn judge<'a>(
        &mut self,
        (indices, threads): (usize, usize),
        families: impl Iterator<Item = (EntityId, EntityId)>,
        find: &(impl Fn(u32) -> Candidate<'a, P> + Sync),
    ) -> usize
    where
        P: 'a,
    {
        self.is_undone.resize(indices, false);
        self.families.clear();
        self.families.extend(families);
        self.families.sort_unstable();

        // Each constraint settles before the next is asked. So a long chain of rollbacks under one of them
        // costs another, which may test the whole world, one test and not one for each link.
        // Only a pick makes new suspects, and nobody is undone twice, so this ends.
        while let Some(table) = self.tables.iter().position(Table::has_suspects) {
            for table in table..self.tables.len() {
                let mut threads = Some(threads);
                while self.tables[table].has_suspects() {
                    let first_pick = self.undone.len();
                    self.tables[table].pick(
                        threads.take(),
                        &present(&self.is_undone, find),
                        &mut self.undone,
                    );
                    self.undo_from(first_pick, find);
                }
            }
        }
        self.violators.clear();
        let find = &present(&self.is_undone, find);
        let violations =
            self.tables.iter_mut().map(|it| it.review(find, &mut self.violators)).sum();
        self.violators.sort_unstable();
        self.violators.dedup();
        violations
    }

    /// Undoes the picks from `position` on, and drops their spawns.
    fn undo_from<'a>(&mut self, mut position: usize, find: &impl Fn(u32) -> Candidate<'a, P>)
    where
        P: 'a,
    {
        self.undone[position..].iter().for_each(|id| self.is_undone[id.index()] = true);
        while let Some(&id) = self.undone.get(position) {
            position += 1;
            let Candidate { before, after, .. } = find(id.index);
            self.set(id, Some(after), before);
            let first = self.families.partition_point(|&(parent, _)| parent < id);
            for &(_, child) in self.families[first..].iter().take_while(|(parent, _)| *parent == id)
            {
                if !mem::replace(&mut self.is_undone[child.index()], true) {
                    self.undone.push(child);
                }
            }
        }
    }

    pub fn end_step(&mut self) {
        self.undone.drain(..).for_each(|id| self.is_undone[id.index()] = false);
    }
}

fn fill<P: Clone + PartialEq + Send + Sync>(table: &mut Table<P>, storage: &Storage<P>) {
    for (id, public) in storage.lists.iter().flat_map(List::iter) {
        table.set(id.index, [None, Some(public)]);
    }
}

/// `find`, with the rollbacks so far.
fn present<'a, P: 'a>(
    is_undone: &[bool],
    find: &(impl Fn(u32) -> Candidate<'a, P> + Sync),
) -> impl Fn(u32) -> Candidate<'a, P> + Sync {
    move |index| match find(index) {
        found @ Candidate { before: Some(before), .. } if is_undone[index as usize] => {
            Candidate { after: before, can_roll_back: false, ..found }
        }
        found => found,
    }
}
