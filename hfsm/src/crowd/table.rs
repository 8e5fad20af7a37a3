//! One global constraint with its groups, which threads change and test shard by shard.

use core::sync::atomic::{AtomicU64, Ordering::Relaxed};
use core::{iter, mem};
use std::sync::Mutex;
use std::vec::Vec;

use super::constraint::{Constraint, Member};
use super::groups::{Change, Groups, Move, SHARDS, shard_of};
use super::id::EntityId;
use super::key::{self, Proposals};
use super::parallel::{self, lock, unshared};
use super::resolver::Trial;

/// An entity, or a spawn, as the frame has left it so far.
pub struct Candidate<'a, P> {
    pub id: EntityId,
    pub before: Option<&'a P>,
    pub after: &'a P,
    pub can_roll_back: bool,
}

// Aligned so that two threads never write to one cache line.
#[repr(align(128))]
struct Shard<P> {
    groups: Groups,
    trial: Trial<P>,
    picks: Vec<EntityId>,
    /// The keys that failed in this frame with nobody picked.
    stuck: Vec<u64>,
}

impl<P: Clone + PartialEq> Shard<P> {
    /// Asks the resolver about each suspect that fails. One with picks stays a suspect.
    fn pick<'a>(&mut self, constraint: &Constraint<P>, find: &impl Fn(u32) -> Candidate<'a, P>)
    where
        P: 'a,
    {
        self.picks.reserve(self.groups.usual_conflicts());
        self.retain_failing(constraint, find, |shard, key| {
            shard.trial.resolve(constraint);
            let count = shard.picks.len();
            shard
                .picks
                .extend(shard.trial.members.iter().filter(|it| it.is_picked).map(Member::id));
            shard.stuck.extend((shard.picks.len() == count).then_some(key));
            shard.picks.len() > count
        });
    }

    /// Keeps the suspects that fail and that `keeps` wants, which finds the group in `trial`.
    fn retain_failing<'a>(
        &mut self,
        constraint: &Constraint<P>,
        find: &impl Fn(u32) -> Candidate<'a, P>,
        mut keeps: impl FnMut(&mut Self, u64) -> bool,
    ) where
        P: 'a,
    {
        let mut suspects = mem::take(&mut self.groups.suspects);
        suspects.sort_unstable();
        suspects.dedup();
        suspects.retain(|&key| {
            if constraint.is_unique() && !self.groups.has_company(key) {
                return false;
            }
            self.trial.members.clear();
            self.trial.members.extend(self.groups.members(key).map(find).map(|it| Member {
                id: it.id,
                before: it.before.cloned(),
                after: it.after.clone(),
                is_newcomer: it.before.and_then(|it| constraint.key.of(it)) != Some(key),
                can_roll_back: it.can_roll_back,
                is_picked: false,
            }));
            self.trial.members.sort_unstable_by_key(Member::id);
            !self.trial.passes(constraint) && keeps(self, key)
        });
        self.groups.suspects = suspects;
    }
}

pub struct Table<P> {
    constraint: Constraint<P>,
    shards: Vec<Mutex<Shard<P>>>,
    /// A bit for each shard that has suspects.
    suspected: AtomicU64,
    /// And for each that has stuck keys.
    stuck: u64,
}

impl<P: Clone + PartialEq + Send + Sync> Table<P> {
    pub fn new(constraint: Constraint<P>) -> Self {
        let shard = || Shard {
            groups: Groups::default(),
            trial: Trial::new(),
            picks: Vec::new(),
            stuck: Vec::new(),
        };
        let shards = iter::repeat_with(shard).map(Mutex::new).take(SHARDS).collect();
        Self { constraint, shards, suspected: AtomicU64::new(0), stuck: 0 }
    }

    /// Forgets all entities, and keeps its buffers.
    pub fn clear(&mut self) {
        for shard in self.shards.iter_mut().map(unshared) {
            shard.groups.clear();
            shard.picks.clear();
            shard.stuck.clear();
        }
    }

