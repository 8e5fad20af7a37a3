//! What both engines have in hand during a call, and how they tell the host.

use hfsm::{Call, Callback, Detail, Observer, Outcome, Record, Request};

use crate::bits::Bits;
use crate::chart::Chart;
use crate::control::ChartControl;
use crate::errors::ExecutionError;
use crate::host::{Action, Host};
use crate::memory::Memory;
use crate::tables::{ROOT, Tables};
use crate::value::Quoted;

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
        let mut run = Self { chart, tables: chart.tables(), memory, host, outcome: Outcome::NONE };
        run.record(|_| Record::begin(call));
        run
    }

    #[inline]
    pub fn end(mut self) -> Outcome {
        if self.wants_details() {
            self.explain_the_end();
        }
        let outcome = self.outcome;
        self.record(|_| Record::end(outcome));
        outcome
    }

    #[inline]
    pub fn is_observed(&mut self) -> bool {
        self.host.observer().is_some()
    }

    #[inline]
    pub fn wants_details(&mut self) -> bool {
        listener(self.host).is_some()
    }

    #[cold]
    fn explain_the_end(&mut self) {
        let (tables, Some(observer)) = (self.tables, listener(self.host)) else { return };
        for state in self.memory.bits.members(tables.all()) {
            observer.explain(&Detail::Active(tables.info(state)));
        }
        for (property, name) in self.chart.properties() {
            let value = self.memory.get(tables, property);
            observer.explain(&Detail::Data { name, value: format_args!("{}", Quoted(&value)) });
        }
        // Being watched must not bring the next call nearer to its limit.
        if let Some(script) = self.memory.script() {
            script.take_work();
        }
    }

    /// Tells that the transition `index` has tried its condition.
    #[inline]
    pub fn explain_condition(&mut self, index: usize, holds: bool) {
        let (tables, Some(observer)) = (self.tables, listener(self.host)) else { return };
        let transition = &tables.transitions[index];
        let (from, condition) = (tables.info(transition.source), &*transition.condition_text);
        observer.explain(&Detail::Condition { from, condition, holds });
        observer.explain(&Detail::Place { file: &tables.file, line: transition.line });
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

    // Nothing in these can panic, so that all of it goes where an observer ignores its records.

    #[inline]
    pub fn record_callback(&mut self, state: usize, callback: Callback) {
        if let Some(state) = self.tables.try_info(state) {
            self.record(|_| Record::callback(state, callback));
        }
    }

    #[inline]
    pub fn record_switch(&mut self, from: Option<usize>, to: Option<usize>) {
        self.record(|tables| {
            let info = |node| tables.try_info(node);
            Record::switch(from.and_then(info), to.and_then(info))
        });
    }

    #[inline]
    pub fn record_transition(&mut self, index: usize) {
        let tables = self.tables;
        let Some(observer) = self.host.observer() else { return };
        let Some(transition) = tables.transitions.get(index) else { return };
        let Some(from) = tables.try_info(transition.source) else { return };
        let (event, condition) = (&*transition.event_text, &*transition.condition_text);
        observer.observe(&Record::transition(from, index, event, condition));
        if observer.wants_details() {
            observer.explain(&Detail::Place { file: &tables.file, line: transition.line });
        }
        for &target in &transition.targets {
            let kind = match tables.nodes.get(target).map(|node| node.kind) {
                Some(hfsm::Kind::DeepHistory) => Request::Resume,
                Some(hfsm::Kind::ShallowHistory) => Request::ResumeShallow,
                _ => Request::ChangeTo,
            };
            if let Some(to) = tables.try_info(target) {
                observer.observe(&Record::request(Some(from), to, kind));
            }
        }
    }

    /// Adds `looped` or `overflowed` to the outcome, and names the limit the first time.
    #[cold]
    pub fn report_limit(&mut self, outcome: Outcome, reason: String) {
        if self.outcome | outcome != self.outcome {
            self.outcome |= outcome;
            self.tell_error(&self.tables.error_at(ROOT, reason));
        }
    }

    /// The host, and what it may do to the instance.
    #[inline]
    pub fn with_control(&mut self) -> (&mut H, ChartControl<'_>) {
        (self.host, ChartControl { chart: self.chart, memory: self.memory })
    }

    #[cold]
    pub fn report(&mut self, error: &ExecutionError) {
        self.outcome |= Outcome::ERRORED;
        self.tell_error(error);
    }

    fn tell_error(&mut self, error: &ExecutionError) {
        if let Some(observer) = listener(self.host) {
            observer.explain(&Detail::Error(format_args!("{error}")));
        }
        self.host.error(error);
    }

    #[inline]
    pub fn act(&mut self, action: impl FnOnce(&Tables) -> Action) {
        if self.host.wants_actions() {
            let action = action(self.tables);
            let (host, mut control) = self.with_control();
            host.act(action, &mut control);
        }
    }
}

/// The host's observer, if that wants details.
#[inline]
fn listener<H: Host + ?Sized>(host: &mut H) -> Option<&mut dyn Observer> {
    host.observer().filter(Observer::wants_details)
}
