//! Checks the global constraints, and decides who is rolled back.

use core::mem;
use std::vec::Vec;

use super::column::Birth;
use super::groups::Groups;
use super::{Constraint, EntityId, Member, Roster, Shared};

/// Conflicts are few and come by chance, so buffers that began empty would still grow long after warm-up.
const FIRST_ROOM: usize = 256;

struct Rule<P> {
    constraint: Constraint<P>,
    groups: Groups,
    /// The keys of the groups that may fail, with repeats.
    suspects: Vec<u64>,
    /// Those that failed in this step with nobody picked.
    stuck: Vec<u64>,
}

struct Entry<P> {
    id: EntityId,
    public: P,
}

/// It is told every change of public state, the owner's too. With no constraint it does nothing.
pub struct Referee<S: Shared> {
    rules: Vec<Rule<S::Public>>,
    /// By index, each entity as the step would leave it.
    entries: Vec<Option<Entry<S::Public>>>,
    /// By index, whether it is in `undone`.
    is_undone: Vec<bool>,
    /// The entities rolled back and the spawns dropped in the last step.
    pub undone: Vec<EntityId>,
    pub violators: Vec<EntityId>,
    /// Each spawn of the step after its parent, in order.
    families: Vec<(EntityId, EntityId)>,
    keys: Vec<u64>,
    members: Vec<Member<S::Public>>,
    states: Vec<S::Public>,
}

impl<S: Shared> Referee<S> {
    pub fn new() -> Self {
        Self {
            rules: Vec::new(),
            entries: Vec::new(),
            is_undone: Vec::new(),
            undone: Vec::new(),
            violators: Vec::new(),
            families: Vec::new(),
            keys: Vec::new(),
            members: Vec::new(),
            states: Vec::new(),
        }
    }

    pub fn is_idle(&self) -> bool {
        self.rules.is_empty()
    }

    pub fn add(&mut self, constraint: Constraint<S::Public>, roster: &Roster<S>) {
        let groups = Groups::default();
        let suspects = Vec::with_capacity(FIRST_ROOM);
        self.rules.push(Rule { constraint, groups, suspects, stuck: Vec::new() });
        self.undone.reserve(FIRST_ROOM);
        for (id, public) in roster.iter() {
            self.set(id, Some(public));
        }
    }

    pub fn take_constraints(&mut self, old: &mut Self, roster: &Roster<S>) {
        for rule in old.rules.drain(..) {
            self.add(rule.constraint, roster);
        }
    }

    /// Takes on the entities of `roster`, in place of those that it knows.
    pub fn start_over(&mut self, roster: &Roster<S>) {
        for index in 0..self.entries.len() {
            if let Some(id) = self.entries[index]
                .as_ref()
                .map(|entry| entry.id)
                .filter(|&id| !roster.contains(id))
            {
                self.set(id, None);
            }
        }
        self.rules.iter_mut().for_each(|rule| rule.suspects.clear());
        roster.iter().for_each(|(id, public)| self.set(id, Some(public)));
    }

    /// Notes an entity's new public state, or its death.
    #[inline]
    pub fn set(&mut self, id: EntityId, public: Option<&S::Public>) {
        if self.is_idle() {
            return;
        }
        if self.entries.len() <= id.index() {
            self.entries.resize_with(id.index() + 1, || None);
            self.is_undone.resize(id.index() + 1, false);
        }
        self.entries[id.index()] = public.map(|public| Entry { id, public: public.clone() });
        for Rule { constraint, groups, suspects, .. } in &mut self.rules {
            let key = public.and_then(&constraint.key);
            let old = groups.set(id.index, key);
            if !constraint.is_unique() {
                suspects.extend(key.into_iter().chain(old.filter(|_| old != key)));
            } else if groups.has_company(id.index) {
                suspects.extend(key);
            }
        }
    }

    pub fn is_undone(&self, id: EntityId) -> bool {
        self.is_undone.get(id.index()) == Some(&true)
    }

