//! What both engines have in hand during a call, and how they tell the host.

use hfsm::__private::records;
use hfsm::{Call, Callback, Outcome, Record, Request};

use crate::memory::Memory;
use crate::tables::Tables;
use crate::{Action, Chart, ChartControl, ExecutionError, Host};

pub(crate) struct Run<'a, H: ?Sized> {
    pub chart: &'a Chart,
    pub tables: &'a Tables,
    pub memory: &'a mut Memory,
    pub host: &'a mut H,
    pub outcome: Outcome,
}

impl<'a, H: Host + ?Sized> Run<'a, H> {
    #[inline]
    pub fn begin(call: Call, chart: &'a Chart, memory: &'a mut Memory, host: &'a mut H) -> Self {
        let mut run = Self { chart, tables: &chart.0, memory, host, outcome: Outcome::NONE };
        run.record(|_| records::begin(call));
        run
    }

    #[inline]
    pub fn end(mut self) -> Outcome {
        let outcome = self.outcome;
        self.record(|_| records::end(outcome));
        outcome
    }

    #[inline]
    pub fn is_observed(&mut self) -> bool {
        self.host.observer().is_some()
    }

    /// Whether anyone hears of actions.
    #[inline]
    pub fn is_heard(&mut self) -> bool {
        self.host.wants_actions() || self.is_observed()
    }

    #[inline]
    pub fn record(&mut self, record: impl FnOnce(&'a Tables) -> Record<'a>) {
        if let Some(observer) = self.host.observer() {
            observer.observe(&record(self.tables));
        }
    }

    #[inline]
    pub fn record_callback(&mut self, state: usize, callback: Callback) {
        if self.is_observed() && !self.tables.info(state).is_headless() {
            self.record(|tables| records::callback(tables.info(state), callback));
        }
    }

    #[inline]
    pub fn record_switch(&mut self, from: Option<usize>, to: Option<usize>) {
        self.record(|tables| {
            records::switch(from.map(|node| tables.info(node)), to.map(|node| tables.info(node)))
        });
    }

    #[inline]
    pub fn record_transition(&mut self, index: usize) {
        let Some(observer) = self.host.observer() else { return };
        let transition = &self.tables.transitions[index];
        let from = self.tables.info(transition.source);
        let (event, condition) = (&*transition.event_text, &*transition.condition_text);
        observer.observe(&records::transition(from, index, event, condition));
        for &target in &transition.targets {
            let kind = match self.tables.nodes[target].kind {
                hfsm::Kind::DeepHistory => Request::Resume,
                hfsm::Kind::ShallowHistory => Request::ResumeShallow,
                _ => Request::ChangeTo,
            };
            let to = self.tables.info(target);
            observer.observe(&records::request(Some(from), to, kind));
        }
    }

    #[cold]
    pub fn report(&mut self, error: &ExecutionError) {
        self.outcome |= Outcome::ERRORED;
        self.host.error(error);
    }

    #[inline]
    pub fn act(&mut self, action: Action) {
        if self.host.wants_actions() {
            self.host.act(action, &mut ChartControl { chart: self.chart, memory: self.memory });
        }
    }
}
