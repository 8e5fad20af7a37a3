//! Completes an instance that has come from a snapshot, or from another version of its chart.

use hfsm::Call;

use super::interpreter::{Interpreter, interpret};
use crate::bits::Bits;
use crate::chart::Chart;
use crate::errors::ExecutionError;
use crate::host::Host;
use crate::memory::{Arrival, Memory};
use crate::run::Run;
use crate::tables::ROOT;

/// A host that keeps the errors for one that comes later.
struct Notes<'a>(&'a mut Vec<ExecutionError>);

impl Host for Notes<'_> {
    fn error(&mut self, error: &ExecutionError) {
        self.0.push(error.clone());
    }
}

/// Does the part that takes no host: binds data, and makes the configuration legal. The rest waits
/// for [`arrive`], or for the next call.
pub(crate) fn prepare_arrival(
    chart: &Chart,
    memory: &mut Memory,
    mut arrival: Arrival,
    rebound: &[usize],
) {
    let tables = chart.tables();
    let mut notes = Notes(&mut arrival.reports);
    interpret(&mut Run::begin(Call::Restore, chart, memory, &mut notes), None, |interpreter| {
        for &state in rebound {
            interpreter.bind_data(state);
        }
        if !arrival.wanted.has(ROOT) {
            return;
        }
        interpreter.bind_early_data();
        interpreter.scratch.entering[..arrival.wanted.len()].copy_from_slice(&arrival.wanted);
        let mut from = ROOT;
        while let Some(state) = interpreter.scratch.entering.first_in(from..tables.nodes.len()) {
            from = state + 1;
            interpreter.mark_below(state);
            if !interpreter.run.memory.bits.has(state) {
                arrival.provisional.push(state);
            }
        }
    });
    for &state in &arrival.provisional {
        memory.bits.add(state);
    }
    let is_needed = !(arrival.provisional.is_empty()
        && arrival.finished.is_empty()
        && arrival.cancelled.is_empty()
        && arrival.reports.is_empty());
    if let Some(session) = memory.session_mut() {
        session.arrival = is_needed.then(|| Box::new(arrival));
    }
}

pub(crate) fn arrive<H: Host + ?Sized>(run: &mut Run<'_, H>) {
    interpret(run, None, |interpreter| {
        interpreter.arrive();
        // An event that the host lost earlier is still for the next update to report.
        let has_overflowed = std::mem::take(&mut interpreter.session().has_overflowed);
        interpreter.tell_the_rest();
        interpreter.session().has_overflowed = has_overflowed;
    });
}

impl<H: Host + ?Sized> Interpreter<'_, '_, H> {
    #[inline]
    pub(super) fn arrive(&mut self) {
        if let Some(arrival) = self.session().arrival.take() {
            self.finish_arriving(*arrival);
        }
    }

    #[cold]
    fn finish_arriving(&mut self, arrival: Arrival) {
        for report in &arrival.reports {
            self.run.report(report);
        }
        for service in &arrival.cancelled {
            self.run.host.cancel(service);
        }
        if arrival.provisional.is_empty() && arrival.finished.is_empty() {
            return;
        }
        for &state in &arrival.provisional {
            self.run.memory.bits.put(state, false);
        }
        for state in arrival.finished {
            self.finish(state);
        }
        self.scratch.entering[..arrival.wanted.len()].copy_from_slice(&arrival.wanted);
        self.enter_from_root();
        if !self.settle() {
            self.give_up(false);
        }
    }
}
