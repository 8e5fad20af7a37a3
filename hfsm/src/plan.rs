use core::fmt;
use core::marker::PhantomData;

use crate::rules::{Step, Steps, Store, steps_of};
use crate::{
    CanRandomize, CanUtilize, Has, HasPayload, HasPlan, Machine, Request, StateId, SubStateOf,
};

/// One entry of a [`Plan`], as [`Plan::steps`] shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct PlanStep {
    /// The sub-state whose success takes this plan step.
    pub from: StateId,
    /// The target.
    pub to: StateId,
    /// The kind of request.
    pub kind: Request,
}

/// The plan steps that `Head` has yet to take.
///
/// When a sub-state [succeeds](crate::Control::succeed), the first plan step that starts at it is
/// requested. If there is none, the head is told instead. A plan step is removed once its move is
/// made. One that a guard refuses is requested again in each later `update` and `react`, while the
/// sub-state stays.
///
/// A plan survives a failure, and survives when its head leaves and is [resumed](crate::Scope::is_resume).
/// A head that enters afresh has only the plan steps that were added since it last left.
pub struct Plan<'a, M: Machine, Head> {
    /// The steps come first, and the free slots after them.
    slots: &'a mut [Option<Step<M::Payload>>],
    head: PhantomData<fn() -> Head>,
}

impl<'a, M: HasPlan<Head>, Head> Plan<'a, M, Head> {
    pub(crate) fn of(store: &'a mut Store<M>) -> Self {
        let slots = &mut store.steps.slots_mut()[steps_of::<M>(M::ID)];
        Self { slots, head: PhantomData }
    }
}

impl<M: Machine, Head> Plan<'_, M, Head> {
    /// Appends a plan step: when `From` succeeds, `change_to::<To>()`.
    ///
    /// # Errors
    /// If the plan is full.
    pub fn change_to<From: SubStateOf<M, Head>, To>(&mut self) -> Result<&mut Self, PlanFull>
    where
        M: Has<To>,
    {
        self.push::<From, To, ()>(Request::ChangeTo, (), |()| None)
    }

    /// Appends a plan step: when `From` succeeds, `reenter::<To>()`. With `To` as `From`, it repeats.
    ///
    /// # Errors
    /// If the plan is full.
    pub fn reenter<From: SubStateOf<M, Head>, To>(&mut self) -> Result<&mut Self, PlanFull>
    where
        M: Has<To>,
    {
        self.push::<From, To, ()>(Request::Reenter, (), |()| None)
    }

    /// Appends a plan step: when `From` succeeds, `resume::<To>()`.
    ///
    /// # Errors
    /// If the plan is full.
    pub fn resume<From: SubStateOf<M, Head>, To>(&mut self) -> Result<&mut Self, PlanFull>
    where
        M: Has<To>,
    {
        self.push::<From, To, ()>(Request::Resume, (), |()| None)
    }

    /// Appends a plan step: when `From` succeeds, `restart::<To>()`.
    ///
    /// # Errors
    /// If the plan is full.
    pub fn restart<From: SubStateOf<M, Head>, To>(&mut self) -> Result<&mut Self, PlanFull>
    where
        M: Has<To>,
    {
        self.push::<From, To, ()>(Request::Restart, (), |()| None)
    }

    /// Appends a plan step: when `From` succeeds, `utilize::<To>()`.
    ///
    /// # Errors
    /// If the plan is full.
    pub fn utilize<From: SubStateOf<M, Head>, To>(&mut self) -> Result<&mut Self, PlanFull>
    where
        M: Has<To> + CanUtilize,
    {
        self.push::<From, To, ()>(Request::Utilize, (), |()| None)
    }

    /// Appends a plan step: when `From` succeeds, `randomize::<To>()`.
    ///
    /// # Errors
    /// If the plan is full.
    pub fn randomize<From: SubStateOf<M, Head>, To>(&mut self) -> Result<&mut Self, PlanFull>
    where
        M: Has<To> + CanRandomize,
    {
        self.push::<From, To, ()>(Request::Randomize, (), |()| None)
    }

    /// Like [`change_to`](Self::change_to), with a payload for `To`.
    ///
    /// # Errors
    /// If the plan is full. The error holds the payload.
    pub fn change_to_with<From: SubStateOf<M, Head>, To>(
        &mut self,
        payload: M::Value,
    ) -> Result<&mut Self, PlanFull<M::Value>>
    where
        M: HasPayload<To>,
    {
        self.push::<From, To, _>(Request::ChangeTo, payload, |value| Some(M::__wrap(value)))
    }

    /// Like [`reenter`](Self::reenter), with a payload for `To`.
    ///
    /// # Errors
    /// If the plan is full. The error holds the payload.
    pub fn reenter_with<From: SubStateOf<M, Head>, To>(
        &mut self,
        payload: M::Value,
    ) -> Result<&mut Self, PlanFull<M::Value>>
    where
        M: HasPayload<To>,
    {
        self.push::<From, To, _>(Request::Reenter, payload, |value| Some(M::__wrap(value)))
    }

    /// Like [`resume`](Self::resume), with a payload for `To`.
    ///
    /// # Errors
    /// If the plan is full. The error holds the payload.
    pub fn resume_with<From: SubStateOf<M, Head>, To>(
        &mut self,
        payload: M::Value,
    ) -> Result<&mut Self, PlanFull<M::Value>>
    where
        M: HasPayload<To>,
    {
        self.push::<From, To, _>(Request::Resume, payload, |value| Some(M::__wrap(value)))
    }

    fn push<From: SubStateOf<M, Head>, To, P>(
        &mut self,
        kind: Request,
        value: P,
        wrap: fn(P) -> Option<M::Payload>,
    ) -> Result<&mut Self, PlanFull<P>>
    where
        M: Has<To>,
    {
        let Some(slot) = self.slots.iter_mut().find(|slot| slot.is_none()) else {
            return Err(PlanFull { capacity: self.capacity(), payload: value });
        };
        *slot = Some(Step::new(From::ID, kind, <M as Has<To>>::ID, wrap(value)));
        Ok(self)
    }

    /// Removes every plan step.
    pub fn clear(&mut self) -> &mut Self {
        self.slots.fill_with(|| None);
        self
    }

    /// The plan steps, in order.
    pub fn steps(&self) -> impl Iterator<Item = PlanStep> {
        let steps = self.slots.iter().flatten();
        steps.map(|step| PlanStep { from: step.origin, to: step.target, kind: step.kind })
    }

    /// The number of plan steps.
    #[must_use]
    pub fn len(&self) -> usize {
        self.steps().count()
    }

    /// Whether there are no plan steps.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The most plan steps that it can hold, as the machine's options give it.
    #[must_use]
    pub fn capacity(&self) -> usize {
        self.slots.len()
    }
}

impl<M: Machine, Head> fmt::Debug for Plan<'_, M, Head> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named =
            self.steps().map(|step| (M::TREE.at(step.from), step.kind, M::TREE.at(step.to)));
        f.debug_list().entries(named).finish()
    }
}

/// A plan step did not fit, and the plan is unchanged. `P` is its payload.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PlanFull<P = ()> {
    capacity: usize,
    payload: P,
}

impl<P> PlanFull<P> {
    /// The payload that the plan step would have carried.
    pub fn into_payload(self) -> P {
        self.payload
    }
}

impl<P> fmt::Debug for PlanFull<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PlanFull").field("capacity", &self.capacity).finish_non_exhaustive()
    }
}

impl<P> fmt::Display for PlanFull<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the plan is full: it holds {} steps", self.capacity)
    }
}

impl<P> core::error::Error for PlanFull<P> {}
