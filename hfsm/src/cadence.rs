use core::time::Duration;

/// A point in the host's loop at which machines can step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// Once a frame.
    Frame,
    /// Once a frame, after the rest of the game's logic.
    Late,
    /// Once for each tick of the fixed time step: none, one or several times a frame.
    FixedTick,
}

/// When a machine, a chart or a crowd steps.
///
/// It reads no clock and steps nothing. The host asks [`due`](Self::due) in each [`Phase`] that
/// its loop has, and steps when the answer is yes. Times count from any fixed start, and must not
/// go backwards. The default is [`frame`](Self::frame).
///
/// ```
/// use core::time::Duration;
/// use hfsm::{Cadence, Phase};
///
/// let mut cadence = Cadence::every(Duration::from_millis(50));
/// let frames = (0..=160).step_by(20);
/// let steps = frames.filter(|&now| cadence.due(Phase::Frame, Duration::from_millis(now)));
/// assert!(steps.eq([0, 60, 100, 160]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cadence {
    phase: Phase,
    rule: Rule,
    /// When the interval or the delay runs out.
    next: Option<Duration>,
    triggered: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Rule {
    Always,
    Every(Duration),
    AfterEvent(Duration),
    Manual,
}

impl Cadence {
    const fn new(rule: Rule) -> Self {
        Self { phase: Phase::Frame, rule, next: None, triggered: false }
    }

    /// In every frame.
    #[must_use]
    pub const fn frame() -> Self {
        Self::new(Rule::Always)
    }

    /// Late in every frame.
    #[must_use]
    pub const fn late() -> Self {
        Self::frame().during(Phase::Late)
    }

    /// In every fixed tick.
    #[must_use]
    pub const fn fixed_tick() -> Self {
        Self::frame().during(Phase::FixedTick)
    }

    /// When first asked, and then once in each `interval`, without drift. Intervals that pass
    /// whole during a stall are skipped: [`fixed_tick`](Self::fixed_tick) is for catching up.
    #[must_use]
    pub const fn every(interval: Duration) -> Self {
        Self::new(Rule::Every(interval))
    }

    /// As soon as it is asked after an [`event`](Self::event). To step for each event, ask after
    /// each.
    #[must_use]
    pub const fn on_event() -> Self {
        Self::after_event(Duration::ZERO)
    }

    /// `delay` after an [`event`](Self::event). Events that come meanwhile share that step, and do
    /// not put it off.
    #[must_use]
    pub const fn after_event(delay: Duration) -> Self {
        Self::new(Rule::AfterEvent(delay))
    }

    /// Only after a [`trigger`](Self::trigger).
    #[must_use]
    pub const fn manual() -> Self {
        Self::new(Rule::Manual)
    }

    /// The same rule, in another phase.
    #[must_use]
    pub const fn during(self, phase: Phase) -> Self {
        Self { phase, ..self }
    }

    /// The one phase in which a step can be due: [`Phase::Frame`] unless another was chosen.
    #[must_use]
    pub const fn phase(&self) -> Phase {
        self.phase
    }

    /// How long after an event its step is due; `None` if events do not count.
    #[must_use]
    pub const fn event_delay(&self) -> Option<Duration> {
        if let Rule::AfterEvent(delay) = self.rule { Some(delay) } else { None }
    }

    /// Notes that an event came at `now`. The host keeps the event itself.
    pub fn event(&mut self, now: Duration) {
        if let Rule::AfterEvent(delay) = self.rule {
            self.next.get_or_insert(now.saturating_add(delay));
        }
    }

    /// Makes the next answer yes, whatever the rule. Several triggers make one step.
    pub const fn trigger(&mut self) {
        self.triggered = true;
    }

    /// Whether to step now. A yes counts as the step taken.
    #[must_use = "a yes counts as the step taken"]
    pub fn due(&mut self, phase: Phase, now: Duration) -> bool {
        if phase != self.phase {
            return false;
        }
        let triggered = core::mem::take(&mut self.triggered);
        match self.rule {
            Rule::Always => true,
            Rule::Manual => triggered,
            Rule::AfterEvent(_) => {
                self.next.take_if(|at| triggered || *at <= now).is_some() || triggered
            }
            Rule::Every(interval) => {
                let Some(late) = now.checked_sub(self.next.unwrap_or(now)) else {
                    return triggered;
                };
                let left = interval.saturating_sub(remainder(late, interval));
                self.next = Some(now.saturating_add(left));
                true
            }
        }
    }
}

impl Default for Cadence {
    fn default() -> Self {
        Self::frame()
    }
}

fn remainder(span: Duration, interval: Duration) -> Duration {
    let nanos = span.as_nanos().checked_rem(interval.as_nanos()).unwrap_or(0);
    Duration::from_nanos(u64::try_from(nanos).unwrap_or(u64::MAX))
}
