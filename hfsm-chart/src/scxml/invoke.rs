//! `<invoke>`: starts, steps and cancels other charts and the host's services.

use std::sync::Arc;

use hfsm::{Call, Outcome};

use super::interpreter::{Interpreter, Parent, interpret};
use crate::bits::Bits;
use crate::chart::Chart;
use crate::content::{Code, Invoke, Source, is_chart_type};
use crate::dialect::Dialect;
use crate::digest::Digest;
use crate::event::{Event, Origin};
use crate::expr::Evaluated;
use crate::host::{ForChild, Host};
use crate::limits;
use crate::load;
use crate::memory::{Child, Invocation, Invoked, Memory};
use crate::run::Run;
use crate::service::Service;
use crate::value::{Object, Value};

/// Starting an engine takes as long as this many microsteps.
const WORK_OF_A_SCRIPT: usize = 4000;

/// The chart that `invoke` runs, given the text of its `src` or `<content>`.
pub(crate) fn child_chart(
    outermost: &Chart,
    parent: &Chart,
    invoke: &Invoke,
    text: &str,
) -> Evaluated<Chart> {
    let chart = match invoke.source {
        Source::None => return Err("<invoke> needs `src` or <content>".to_owned()),
        Source::Inline(child) => Ok(parent.0.children[child].clone()),
        Source::Src(_) => load::child_file(outermost, parent, text),
        Source::Content(_) => load::child_text(outermost, parent, text),
    }?;
    match chart.dialect() {
        Dialect::Scxml => Ok(chart),
        Dialect::Synchronous => {
            Err(format!("{} is not SCXML, so it cannot be invoked", chart.file()))
        }
    }
}

/// It is not generic, so that charts within charts need one more copy of the interpreter, and no more.
fn run_child(child: &mut Child, host: &mut dyn Host, parent: &mut Parent, call: Call) -> Outcome {
    let mut host = ForChild(host);
    let mut run = Run::begin(call, &child.chart, &mut child.memory, &mut host);
    interpret(
        &mut run,
        Some(parent),
        |it| if call == Call::Leave { it.leave() } else { it.update() },
    );
    run.end()
}

impl<H: Host + ?Sized> Interpreter<'_, '_, H> {
    /// Starts those of the active states that have not been started. True if that leaves something
    /// for the present macrostep.
    pub(super) fn start_invocations(&mut self) -> bool {
        let tables = self.tables;
        let mut has_started = false;
        for (index, invoke) in tables.invokes.iter().enumerate() {
            let (bits, is_started) =
                (&mut self.run.memory.bits, tables.layout.invoked.start + index);
            if !bits.has(invoke.state) || bits.has(is_started) {
                continue;
            }
            if self.work > limits::WORK {
                return true;
            }
            bits.add(is_started);
            has_started = true;
            self.forget_earlier_runs(invoke);
            let id = invoke.id.clone();
            let id = id.unwrap_or_else(|| {
                format!("{}.{}", tables.id(invoke.state), self.next_id()).into()
            });
            let invocations = &mut self.session().invocations;
            invocations.push(Invocation { invoke: index, id: id.clone(), invoked: Invoked::Ended });
            let place = invocations.len() - 1;
            if let Err(reason) = self.start_invocation(place, invoke, &id) {
                self.session().invocations[place].invoked = Invoked::Ended;
                _ = self.check::<()>(invoke.place, Err(reason));
            }
        }
        has_started
    }

    /// The end of an earlier run must not be taken for that of the one which starts now.
    fn forget_earlier_runs(&mut self, invoke: &Invoke) {
        let state = self.tables.id(invoke.state);
        let is_generated = |id: &str| {
            id.rsplit_once('.').is_some_and(|it| it.0 == state && it.1.parse::<u64>().is_ok())
        };
        let present: Vec<_> = self.session().invocations.iter().map(|it| it.id.clone()).collect();
        self.drop_invoked_events(|id, _| {
            invoke.id.as_ref().map_or_else(|| is_generated(id), |own| own == id)
                && !present.contains(id)
        });
    }

