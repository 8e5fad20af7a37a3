//! What a full snapshot holds of the engine's own bits. The bytes speak of states and regions, so that
//! they outlast a change of layout.

use super::{Malformed, Mapping, Reader, Writer, implied};
use crate::rules::{Configuration, NONE, Pending, Regions, Rule, Store, TOP, Tables, Words};
use crate::{Kind, Machine, SnapshotError, StateId, StateInfo};

// What the owner has asked of one composite. The first two are followed by a sub-state's id, and the
// others by the region's.
const CHANGES_TO: u8 = 0;
const RESUMES_AT: u8 = 1;
const RESUMES: u8 = 2;
const CHOOSES_ITSELF: u8 = 3;
const UTILIZES: u8 = 4;
const RANDOMIZES: u8 = 5;

/// Where a machine is, where it has been and where its owner is sending it.
pub struct Position<M: Machine> {
    pub configuration: Configuration<M>,
    /// The same, with the owner's requests.
    regions: Regions<M>,
    finished: M::Reports,
    /// The composites that have been asked to choose anew.
    resets: M::Reports,
}

impl<M: Machine> Position<M> {
    pub fn encode(store: &Store<M>, writer: &mut Writer<'_>) {
        let regions = &store.regions;
        writer.set(M::TREE, |id| regions.is_active_id(id));
        writer.set(M::TREE, |id| regions.remembered(M::node(id).region()) == M::node(id).child());
        writer.block(|finished| {
            let ids = M::TREE.iter().map(StateInfo::id);
            ids.filter(|id| store.reports.finished.contains(id.index()))
                .for_each(|id| finished.id(id));
        });
        writer.byte(regions.is_requested().into());
        if regions.is_requested() {
            writer.block(|choices| encode_choices(store, choices));
            writer.set(M::TREE, |id| {
                regions.is_active_id(id) && regions.reenters(M::node(id).region())
            });
        }
    }

    /// `flags` has an element for each id.
    pub fn decode(
        reader: &mut Reader<'_>,
        mapping: &Mapping<'_>,
        flags: &mut [bool],
    ) -> Result<Self, SnapshotError> {
        let configuration = decode_configuration::<M>(reader, mapping, flags)?;
        let (mut finished, mut branches) = (M::Reports::ZERO, reader.block()?);
        while !branches.is_empty() {
            let branch = mapping.state(&mut branches)?;
            Malformed::unless(M::is_branch(M::node(branch.id()).region()))?;
            if !M::COMPLETES {
                return Err(SnapshotError::lacks("completion", branch));
            }
            finished.insert(branch.id().index());
        }
        let (mut regions, mut resets) = (*configuration.regions(), M::Reports::ZERO);
        if reader.flag()? {
            regions.note_unusual();
            let mut choices = reader.block()?;
            while !choices.is_empty() {
                let (code, state) = (choices.byte()?, mapping.state(&mut choices)?);
                decode_choice(&mut regions, code, state)?;
                if code >= CHOOSES_ITSELF {
                    resets.insert(M::node(state.id()).below());
                }
            }
            for state in mapping.set(reader)? {
                Malformed::unless(regions.is_active_id(state.id()))?;
                regions.reenter(M::node(state.id()).region());
            }
        }
        Ok(Self { configuration, regions, finished, resets })
    }

    pub fn install(&self, store: &mut Store<M>) {
        (store.regions, store.reports.finished) = (self.regions, self.finished);
        store.reports.resets.0 = self.resets;
        implied::restore(store);
    }
}

fn decode_configuration<M: Machine>(
    reader: &mut Reader<'_>,
    mapping: &Mapping<'_>,
    active: &mut [bool],
) -> Result<Configuration<M>, Malformed> {
    let mut configuration = Configuration::NONE;
    mapping.configuration(reader, active, |region| region.children().next())?;
    for id in M::TREE.iter().map(StateInfo::id).filter(|id| active[id.index()]) {
        configuration.activate(id);
    }
    for state in mapping.set(reader)? {
        let (region, child) = (M::node(state.id()).region(), M::node(state.id()).child());
        Malformed::unless(region != TOP && !M::is_branch(region))?;
        Malformed::unless(configuration.regions().remembered(region) == NONE)?;
        configuration.remember(region, child);
    }
    // An active composite always remembers, and an added one has nothing saved.
    for region in M::composites() {
        if configuration.regions().remembered(region) == NONE {
            configuration.remember(region, configuration.regions().active(region));
        }
    }
    Ok(configuration.sealed())
}

fn encode_choices<M: Machine>(store: &Store<M>, writer: &mut Writer<'_>) {
    let (regions, reports) = (&store.regions, &store.reports);
    if regions.resumes(TOP) {
        writer.byte(RESUMES_AT);
        writer.id(StateId::ROOT);
    }
    for region in M::composites() {
        // A later choice replaces this one, as it did. That there was one tells a branch which starts over
        // from one that only moves, and so keeps its success.
        let is_reset = reports.finished != Words::ZERO && reports.resets.0.contains(region);
        if is_reset && !matches!(regions.pending(region), Pending::Open(_)) {
            writer.byte(CHOOSES_ITSELF);
            writer.id(M::head_of(region));
        }
        let (code, id) = match regions.pending(region) {
            Pending::Child { child: NONE, resumes: false } => continue,
            Pending::Child { child: NONE, resumes: true } => (RESUMES, M::head_of(region)),
            Pending::Child { child, resumes: true } => (RESUMES_AT, M::sub_state(region, child)),
            Pending::Child { child, resumes: false } => (CHANGES_TO, M::sub_state(region, child)),
            Pending::Open(Rule::Own) => (CHOOSES_ITSELF, M::head_of(region)),
            Pending::Open(Rule::Utility) => (UTILIZES, M::head_of(region)),
            Pending::Open(Rule::Random) => (RANDOMIZES, M::head_of(region)),
        };
        writer.byte(code);
        writer.id(id);
    }
}

fn decode_choice<M: Machine>(
    regions: &mut Regions<M>,
    code: u8,
    state: StateInfo<'_>,
) -> Result<(), SnapshotError> {
    let node = M::node(state.id());
    if let CHANGES_TO | RESUMES_AT = code {
        Malformed::unless(!M::is_branch(node.region()))?;
        let (child, resumes) = (node.child(), code == RESUMES_AT);
        regions.set_pending(node.region(), Pending::Child { child, resumes });
        return Ok(());
    }
    Malformed::unless(state.kind() == Kind::Composite)?;
    let pending = match code {
        CHOOSES_ITSELF => Pending::Open(Rule::Own),
        UTILIZES if M::SCORES => Pending::Open(Rule::Utility),
        RANDOMIZES if M::ROLLS => Pending::Open(Rule::Random),
        RESUMES => Pending::Child { child: NONE, resumes: true },
        UTILIZES => return Err(SnapshotError::lacks("utilize", state)),
        RANDOMIZES => return Err(SnapshotError::lacks("randomize", state)),
        _ => return Err(SnapshotError::Malformed),
    };
    regions.set_pending(node.below(), pending);
    Ok(())
}
