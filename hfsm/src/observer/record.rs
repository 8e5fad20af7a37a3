use core::fmt;
use core::panic::Location;

use crate::{Outcome, Report, Request, StateInfo};

/// One thing that a machine did. It displays as one line of a log.
///
/// Variants may gain fields, so a pattern ends in `..`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Record<'a> {
    /// The owner makes a call. All that follows belongs to it, up to [`End`](Self::End).
    #[non_exhaustive]
    Begin {
        /// Which one.
        call: Call,
    },
    /// A state's callback is about to run, whether or not the state overrides it.
    #[non_exhaustive]
    Callback {
        /// The state.
        state: StateInfo<'a>,
        /// Which callback.
        callback: Callback,
    },
    /// A request is made. The owner's come between calls.
    #[non_exhaustive]
    Request {
        /// The state that asks, or the head whose plan does; `None` for the owner.
        from: Option<StateInfo<'a>>,
        /// The target.
        to: StateInfo<'a>,
        /// The kind of request.
        kind: Request,
        /// The line of Rust that asks, or of the row. `None` for a timer, a plan step and a chart.
        location: Option<&'static Location<'static>>,
        /// What was given to [`because`](crate::Requests::because).
        reason: Option<&'static str>,
    },
    /// A guard has kept its state from entering, or from leaving.
    #[non_exhaustive]
    Refusal {
        /// The guard's state.
        by: StateInfo<'a>,
        /// [`Callback::Substitute`] or [`Callback::LeaveGuard`].
        guard: Callback,
        /// Whether it cancelled. If not, it redirected.
        cancelled: bool,
    },
    /// A composite has picked a sub-state by history, selection, score or chance. This also happens
    /// when it is only being scored, so it may not be entered.
    #[non_exhaustive]
    Choice {
        /// The composite.
        region: StateInfo<'a>,
        /// Its pick.
        to: StateInfo<'a>,
    },
    /// A switch is about to be made. The calls of `leave` and `enter` for these two states, and for
    /// those below them, follow.
    #[non_exhaustive]
    Switch {
        /// The sub-state that leaves; `None` when the machine is entered.
        from: Option<StateInfo<'a>>,
        /// The sub-state that enters; `None` when the machine is left.
        to: Option<StateInfo<'a>>,
    },
    /// A state reports how its work ended.
    #[non_exhaustive]
    Report {
        /// The state.
        by: StateInfo<'a>,
        /// Success or failure.
        report: Report,
    },
    /// A raised event is about to be handled, or a deferred one to be offered again.
    FollowUp,
    /// A chart is about to handle an event. A synchronous step lists each pending one.
    #[non_exhaustive]
    Event {
        /// The event's name.
        name: &'a str,
    },
    /// A chart takes a declared transition. A [`Request`](Self::Request) follows for each target.
    #[non_exhaustive]
    Transition {
        /// The state or pseudo-state that holds it.
        from: StateInfo<'a>,
        /// Its place among the chart's transitions.
        index: usize,
        /// Its events as the file spells them; empty if it needs none.
        event: &'a str,
        /// Its condition as the file spells it; empty if it has none.
        condition: &'a str,
    },
    /// The owner's call returns.
    #[non_exhaustive]
    End {
        /// What it returns.
        outcome: Outcome,
    },
}

/// Constructors, with which another kind of machine reports to an observer, as `hfsm-chart` does.
impl<'a> Record<'a> {
    /// [`Begin`](Self::Begin).
    #[must_use]
    pub const fn begin(call: Call) -> Self {
        Self::Begin { call }
    }

    /// [`Callback`](Self::Callback).
    #[must_use]
    pub const fn callback(state: StateInfo<'a>, callback: Callback) -> Self {
        Self::Callback { state, callback }
    }

    /// [`Request`](Self::Request), with no line of Rust and no reason.
    #[must_use]
    pub const fn request(from: Option<StateInfo<'a>>, to: StateInfo<'a>, kind: Request) -> Self {
        Self::Request { from, to, kind, location: None, reason: None }
    }

    /// [`Switch`](Self::Switch).
    #[must_use]
    pub const fn switch(from: Option<StateInfo<'a>>, to: Option<StateInfo<'a>>) -> Self {
        Self::Switch { from, to }
    }