    fn drop_invoked_events(&mut self, is_stale: impl Fn(&Arc<str>, &Event) -> bool) {
        let parent = self.parent.as_ref().map(|parent| parent.session_id);
        self.session().queue.retain(|event| {
            // What the parent forwards has the id of one of the parent's invocations.
            let is_forwarded = parent.is_some() && event.sender() == parent;
            is_forwarded || !event.invoke_id().is_some_and(|id| is_stale(id, event))
        });
    }

    fn start_invocation(&mut self, place: usize, invoke: &Invoke, id: &Arc<str>) -> Evaluated<()> {
        if self.invocations() >= limits::INVOCATIONS {
            return Err(format!(
                "the instance is past its limit of {} invocations",
                limits::INVOCATIONS
            ));
        }
        if let Some(location) = &invoke.id_location {
            self.evaluator().assign(location, &Code::constant(id.clone()))?;
        }
        let kind = invoke.kind.as_ref().map(|code| self.text(code)).transpose()?;
        let params = self.object_of(&invoke.params)?;
        let (src, content) = match &invoke.source {
            Source::None | Source::Inline(_) => (None, Value::Undefined),
            Source::Src(code) => (Some(self.text(code)?), Value::Undefined),
            Source::Content(code) => (None, self.evaluator().value(code)?),
        };
        let Some(kind) = kind.filter(|kind| !is_chart_type(kind)) else {
            let source = src.or(content.as_str().map(Arc::from)).unwrap_or_default();
            return self.start_child(place, invoke, source, &params);
        };
        let id = format!("{}{id}", self.parent.as_ref().map_or("", |parent| &parent.path)).into();
        let service = Service { id, kind, src, params, content };
        self.session().invocations[place].invoked = Invoked::Service(service.clone());
        let (host, mut control) = self.run.with_control();
        host.invoke(&service, &mut control).map_err(|error| error.to_string())
    }

    fn start_child(
        &mut self,
        place: usize,
        invoke: &Invoke,
        source: Arc<str>,
        params: &Value,
    ) -> Evaluated<()> {
        if self.parent.as_ref().is_some_and(|parent| parent.depth == limits::INVOKE_DEPTH) {
            return Err(format!(
                "invoked charts are past their limit of {} deep",
                limits::INVOKE_DEPTH
            ));
        }
        let chart = child_chart(self.outermost(), self.run.chart, invoke, &source)?;
        let (tables, mut memory) = (chart.tables(), Memory::new(chart.tables()));
        self.work +=
            source.len() / 16 + if tables.program.is_some() { WORK_OF_A_SCRIPT } else { 1 };
        for (name, value) in params.as_object().into_iter().flat_map(Object::iter) {
            if let Some(key) = tables.properties.find(name) {
                memory.put(tables, key, value.clone());
            }
        }
        let serial = self.next_id();
        let own = self.session();
        if let Some(session) = memory.session_mut() {
            let derived = |from| Digest::of("child").and_number(from).and_number(serial).0;
            (session.id, session.seed, session.now) = (derived(own.id), derived(own.seed), own.now);
        }
        own.invocations[place].invoked = Invoked::Chart(Box::new(Child { chart, memory, source }));
        self.update_child(place);
        Ok(())
    }

    fn outermost(&self) -> &Chart {
        self.parent.as_ref().map_or(self.run.chart, |parent| &parent.outermost)
    }

    /// How many are running in the whole instance.
    fn invocations(&mut self) -> usize {
        self.session().running().len() + self.parent.as_ref().map_or(0, |it| it.other_invocations)
    }

