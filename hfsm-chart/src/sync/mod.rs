//! The synchronous dialect's step. docs/synchronous-charts.md has the rules.

mod guard;
mod plan;
mod resolve;
mod shortcut;

pub(crate) use guard::Guard;
use hfsm::__private::records;
use hfsm::{Callback, Outcome};
pub(crate) use plan::Move;
use plan::{Findings, Planner};
pub(crate) use resolve::{Waypoint, mark_if_free};
pub(crate) use shortcut::Shortcut;

use crate::bits::{Bits, words_for};
use crate::memory::Memory;
use crate::run::Run;
use crate::scratch::Scratch;
use crate::tables::{ROOT, Tables};
use crate::{Action, Host};

/// Enters the root, or gives the node that does not resolve.
#[inline(never)]
pub(crate) fn start<H: Host + ?Sized>(run: &mut Run<'_, H>) -> Result<(), usize> {
    Scratch::lend(run.tables, |scratch| {
        let mut planner = Planner::new(run.tables, run.memory, scratch);
        let is_legal = planner.plan_entry(false);
        let Planner { stuck_at, findings, .. } = planner;
        report(run, findings);
        if !is_legal {
            run.outcome |= Outcome::FAILED;
            return Err(stuck_at);
        }
        run.record_switch(None, Some(ROOT));
        apply(run, scratch, false);
        Ok(())
    })
}

/// Enters those of `wanted` that are not active, and whatever else they need.
pub(crate) fn complete<H: Host + ?Sized>(run: &mut Run<'_, H>, wanted: &[u64]) {
    Scratch::lend(run.tables, |scratch| {
        let mut planner = Planner::new(run.tables, run.memory, scratch);
        planner.scratch.entering.add_from(wanted, run.tables.all());
        planner.plan_entry(true);
        let findings = planner.findings;
        report(run, findings);
        for state in run.memory.bits.members(run.tables.all()) {
            scratch.entering.put(state, false);
        }
        apply(run, scratch, false);
    });
}

pub(crate) fn leave<H: Host + ?Sized>(run: &mut Run<'_, H>) {
    Scratch::lend(run.tables, |scratch| {
        let planner = Planner::new(run.tables, run.memory, scratch);
        planner.scratch.exiting.add_from(&planner.memory.bits, run.tables.all());
        run.record_switch(Some(ROOT), None);
        apply(run, scratch, false);
    });
    drop_events(run);
}

#[inline]
pub(crate) fn superstep<H: Host + ?Sized>(run: &mut Run<'_, H>, limit: u32) {
    if !run.memory.is_entered() && start(run).is_err() {
        return;
    }
    for _ in 0..limit {
        if !step(run) {
            break;
        }
    }
}

/// Makes one step. True if it exited or entered anything.
#[inline]
fn step<H: Host + ?Sized>(run: &mut Run<'_, H>) -> bool {
    if !run.is_observed()
        && let Some(shortcut) = &run.tables.shortcut
        && let Some(outcome) = shortcut.step(run)
    {
        run.outcome |= outcome;
        return outcome.changed();
    }
    planned_step(run)
}

#[inline(never)]
fn planned_step<H: Host + ?Sized>(run: &mut Run<'_, H>) -> bool {
    let tables = run.tables;
    if run.is_observed() {
        record_events(run);
    }
    let Some(first) = first_candidate(tables, &run.memory.bits) else {
        drop_events(run);
        if run.is_heard() {
            stay(run, None);
        }
        return false;
    };
    Scratch::lend(tables, |scratch| {
        let mut planner = Planner::new(tables, run.memory, scratch);
        planner.plan_step(first);
        let findings = planner.findings;
        report(run, findings);
        drop_events(run);
        apply(run, scratch, true)
    })
}

#[inline]
fn report<H: Host + ?Sized>(run: &mut Run<'_, H>, findings: Findings) {
    run.outcome |= findings.outcome;
    if let Some(error) = findings.error {
        run.report(&error);
    }
}

/// The first active state with a transition that may be enabled. Most steps have none.
#[inline]
fn first_candidate(tables: &Tables, bits: &[u64]) -> Option<usize> {
    bits.members(tables.all()).find(|&state| {
        let guards = &tables.guards[tables.nodes[state].transitions.clone()];
        guards.iter().any(|guard| guard.may_hold(bits))
    })
}

#[inline]
fn drop_events<H: ?Sized>(run: &mut Run<'_, H>) {
    run.memory.bits.remove_all(run.tables.layout.events.clone());
}