    pub fn shrink_to_fit(&mut self) {
        for shard in self.shards.iter_mut().map(unshared) {
            shard.groups.shrink_to_fit();
            (shard.trial, shard.picks, shard.stuck) = (Trial::new(), Vec::new(), Vec::new());
        }
    }

    /// Takes an entity from one public state to another. `None` is no entity.
    pub fn set(&mut self, index: u32, states: [Option<&P>; 2]) {
        let keys = states.map(|state| self.constraint.key.of(state?));
        let is_unique = self.constraint.is_unique();
        key::changes(
            index,
            keys,
            is_unique,
            #[inline(always)]
            |change| {
                let shard = shard_of(change.key);
                let groups = &mut unshared(&mut self.shards[shard]).groups;
                groups.apply(change, is_unique);
                *self.suspected.get_mut() |= u64::from(!groups.suspects.is_empty()) << shard;
            },
        );
    }

    /// The same for many, through a thread's bins.
    pub fn propose(&self, proposals: &Proposals<'_, P>, bins: &mut [Vec<Change>; SHARDS]) {
        let empty = &|shard, bin: &mut _| self.empty(shard, bin);
        self.constraint.key.fill_bins(proposals, self.constraint.is_unique(), bins, empty);
    }

    /// Takes a dying entity out of its group, likewise.
    pub fn withdraw(&self, index: u32, public: &P, bins: &mut [Vec<Change>; SHARDS]) {
        if let Some(key) = self.constraint.key.of(public) {
            let change = Change { key, index, moves: Move::Leaves };
            key::add(change, bins, &|shard, bin| self.empty(shard, bin));
        }
    }

    #[inline(never)]
    pub fn empty(&self, shard: usize, bin: &mut Vec<Change>) {
        let (groups, is_unique) =
            (&mut lock(&self.shards[shard]).groups, self.constraint.is_unique());
        for &change in &*bin {
            groups.apply(change, is_unique);
        }
        bin.clear();
        if !groups.suspects.is_empty() {
            self.suspected.fetch_or(1 << shard, Relaxed);
        }
    }

    pub fn has_suspects(&self) -> bool {
        self.suspected.load(Relaxed) != 0
    }

    /// Adds to `picks` whom the resolver wants rolled back. All groups are judged before any pick takes
    /// effect. With `threads`, the shards are shared out.
    pub fn pick<'a>(
        &mut self,
        threads: Option<usize>,
        find: &(impl Fn(u32) -> Candidate<'a, P> + Sync),
        picks: &mut Vec<EntityId>,
    ) where
        P: 'a,
    {
        let suspected = mem::take(self.suspected.get_mut());
        let pick = |shard: usize| lock(&self.shards[shard]).pick(&self.constraint, find);
        match threads {
            Some(threads) => parallel::for_each(threads, ones(suspected), pick),
            None => ones(suspected).for_each(pick),
        }
        for number in ones(suspected) {
            let shard = unshared(&mut self.shards[number]);
            picks.append(&mut shard.picks);
            *self.suspected.get_mut() |= u64::from(!shard.groups.suspects.is_empty()) << number;
            self.stuck |= u64::from(!shard.stuck.is_empty()) << number;
        }
    }

    /// Counts the stuck groups that still fail. They stay suspects, to be tried in the next frame.
    pub fn review<'a>(
        &mut self,
        find: &impl Fn(u32) -> Candidate<'a, P>,
        violators: &mut Vec<EntityId>,
    ) -> usize
    where
        P: 'a,
    {
        *self.suspected.get_mut() = self.stuck;
        let failing = ones(mem::take(&mut self.stuck)).map(|number| {
            let shard = unshared(&mut self.shards[number]);
            shard.groups.suspects.append(&mut shard.stuck);
            shard.retain_failing(&self.constraint, find, |shard, _| {
                violators.extend(shard.trial.members.iter().map(Member::id));
                true
            });
            shard.groups.suspects.len()
        });
        failing.sum()
    }
}

/// The places of the bits that are set.
fn ones(mut bits: u64) -> impl ExactSizeIterator<Item = usize> {
    (0..bits.count_ones()).map(move |_| {
        let place = bits.trailing_zeros();
        bits &= bits - 1;
        place as usize
    })
}