    /// Makes a call of the chart that an invocation runs. Gives what that has sent to this one.
    fn call_child(&mut self, place: usize, call: Call) -> Vec<Event> {
        let (all, outermost) = (self.invocations(), self.outermost().clone());
        let (path, depth) =
            self.parent.as_ref().map_or(("", 0), |parent| (&parent.path, parent.depth));
        let Some(session) = self.run.memory.session_mut() else { return Vec::new() };
        let Invocation { id, invoked: Invoked::Chart(child), .. } = &mut session.invocations[place]
        else {
            return Vec::new();
        };
        let Some(inner) = child.memory.session_mut() else { return Vec::new() };
        inner.clock = session.now;
        if call == Call::Leave {
            inner.now = session.now;
        }
        let mut parent = Parent {
            session_id: session.id,
            outermost,
            path: format!("{path}{id}/"),
            depth: depth + 1,
            other_invocations: all - inner.running().len(),
            work: self.work,
            outbox: Vec::new(),
        };
        let outcome = run_child(child, &mut &mut *self.run.host, &mut parent, call);
        self.run.outcome |= Outcome::ERRORED.when(outcome.errored())
            | Outcome::LOOPED.when(outcome.looped())
            | Outcome::OVERFLOWED.when(outcome.overflowed());
        self.work = parent.work;
        parent.outbox
    }

    /// Brings an invoked chart up to the present time, and queues what it has sent.
    pub(super) fn update_child(&mut self, place: usize) {
        let (outbox, tables) = (self.call_child(place, Call::Update), self.tables);
        let session = self.session();
        let invocation = &mut session.invocations[place];
        let Invoked::Chart(child) = &invocation.invoked else { return };
        let translate = |event: Event| {
            let name = tables.event_named(child.chart.tables().name_of(&event.name));
            Event { send_id: event.send_id, ..invocation.event(name, Origin::Sent, event.data) }
        };
        let mut events: Vec<_> = outbox.into_iter().map(translate).collect();
        if let Some(result) = invocation.session().and_then(|child| child.result.clone()) {
            events.push(invocation.end(tables, result));
        }
        for event in events {
            session.enqueue(session.now, event);
        }
    }

    pub(super) fn cancel_invocations_of(&mut self, state: usize) {
        let tables = self.tables;
        let is_own = |invocation: &Invocation| tables.invokes[invocation.invoke].state == state;
        while let Some(place) = self.session().invocations.iter().position(is_own) {
            // It takes what it has been sent, but nothing that it sends now may be heard.
            let session = self.session();
            let due = session.invocations[place].session().and_then(|it| it.queue.next_due());
            if due.is_some_and(|due| due <= session.now) {
                self.call_child(place, Call::Update);
            }
            self.call_child(place, Call::Leave);
            let invocation = self.session().invocations.remove(place);
            self.drop_invoked_events(|id, event| {
                // W3C's test 236 awaits the end of a finished chart after leaving its state.
                let is_end_of_chart = event.origin == Origin::Platform && event.sender().is_some();
                *id == invocation.id && !is_end_of_chart
            });
            self.run.memory.bits.put(tables.layout.invoked.start + invocation.invoke, false);
            if let Invoked::Service(service) = &invocation.invoked {
                self.run.host.cancel(service);
            }
        }
    }

    /// Does what the invocations ask for before transitions are selected for an external event.
    pub(super) fn finalize_and_forward(&mut self) {
        let tables = self.tables;
        let Some(event) = self.session().event.clone() else { return };
        for place in 0..self.session().invocations.len() {
            let invocation = &self.session().invocations[place];
            let (invoke, is_sender) =
                (&tables.invokes[invocation.invoke], event.invoke_id() == Some(&invocation.id));
            // A service would only hear its own words back.
            let is_echo = is_sender && matches!(invocation.invoked, Invoked::Service(_));
            match &invoke.finalize {
                Some(block) if is_sender && block.is_empty() => self.take_back(invoke, &event.data),
                Some(block) if is_sender => self.execute_block(block),
                _ => {}
            }
            if invoke.forwards && !is_echo {
                _ = self.send_to_invocation(invoke.place, place, event.clone());
            }
        }
    }

    fn take_back(&mut self, invoke: &Invoke, data: &Value) {
        for param in invoke.params.iter().filter(|param| param.is_location) {
            if let Some(value) = data.field(&param.name) {
                let value = Code::constant(value.clone());
                _ = self.attempt(param.value.place, |data| data.assign(&param.value.item, &value));
            }
        }
    }
}
