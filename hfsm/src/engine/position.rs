//! What a full snapshot holds of the engine's own bits. The bytes speak of states and regions, so that
//! they outlast a change of layout.

use super::bits::Words;
use super::configuration::Configuration;
use super::parts::Parts;
use super::pending::{Pending, Rule};
use super::shape::{Child, FIRST, NONE, Shape, TopRegion};
use super::store::Store;
use crate::snapshot::{Malformed, Mapping, Reader, Writer};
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
    finished: M::Reports,
    /// Whether the owner has made any request.
    requested: bool,
    pending: Pending<M>,
}

/// The region above `id`, and which of its sub-states that is.
fn place<M: Machine>(id: StateId) -> (Shape, Child) {
    let node = &M::SHAPES[id.index()];
    (&M::SHAPES[node.parent()], node.place())
}

impl<M: Machine> Position<M> {
    pub fn encode(parts: &Parts<M>, writer: &mut Writer<'_>) {
        let Parts { pending, store, .. } = parts;
        let configuration = Configuration::of(parts);
        writer.set(M::TREE, |id| configuration.is_active(id));
        writer.set(M::TREE, |id| {
            let (region, child) = place::<M>(id);
            region.is_composite() && store.remembered(region) == child
        });
        writer.block(|finished| {
            for id in M::TREE.iter().map(StateInfo::id).filter(|_| M::COMPLETES) {
                let (region, child) = place::<M>(id);
                if store.0.finished.bit(region.slot(child)) {
                    finished.id(id);
                }
            }
        });
        let requested = configuration.words().0 != parts.active;
        writer.byte(requested.into());
        if requested {
            writer.block(|choices| encode_choices(pending, store, choices));
            writer.set(M::TREE, |id| {
                let (region, child) = place::<M>(id);
                configuration.is_active(id) && pending.reenters(region, child)
            });
        }
    }

    /// `flags` has an element for each id.
    pub fn decode(
        reader: &mut Reader<'_>,
        mapping: &Mapping<'_>,
        flags: &mut [bool],
    ) -> Result<Self, SnapshotError> {
        let configuration = decode_configuration(reader, mapping, flags)?;
        let (mut finished, mut branches) = (M::Reports::ZERO, reader.block()?);
        while !branches.is_empty() {
            let branch = mapping.state(&mut branches)?;
            let (region, child) = place::<M>(branch.id());
            Malformed::unless(!region.is_composite())?;
            if !M::COMPLETES {
                return Err(SnapshotError::lacks("completion", branch));
            }
            finished.set_bit(region.slot(child), true);
        }
        let (requested, mut pending) = (reader.flag()?, Pending::NONE);
        if requested {
            let mut choices = reader.block()?;
            while !choices.is_empty() {
                decode_choice(&mut pending, choices.byte()?, mapping.state(&mut choices)?)?;
            }
            for state in mapping.set(reader)? {
                Malformed::unless(configuration.is_active(state.id()))?;
                let (region, child) = place::<M>(state.id());
                pending.set_reenters(region, child, true);
            }
        }
        Ok(Self { configuration, finished, requested, pending })
    }

    pub fn install(&self, parts: &mut Parts<M>) {
        self.configuration.install(parts);
        (parts.store.0.finished, parts.pending) = (self.finished, self.pending);
        if self.requested {
            TopRegion::flag_request::<M>(&mut parts.active);
        }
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
        let (region, child) = place::<M>(state.id());
        Malformed::unless(region.is_composite() && !region.is_top())?;
        Malformed::unless(configuration.remembered(region) == NONE)?;
        configuration.remember(region, child);
    }
    // An active composite always remembers, and an added one has nothing saved.
    for region in Configuration::<M>::composites() {
        if configuration.remembered(region) == NONE {
            configuration.remember(region, configuration.sub_state(region));
        }
    }
    Ok(configuration)
}

fn encode_choices<M: Machine>(pending: &Pending<M>, store: &Store<M>, writer: &mut Writer<'_>) {
    if pending.resumes(TopRegion::shape::<M>()) {
        writer.byte(RESUMES_AT);
        writer.id(StateId::ROOT);
    }
    for region in Configuration::<M>::composites() {
        let (code, id) = match (pending.choice(region), pending.resumes(region)) {
            (NONE, true) => (RESUMES, region.id()),
            (NONE, false) => match pending.open_rule(region, store, false) {
                None => continue,
                Some(Rule::Own) => (CHOOSES_ITSELF, region.id()),
                Some(Rule::Utility) => (UTILIZES, region.id()),
                Some(Rule::Random) => (RANDOMIZES, region.id()),
            },
            (child, true) => (RESUMES_AT, region.child_id::<M>(child)),
            (child, false) => (CHANGES_TO, region.child_id::<M>(child)),
        };
        writer.byte(code);
        writer.id(id);
    }
}

/// Regions come outermost first, so nothing is pending below the one in question yet.
fn decode_choice<M: Machine>(
    pending: &mut Pending<M>,
    code: u8,
    state: StateInfo<'_>,
) -> Result<(), SnapshotError> {
    if let CHANGES_TO | RESUMES_AT = code {
        let (region, child) = place::<M>(state.id());
        Malformed::unless(region.is_composite())?;
        pending.choose(region, child, code == RESUMES_AT);
        return Ok(());
    }
    Malformed::unless(state.kind() == Kind::Composite)?;
    let region = &M::SHAPES[state.id().index()];
    let mut impose = |rule| {
        pending.clear(region);
        pending.impose(region, rule);
        (FIRST..=region.child_count()).for_each(|child| pending.clear(region.child::<M>(child)));
    };
    match code {
        CHOOSES_ITSELF if M::CHOOSES => impose(Rule::Own),
        UTILIZES if M::SCORES => impose(Rule::Utility),
        RANDOMIZES if M::ROLLS => impose(Rule::Random),
        CHOOSES_ITSELF => pending.choose(region, FIRST, false),
        RESUMES => pending.choose(region, NONE, true),
        UTILIZES => return Err(SnapshotError::lacks("utilize", state)),
        RANDOMIZES => return Err(SnapshotError::lacks("randomize", state)),
        _ => return Err(SnapshotError::Malformed),
    }
    Ok(())
}
