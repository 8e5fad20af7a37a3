//! Makes records for `hfsm-chart`. Another crate cannot name all the fields of a variant that may grow.

use crate::{Call, Callback, Outcome, Record, Request, StateInfo};

macro_rules! constructors {
    ($($name:ident: $variant:ident { $($field:ident: $type:ty),+ })+) => {$(
        /// The variant of this name.
        #[must_use]
        #[inline]
        pub const fn $name<'a>($($field: $type),+) -> Record<'a> {
            Record::$variant { $($field),+ }
        }
    )+};
}

constructors! {
    begin: Begin { call: Call }
    callback: Callback { state: StateInfo<'a>, callback: Callback }
    switch: Switch { from: Option<StateInfo<'a>>, to: Option<StateInfo<'a>> }
    event: Event { name: &'a str }
    transition: Transition { from: StateInfo<'a>, index: usize, event: &'a str, condition: &'a str }
    end: End { outcome: Outcome }
}

/// A request that comes from no line of Rust.
#[must_use]
#[inline]
pub const fn request<'a>(
    from: Option<StateInfo<'a>>,
    to: StateInfo<'a>,
    kind: Request,
) -> Record<'a> {
    Record::Request { from, to, kind, location: None, reason: None }
}
