//! Plans a step, and carries the plan out.

use hfsm::Outcome;

use super::known::{EDITS, MOVES, keep_plans, plan_of};
use super::plan::{Findings, Planner};
use super::scratch::Scratch;
use super::tell::{record_events, tell};
use crate::bits::{Bits, members_of};
use crate::host::Host;
use crate::limits;
use crate::memory::{Memory, Mode};
use crate::routes::Plan;
use crate::run::Run;
use crate::tables::{ROOT, Tables};

/// Enters the root, or gives the node that does not resolve.
#[inline(never)]
pub(crate) fn start<H: Host + ?Sized>(run: &mut Run<'_, H>) -> Result<(), usize> {
    Scratch::lend(run.tables, |scratch| {
        let mut planner = planner(run, scratch);
        let is_legal = planner.plan_entry(false);
        let Planner { stuck_at, findings, .. } = planner;
        report(run, findings);
        if !is_legal {
            run.outcome |= Outcome::FAILED;
            return Err(stuck_at);
        }
        run.record_switch(None, Some(ROOT));
        finish(run, scratch, false);
        Ok(())
    })
}

/// Enters those of `wanted` that are not active, and whatever else they need.
pub(crate) fn complete<H: Host + ?Sized>(run: &mut Run<'_, H>, wanted: &[u64]) {
    Scratch::lend(run.tables, |scratch| {
        let mut planner = planner(run, scratch);
        planner.scratch.entering.add_from(wanted, planner.tables.all());
        planner.plan_entry(true);
        let findings = planner.findings;
        report(run, findings);
        for state in run.memory.bits.members(run.tables.all()) {
            scratch.entering.put(state, false);
        }
        finish(run, scratch, false);
    });
}

pub(crate) fn leave<H: Host + ?Sized>(run: &mut Run<'_, H>) {
    Scratch::lend(run.tables, |scratch| {
        scratch.span = run.tables.all();
        scratch.exiting.add_from(&run.memory.bits, run.tables.all());
        run.record_switch(Some(ROOT), None);
        finish(run, scratch, false);
    });
    drop_events(run);
}

#[inline]
pub(crate) fn superstep<H: Host + ?Sized>(run: &mut Run<'_, H>, limit: u32) {
    if !run.memory.is_entered() && start(run).is_err() {
        return;
    }
    // The last step's result is not looked at, which spares the processor a guess.
    if limit == 1 || repeat(run, limit - 1) {
        step(run);
    }
    if let Mode::Synchronous { refused: Some(event) } = run.memory.mode {
        refuse_data(run, event as usize);
    }
}

/// True if every step has changed something.
#[inline(never)]
fn repeat<H: Host + ?Sized>(run: &mut Run<'_, H>, steps: u32) -> bool {
    (0..steps).all(|_| step(run))
}

#[cold]
fn refuse_data<H: Host + ?Sized>(run: &mut Run<'_, H>, event: usize) {
    run.memory.mode = Mode::Synchronous { refused: None };
    let name = run.tables.events.name(event);
    let reason =
        format!("`{name}` came with data, which a synchronous chart cannot take: set a property");
    run.report(&run.tables.error_at(ROOT, reason));
}

/// Makes one step. True if it exited or entered anything.
#[inline]
fn step<H: Host + ?Sized>(run: &mut Run<'_, H>) -> bool {
    record_events(run);
    // The plans that were made at load skip conditions.
    if run.wants_details() {
        return plan_and_step(run);
    }
    let Some(basic) = run.tables.routes.lone_basic_state(&run.memory.bits) else {
        return step_regions(run);
    };
    let Some(plan) = plan_of(run.tables, run.memory, basic) else { return plan_and_step(run) };
    drop_events(run);
    apply(run, &[plan], &mut [0; EDITS], true)
}

