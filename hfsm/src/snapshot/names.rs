//! The table of names, by which the ids of a saved tree find their states in the present one.

use super::checksum::{kind_code, saved_name};
use super::{Malformed, Reader, SnapshotError, StateNames, Writer};
use crate::{Kind, StateId, StateInfo, Tree};

impl Writer<'_> {
    /// Appends a block with the kind, parent and name of each state. All that follows can then speak
    /// of states by [`id`](Self::id).
    pub fn names(&mut self, tree: Tree<'_>) {
        self.block(|table| {
            for state in tree.iter() {
                table.byte(kind_code(state.kind()));
                table.id(state.parent().map_or(StateId::ROOT, StateInfo::id));
                table.text(saved_name(state));
            }
        });
    }

    /// Appends a state's id.
    pub fn id(&mut self, id: StateId) {
        self.count(id.index());
    }
}

/// One row of a saved table.
struct Row<'a> {
    kind: u8,
    parent: usize,
    /// Empty for a region with no head.
    name: &'a str,
}

impl<'a> Row<'a> {
    fn read(table: &mut Reader<'a>) -> Result<Self, Malformed> {
        Ok(Self { kind: table.byte()?, parent: table.number()?, name: table.text()? })
    }
}

/// The storage of a [`Mapping`], which needs one for each id of the present tree.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    /// The present id of the state that was saved under this index.
    present: Option<StateId>,
    /// Whether the state that now has this index is in the snapshot.
    is_saved: bool,
}

impl Link {
    /// What to fill the storage with.
    pub const NONE: Self = Self { present: None, is_saved: false };
}

/// Translates the ids of a snapshot into the states of the present tree.
#[derive(Clone, Copy, Debug)]
pub struct Mapping<'a> {
    tree: Tree<'a>,
    /// `None` if the trees are the same.
    links: Option<&'a [Link]>,
    saved_count: usize,
}

impl<'a> Mapping<'a> {
    /// For a snapshot with the fingerprint of `tree`.
    #[must_use]
    pub const fn identity(tree: Tree<'a>) -> Self {
        Self { tree, links: None, saved_count: tree.id_count() }
    }

    /// Takes a table of names and matches it with `tree`, which may have gained states and changed
    /// their order. `links` has an element for each id of `tree`.
    ///
    /// # Errors
    /// With the names of the saved states that are gone, have moved or have changed kind.
    pub fn read(
        reader: &mut Reader<'_>,
        tree: Tree<'a>,
        links: &'a mut [Link],
    ) -> Result<Self, SnapshotError> {
        let table = reader.block()?;
        links.fill(Link::NONE);
        let saved_count = link(table.clone(), tree, links)?;
        let mapping = Self { tree, links: Some(links), saved_count };
        mapping.compare(table)?;
        Ok(mapping)
    }

    /// The present tree.
    #[must_use]
    pub fn tree(&self) -> Tree<'a> {
        self.tree
    }

    /// Whether the present tree has states that the snapshot lacks.
    #[must_use]
    pub fn has_added(&self) -> bool {
        self.saved_count < self.tree.id_count()
    }

    /// Whether the snapshot lacks this state of the present tree.
    #[must_use]
    pub fn is_added(&self, id: StateId) -> bool {
        self.links.is_some_and(|links| !links[id.index()].is_saved)
    }

    /// The present state for each saved one, in the saved order.
    pub fn states(&self) -> impl Iterator<Item = StateInfo<'a>> {
        (0..self.saved_count).filter_map(|saved| self.get(saved))
    }

    /// Takes a saved id.
    ///
    /// # Errors
    /// If the saved tree had no such id.
    pub fn state(&self, reader: &mut Reader<'_>) -> Result<StateInfo<'a>, Malformed> {
        self.get(reader.number()?).ok_or(Malformed)
    }

    pub(super) fn saved_count(&self) -> usize {
        self.saved_count
    }

    fn get(&self, saved: usize) -> Option<StateInfo<'a>> {
        self.tree.get(match self.links {
            None => StateId::new(saved.try_into().ok()?),
            Some(links) => links.get(saved)?.present?,
        })
    }

    /// Checks that each saved state is still where it was, and is what it was.
    fn compare(&self, mut table: Reader<'_>) -> Result<(), SnapshotError> {
        // What lies in or below a state that differs cannot be judged, and would only add noise. So
        // states that are gone come first, and regions with no head last.
        let [mut gone, mut changed, mut regrouped] = [StateNames::NONE; 3];
        let mut is_regrouped = false;
        for saved in 0..self.saved_count {
            let row = Row::read(&mut table)?;
            Malformed::unless(row.parent < saved.max(1))?;
            let fits = self.get(saved).is_some_and(|state| {
                let parent = self.get(row.parent).filter(|_| saved > 0);
                [kind_code(Kind::Leaf), kind_code(state.kind())].contains(&row.kind)
                    && state.parent().map(StateInfo::id) == parent.map(StateInfo::id)
            });
            if row.name.is_empty() {
                // Its first state stands for it.
                is_regrouped |= !fits;
            } else if self.get(saved).is_none() && self.tree.find(row.name).is_none() {
                gone.push(row.name);
            } else if !fits {
                changed.push(row.name);
            } else if core::mem::take(&mut is_regrouped) {
                regrouped.push(row.name);
            }
        }
        match [gone, changed, regrouped].into_iter().find(|names| *names != StateNames::NONE) {
            Some(names) => Err(SnapshotError::StatesDiffer(names)),
            None => Ok(Malformed::unless(self.saved_count > 0 && !is_regrouped)?),
        }
    }
}

/// Links each saved state to the present one of its name, and gives the number of rows.
///
/// A region with no head is known by its first state: it is the region as far above that state as it
/// was, if that has no head either and stands for no other.
fn link(mut table: Reader<'_>, tree: Tree<'_>, links: &mut [Link]) -> Result<usize, Malformed> {
    let (mut count, mut headless, mut expected) = (0, 0, tree.iter());
    while !table.is_empty() {
        let Row { name, .. } = Row::read(&mut table)?;
        count += 1;
        Malformed::unless(u16::try_from(count).is_ok())?;
        if name.is_empty() {
            headless += 1;
            continue;
        }
        // Unless states were reordered, the search ends at once.
        let is_named = |state: &StateInfo<'_>| !state.is_headless() && state.name() == name;
        let found = expected.find(is_named).or_else(|| {
            expected = tree.iter();
            expected.find(is_named)
        });
        let regions = core::iter::successors(found, |state| {
            state.parent().filter(|parent| parent.is_headless())
        });
        for (saved, state) in (count - 1 - headless..count).rev().zip(regions) {
            if saved < links.len() && !links[state.id().index()].is_saved {
                links[state.id().index()].is_saved = true;
                links[saved].present = Some(state.id());
            }
        }
        headless = 0;
    }
    Ok(count)
}
