use std::fmt;
use std::time::Duration;

use hfsm::{Call, Outcome, StateId, StateInfo};

use crate::bits::Bits;
use crate::chart::Chart;
use crate::dialect::Dialect;
use crate::errors::EnterError;
use crate::host::Host;
use crate::keys::{EventKey, PropertyKey, StateKey};
use crate::memory::{Memory, Mode, Session};
use crate::run::Run;
use crate::service::Service;
use crate::value::Value;
use crate::{scxml, sync};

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
/// | `errored` | an expression, a script or a request to the host failed; [`Host::error`] is told why |
/// | `looped`, `overflowed` | one of the [`limits`](crate::limits) was reached |
///
/// Cloning an instance that uses the script engine repeats its start and copies its data. If
/// something [cannot be copied](crate::Instance::snapshot), the clone's next call is `errored` and
/// names it.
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
        match chart.dialect() {
            Dialect::Scxml => scxml::warm_up(chart.tables()),
            Dialect::Synchronous => sync::warm_up(chart.tables()),
        }
        Self { chart: chart.clone(), memory: Memory::new(chart.tables()), step_limit: 1 }
    }

    /// Sets the most rounds in one step of a synchronous chart. The default and the least is 1.
    ///
    /// A round takes the pending events, moves, and gives the host its actions. A step goes on
    /// until a round leaves and enters nothing, or until this limit. SCXML ignores it.
    #[must_use]
    pub fn with_step_limit(mut self, steps: u32) -> Self {
        self.step_limit = steps.max(1);
        self
    }

    /// Sets SCXML's `_sessionid`. The default is 0, so that a run is the same every time.
    #[must_use]
    pub fn with_session_id(mut self, id: u64) -> Self {
        if let Some(session) = self.memory.session_mut() {
            session.id = id;
        }
        self
    }

    /// Seeds `Math.random`. Call it before the instance is entered. The default is 0, so that a run
    /// is the same every time. Instances that should roll differently need different seeds.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        if let Some(session) = self.memory.session_mut() {
            session.seed = seed;
        }
        self
    }

    /// The chart that it runs.
    #[must_use]
    pub fn chart(&self) -> &Chart {
        &self.chart
    }

    /// Enters the initial states, at the clock's present time. An SCXML chart then runs until it
    /// waits. Does nothing if the instance is already entered.
    ///
    /// # Errors
    /// If the root of a synchronous chart does not resolve.
    pub fn enter<H: Host + ?Sized>(&mut self, host: &mut H) -> Result<Outcome, EnterError> {
        if self.is_entered() {
            return Ok(Outcome::NONE);
        }
        let mut run = Run::begin(Call::Enter, &self.chart, &mut self.memory, host);
        let started = match &mut run.memory.mode {
            Mode::Scxml(session) => {
                session.now = session.clock;
                scxml::update(&mut run);
                Ok(())
            }
            Mode::Synchronous { .. } => sync::start(&mut run),
        };
        let outcome = run.end();
        started.map(|()| outcome).map_err(|node| EnterError {
            file: self.chart.tables().file.clone(),
            stuck_at: self.chart.tables().id(node).to_owned(),
            place: self.chart.tables().nodes[node].place,
        })
    }

    /// Makes one step, after entering the instance if need be. A synchronous chart makes up to [so
    /// many rounds](Self::with_step_limit). An SCXML chart takes each event that is due, in order,
    /// with all that follows from it.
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
        match run.memory.mode {
            Mode::Scxml(_) => scxml::update(&mut run),
            Mode::Synchronous { .. } => sync::superstep(&mut run, self.step_limit),
        }
        run.end()
    }

    /// Leaves every active state and drops the waiting events. Properties and history stay.
    pub fn leave<H: Host + ?Sized>(&mut self, host: &mut H) {
        if !self.is_entered() {
            return;
        }
        let mut run = Run::begin(Call::Leave, &self.chart, &mut self.memory, host);
        match run.memory.mode {
            Mode::Scxml(_) => scxml::leave(&mut run),
            Mode::Synchronous { .. } => sync::leave(&mut run),
        }
        run.end();
    }

    /// Adds an event for the next [`update`](Self::update). In a synchronous chart events are a
    /// set. In SCXML they queue, and a finished chart ignores them.
    #[inline]
    pub fn send(&mut self, event: EventKey) {
        self.send_with(event, Value::Undefined);
    }

    /// Like [`send`](Self::send), with a value for SCXML's `_event.data`. A synchronous chart takes the
    /// event and refuses the data: its next step is [`errored`](Outcome::errored).
    #[inline]
    pub fn send_with(&mut self, event: EventKey, data: impl Into<Value>) {
        self.memory.send(self.chart.tables(), event, data.into(), |session| session.clock);
    }

    /// Like [`send`](Self::send), for any name. One that the file does not mention is no error: it
    /// can still match an SCXML prefix or `*`, and otherwise does nothing. To have a misspelt name
    /// refused, look it up with [`Chart::event`].
    pub fn send_named(&mut self, name: &str) {
        self.send_named_with(name, Value::Undefined);
    }

    /// Like [`send_named`](Self::send_named), [with data](Self::send_with).
    pub fn send_named_with(&mut self, name: &str, data: impl Into<Value>) {
        let tables = self.chart.tables();
        self.memory.receive(tables, tables.event_named(name), data.into(), |session| session.clock);
    }

    /// The host's services that are running, also for invoked charts. After a silent restore, these
    /// are the ones to start again.
    pub fn services(&self) -> impl Iterator<Item = &Service> {
        self.memory.session().into_iter().flat_map(Session::services)
    }

    /// Adds an event from the host's service with this [`id`](Service::id), which its `<finalize>` will
    /// see. If no such service is running, it does nothing and gives false.
    pub fn reply(&mut self, service: &str, name: &str, data: impl Into<Value>) -> bool {
        self.answer(service, Some(name), &data.into())
    }

    /// Ends the host's service with this [`id`](Service::id), and adds its `done.invoke` event. If no
    /// such service is running, it does nothing and gives false.
    pub fn finish(&mut self, service: &str, data: impl Into<Value>) -> bool {
        self.answer(service, None, &data.into())
    }

    fn answer(&mut self, service: &str, name: Option<&str>, data: &Value) -> bool {
        let clock = self.memory.session().map(|session| session.clock).unwrap_or_default();
        self.memory.answer(self.chart.tables(), service, name, data, clock)
    }

    /// Moves the instance's clock on. The next [`update`](Self::update) takes the delayed events
    /// that have fallen due, each at its own time. A synchronous chart has no clock.
    ///
    /// If that `update` enters the instance, the time counts as having passed since the entry.
    #[inline]
    pub fn advance(&mut self, elapsed: Duration) {
        if let Some(session) = self.memory.session_mut() {
            session.clock = session.clock.saturating_add(elapsed);
        }
    }

    /// Like [`advance`](Self::advance), but sets the clock to `now`. The clock starts at zero, and
    /// never goes back. An instance that has not been entered will start at this time.
    #[inline]
    pub fn advance_to(&mut self, now: Duration) {
        let is_entered = self.is_entered();
        if let Some(session) = self.memory.session_mut() {
            session.clock = session.clock.max(now);
            if !is_entered {
                session.now = session.clock;
            }
        }
    }

    /// How long the owner may sleep before the next [`update`](Self::update): zero if an event is
    /// pending or SCXML data has been [`set`](Self::set), and `None` if nothing waits. It ignores a
    /// synchronous chart's conditions.
    #[must_use]
    pub fn next_due(&self) -> Option<Duration> {
        let Some(session) = self.memory.session() else {
            let pending = self.memory.bits.first_in(self.chart.tables().layout.events.clone());
            return pending.map(|_| Duration::ZERO);
        };
        let due = if self.is_entered() { session.next_due() } else { session.queue.next_due() };
        due.map(|due| due.saturating_sub(session.clock))
    }

    /// Like [`next_due`](Self::next_due), for events alone.
    #[cfg(feature = "crowd")]
    pub(crate) fn next_event(&self) -> Option<Duration> {
        let Some(session) = self.memory.session() else {
            return self.next_due().filter(|_| self.is_entered());
        };
        let children = session.next_child().map(|(due, _)| due);
        let due = session.queue.next_due().into_iter().chain(children).min();
        due.map(|due| due.saturating_sub(session.clock))
    }

    /// The property's value. One that was never set is false in a synchronous chart. A script's value
    /// comes as a copy, with text such as `[a function]` for any part that cannot be copied.
    #[must_use]
    #[inline]
    pub fn get(&self, property: PropertyKey) -> Value {
        self.memory.get(self.chart.tables(), property)
    }

    /// Sets a property. The next [`update`](Self::update) takes the transitions that this enables.
    #[inline]
    pub fn set(&mut self, property: PropertyKey, value: impl Into<Value>) {
        self.memory.set(self.chart.tables(), property, value.into());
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
        self.memory.session()?.result.as_ref()
    }

    /// Whether the state is active.
    #[must_use]
    #[inline]
    pub fn is_active(&self, state: StateKey) -> bool {
        self.memory.is_active(self.chart.tables(), state)
    }

    /// Whether the state `id` of the chart's tree is active. False for an id outside it.
    #[must_use]
    #[inline]
    pub fn is_active_id(&self, id: StateId) -> bool {
        id.index() < self.chart.tables().nodes.len() && self.memory.bits.has(id.index())
    }

    /// The active states, outermost first. `<scxml>` itself is left out.
    pub fn active_states(&self) -> impl Iterator<Item = StateInfo<'_>> {
        let tables = self.chart.tables();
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
