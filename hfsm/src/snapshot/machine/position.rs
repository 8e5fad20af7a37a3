//! Where a machine is, where it has been, and where its owner is sending it. The bytes speak of states, so
//! that they outlast a change of layout.

use super::mapping::Mapping;
use crate::rules::{
    Configuration, FIRST, NONE, Pending, Regions, Reports, Rule, Store, TOP, Tables, Words,
};
use crate::snapshot::format::records::{Body, Mark};
use crate::snapshot::format::set::Set;
use crate::snapshot::input::Input;
use crate::snapshot::{ChangeKind, Malformed, SnapshotError, StateNames, Writer};
use crate::{Kind, Machine, StateId, StateInfo};

fn ids<M: Machine>() -> impl DoubleEndedIterator<Item = StateId> + Clone {
    (0..u16::try_from(M::NODES.len()).unwrap_or(u16::MAX)).map(StateId::new)
}

/// Appends the active and the remembered states.
pub fn write_sets<M: Machine>(regions: &Regions<M>, writer: &mut Writer<'_>) {
    Set::write(writer, M::TREE, |id| regions.is_active_id(id));
    Set::write(writer, M::TREE, |id| {
        regions.remembered(M::node(id).region()) == M::node(id).child()
    });
}

/// Appends a record for each result that is kept, and for each part of the owner's requests.
pub fn write_marks<M: Machine>(store: &Store<M>, writer: &mut Writer<'_>) {
    let (regions, reports) = (&store.regions, &store.reports);
    let mut mark_all = |mark, holds: &dyn Fn(StateId) -> bool| {
        ids::<M>().filter(|&id| holds(id)).for_each(|id| writer.mark(mark, id));
    };
    for (mark, set) in [
        (Mark::Finished, &reports.finished),
        (Mark::KeptSuccess, &reports.kept_successes),
        (Mark::KeptFailure, &reports.kept_failures),
        (Mark::KeptOrigin, &reports.kept_origins),
    ] {
        if *set != Words::ZERO {
            mark_all(mark, &|id| set.contains(id.index()));
        }
    }
    if !regions.is_requested() {
        return;
    }
    let region = |id| M::node(id).region();
    let reenters = |id| regions.is_active_id(id) && regions.reenters(region(id));
    mark_all(Mark::Requested, &|id| id == StateId::ROOT);
    mark_all(Mark::Forced, &|id| store.forced.contains(id.index()));
    // Only a result can tell a region that starts over from one that moves to its first state.
    let has_results = reports.finished != Words::ZERO || reports.any_kept();
    mark_all(Mark::Reset, &|id| has_results && reports.resets.0.contains(M::node(id).below()));
    mark_all(Mark::ResumesAt, &|id| id == StateId::ROOT && regions.resumes(TOP));
    for (mark, id) in M::composites().filter_map(|region| choice(regions, region)) {
        writer.mark(mark, id);
    }
    for id in ids::<M>().filter(|&id| reenters(id)) {
        let resumes = M::is_branch(region(id)) && regions.resumes_branch(region(id));
        writer.mark(if resumes { Mark::ResumesAnew } else { Mark::Reenters }, id);
    }
}

fn choice<M: Machine>(regions: &Regions<M>, region: usize) -> Option<(Mark, StateId)> {
    Some(match regions.pending(region) {
        Pending::Child { child: NONE, resumes: false } => return None,
        Pending::Child { child: NONE, resumes: true } => (Mark::Resumes, M::head_of(region)),
        Pending::Child { child, resumes: true } => (Mark::ResumesAt, M::sub_state(region, child)),
        Pending::Child { child, resumes: false } => (Mark::ChangesTo, M::sub_state(region, child)),
        Pending::Open(Rule::Own) => (Mark::ChoosesItself, M::head_of(region)),
        Pending::Open(Rule::Utility) => (Mark::Utilizes, M::head_of(region)),
        Pending::Open(Rule::Random) => (Mark::Randomizes, M::head_of(region)),
    })
}

pub struct Position<M: Machine> {
    pub configuration: Configuration<M>,
    /// The same, with the owner's requests.
    regions: Regions<M>,
    reports: Reports<M::Reports, M::Awaited>,
    forced: M::Forced,
}

