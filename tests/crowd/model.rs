//! The rules of a step as the manual gives them, on one thread, with maps and whole copies.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use hfsm::crowd::{EntityId, StepReport};

use crate::swarm::{Body, CAPACITIES, Call, Deed, Laws, Look, Specimen};

type Letter = (Option<EntityId>, EntityId, u64);

pub struct Model {
    laws: Laws,
    pub bugs: BTreeMap<EntityId, Specimen>,
    deaths_at: BTreeMap<usize, u64>,
    waking: BTreeSet<EntityId>,
    pub letters: Vec<Letter>,
}

/// What a step would do.
#[derive(Clone, Default)]
struct Draft {
    bugs: BTreeMap<EntityId, Specimen>,
    letters: Vec<Letter>,
    spawns: Vec<(EntityId, Specimen)>,
    deaths: BTreeSet<EntityId>,
    /// Each admitted spawn's parent.
    parents: BTreeMap<EntityId, EntityId>,
    undone: BTreeSet<EntityId>,
}

fn look(bug: &Specimen) -> Look {
    Look { tile: bug.body.tile, is_excited: bug.is_excited }
}

fn newborn(is_reactive: bool, body: Body) -> Specimen {
    Specimen { is_reactive, body, is_entered: false, is_excited: false }
}

impl Model {
    pub fn new(laws: Laws) -> Self {
        let (bugs, deaths_at, waking, letters) = Default::default();
        Self { laws, bugs, deaths_at, waking, letters }
    }

    fn free_id(&self, taken: &BTreeMap<EntityId, Specimen>) -> EntityId {
        let index =
            (0..=taken.len()).find(|&index| taken.keys().all(|id| id.index() != index)).unwrap();
        let generation = 1 + self.deaths_at.get(&index).unwrap_or(&0);
        EntityId::from_bits(generation << 32 | index as u64).unwrap()
    }

    pub fn spawn(&mut self, is_reactive: bool, body: Body) -> Option<EntityId> {
        let is_allowed = self.bugs.len() < self.laws.entities && self.allows(&body);
        is_allowed.then(|| {
            let id = self.free_id(&self.bugs);
            self.bugs.insert(id, newborn(is_reactive, body));
            self.waking.insert(id);
            id
        })
    }

    pub fn despawn(&mut self, id: EntityId) {
        self.bugs.remove(&id);
        *self.deaths_at.entry(id.index()).or_default() += 1;
    }

    fn allows(&self, body: &Body) -> bool {
        !self.laws.local || body.is_sound()
    }

    pub fn step(&mut self) -> StepReport {
        let mut report = StepReport::default();
        let mut inbox = mem::take(&mut self.letters);
        inbox.sort_by_key(|&(sender, ..)| sender);
        report.delivered = inbox.iter().filter(|(_, to, _)| self.bugs.contains_key(to)).count();
        report.undeliverable = inbox.len() - report.delivered;

        let mut draft = Draft { bugs: self.bugs.clone(), ..Draft::default() };
        let mut unapplied = BTreeSet::new();
        for (&id, bug) in &self.bugs {
            let mail = inbox.iter().filter(|letter| letter.1 == id);
            let calls = (self.waking.contains(&id).then_some(Call::Enter).into_iter())
                .chain(mail.map(|&(sender, _, word)| Call::Message(sender, word)))
                .chain((!bug.is_reactive).then_some(Call::Update));
            for call in calls {
                let before = draft.clone();
                self.call(id, &call, &mut draft);
                if !self.allows(&draft.bugs[&id].body) {
                    draft = before;
                    report.rejected += 1;
                    unapplied.extend(matches!(call, Call::Enter).then_some(id));
                }
            }
        }
        report.messages_over_limit = draft.letters.len().saturating_sub(self.laws.messages);
        draft.letters.truncate(self.laws.messages);
        self.admit(&mut draft, &mut report);
        report.violations = self.judge(&mut draft);

        let Draft { bugs, letters, deaths, parents, undone, .. } = draft;
        report.rolled_back = undone.iter().filter(|id| self.bugs.contains_key(id)).count();
        report.dropped_spawns += undone.len() - report.rolled_back;
        let is_discarded = |to| undone.contains(to) && self.bugs.contains_key(to);
        report.discarded = inbox.iter().filter(|(_, to, _)| is_discarded(to)).count();
        self.letters =
            letters.into_iter().filter(|letter| !undone.contains(&letter.0.unwrap())).collect();
        let born: Vec<_> = parents.into_keys().filter(|id| !undone.contains(id)).collect();
        (report.spawned, report.died) = (born.len(), deaths.len());
        self.waking.retain(|id| {
            (unapplied.contains(id) || undone.contains(id))
                && self.bugs.get(id).is_some_and(|bug| bug.is_reactive)
        });
        self.waking.extend(born);
        self.bugs = bugs;
        for id in deaths {
            self.despawn(id);
        }
        report
    }

