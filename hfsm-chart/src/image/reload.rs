use hfsm::{Call, Outcome};

use super::{Image, Transplant, complete};
use crate::memory::Memory;
use crate::run::Run;
use crate::{Action, Chart, Host, Instance};

impl Instance {
    /// Moves to another version of the chart, usually from [`Chart::reload`]. It does nothing if
    /// the instance already runs `chart`, so it can be called in every frame.
    ///
    /// The active states, history, properties and waiting events that still exist stay, by name.
    /// A state that cannot stay gets [`Action::Leave`], but none of its `<onexit>` content; if it
    /// was removed, [`Chart::state_info`] has nothing for it. Whatever the new version needs beside
    /// them is entered as usual; a synchronous state that does not resolve takes its first child.
    /// With a chart of the other dialect the instance starts anew.
    pub fn reload<H: Host + ?Sized>(&mut self, chart: &Chart, host: &mut H) -> Outcome {
        if self.chart == *chart {
            return Outcome::NONE;
        }
        if self.chart.dialect() != chart.dialect() {
            self.leave(host);
            (self.chart, self.memory) = (chart.clone(), Memory::new(&chart.0));
            return Outcome::NONE;
        }
        let old = std::mem::replace(&mut self.chart, chart.clone());
        let Transplant { memory, wanted, lost } =
            Image::of(&old.0, &self.memory).transplant(&chart.0);
        self.memory = memory;
        let mut run = Run::begin(Call::Restore, chart, &mut self.memory, host);
        for node in lost.into_iter().filter_map(|name| old.0.find(name)) {
            run.act(Action::Leave(old.0.nodes[node].key));
        }
        complete(&mut run, &wanted);
        if let Some(session) = &mut run.memory.session {
            // The new version may have an eventless transition that is enabled already.
            session.has_new_data = true;
        }
        run.end()
    }
}
