use std::fmt;
use std::time::Duration;

use hfsm::{Call, Outcome, StateId, StateInfo};

use crate::bits::Bits;
use crate::memory::Memory;
use crate::run::Run;
use crate::scratch::Scratch;
use crate::{Chart, EnterError, EventKey, Host, PropertyKey, StateKey, Value, scxml, sync};

/// One running copy of a [`Chart`]: its active states, properties, history and waiting events.
///
/// It displays as its tree, with the active states marked. Its calls return an [`Outcome`]:
///
/// | True | When |
/// |---|---|
/// | `changed` | a state was entered |
/// | `handled` | a transition with an event was taken |
/// | `succeeded` | an SCXML chart reached a top-level `<final>` |
/// | `failed` | a synchronous chart could not start; [`enter`](Self::enter) says why |
/// | `errored` | an expression or a custom action failed; [`Host::error`] is told why |
/// | `looped`, `overflowed` | one of the [`limits`](crate::limits) was reached |
///
/// If the host panics in a step, the instance is safe to drop or to [`leave`](Self::leave), but
/// the step may be half done.
#[derive(Clone)]
pub struct Instance {
    pub(crate) chart: Chart,
    pub(crate) memory: Memory,
    pub(crate) step_limit: u32,
}

impl Instance {
    /// An instance that has not been entered. Properties that are set now decide how a synchronous
    /// chart starts, and replace the first values of SCXML's `<data>`.
    #[must_use]
    pub fn new(chart: &Chart) -> Self {
        // Making the thread's room now keeps that allocation out of the first step.
        Scratch::lend(&chart.0, |_| ());
        Self { chart: chart.clone(), memory: Memory::new(&chart.0), step_limit: 1 }
    }

    /// Sets the most steps in a synchronous superstep. The default and the least is 1.
    #[must_use]
    pub fn with_step_limit(mut self, steps: u32) -> Self {
        self.step_limit = steps.max(1);
        self
    }

    /// Sets SCXML's `_sessionid`. The default is 0, so that a run is the same every time.
    #[must_use]
    pub fn with_session_id(mut self, id: u64) -> Self {
        if let Some(session) = &mut self.memory.session {
            session.id = id;
        }
        self
    }

    /// The chart that it runs.
    #[must_use]
    pub fn chart(&self) -> &Chart {
        &self.chart
    }

    /// Enters the initial states. An SCXML chart then runs until it waits. Does nothing if the
    /// instance is already entered.
    ///
    /// # Errors
    /// If the root of a synchronous chart does not resolve.
    pub fn enter<H: Host + ?Sized>(&mut self, host: &mut H) -> Result<Outcome, EnterError> {
        if self.is_entered() {
            return Ok(Outcome::NONE);
        }
        let mut run = Run::begin(Call::Enter, &self.chart, &mut self.memory, host);
        let started = if run.memory.session.is_some() {
            scxml::update(&mut run);
            Ok(())
        } else {
            sync::start(&mut run)
        };
        let outcome = run.end();
        started.map(|()| outcome).map_err(|node| EnterError {
            file: self.chart.0.file.clone(),
            stuck_at: self.chart.0.id(node).to_owned(),
        })
    }

    /// Enters the instance if need be. A synchronous chart then makes one superstep. An SCXML chart
    /// takes each event that is due, in order, and all that follows from it.
    #[inline]
    #[must_use = "only `overflowed` and `looped` tell that events were dropped"]
    pub fn update<H: Host + ?Sized>(&mut self, host: &mut H) -> Outcome {
        self.step(Call::Update, host)
    }

    /// [`send`](Self::send), then [`update`](Self::update).
    #[inline]
    #[must_use = "only `overflowed` and `looped` tell that events were dropped"]
    pub fn react<H: Host + ?Sized>(&mut self, event: EventKey, host: &mut H) -> Outcome {
        self.send(event);
        self.step(Call::React, host)
    }

    #[inline]
    fn step<H: Host + ?Sized>(&mut self, call: Call, host: &mut H) -> Outcome {
        let mut run = Run::begin(call, &self.chart, &mut self.memory, host);
        if run.memory.session.is_some() {
            scxml::update(&mut run);
        } else {
            sync::superstep(&mut run, self.step_limit);
        }
        run.end()
    }

    /// Leaves every active state and drops the waiting events. Properties and history stay.
    pub fn leave<H: Host + ?Sized>(&mut self, host: &mut H) {
        if !self.is_entered() {
            return;
        }
        let mut run = Run::begin(Call::Leave, &self.chart, &mut self.memory, host);
        if run.memory.session.is_some() {
            scxml::leave(&mut run);
        } else {
            sync::leave(&mut run);
        }
        run.end();
    }