    /// Fills `undone` and `violators`, and returns the number of groups that still fail.
    pub fn judge(
        &mut self,
        roster: &Roster<S>,
        births: &[Birth<S::Public>],
        stepped: &dyn Fn(EntityId) -> bool,
    ) -> usize {
        for id in self.undone.drain(..) {
            self.is_undone[id.index()] = false;
        }
        self.families.clear();
        self.families.extend(births.iter().map(|birth| (birth.parent, birth.id)));
        self.families.sort_unstable();

        // Only a pick makes new suspects, and nobody is undone twice, so this ends.
        while self.rules.iter().any(|rule| !rule.suspects.is_empty()) {
            for rule in 0..self.rules.len() {
                let first_pick = self.undone.len();
                self.pick(rule, roster, stepped);
                self.undo_from(first_pick, roster);
            }
        }
        self.violators.clear();
        let violations = (0..self.rules.len()).map(|rule| self.review(rule, roster)).sum();
        self.violators.sort_unstable();
        self.violators.dedup();
        violations
    }

    /// Asks the resolver about each suspect that fails. All are judged before any pick takes effect.
    fn pick(&mut self, rule: usize, roster: &Roster<S>, stepped: &dyn Fn(EntityId) -> bool) {
        move_distinct(&mut self.rules[rule].suspects, &mut self.keys);
        while let Some(key) = self.keys.pop() {
            if self.examine(rule, key, roster, stepped) {
                continue;
            }
            let Rule { constraint, suspects, stuck, .. } = &mut self.rules[rule];
            constraint.resolve(&mut self.members, &mut self.states);
            for member in self.members.iter().filter(|member| member.is_picked) {
                self.is_undone[member.id.index()] = true;
                self.undone.push(member.id);
            }
            let has_picks = self.members.iter().any(|member| member.is_picked);
            (if has_picks { suspects } else { stuck }).push(key);
        }
    }

    /// Undoes the picks from `position` on, and drops their spawns.
    fn undo_from(&mut self, mut position: usize, roster: &Roster<S>) {
        while let Some(&id) = self.undone.get(position) {
            position += 1;
            self.set(id, roster.get(id).ok());
            let first = self.families.partition_point(|&(parent, _)| parent < id);
            for &(_, child) in self.families[first..].iter().take_while(|(parent, _)| *parent == id)
            {
                if !mem::replace(&mut self.is_undone[child.index()], true) {
                    self.undone.push(child);
                }
            }
        }
    }

    /// Counts the stuck groups that still fail. They stay suspects, to be tried in the next step.
    fn review(&mut self, rule: usize, roster: &Roster<S>) -> usize {
        move_distinct(&mut self.rules[rule].stuck, &mut self.keys);
        while let Some(key) = self.keys.pop() {
            if !self.examine(rule, key, roster, &|_| false) {
                self.violators.extend(self.members.iter().map(Member::id));
                self.rules[rule].suspects.push(key);
            }
        }
        self.rules[rule].suspects.len()
    }

    /// Fills `members` with a group, and returns whether it passes.
    fn examine(
        &mut self,
        rule: usize,
        key: u64,
        roster: &Roster<S>,
        stepped: &dyn Fn(EntityId) -> bool,
    ) -> bool {
        let Rule { constraint, groups, .. } = &self.rules[rule];
        let entries = groups.members(key).filter_map(|index| self.entries[index as usize].as_ref());
        self.members.clear();
        self.members.extend(entries.map(|&Entry { id, ref public }| {
            let before = roster.get(id).ok();
            Member {
                id,
                before: before.cloned(),
                after: public.clone(),
                is_newcomer: before.and_then(&constraint.key) != Some(key),
                can_roll_back: !self.is_undone[id.index()] && (before.is_none() || stepped(id)),
                is_picked: false,
            }
        }));
        self.members.sort_unstable_by_key(Member::id);
        constraint.holds(&self.members, &mut self.states)
    }
}

fn move_distinct(from: &mut Vec<u64>, to: &mut Vec<u64>) {
    to.reserve(from.capacity());
    to.append(from);
    to.sort_unstable();
    to.dedup();
}
