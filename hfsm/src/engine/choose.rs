//! Regions that pick their own sub-state.
//!
//! Each choice is written into the pending moves, so it is made once however often it is read.

use super::dispatch::Dispatch;
use super::handles::{announce, scope};
use crate::rules::{Child, FIRST, NONE, Parts, Pending, Rule, Store, Strategy, Tables, Words};
use crate::{Callback, Machine, Record, Select};

/// Makes the choice of a composite, if it is open. Gives the worth of the sub-state if choosing has
/// worked it out.
pub fn choose<M: Dispatch<C>, C: ?Sized>(
    parts: &mut Parts<M>,
    region: usize,
    entering: bool,
    context: &mut C,
) -> Option<f32> {
    let strategy = match parts.store.regions.open_rule(region, entering)? {
        Rule::Own => M::STRATEGIES[region],
        Rule::Utility => Strategy::Utilitarian,
        Rule::Random => Strategy::Random,
    };
    let remembered = parts.store.regions.remembered(region);
    let resumes = strategy == Strategy::Resumable && remembered != NONE;
    let (child, worth) = match strategy {
        Strategy::Utilitarian if M::SCORES => best(parts, region, context),
        Strategy::Random if M::ROLLS => draw(parts, region, context),
        Strategy::Selectable => (M::select_child(parts, region, context), None),
        Strategy::Resumable => (remembered.max(FIRST), None),
        _ => (FIRST, None),
    };
    parts.store.regions.set_pending(region, Pending::Child { child, resumes });
    parts.store.regions.note_unnamed(region);
    if strategy != Strategy::Initial {
        parts.store.observe(|info| Record::Choice {
            region: info(M::head_of(region)),
            to: info(M::sub_state(region, child)),
        });
    }
    worth
}

/// Asks the head of the `Selectable` `region` for its sub-state.
#[inline]
pub fn select<'a, M: Machine, S: Select<M, C>, C: ?Sized>(
    region: usize,
    store: &'a mut Store<M>,
    heads: M::Heads<'a>,
    head: &mut S,
    context: &mut C,
) -> Child {
    if M::OBSERVED {
        let node = M::REGIONS[region].head;
        announce(store, node.region(), node.child(), Callback::Select);
    }
    head.select(&scope(store, heads), context).child
}

fn best<M: Dispatch<C>, C: ?Sized>(
    parts: &mut Parts<M>,
    region: usize,
    context: &mut C,
) -> (Child, Option<f32>) {
    let mut best = (FIRST, 0.0);
    for child in FIRST..=M::child_count(region) {
        let worth = worth(parts, region, child, context);
        if worth > best.1 {
            best = (child, worth);
        }
    }
    (best.0, Some(best.1))
}

#[allow(clippy::cast_possible_wrap, clippy::cast_sign_loss)]
fn draw<M: Dispatch<C>, C: ?Sized>(
    parts: &mut Parts<M>,
    region: usize,
    context: &mut C,
) -> (Child, Option<f32>) {
    let children = FIRST..=M::child_count(region);
    // One array holds first the ranks and then the weights, as bits.
    let mut words = M::Weights::ZERO;
    let mut top = i32::MIN;
    for child in children.clone() {
        let rank = M::call_rank(parts, region, child, context);
        words.set_word(child - FIRST, rank as u32);
        top = top.max(rank);
    }
    for child in children.clone() {
        let is_top = words.word(child - FIRST) as i32 == top;
        let weight = if is_top { worth(parts, region, child, context) } else { -1.0 };
        words.set_word(child - FIRST, weight.to_bits());
    }
    let weights = children.map(|child| (child, f32::from_bits(words.word(child - FIRST))));
    let (child, worth) =
        weighted(weights.filter(|&(_, weight)| weight >= 0.0), M::roll_dice(context));
    (child, Some(worth))
}

/// The score of `child` times the worth of what would be active below it: of the sub-state that a
/// composite picks, or the mean of an orthogonal's branches.
#[allow(clippy::cast_precision_loss, reason = "a region has too few branches to round")]
fn worth<M: Dispatch<C>, C: ?Sized>(
    parts: &mut Parts<M>,
    region: usize,
    child: Child,
    context: &mut C,
) -> f32 {
    let id = M::sub_state(region, child);
    let own = M::call_score(parts, region, child, context);
    let inner = M::regions_of(M::node(id));
    let below = match inner.clone().next() {
        None => 1.0,
        Some(first) if M::is_branch(first) => {
            let count = inner.clone().count() as f32;
            usable(inner.map(|branch| worth(parts, branch, FIRST, context) / count).sum())
        }
        Some(composite) => choose(parts, composite, true, context).unwrap_or_else(|| {
            worth(parts, composite, parts.store.regions.next(composite), context)
        }),
    };
    usable(usable(own) * below)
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

#[cfg(test)]
mod tests {
    use super::{usable, weighted};

    #[test]
    fn odd_scores_count_as_the_nearest_usable_one() {
        let scores = [f32::NAN, -1.0, 0.5, f32::INFINITY].map(|score| usable(score).to_bits());
        assert_eq!(scores, [0.0, 0.0, 0.5, f32::MAX].map(f32::to_bits));
    }

    #[test]
    fn a_roll_falls_on_each_candidate_in_proportion() {
        let pick = |weights: [f32; 3], roll| weighted((1..).zip(weights), roll).0;
        let rolls = [0, u32::MAX / 4, u32::MAX / 4 + 1, u32::MAX];
        assert_eq!(rolls.map(|roll| pick([1.0, 0.0, 3.0], roll)), [1, 1, 3, 3]);
        assert_eq!([0, u32::MAX / 2, u32::MAX].map(|roll| pick([0.0; 3], roll)), [1, 2, 3]);
    }
}