    /// [`Event`](Self::Event).
    #[must_use]
    pub const fn event(name: &'a str) -> Self {
        Self::Event { name }
    }

    /// [`Transition`](Self::Transition).
    #[must_use]
    pub const fn transition(
        from: StateInfo<'a>,
        index: usize,
        event: &'a str,
        condition: &'a str,
    ) -> Self {
        Self::Transition { from, index, event, condition }
    }

    /// [`End`](Self::End).
    #[must_use]
    pub const fn end(outcome: Outcome) -> Self {
        Self::End { outcome }
    }
}

/// A call that an owner makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Call {
    /// [`Runs::enter`](crate::Runs::enter).
    Enter,
    /// [`Runs::apply`](crate::Runs::apply).
    Apply,
    /// [`Runs::update`](crate::Runs::update).
    Update,
    /// [`Runs::react`](crate::Runs::react).
    React,
    /// [`Runs::leave`](crate::Runs::leave).
    Leave,
    /// The restoring of a snapshot.
    Restore,
}

impl Call {
    /// The method's name.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Enter => "enter",
            Self::Apply => "apply",
            Self::Update => "update",
            Self::React => "react",
            Self::Leave => "leave",
            Self::Restore => "restore",
        }
    }
}

/// A callback of a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Callback {
    /// [`State::substitute`](crate::State::substitute).
    Substitute,
    /// [`State::enter`](crate::State::enter).
    Enter,
    /// [`State::update`](crate::State::update).
    Update,
    /// [`State::transition`](crate::State::transition).
    Transition,
    /// [`State::react`](crate::State::react).
    React,
    /// [`State::leave_guard`](crate::State::leave_guard).
    LeaveGuard,
    /// [`State::leave`](crate::State::leave).
    Leave,
    /// [`State::succeeded`](crate::State::succeeded).
    Succeeded,
    /// [`State::failed`](crate::State::failed).
    Failed,
    /// [`Select::select`](crate::Select::select).
    Select,
    /// [`State::score`](crate::State::score).
    Score,
    /// [`State::rank`](crate::State::rank).
    Rank,
}

impl Callback {
    /// The method's name.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Substitute => "substitute",
            Self::Enter => "enter",
            Self::Update => "update",
            Self::Transition => "transition",
            Self::React => "react",
            Self::LeaveGuard => "leave_guard",
            Self::Leave => "leave",
            Self::Succeeded => "succeeded",
            Self::Failed => "failed",
            Self::Select => "select",
            Self::Score => "score",
            Self::Rank => "rank",
        }
    }
}

impl fmt::Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let or = |state: Option<_>, absent| state.map_or(absent, StateInfo::name);
        match *self {
            Self::Begin { call } => write!(f, "begin {}", call.name()),
            Self::Callback { state, callback } => write!(f, "{} {state}", callback.name()),
            Self::Request { from, to, kind, reason, .. } => {
                write!(f, "{} requests {} {to}", or(from, "the owner"), kind.name())?;
                reason.map_or(Ok(()), |reason| write!(f, ": {reason}"))
            }
            Self::Refusal { by, guard, cancelled } => {
                let verb = if cancelled { "cancels" } else { "redirects" };
                write!(f, "{by} {verb} in {}", guard.name())
            }
            Self::Choice { region, to } => write!(f, "{region} chooses {to}"),
            Self::Switch { from, to } => {
                write!(f, "switch {} -> {}", or(from, "(outside)"), or(to, "(outside)"))
            }
            Self::Report { by, report: Report::Success } => write!(f, "{by} succeeds"),
            Self::Report { by, report: Report::Failure } => write!(f, "{by} fails"),
            Self::FollowUp => f.write_str("follow-up event"),
            Self::Event { name } => write!(f, "event {name}"),
            Self::Transition { from, event, condition, .. } => {
                write!(f, "{from} takes a transition")?;
                for (word, text) in [("on", event), ("if", condition)] {
                    if !text.is_empty() {
                        write!(f, " {word} {text}")?;
                    }
                }
                Ok(())
            }
            Self::End { outcome } => write!(f, "end: {outcome}"),
        }
    }
}