impl<M: Machine> Position<M> {
    /// The legal configuration that keeps the most of the saved one.
    pub fn locate(
        body: &Body<'_>,
        mapping: &Mapping<'_>,
        input: &mut Input<'_>,
    ) -> Result<Self, SnapshotError> {
        let was_active =
            |id: &StateId| mapping.saved(*id).is_some_and(|saved| body.active.contains(saved));
        let is_state = |id: &StateId| !M::TREE.at(*id).is_headless();
        let mut configuration = Configuration::<M>::NONE;
        if body.active.contains(0) {
            configuration.activate(StateId::ROOT);
        }
        // Sub-states come before their heads, since they say more about where the machine was.
        let active = ids::<M>().rev().filter(was_active);
        active.clone().filter(is_state).for_each(|id| configuration.activate_with_heads(id));
        active
            .clone()
            .filter(|id| !is_state(id))
            .for_each(|id| configuration.activate_with_heads(id));
        configuration.complete();

        let is_active = |id: &StateId| configuration.regions().is_active_id(*id);
        if mapping.is_identity() {
            Malformed::unless(ids::<M>().all(|id| is_active(&id) == was_active(&id)))?;
        } else {
            report_gone(body.active, mapping, input)?;
            let active = active.rev().filter(is_state);
            if active.clone().any(|id| !is_active(&id)) {
                let involved = active.filter(|id| !is_active(id) || mapping.has_moved(*id));
                input.lose(
                    ChangeKind::Configuration,
                    involved.map(|id| M::TREE.at(id).name()).collect(),
                )?;
            }
        }
        let configuration = remember(configuration, body, mapping);
        Ok(Self {
            configuration,
            regions: *configuration.regions(),
            reports: Reports::NONE,
            forced: Words::ZERO,
        })
    }

    pub fn is_active(&self, id: StateId) -> bool {
        self.regions.is_active_id(id)
    }

    /// Takes on what a record says of the state `saved`.
    pub fn mark(
        &mut self,
        mark: Mark,
        saved: usize,
        mapping: &Mapping<'_>,
        input: &mut Input<'_>,
    ) -> Result<(), SnapshotError> {
        let state = mapping.present(saved);
        let (kind, marked) = match mark {
            Mark::Finished | Mark::KeptSuccess | Mark::KeptFailure | Mark::KeptOrigin => (
                ChangeKind::Result,
                state.map_or(Ok(true), |state| self.keep_result(mark, state, mapping)),
            ),
            Mark::Requested => {
                self.regions.note_unusual();
                return Ok(());
            }
            Mark::ChangesTo | Mark::ResumesAt => {
                let state = state.filter(|state| !mapping.has_moved(state.id()));
                if let Some(state) = state {
                    self.request(state, mark == Mark::ResumesAt, mapping);
                }
                (ChangeKind::Request, Ok(state.is_some()))
            }
            // The request for a state that is gone is reported by the mark above, or as an active state.
            _ => (
                ChangeKind::Request,
                state.map_or(Ok(true), |state| self.qualify_request(mark, state)),
            ),
        };
        match marked {
            Ok(true) => Ok(()),
            Ok(false) => input.lose(kind, mapping.names([saved])),
            Err(option) => input
                .mend(kind, SnapshotError::OptionDiffers { option, state: mapping.names([saved]) }),
        }
    }

