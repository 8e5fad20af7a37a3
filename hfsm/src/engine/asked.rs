//! What `Control` and `Guard` have in common.

use super::pending::Pending;
use super::setting::Setting;
use super::store::Store;
use crate::{Machine, Report, Scope};

/// What a callback did with its handle.
#[derive(Clone, Copy)]
pub struct Answer {
    pub moved: bool,
    pub scheduled: bool,
    /// `consume` for a `Control`, `cancel` for a `Guard`.
    pub stopped: bool,
    pub report: Option<Report>,
}

impl Answer {
    pub const NONE: Self = Self { moved: false, scheduled: false, stopped: false, report: None };
}

/// A scope that can also request.
pub struct Asked<'a, M: Machine> {
    pub scope: Scope<'a, M>,
    pub pending: &'a mut Pending<M>,
    pub answer: Answer,
}

/// Runs a callback that can request.
///
/// One with several requests looks too large to inline until the configuration is known. So a small
/// machine calls it from one relay, which takes the planes by value: LLVM inlines the callback into
/// its only caller, and then prices the relay with constant arguments.
#[inline(always)]
pub fn ask_state<'h, M: Machine, F: FnOnce(Asked<'_, M>) -> Answer>(
    setting: &'h mut Setting<'_, M>,
    pending: &'h mut Pending<M>,
    heads: M::Heads<'h>,
    callback: F,
) -> Answer {
    #[inline]
    fn relay<M: Machine, F: FnOnce(Asked<'_, M>) -> Answer>(
        active: M::Bits,
        mut pending: Pending<M>,
        store: &mut Store<M>,
        caller: M::Caller,
        heads: M::Heads<'_>,
        callback: F,
    ) -> (Pending<M>, Answer) {
        let setting = Setting { caller, ..Setting::new(&active, store) };
        let scope = Scope { setting, heads: M::shorten(heads) };
        let answer = callback(Asked { scope, pending: &mut pending, answer: Answer::NONE });
        (pending, answer)
    }
    if !M::INLINES {
        return callback(Asked { scope: setting.scope(heads), pending, answer: Answer::NONE });
    }
    // As a pointer, the relay is not dissolved before it reaches LLVM.
    let relay: fn(_, _, _, _, M::Heads<'h>, F) -> _ = relay::<M, F>;
    let answer;
    (*pending, answer) =
        relay(*setting.active, *pending, setting.store, setting.caller, heads, callback);
    answer
}
