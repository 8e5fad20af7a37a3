//! What `Control` and `Guard` have in common.

use super::pending::Pending;
use super::setting::Setting;
use super::shape::{Child, Shape};
use super::site::Site;
use super::store::Store;
use crate::{Callback, Machine, Report, Scope};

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

/// A callback that can request.
pub trait Question<M: Machine> {
    const CALLBACK: Callback;

    /// Runs it on the sub-state `child`.
    fn put<'a, S: Site<M, C>, C: ?Sized>(
        self,
        site: S,
        states: &'a mut M::States,
        child: Child,
        asked: Asked<'a, M>,
        context: &mut C,
    ) -> Answer;
}

/// Puts `question` to the sub-state `child`.
///
/// A callback with several requests looks too large to inline until the configuration is known. So a
/// small machine calls it from one relay, which takes the planes by value: LLVM inlines the callback
/// into its only caller, and then prices the relay with constant arguments.
#[inline(always)]
pub fn consult<M: Machine, C: ?Sized, S: Site<M, C>, Q: Question<M>>(
    site: S,
    (active, pending): (&M::Bits, &mut Pending<M>),
    (store, states): (&mut Store<M>, &mut M::States),
    child: Child,
    question: Q,
    context: &mut C,
) -> Answer {
    #[inline]
    fn relay<M: Machine, C: ?Sized, S: Site<M, C>, Q: Question<M>>(
        active: M::Bits,
        mut pending: Pending<M>,
        (store, states): (&mut Store<M>, &mut M::States),
        (site, child): (S, Child),
        question: Q,
        context: &mut C,
        // Returned, these would be packed into one register, and no longer fold one by one.
        (requested, answer): (&mut Pending<M>, &mut Answer),
    ) {
        let asked = Asked::new::<Q>(site.shape(), &active, store, &mut pending, child);
        *answer = question.put(site, states, child, asked, context);
        *requested = pending;
    }
    if !M::INLINES {
        let asked = Asked::new::<Q>(site.shape(), active, store, pending, child);
        return question.put(site, states, child, asked, context);
    }
    // As a pointer, the relay is not dissolved before it reaches LLVM.
    let relay: fn(_, _, _, _, Q, _, _) = relay::<M, C, S, Q>;
    let mut answer = Answer::NONE;
    relay(
        *active,
        *pending,
        (store, states),
        (site, child),
        question,
        context,
        (pending, &mut answer),
    );
    answer
}

impl<'a, M: Machine> Asked<'a, M> {
    #[inline(always)]
    fn new<Q: Question<M>>(
        region: Shape,
        active: &'a M::Bits,
        store: &'a mut Store<M>,
        pending: &'a mut Pending<M>,
        child: Child,
    ) -> Self {
        let mut setting = Setting::new(active, store);
        if M::OBSERVED {
            setting.announce(region.child_id::<M>(child), Q::CALLBACK);
        }
        Self { scope: setting.into_scope(), pending, answer: Answer::NONE }
    }
}