    /// Tells whether the result still has a place. The error is the option that it needs.
    fn keep_result(
        &mut self,
        mark: Mark,
        state: StateInfo<'static>,
        mapping: &Mapping<'_>,
    ) -> Result<bool, &'static str> {
        if !M::COMPLETES {
            return Err("completion");
        }
        let (id, is_active, reports) = (state.id(), self.is_active(state.id()), &mut self.reports);
        let is_head = is_active && state.kind() != Kind::Leaf;
        let mut heads = mapping.with_added_heads(state).map(StateInfo::id);
        let (set, id) = match mark {
            Mark::Finished => {
                (&mut reports.finished, heads.find(|&id| M::is_branch(M::node(id).region())))
            }
            Mark::KeptSuccess => (&mut reports.kept_successes, is_head.then_some(id)),
            Mark::KeptFailure => (&mut reports.kept_failures, is_head.then_some(id)),
            _ => (&mut reports.kept_origins, is_active.then_some(id)),
        };
        Ok(id.inspect(|id| set.insert(id.index())).is_some())
    }

    fn request(&mut self, state: StateInfo<'static>, resumes: bool, mapping: &Mapping<'_>) {
        self.regions.note_unusual();
        for node in mapping.with_added_heads(state).map(|state| M::node(state.id())) {
            if !M::is_branch(node.region()) {
                self.regions
                    .set_pending(node.region(), Pending::Child { child: node.child(), resumes });
            }
        }
    }

    /// As [`keep_result`](Self::keep_result), for the marks that say how a request goes on.
    fn qualify_request(
        &mut self,
        mark: Mark,
        state: StateInfo<'static>,
    ) -> Result<bool, &'static str> {
        let (id, node, is_active) = (state.id(), M::node(state.id()), self.is_active(state.id()));
        let mut choose = |pending| {
            if state.kind() == Kind::Composite {
                self.regions.set_pending(node.below(), pending);
            }
        };
        match mark {
            Mark::Utilizes if !M::SCORES => return Err("utilize"),
            Mark::Randomizes if !M::ROLLS => return Err("randomize"),
            Mark::Forced if M::Forced::LENGTH == 0 => return Err("force"),
            Mark::Reenters | Mark::ResumesAnew if !is_active => return Ok(false),
            Mark::Resumes => choose(Pending::Child { child: NONE, resumes: true }),
            Mark::ChoosesItself => choose(Pending::Open(Rule::Own)),
            Mark::Utilizes => choose(Pending::Open(Rule::Utility)),
            Mark::Randomizes => choose(Pending::Open(Rule::Random)),
            Mark::Reenters => self.regions.reenter(node.region()),
            Mark::ResumesAnew => self.regions.resume_anew(node),
            Mark::Forced => self.forced.insert(id.index()),
            _ => self.reports.resets.0.insert(node.below()),
        }
        self.regions.note_unusual();
        Ok(true)
    }

    pub fn install(&self, store: &mut Store<M>) {
        (store.regions, store.reports, store.forced) = (self.regions, self.reports, self.forced);
    }
}

fn report_gone(
    active: Set<'_>,
    mapping: &Mapping<'_>,
    input: &mut Input<'_>,
) -> Result<(), SnapshotError> {
    if active.iter().all(|saved| mapping.present(saved).is_some()) {
        return Ok(());
    }
    let rows = mapping.table.rows().enumerate();
    let gone = rows.filter(|&(saved, row)| {
        active.contains(saved) && !row.is_headless() && mapping.present(saved).is_none()
    });
    match gone.map(|(_, row)| row.name()).collect() {
        names if names == StateNames::NONE => Ok(()),
        names => input.mend(ChangeKind::ActiveState, SnapshotError::StatesDiffer(names)),
    }
}

/// Adds the history. That of a state which is gone, or has moved to an older region, is forgotten.
fn remember<M: Machine>(
    mut configuration: Configuration<M>,
    body: &Body<'_>,
    mapping: &Mapping<'_>,
) -> Configuration<M> {
    for id in ids::<M>() {
        let Some(saved) = mapping.saved(id).filter(|&saved| body.remembered.contains(saved)) else {
            continue;
        };
        if body.active.contains(saved) && !configuration.regions().is_active_id(id) {
            continue;
        }
        let state = M::TREE.at(id);
        let levels =
            if mapping.has_moved(id) { mapping.added_heads(state).count() } else { usize::MAX };
        for node in mapping.with_added_heads(state).take(levels).map(|state| M::node(state.id())) {
            if node.region() != TOP && !M::is_branch(node.region()) {
                configuration.remember(node.region(), node.child());
            }
        }
    }
    // An active composite always remembers, and an added one has nothing saved.
    for region in M::composites() {
        let active = configuration.regions().active(region);
        if active >= FIRST && configuration.regions().remembered(region) == NONE {
            configuration.remember(region, active);
        }
    }
    configuration.sealed()
}