#[inline(never)]
fn step_regions<H: Host + ?Sized>(run: &mut Run<'_, H>) -> bool {
    static NOTHING: Plan = Plan {
        edits: Vec::new(),
        passed: Vec::new(),
        switches: Vec::new(),
        has_event: false,
        scope: 0..0,
    };
    let mut plans = [&NOTHING; MOVES];
    let Some(count) = keep_plans(run.tables, run.memory, &mut plans) else {
        return plan_and_step(run);
    };
    drop_events(run);
    apply(run, &plans[..count], &mut [0; EDITS], true)
}

#[inline(never)]
fn plan_and_step<H: Host + ?Sized>(run: &mut Run<'_, H>) -> bool {
    Scratch::lend(run.tables, |scratch| {
        let mut planner = planner(run, scratch);
        planner.plan_step();
        let findings = planner.findings;
        report(run, findings);
        drop_events(run);
        finish(run, scratch, true)
    })
}

#[inline]
fn planner<'a, H: Host + ?Sized>(run: &'a mut Run<'_, H>, scratch: &'a mut Scratch) -> Planner<'a> {
    let tried = run.wants_details().then(Vec::new);
    let mut planner = Planner::new(run.tables, run.memory, scratch);
    planner.findings.tried = tried;
    planner
}

fn finish<H: Host + ?Sized>(run: &mut Run<'_, H>, scratch: &mut Scratch, is_step: bool) -> bool {
    scratch.finish(run.tables, run.is_observed());
    apply(run, &[&scratch.plan], &mut scratch.exited, is_step)
}

#[inline]
fn report<H: Host + ?Sized>(run: &mut Run<'_, H>, findings: Findings) {
    for &(transition, holds) in findings.tried.iter().flatten() {
        run.explain_condition(transition, holds);
    }
    if findings.has_given_up {
        let (depth, work) = (limits::RESOLUTION_DEPTH, limits::WORK);
        let reason = format!(
            "a target is past the limit of {depth} pseudo-states in a row, or {work} in all"
        );
        run.report_limit(Outcome::LOOPED, reason);
    }
    if let Some(error) = findings.error {
        run.report(&error);
    }
}

#[inline]
fn drop_events<H: ?Sized>(run: &mut Run<'_, H>) {
    run.tables.layout.event_bits.remove_from(&mut run.memory.bits);
}

/// Carries out plans that are apart and in document order. True if they enter anything. `exited` is
/// room for a word an edit.
#[expect(clippy::inline_always, reason = "with one plan, its outer loops go")]
#[inline(always)]
fn apply<H: Host + ?Sized>(
    run: &mut Run<'_, H>,
    plans: &[&Plan],
    exited: &mut [u64],
    is_step: bool,
) -> bool {
    if run.tables.is_eventful {
        for plan in plans {
            note_changes(run.tables, run.memory, plan, is_step);
        }
    }
    let (is_heard, mut slots) = (run.is_heard(), exited.iter_mut());
    let (mut entered, mut has_event) = (0, false);
    for plan in plans {
        has_event |= plan.has_event;
        for edit in &plan.edits {
            let active = &mut run.memory.bits[edit.word];
            if is_heard && let Some(slot) = slots.next() {
                *slot = *active & edit.exited;
            }
            *active = *active & !edit.exited | edit.entered;
            entered |= edit.entered;
        }
    }
    run.outcome |= Outcome::CHANGED.when(entered != 0) | Outcome::HANDLED.when(has_event);
    if is_heard {
        tell(run, plans, exited, is_step);
    }
    entered != 0
}

/// Keeps history and raises the generated events. It comes before the active set changes.
fn note_changes(tables: &Tables, memory: &mut Memory, plan: &Plan, is_step: bool) {
    for edit in &plan.edits {
        for state in members_of(edit.word, edit.exited & memory.bits[edit.word]) {
            memory.remember(tables, state);
            if let Some(event) = tables.nodes[state].exit_event {
                memory.bits.add(tables.event_bit(event));
            }
        }
        let entered = members_of(edit.word, if is_step { edit.entered } else { 0 });
        for event in entered.filter_map(|state| tables.nodes[state].enter_event) {
            memory.bits.add(tables.event_bit(event));
        }
    }
}
