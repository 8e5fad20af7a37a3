//! The traits that the public types promise. A private field can take an auto trait away unseen.

use std::error::Error;
use std::fmt::Debug;
use std::hash::Hash;
use std::rc::Rc;

use hfsm::crowd::{self, EntityId, Limits, Pool, StepReport, WorldSnapshotError};
use hfsm::debug::{Coverage, Diagram, Recorder, Trace};
use hfsm::*;
use static_assertions::assert_impl_all;

use crate::support::Flat;

macro_rules! all_have {
    ($traits:tt for $($type:ty),+) => { $(all_have!(@one $type: $traits);)+ };
    (@one $type:ty: [$($traits:tt)+]) => { assert_impl_all!($type: $($traits)+); };
}

all_have!([Error, Send, Sync, Copy, Eq] for
    RequestError, PlanFull, PlanFull<u8>, SnapshotError, crowd::Error, WorldSnapshotError);

all_have!([Debug, Send, Sync, Copy, Eq, Hash] for
    Cadence, Call, Callback, CompactSnapshot<Flat>, EntityId, Kind, Limits, LogObserver, Outcome,
    Phase, PlanStep, Recent<1>, Report, Request, Restore, SnapshotKind, StateId, StateInfo<'static>,
    StepReport, Switch, TracingObserver, Tracked, MinDuration<u32>, Timed<u32>, Timeout<u32, Rc<u8>>,
    Interval<u32, GoTo<Rc<u8>>>, Interval<u32, Raise<u8>>);

all_have!([Debug, Send, Sync, Copy, PartialEq] for
    MinDuration<f32>, Record<'static>, StateNames, Timed<f32>, Timeout<f32, Rc<u8>>, Tree<'static>);

all_have!([Debug, Send, Sync, Clone] for Coverage, Diagram<'static>, Recorder, Trace);

all_have!([Default] for Cadence, Coverage, Limits, Outcome, Pool, Recorder, StepReport, Trace);

assert_impl_all!(Pool: Debug, Send, Sync);