    /// Adds an event for the next [`update`](Self::update). In a synchronous chart events are a
    /// set. In SCXML they queue, and a finished chart ignores them.
    #[inline]
    pub fn send(&mut self, event: EventKey) {
        self.send_with(event, Value::Undefined);
    }

    /// Like [`send`](Self::send), with a value for SCXML's `_event.data`.
    #[inline]
    pub fn send_with(&mut self, event: EventKey, data: impl Into<Value>) {
        self.memory.send(&self.chart.0, event, data.into(), |session| session.clock);
    }

    /// Like [`send`](Self::send), for any name. One that the file does not mention is no error: it
    /// can still match an SCXML prefix or `*`, and otherwise does nothing. To have a misspelt name
    /// refused, look it up with [`Chart::event`].
    pub fn send_named(&mut self, name: &str) {
        self.send_named_with(name, Value::Undefined);
    }

    /// Like [`send_named`](Self::send_named), with a value for SCXML's `_event.data`.
    pub fn send_named_with(&mut self, name: &str, data: impl Into<Value>) {
        self.memory.send_named(&self.chart.0, name, data.into(), |session| session.clock);
    }

    /// Moves the instance's clock on. The next [`update`](Self::update) takes the delayed events
    /// that have fallen due, each at its own time. A synchronous chart has no clock.
    ///
    /// The initial states' delays count from when the instance is entered, so [`enter`](Self::enter)
    /// it before the first `advance` if that time is to count.
    #[inline]
    pub fn advance(&mut self, elapsed: Duration) {
        if let Some(session) = &mut self.memory.session {
            session.clock = session.clock.saturating_add(elapsed);
        }
    }

    /// Like [`advance`](Self::advance), for a host that knows the time and not what has elapsed.
    /// The clock starts at zero, and never goes back.
    #[inline]
    pub fn advance_to(&mut self, now: Duration) {
        if let Some(session) = &mut self.memory.session {
            session.clock = session.clock.max(now);
        }
    }

    /// How long the owner may sleep before the next [`update`](Self::update): zero if an event is
    /// pending or SCXML data has been [`set`](Self::set), and `None` if nothing waits. A synchronous
    /// chart's conditions are not looked at.
    #[must_use]
    pub fn next_due(&self) -> Option<Duration> {
        let Some(session) = &self.memory.session else {
            let pending = self.memory.bits.first_in(self.chart.0.layout.events.clone());
            return pending.map(|_| Duration::ZERO);
        };
        if session.has_new_data && self.is_entered() && !self.is_done() {
            return Some(Duration::ZERO);
        }
        session.queue.front().map(|(due, _)| due.saturating_sub(session.clock))
    }

    /// The property's value. One that was never set is false in a synchronous chart.
    #[must_use]
    #[inline]
    pub fn get(&self, property: PropertyKey) -> Value {
        self.memory.get(&self.chart.0, property)
    }

    /// Sets a property. The next [`update`](Self::update) takes the transitions that this enables.
    #[inline]
    pub fn set(&mut self, property: PropertyKey, value: impl Into<Value>) {
        self.memory.set(&self.chart.0, property, value.into());
    }

    /// Whether it has been entered and not left since.
    #[must_use]
    #[inline]
    pub fn is_entered(&self) -> bool {
        self.memory.is_entered()
    }

    /// Whether an SCXML chart has reached a top-level `<final>`, which stays active.
    #[must_use]
    pub fn is_done(&self) -> bool {
        self.done_data().is_some()
    }

    /// The `<donedata>` of a finished SCXML chart; undefined if its `<final>` has none.
    #[must_use]
    pub fn done_data(&self) -> Option<&Value> {
        self.memory.session.as_ref()?.result.as_ref()
    }

    /// Whether the state is active.
    #[must_use]
    #[inline]
    pub fn is_active(&self, state: StateKey) -> bool {
        self.memory.is_active(&self.chart.0, state)
    }

    /// Whether the state `id` of the chart's tree is active. False for an id outside it.
    #[must_use]
    #[inline]
    pub fn is_active_id(&self, id: StateId) -> bool {
        id.index() < self.chart.0.nodes.len() && self.memory.bits.has(id.index())
    }

    /// The active states, outermost first. `<scxml>` itself is left out.
    pub fn active_states(&self) -> impl Iterator<Item = StateInfo<'_>> {
        let tables = &self.chart.0;
        let active = self.memory.bits.members(tables.all());
        active.map(|node| tables.info(node)).filter(|state| !state.is_headless())
    }
}

impl fmt::Display for Instance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.chart.tree().outline(|id| self.is_active_id(id)).fmt(f)
    }
}

impl fmt::Debug for Instance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.chart.tree().name())?;
        f.debug_list().entries(self.active_states()).finish()
    }
}
