//! Carries reports of success and failure upwards: to a plan, else to the head.

use super::dispatch::Dispatch;
use crate::rules::{FIRST, Parts, Tables, Words};
use crate::{Outcome, Report, StateId};

/// Acts on this turn's reports. The outcome tells what reached the top.
#[inline]
pub fn complete<M: Dispatch<C>, C: ?Sized>(parts: &mut Parts<M>, context: &mut C) -> Outcome {
    if !parts.store.has_reports() {
        return Outcome::NONE;
    }
    let report = report_of(parts, StateId::ROOT, context);
    parts.store.clear_reports();
    match report {
        Some(Report::Success) => Outcome::SUCCEEDED,
        Some(Report::Failure) => Outcome::FAILED,
        None => Outcome::NONE,
    }
}

/// Tells the state `id` the result of its region, if there is one, and gives what it reports itself.
fn report_of<M: Dispatch<C>, C: ?Sized>(
    parts: &mut Parts<M>,
    id: StateId,
    context: &mut C,
) -> Option<Report> {
    if let Some(report) = result_below(parts, id, context) {
        if M::NAMED_TREE.at(id).is_headless() {
            return Some(report);
        }
        let (region, child) = (M::node(id).region(), M::node(id).child());
        match report {
            Report::Success => M::call_succeeded(parts, region, child, context),
            Report::Failure => M::call_failed(parts, region, child, context),
        };
    }
    parts.store.report_of(id)
}

/// Works out the result of the region of `head` from the reports in it, innermost first.
fn result_below<M: Dispatch<C>, C: ?Sized>(
    parts: &mut Parts<M>,
    head: StateId,
    context: &mut C,
) -> Option<Report> {
    let (regions, mut result) = (M::regions_of(M::node(head)), None);
    for region in regions.clone() {
        let id = M::sub_state(region, parts.store.regions.active(region));
        match report_of(parts, id, context) {
            Some(Report::Success) if !parts.store.take_step(head, id) => {
                result.get_or_insert(Report::Success);
                parts.store.finished.assign(id.index(), M::is_branch(region));
            }
            Some(Report::Failure) => {
                result = Some(Report::Failure);
                parts.store.finished.remove(id.index());
            }
            _ => {}
        }
    }
    if result == Some(Report::Success) {
        let finished = &mut parts.store.finished;
        let branches = regions.filter(|&region| M::is_branch(region));
        let branches = branches.map(|branch| M::sub_state(branch, FIRST).index());
        if !branches.clone().all(|id| finished.contains(id)) {
            return None;
        }
        // A head that stays active waits for all its branches again.
        branches.for_each(|id| finished.remove(id));
    }
    result
}