/// Carries out a plan. True if it enters anything.
#[inline]
fn apply<H: Host + ?Sized>(run: &mut Run<'_, H>, scratch: &mut Scratch, is_step: bool) -> bool {
    let tables = run.tables;
    for state in scratch.exiting.members(tables.all()) {
        note_exit(tables, run.memory, state);
    }
    let mut changed = false;
    for word in 0..tables.layout.state_words {
        let active = &mut run.memory.bits[word];
        *active = *active & !scratch.exiting[word] | scratch.entering[word];
        changed |= scratch.entering[word] != 0;
    }
    if is_step {
        for state in scratch.entering.members(tables.all()) {
            note_entry(tables, run.memory, state);
        }
    }
    run.outcome |= Outcome::CHANGED.when(changed);
    if run.is_heard() {
        tell(run, scratch, is_step);
    }
    changed
}

/// Comes before the active set changes.
#[inline]
fn note_exit(tables: &Tables, memory: &mut Memory, state: usize) {
    memory.remember(tables, state);
    if let Some(event) = tables.nodes[state].exit_event {
        memory.bits.add(tables.event_bit(event));
    }
}

#[inline]
fn note_entry(tables: &Tables, memory: &mut Memory, state: usize) {
    if let Some(event) = tables.nodes[state].enter_event {
        memory.bits.add(tables.event_bit(event));
    }
}

/// Gives the host a plan's actions, and the observer its records.
fn tell<H: Host + ?Sized>(run: &mut Run<'_, H>, scratch: &mut Scratch, is_step: bool) {
    let tables = run.tables;
    remove_repeats(tables, scratch);
    if run.is_observed() {
        record_causes(run, scratch);
    }
    let mut until = tables.nodes.len();
    while let Some(state) = scratch.exiting.last_in(ROOT..until) {
        until = state;
        run.record_callback(state, Callback::Leave);
        run.act(Action::Leave(tables.nodes[state].key));
    }
    if is_step {
        stay(run, Some(&scratch.entering));
    }
    for &waypoint in &scratch.passed {
        run.act(match waypoint {
            Waypoint::Transition(index) => Action::Take(tables.transitions[index].key),
            Waypoint::Node(node) => Action::Pass(tables.nodes[node].key),
        });
    }
    for state in scratch.entering.members(tables.all()) {
        run.record_callback(state, Callback::Enter);
        run.act(Action::Enter(tables.nodes[state].key));
    }
}

/// Several moves can pass through the same element, which still acts once.
fn remove_repeats(tables: &Tables, scratch: &mut Scratch) {
    let Scratch { passed, marks, taken, .. } = scratch;
    if passed.len() < 2 {
        return;
    }
    marks[..tables.layout.state_words].fill(0);
    taken[..words_for(tables.transitions.len())].fill(0);
    passed.retain(|&waypoint| {
        let (seen, index) = match waypoint {
            Waypoint::Transition(index) => (&mut *taken, index),
            Waypoint::Node(node) => (&mut *marks, node),
        };
        let is_new = !seen.has(index);
        seen.add(index);
        is_new
    });
}

fn stay<H: Host + ?Sized>(run: &mut Run<'_, H>, entered: Option<&[u64]>) {
    let mut from = ROOT;
    while let Some(state) = run.memory.bits.first_in(from..run.tables.nodes.len()) {
        from = state + 1;
        if !entered.is_some_and(|entered| entered.has(state)) {
            run.record_callback(state, Callback::Update);
            run.act(Action::Stay(run.tables.nodes[state].key));
        }
    }
}

fn record_events<H: Host + ?Sized>(run: &mut Run<'_, H>) {
    let events = run.tables.layout.events.clone();
    let mut from = events.start;
    while let Some(bit) = run.memory.bits.first_in(from..events.end) {
        from = bit + 1;
        run.record(|tables| records::event(tables.events.name(bit - events.start)));
    }
}

/// Records the transitions taken, then each region that switches.
fn record_causes<H: Host + ?Sized>(run: &mut Run<'_, H>, scratch: &Scratch) {
    let tables = run.tables;
    for &waypoint in &scratch.passed {
        if let Waypoint::Transition(index) = waypoint {
            run.record_transition(index);
        }
    }
    for to in scratch.entering.members(tables.all()) {
        let parent = tables.nodes[to].parent;
        if !scratch.entering.has(parent) {
            let is_restart = scratch.exiting.has(to);
            let from =
                if is_restart { Some(to) } else { scratch.exiting.first_in(tables.below(parent)) };
            run.record_switch(from, Some(to));
        }
    }
}
