//! Finds the states of a saved tree in the present one.

use core::iter;

use crate::snapshot::StateNames;
use crate::snapshot::format::table::{Row, Table};
use crate::{StateId, StateInfo, Tree};

/// What is known of one state of the present tree.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    /// Its id in the snapshot; `None` if it has been added since.
    saved: Option<u16>,
    /// Apart from heads that were put above it, it lies in another region.
    has_moved: bool,
}

impl Link {
    /// What to fill the storage with.
    pub const NONE: Self = Self { saved: None, has_moved: false };
}

#[derive(Clone, Copy, Debug)]
pub struct Mapping<'a> {
    pub table: Table<'a>,
    tree: Tree<'static>,
    /// One for each present id. `None` if the trees are the same.
    links: Option<&'a [Link]>,
}

impl<'a> Mapping<'a> {
    /// `links` are those that [`link`] has filled.
    pub fn new(table: Table<'a>, tree: Tree<'static>, links: Option<&'a [Link]>) -> Self {
        Self { table, tree, links }
    }

    pub fn is_identity(&self) -> bool {
        self.links.is_none()
    }

    /// The state that was saved under this id; `None` if it is gone.
    #[inline]
    pub fn present(&self, saved: usize) -> Option<StateInfo<'static>> {
        let is_it = |link: &Link| link.saved.map(usize::from) == Some(saved);
        let index = match self.links {
            Some(links) if !links.get(saved).is_some_and(is_it) => links.iter().position(is_it)?,
            _ => saved,
        };
        self.tree.get(StateId::new(index.try_into().ok()?))
    }

    /// The id under which this state was saved; `None` if it has been added since.
    #[inline]
    pub fn saved(&self, id: StateId) -> Option<usize> {
        self.links.map_or(Some(id.index()), |links| links[id.index()].saved.map(usize::from))
    }

    pub fn has_moved(&self, id: StateId) -> bool {
        self.links.is_some_and(|links| links[id.index()].has_moved)
    }

    /// The heads that have been put above `state`, from the inside out.
    pub fn added_heads(
        &self,
        state: StateInfo<'static>,
    ) -> impl Iterator<Item = StateInfo<'static>> + Clone {
        let mapping = *self;
        iter::successors(state.parent(), |head| head.parent())
            .take_while(move |head| mapping.saved(head.id()).is_none())
    }

    /// `state` and those heads, which now stand for it in the region where it was.
    pub fn with_added_heads(
        &self,
        state: StateInfo<'static>,
    ) -> impl Iterator<Item = StateInfo<'static>> {
        iter::once(state).chain(self.added_heads(state))
    }

    /// The names of these saved states: their present ones, or else those that they had.
    pub fn names(&self, saved: impl IntoIterator<Item = usize>) -> StateNames {
        let name =
            |saved| self.present(saved).map_or_else(|| self.table.name(saved), StateInfo::name);
        saved.into_iter().map(name).collect()
    }
}

/// Fills `links`, which has an element for each id of `tree`.
pub fn link(
    table: Table<'_>,
    tree: Tree<'static>,
    former_names: &[(StateId, &str)],
    links: &mut [Link],
) {
    links.fill(Link::NONE);
    let named = || (0..).zip(table.rows()).filter(|(_, row)| !row.is_headless());
    let mut expected = tree.iter();
    for (saved, row) in named() {
        // Unless states were reordered, the search ends at once.
        let is_named = |state: &StateInfo<'_>| !state.is_headless() && row.is_named(state.name());
        let found = expected.find(is_named).or_else(|| {
            expected = tree.iter();
            expected.find(is_named)
        });
        if let Some(state) = found {
            links[state.id().index()].saved.get_or_insert(saved);
        }
    }
    for (id, name) in former_names {
        let link = &mut links[id.index()];
        link.saved = link.saved.or_else(|| Some(named().find(|(_, row)| row.is_named(name))?.0));
    }
    if tree.root().is_headless() && table.rows().next().is_some_and(Row::is_headless) {
        links[0].saved = Some(0);
    }
    for (saved, row) in named() {
        link_regions(table, tree, [saved.into(), row.parent], links);
    }
    for (saved, row) in table.rows().enumerate() {
        let mapping = Mapping::new(table, tree, Some(links));
        let Some(state) = mapping.present(saved) else { continue };
        let head = mapping.added_heads(state).last().unwrap_or(state).parent();
        let was_in = head.and_then(|head| mapping.saved(head.id()));
        links[state.id().index()].has_moved = was_in != Some(row.parent).filter(|_| saved > 0);
    }
}

/// A region with no head is known by the first state in it that is left. It is the nearest such region above
/// that state which stands for no other, or else the new head that it has been given.
fn link_regions(
    table: Table<'_>,
    tree: Tree<'static>,
    [mut saved, mut parent]: [usize; 2],
    links: &mut [Link],
) {
    loop {
        let mapping = Mapping::new(table, tree, Some(links));
        let Some(state) = mapping.present(saved).filter(|_| mapping.present(parent).is_none())
        else {
            return;
        };
        let mut heads = mapping.added_heads(state);
        let region = heads.clone().find(|head| head.is_headless()).or_else(|| heads.next());
        drop(heads);
        let Some((region, row)) =
            region.zip(table.row(parent)).filter(|(_, row)| row.is_headless())
        else {
            return;
        };
        links[region.id().index()].saved = parent.try_into().ok();
        (saved, parent) = (parent, row.parent);
    }
}
