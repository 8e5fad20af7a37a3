//! Sets of states, such as the active ones and the remembered ones: a bit for each saved id.

use super::{Malformed, Mapping, Reader, Writer};
use crate::{Kind, StateId, StateInfo, Tree};

impl Writer<'_> {
    /// Appends the set of the states for which `contains` holds.
    pub fn set(&mut self, tree: Tree<'_>, contains: impl Fn(StateId) -> bool) {
        let mut byte = 0;
        for id in tree.iter().map(StateInfo::id) {
            byte |= u8::from(contains(id)) << (id.index() % 8);
            if id.index() % 8 == 7 || id.index() + 1 == tree.id_count() {
                self.byte(core::mem::take(&mut byte));
            }
        }
    }
}

impl<'a> Mapping<'a> {
    /// Takes a set, and gives its states.
    ///
    /// # Errors
    /// If the bytes run out.
    pub fn set<'b>(
        &self,
        reader: &mut Reader<'b>,
    ) -> Result<impl Iterator<Item = StateInfo<'a>> + use<'_, 'a, 'b>, Malformed> {
        let bits = reader.bytes(self.saved_count().div_ceil(8))?;
        let states = self.states().enumerate();
        Ok(states.filter_map(|(at, state)| (bits[at / 8] >> (at % 8) & 1 == 1).then_some(state)))
    }

    /// Takes the set of active states, regions with no head included, into `active`, which has an
    /// element for each present id. An added branch of an active orthogonal becomes active. So does
    /// `initial(region)` in an active composite whose sub-states are all added.
    ///
    /// # Errors
    /// If the set is neither empty nor a legal configuration.
    pub fn configuration(
        &self,
        reader: &mut Reader<'_>,
        active: &mut [bool],
        initial: impl Fn(StateInfo<'a>) -> Option<StateInfo<'a>>,
    ) -> Result<(), Malformed> {
        active.fill(false);
        for state in self.set(reader)? {
            Malformed::unless(state.kind().is_state())?;
            active[state.id().index()] = true;
        }
        for region in self
            .tree()
            .iter()
            .filter(|state| matches!(state.kind(), Kind::Composite | Kind::Orthogonal))
        {
            let is_added = |child: &StateInfo<'_>| self.is_added(child.id());
            let mut wanted = 0;
            if active[region.id().index()] && region.kind() == Kind::Orthogonal {
                wanted = sub_states(region).count();
                sub_states(region).filter(is_added).for_each(|new| active[new.id().index()] = true);
            } else if active[region.id().index()] {
                wanted = 1;
                if sub_states(region).all(|child| is_added(&child)) {
                    active[initial(region).ok_or(Malformed)?.id().index()] = true;
                }
            }
            let found = sub_states(region).filter(|child| active[child.id().index()]).count();
            Malformed::unless(found == wanted)?;
        }
        Ok(())
    }
}

fn sub_states(region: StateInfo<'_>) -> impl Iterator<Item = StateInfo<'_>> {
    region.children().filter(|child| child.kind().is_state())
}
