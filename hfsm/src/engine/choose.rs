//! Regions that pick their own sub-state.
//!
//! Each choice is written into the pending moves, so it is made once however often it is read.

use super::bits::Words;
use super::hooks::{Rank, Score, call};
use super::layout::Dispatch;
use super::pending::{Pending, Rule};
use super::setting::Setting;
use super::shape::{Child, FIRST, NONE, Strategy};
use super::site::Site;
use super::store::Store;
use super::walk::Walk;
use crate::{Callback, Record};

pub struct Chooser<'a, M: Dispatch<C>, C: ?Sized> {
    pub active: &'a M::Bits,
    pub store: &'a mut Store<M>,
    pub states: &'a mut M::States,
    pub context: &'a mut C,
    pub pending: &'a mut Pending<M>,
}

impl<M: Dispatch<C>, C: ?Sized> Chooser<'_, M, C> {
    /// Makes the choice of a composite, if it is open. Gives the worth of the sub-state if
    /// choosing has worked it out.
    pub fn decide<S: Site<M, C>>(&mut self, site: S, arriving: bool) -> Option<f32> {
        let strategy = match self.pending.open_rule(site.shape(), self.store, arriving)? {
            Rule::Own => site.shape().strategy,
            Rule::Utility => Strategy::Utilitarian,
            Rule::Random => Strategy::Random,
        };
        let remembered = self.store.remembered(site.shape());
        let resumes = matches!(strategy, Strategy::Resumable) && remembered != NONE;
        let (child, worth) = match strategy {
            Strategy::Utilitarian if M::SCORES => self.best(site),
            Strategy::Random if M::ROLLS => self.draw(site),
            Strategy::Selectable => (self.select(site), None),
            Strategy::Resumable => (remembered.max(FIRST), None),
            _ => (FIRST, None),
        };
        self.pending.choose(site.shape(), child, resumes);
        if !matches!(strategy, Strategy::Initial) {
            self.store.observe(|info| Record::Choice {
                region: info(site.shape().id()),
                to: info(site.shape().child_id::<M>(child)),
            });
        }
        worth
    }

    fn select<S: Site<M, C>>(&mut self, site: S) -> Child {
        let mut setting = Setting::new(self.active, self.store);
        setting.announce(site.shape().id(), Callback::Select);
        M::select(site.shape().id(), self.states, setting, self.context)
    }

    fn best<S: Site<M, C>>(&mut self, site: S) -> (Child, Option<f32>) {
        let mut best = (FIRST, 0.0);
        for child in FIRST..=site.shape().child_count() {
            let worth = self.worth(site, child);
            if worth > best.1 {
                best = (child, worth);
            }
        }
        (best.0, Some(best.1))
    }

    #[allow(clippy::cast_possible_truncation, clippy::cast_possible_wrap, clippy::cast_sign_loss)]
    fn draw<S: Site<M, C>>(&mut self, site: S) -> (Child, Option<f32>) {
        let children = FIRST..=site.shape().child_count();
        // One array holds first the ranks and then the weights, as bits.
        let mut words = M::Weights::ZERO;
        let mut top = i32::MIN;
        for child in children.clone() {
            let (setting, errand) =
                (Setting::new(self.active, self.store), (Callback::Rank, Rank(0)));
            let Rank(rank) = call(site, self.states, child, setting, errand, self.context);
            words.set_word(child - FIRST, u64::from(rank as u32));
            top = top.max(rank);
        }
        for child in children.clone() {
            let is_top = words.word(child - FIRST) as i32 == top;
            let weight = if is_top { self.worth(site, child) } else { -1.0 };
            words.set_word(child - FIRST, weight.to_bits().into());
        }
        let weights =
            children.map(|child| (child, f32::from_bits(words.word(child - FIRST) as u32)));
        let (child, worth) =
            weighted(weights.filter(|&(_, weight)| weight >= 0.0), M::roll(self.context));
        (child, Some(worth))
    }

    /// The score of `child` times the worth of what would be active below it.
    fn worth<S: Site<M, C>>(&mut self, site: S, child: Child) -> f32 {
        let (setting, errand) =
            (Setting::new(self.active, self.store), (Callback::Score, Score(1.0)));
        let Score(own) = call(site, self.states, child, setting, errand, self.context);
        let mut below = 1.0;
        site.descend(child, Valuing { chooser: self, worth: &mut below });
        usable(usable(own) * below)
    }
}

/// NaN and negative scores count as zero, and infinity as the largest number.
fn usable(score: f32) -> f32 {
    if score > 0.0 { score.min(f32::MAX) } else { 0.0 }
}

/// The candidate that `roll` falls on. If no weight is positive, each has the same chance.
fn weighted(candidates: impl Iterator<Item = (Child, f32)> + Clone, roll: u32) -> (Child, f32) {
    let is_flat = candidates.clone().all(|(_, weight)| weight == 0.0);
    let share = |weight: f32| if is_flat { 1.0 } else { f64::from(weight) };
    let total: f64 = candidates.clone().map(|(_, weight)| share(weight)).sum();
    let mut rest = total * f64::from(roll) / (f64::from(u32::MAX) + 1.0);
    let mut picked = (FIRST, 0.0);
    for candidate in candidates.filter(|&(_, weight)| share(weight) > 0.0) {
        picked = candidate;
        rest -= share(candidate.1);
        if rest < 0.0 {
            break;
        }
    }
    picked
}

/// Works out what the sub-states of a region that would be entered are worth.
struct Valuing<'v, 'a, M: Dispatch<C>, C: ?Sized> {
    chooser: &'v mut Chooser<'a, M, C>,
    worth: &'v mut f32,
}

impl<M: Dispatch<C>, C: ?Sized> Walk<M, C> for Valuing<'_, '_, M, C> {
    #[allow(clippy::cast_precision_loss, reason = "a region has too few branches to round")]
    fn region<S: Site<M, C>>(self, site: S) -> bool {
        let Self { chooser, worth } = self;
        *worth = if S::IS_COMPOSITE {
            chooser.decide(site, true).unwrap_or_else(|| {
                chooser.worth(site, chooser.pending.next(site.shape(), chooser.store, FIRST))
            })
        } else {
            let count = site.shape().child_count();
            usable((FIRST..=count).map(|child| chooser.worth(site, child) / count as f32).sum())
        };
        false
    }
}