    fn call(&self, id: EntityId, call: &Call, draft: &mut Draft) {
        let others: Vec<_> = self.bugs.iter().map(|(&id, bug)| (id, look(bug))).collect();
        let bug = draft.bugs.get_mut(&id).unwrap();
        let mut deeds = Vec::new();
        if !mem::replace(&mut bug.is_entered, true) {
            deeds = bug.body.act(&Call::Enter, false, &others);
        }
        if !matches!(call, Call::Enter) {
            deeds.extend(bug.body.act(call, bug.is_excited, &others));
        }
        for deed in deeds {
            match deed {
                Deed::Send(to, word) => draft.letters.push((Some(id), to, word)),
                Deed::Spawn { is_reactive, body } => {
                    draft.spawns.push((id, newborn(is_reactive, body)));
                }
                Deed::Die => drop(draft.deaths.insert(id)),
                Deed::ChangeMood => bug.is_excited = !bug.is_excited,
            }
        }
    }

    fn admit(&self, draft: &mut Draft, report: &mut StepReport) {
        for is_reactive in [false, true] {
            let of_kind = draft.spawns.iter().filter(|(_, bug)| bug.is_reactive == is_reactive);
            for (number, &(parent, bug)) in of_kind.enumerate() {
                if number < self.laws.spawns && !self.allows(&bug.body) {
                    report.dropped_spawns += 1;
                } else if number >= self.laws.spawns || draft.bugs.len() >= self.laws.entities {
                    report.spawns_over_limit += 1;
                } else {
                    let id = self.free_id(&draft.bugs);
                    draft.bugs.insert(id, bug);
                    draft.parents.insert(id, parent);
                }
            }
        }
    }

    /// Rolls back until nobody is picked, and returns the number of groups that are still too full.
    fn judge(&self, draft: &mut Draft) -> usize {
        loop {
            let (undone_before, mut violations) = (draft.undone.len(), 0);
            for &(key, room) in &CAPACITIES[..self.laws.global] {
                violations += loop {
                    let (undone_before, mut violations) = (draft.undone.len(), 0);
                    let mut groups = BTreeMap::<u64, Vec<_>>::new();
                    for (&id, bug) in draft.bugs.iter().filter(|(id, _)| !draft.deaths.contains(id))
                    {
                        let Some(now) = key(&look(bug)) else { continue };
                        let before = self.bugs.get(&id).map(|bug| key(&look(bug)));
                        groups.entry(now).or_default().push((
                            before != Some(Some(now)),
                            before.is_none(),
                            id,
                        ));
                    }
                    for mut group in groups.into_values().filter(|group| group.len() > room) {
                        violations += 1;
                        group.sort();
                        for &(.., id) in
                            group[room..].iter().filter(|(is_newcomer, ..)| *is_newcomer)
                        {
                            self.undo(id, draft);
                        }
                    }
                    if draft.undone.len() == undone_before {
                        break violations;
                    }
                };
            }
            if draft.undone.len() == undone_before {
                return violations;
            }
        }
    }

    fn undo(&self, id: EntityId, draft: &mut Draft) {
        draft.undone.insert(id);
        draft.deaths.remove(&id);
        draft.bugs.remove(&id);
        draft.bugs.extend(self.bugs.get(&id).map(|&bug| (id, bug)));
        for (child, _) in draft.parents.clone().into_iter().filter(|&(_, parent)| parent == id) {
            self.undo(child, draft);
        }
    }
}
