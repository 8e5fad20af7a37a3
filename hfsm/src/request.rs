use core::fmt;

use crate::engine::{Answer, Asked, Branch, Fixed, Found, Pending, Route, Store, TopRegion};
use crate::{Control, Guard, Has, Machine, StateId};

/// A kind of request, for [`Requests::request`]. Each is named after the method that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Request {
    /// See [`Control::change_to`].
    ChangeTo,
    /// See [`Control::reenter`].
    Reenter,
    /// See [`Control::resume`].
    Resume,
    /// See [`Control::resume_shallow`].
    ResumeShallow,
    /// See [`Control::schedule`].
    Schedule,
}

/// Why a request by id was refused. Nothing was changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RequestError {
    /// The machine has no state with this id.
    NoSuchState(StateId),
    /// No composite region is above this state, so none can remember it.
    CannotSchedule(StateId),
}

impl fmt::Display for RequestError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchState(id) => write!(f, "the machine has no state with id {}", id.index()),
            Self::CannotSchedule(id) => {
                write!(f, "state {} cannot be scheduled: no composite is above it", id.index())
            }
        }
    }
}

impl core::error::Error for RequestError {}

/// The requests beyond the core five, for a machine, a [`Control`] and a [`Guard`] alike.
///
/// This trait is sealed.
pub trait Requests<M: Machine>: Source<M> {
    /// Makes a request whose kind and target are known only at run time.
    ///
    /// # Errors
    /// If the machine has no such id, or cannot make this request for it.
    fn request(&mut self, kind: Request, target: StateId) -> Result<(), RequestError> {
        if target.index() >= M::TREE.id_count() {
            return Err(RequestError::NoSuchState(target));
        }
        if kind != Request::Schedule {
            self.requester().request_id(kind, target);
            return Ok(());
        }
        let branch = Branch::of::<M>(target);
        if branch.region.is_top() {
            return Err(RequestError::CannotSchedule(target));
        }
        self.requester().remember(branch);
        Ok(())
    }
}

impl<M: Machine> Requests<M> for M {}
impl<M: Machine> Requests<M> for Control<'_, M> {}
impl<M: Machine> Requests<M> for Guard<'_, M> {}

/// Something that can make requests.
pub trait Source<M: Machine> {
    /// Borrows what a request reads and writes.
    fn requester(&mut self) -> Requester<'_, M>;
}

impl<M: Machine> Source<M> for M {
    #[inline(always)]
    fn requester(&mut self) -> Requester<'_, M> {
        let parts = self.parts_mut();
        TopRegion::flag_request::<M>(&mut parts.active);
        Requester {
            active: &parts.active,
            store: &mut parts.store,
            pending: &mut parts.pending,
            answer: None,
            overrules: true,
        }
    }
}

/// Makes one request on behalf of the owner, a `Control` or a `Guard`.
pub struct Requester<'a, M: Machine> {
    active: &'a M::Bits,
    store: &'a mut Store<M>,
    pending: &'a mut Pending<M>,
    /// `None` for the owner.
    answer: Option<&'a mut Answer>,
    overrules: bool,
}

impl<'a, M: Machine> Requester<'a, M> {
    #[inline(always)]
    pub(crate) fn of(asked: &'a mut Asked<'_, M>, overrules: bool) -> Self {
        let Asked { scope, pending, answer } = asked;
        Self { active: scope.active, store: scope.store, pending, answer: Some(answer), overrules }
    }

    #[inline(always)]
    pub(crate) fn request<S>(self, kind: Request)
    where
        M: Has<S>,
    {
        if M::FOLDS_REQUESTS {
            let target = const { M::SHAPES[<M as Has<S>>::ID.index()] };
            let route = self.route(kind);
            // On copies the compiler can see that the planes do not overlap.
            let (active, mut pending) = (*route.active, *route.pending);
            Route { active: &active, pending: &mut pending, ..route }
                .to(Fixed::<M::Parent>::NEW, target);
            *route.pending = pending;
        } else {
            self.request_id(kind, M::ID);
        }
    }

    #[inline(always)]
    fn request_id(self, kind: Request, target: StateId) {
        #[inline(never)]
        fn by_table<M: Machine>(route: Route<'_, M>, target: StateId) {
            let target = M::SHAPES[target.index()];
            route.to(Found::parent_of::<M>(target), target);
        }
        by_table(self.route(kind), target);
    }

    #[inline(always)]
    fn route(self, kind: Request) -> Route<'a, M> {
        if let Some(answer) = self.answer {
            answer.moved = true;
        }
        Route { active: self.active, pending: self.pending, kind, overrules: self.overrules }
    }

    #[inline(always)]
    pub(crate) fn schedule<S>(self)
    where
        M: Has<S>,
    {
        self.remember(const { Branch::of::<M>(M::ID) });
    }

    #[inline(always)]
    fn remember(self, branch: Branch) {
        if let Some(answer) = self.answer {
            answer.scheduled = true;
        }
        self.store.remember(branch.region, branch.child);
    }
}
