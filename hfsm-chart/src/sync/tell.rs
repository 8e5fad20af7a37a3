//! Gives the host a step's actions, and the observer its records.
//!
//! The loops go by words and cannot panic, so that the optimiser can drop those that nobody hears.

use hfsm::Callback;
use hfsm::Record;

use crate::bits::words_for;
use crate::host::{Action, Host};
use crate::routes::{Plan, Waypoint};
use crate::run::Run;

/// Unlike the usual loop over bits, it can be seen to end.
#[inline]
fn members_of(word: usize, mut bits: u64) -> impl Iterator<Item = usize> {
    (0..bits.count_ones()).map(move |_| {
        let member = word * 64 + bits.trailing_zeros() as usize;
        bits &= bits.wrapping_sub(1);
        member
    })
}

#[inline]
fn word_of(set: &[u64], word: usize) -> u64 {
    set.get(word).copied().unwrap_or(0)
}

/// `exited` has what each edit of the plans has exited.
#[inline]
pub(super) fn tell<H: Host + ?Sized>(
    run: &mut Run<'_, H>,
    plans: &[&Plan],
    exited: &[u64],
    is_step: bool,
) {
    if run.is_observed() {
        record_causes(run, plans);
    }
    let mut place = plans.iter().map(|plan| plan.edits.len()).sum::<usize>();
    for plan in plans.iter().rev() {
        for edit in plan.edits.iter().rev() {
            place = place.wrapping_sub(1);
            for from_top in members_of(0, word_of(exited, place).reverse_bits()) {
                let state = edit.word * 64 + 63 - from_top;
                run.record_callback(state, Callback::Leave);
                run.act(|tables| Action::Leave(tables.nodes[state].key));
            }
        }
    }
    if is_step {
        stay(run, plans);
    }
    for plan in plans {
        for &waypoint in &plan.passed {
            run.act(|tables| match waypoint {
                Waypoint::Transition(index) => Action::Take(tables.transitions[index].key),
                Waypoint::Node(node) => Action::Pass(tables.nodes[node].key),
            });
        }
    }
    for plan in plans {
        for edit in &plan.edits {
            for state in members_of(edit.word, edit.entered) {
                run.record_callback(state, Callback::Enter);
                run.act(|tables| Action::Enter(tables.nodes[state].key));
            }
        }
    }
}

#[inline]
fn stay<H: Host + ?Sized>(run: &mut Run<'_, H>, plans: &[&Plan]) {
    for word in 0..run.tables.layout.state_words {
        let mut stayed = word_of(&run.memory.bits, word);
        if stayed == 0 {
            continue;
        }
        for plan in plans {
            for edit in &plan.edits {
                stayed &= if edit.word == word { !edit.entered } else { u64::MAX };
            }
        }
        for state in members_of(word, stayed) {
            run.record_callback(state, Callback::Update);
            run.act(|tables| Action::Stay(tables.nodes[state].key));
        }
    }
}

#[inline]
pub(super) fn record_events<H: Host + ?Sized>(run: &mut Run<'_, H>) {
    if !run.is_observed() {
        return;
    }
    let tables = run.tables;
    for word in 0..words_for(tables.events.len()) {
        let pending = word_of(&run.memory.bits, tables.layout.state_words + word);
        // The properties that follow the events have no name among them.
        for event in members_of(word, pending) {
            if let Some(name) = tables.events.get(event) {
                run.record(|_| Record::event(name));
            }
        }
    }
}

/// Records the transitions taken, then each region that switches.
#[inline]
fn record_causes<H: Host + ?Sized>(run: &mut Run<'_, H>, plans: &[&Plan]) {
    for plan in plans {
        for &waypoint in &plan.passed {
            if let Waypoint::Transition(index) = waypoint {
                run.record_transition(index);
            }
        }
    }
    for plan in plans {
        for &(from, to) in &plan.switches {
            run.record_switch(from, Some(to));
        }
    }
}
