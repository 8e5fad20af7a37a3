use hfsm::{Call, Outcome};

use super::capture::capture;
use super::transplant::{Transplant, transplant};
use crate::bits::Bits;
use crate::chart::Chart;
use crate::host::{Action, Host};
use crate::instance::Instance;
use crate::memory::{Memory, Mode};
use crate::run::Run;
use crate::tables::ROOT;
use crate::{scxml, sync};

impl Instance {
    /// Moves to another version of the chart. It does nothing if the instance already runs `chart`, so
    /// it can be called in every frame.
    ///
    /// It keeps the active states, history, properties and waiting events whose names still exist.
    /// Data that nothing has assigned follows the file. Any other states that the new version needs
    /// are entered as usual, and a synchronous composite that does not resolve takes its first
    /// sub-state.
    ///
    /// A state that cannot stay gets [`Action::Leave`], but its `<onexit>` content does not run. If
    /// it was removed, [`Chart::state_info`] has nothing for it. With a chart of the other dialect
    /// the instance leaves, and starts anew at its next step.
    ///
    /// If the edit strands or loses something, the outcome is [`errored`](Outcome::errored), and
    /// [`Host::error`] is told. If the old chart is [strict](Chart::strict) and the new one would
    /// not pass, or the scripts' data cannot be copied at all, the outcome is also
    /// [`failed`](Outcome::failed), and the old chart runs on.
    pub fn reload<H: Host + ?Sized>(&mut self, chart: &Chart, host: &mut H) -> Outcome {
        if self.chart == *chart {
            return Outcome::NONE;
        }
        let refuse = |host: &mut H, reason| {
            host.error(&chart.tables().error_at(ROOT, format!("the old chart runs on: {reason}")));
            Outcome::FAILED | Outcome::ERRORED
        };
        if self.chart.is_strict() && !chart.is_strict() && chart.clone().strict().is_err() {
            let first = chart.warnings().iter().find(|warning| warning.fails_strict);
            return refuse(
                host,
                first.map(|it| format!("line {}: {}", it.line, it.message)).unwrap_or_default(),
            );
        }
        if self.chart.dialect() != chart.dialect() {
            self.leave(host);
            (self.chart, self.memory) = (chart.clone(), Memory::new(chart.tables()));
            return Outcome::NONE;
        }
        // A copy would lack what a silent restore has still to report and cancel.
        let mut earlier = Outcome::NONE;
        if self.memory.session().is_some_and(|session| session.arrival.is_some()) {
            let mut run = Run::begin(Call::Restore, &self.chart, &mut self.memory, host);
            scxml::arrive(&mut run);
            earlier = run.end();
        }
        let mut problems = Vec::new();
        let image = capture(self.chart.tables(), &self.memory, &mut problems);
        let Ok(Transplant { memory, wanted, lost, .. }) = transplant(image, chart, chart) else {
            return refuse(host, "the data of its scripts cannot be copied".to_owned());
        };
        let old = std::mem::replace(&mut self.chart, chart.clone());
        self.memory = memory;
        let mut run = Run::begin(Call::Restore, chart, &mut self.memory, host);
        for (name, reason) in problems {
            run.report(&chart.tables().error_at(ROOT, format!("`{name}` {reason}")));
        }
        for node in lost.iter().filter_map(|name| old.tables().find(name)) {
            run.act(|_| Action::Leave(old.tables().nodes[node].key));
        }
        match run.memory.mode {
            Mode::Scxml(_) => scxml::arrive(&mut run),
            Mode::Synchronous { .. } if wanted.has(ROOT) => sync::complete(&mut run, &wanted),
            Mode::Synchronous { .. } => {}
        }
        earlier | run.end()
    }
}
