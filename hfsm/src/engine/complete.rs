//! Carries reports of success and failure upwards: to a plan, else to the head.

use super::dispatch::Dispatch;
use crate::rules::{Parts, Store, Tables, Words};
use crate::{Outcome, Report, StateId};

/// Acts on this turn's reports. The outcome tells what reached the top.
#[inline]
pub fn complete<M: Dispatch<C>, C: ?Sized>(parts: &mut Parts<M>, context: &mut C) -> Outcome {
    if parts.store.reports.any_new() { climb(parts, false, context) } else { Outcome::NONE }
}

/// Acts on this turn's reports, and with `again` on the kept results.
pub fn climb<M: Dispatch<C>, C: ?Sized>(
    parts: &mut Parts<M>,
    again: bool,
    context: &mut C,
) -> Outcome {
    let report = report_of(parts, StateId::ROOT, again, context);
    parts.store.reports.clear_new();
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
    again: bool,
    context: &mut C,
) -> Option<Report> {
    let result = result_below(parts, id, again, context);
    if let Some(result) = result.or_else(|| parts.store.kept_result(id).filter(|_| again)) {
        parts.store.begin_result(id, result);
        if M::NAMED_TREE.at(id).is_headless() {
            parts.store.end_result(id);
            return Some(result);
        }
        let (region, child) = (M::node(id).region(), M::node(id).child());
        match result {
            Report::Success => M::call_succeeded(parts, region, child, context),
            Report::Failure => M::call_failed(parts, region, child, context),
        };
        parts.store.end_result(id);
    }
    parts.store.take_report(id, again)
}

/// Works out the result of the region of `head` from the reports in it, innermost first.
fn result_below<M: Dispatch<C>, C: ?Sized>(
    parts: &mut Parts<M>,
    head: StateId,
    again: bool,
    context: &mut C,
) -> Option<Report> {
    let mut result = None;
    for region in M::regions_of(M::node(head)) {
        let id = M::sub_state(region, parts.store.regions.active(region));
        match report_of(parts, id, again, context) {
            Some(Report::Success) if !parts.store.take_step(head, id) => {
                result.get_or_insert(Report::Success);
                parts.store.reports.finished.assign(id.index(), M::is_branch(region));
            }
            Some(Report::Failure) => {
                result = Some(Report::Failure);
                if M::is_branch(region) {
                    parts.store.unfinish(region);
                }
            }
            _ => {}
        }
    }
    let is_finished = |id| parts.store.reports.finished.contains(id);
    result.filter(|&result| {
        result == Report::Failure || Store::<M>::branches_of(head).all(is_finished)
    })
}
