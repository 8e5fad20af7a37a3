//! Runs a machine from an async task, on any executor.

use core::fmt;
use core::future::{Future, poll_fn};
use core::marker::PhantomData;
use core::pin::{Pin, pin};
use core::task::{Context, Poll};

use crate::rules::Words;
use crate::{Clock, HasActivity, Instant, Machine, Outcome, Runs, Span};

/// Waits for the next event or deadline, and calls the machine. It allocates nothing and knows no runtime.
///
/// Callbacks stay synchronous, so no call spans an `await`: dropping the future of [`run`](Self::run) at any
/// point leaves the machine whole, and another driver can go on with it.
///
/// `A` are the activities that [`during`](Self::during) has added, and `F` is the function of
/// [`inspect`](Self::inspect).
#[must_use = "a driver does nothing until `run` is awaited"]
pub struct Driver<'a, M, C: ?Sized, A = (), F = fn(&M, &mut C, Outcome)> {
    machine: &'a mut M,
    context: &'a mut C,
    activities: A,
    inspect: F,
}

impl<'a, M: Runs<C>, C: Clock<Instant: Instant> + ?Sized> Driver<'a, M, C> {
    /// A driver with no activities.
    pub fn new(machine: &'a mut M, context: &'a mut C) -> Self {
        Self { machine, context, activities: (), inspect: |_, _, _| {} }
    }
}

impl<'a, M: Runs<C>, C: Clock<Instant: Instant> + ?Sized, A, F> Driver<'a, M, C, A, F> {
    /// Gives the state `S` a future, whose result is an event. `S` is listed in the option `activities`.
    ///
    /// `start` makes it right after each call that enters `S`, and when the driver finds `S` active. It is
    /// dropped right after the call in which `S` leaves. It cannot borrow the state or the context.
    pub fn during<S, Start, Fut>(self, start: Start) -> Driver<'a, M, C, (Activity<S, Start>, A), F>
    where
        Start: FnMut(&S, &mut C) -> Fut,
        M: HasActivity<S>,
    {
        let Self { machine, context, activities, inspect } = self;
        Driver { machine, context, activities: (Activity(start, PhantomData), activities), inspect }
    }

    /// Calls `inspect` after each call of the machine, with its outcome.
    pub fn inspect<G: FnMut(&M, &mut C, Outcome)>(self, inspect: G) -> Driver<'a, M, C, A, G> {
        let Self { machine, context, activities, .. } = self;
        Driver { machine, context, activities, inspect }
    }

    /// Enters the machine if need be, and runs it until `events` gives `None`. It is left entered.
    ///
    /// Each event, and each result of an activity, goes to `react`. `update` is called when
    /// [`next_due`](Runs::next_due) says so, for which `sleep` waits that long. A future of `events` is kept
    /// until it is ready, so it need not be safe to cancel. Gives the outcomes of all calls together.
    pub async fn run<E>(
        self,
        events: impl AsyncFnMut() -> Option<E>,
        sleep: impl AsyncFnMut(Span<C>),
    ) -> Outcome
    where
        M: Reacts<C, E>,
        A: Activities<M, C, E>,
        F: FnMut(&M, &mut C, Outcome),
    {
        let Self { machine, context, activities, inspect } = self;
        let task = Task { machine, context, inspect, events, sleep, event: PhantomData };
        activities.pin((), task).await
    }
}

impl<M, C: ?Sized, A, F> fmt::Debug for Driver<'_, M, C, A, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Driver").finish_non_exhaustive()
    }
}

/// A machine whose event is `E`, and so borrows nothing.
#[diagnostic::on_unimplemented(message = "`{E}` is not the event of `{Self}`")]
pub trait Reacts<C: ?Sized, E>: Runs<C> {
    fn take(&mut self, event: &E, context: &mut C) -> Outcome;
}

impl<M: Runs<C> + Machine<Event<'static> = E> + 'static, C: ?Sized, E> Reacts<C, E> for M {
    fn take(&mut self, event: &E, context: &mut C) -> Outcome {
        self.react(event, context)
    }
}

/// How the future of the state `S` is made.
pub struct Activity<S, Start>(Start, PhantomData<fn() -> S>);

/// A list of activities. Each pins its future in a frame of its own, since safe code cannot pin a field.
pub trait Activities<M, C: ?Sized, E> {
    /// Adds these to `running`, and then runs `task`.
    fn pin(
        self,
        running: impl Running<M, C, E>,
        task: impl Run<M, C, E>,
    ) -> impl Future<Output = Outcome>;
}

impl<M, C: ?Sized, E> Activities<M, C, E> for () {
    fn pin(
        self,
        running: impl Running<M, C, E>,
        task: impl Run<M, C, E>,
    ) -> impl Future<Output = Outcome> {
        task.run(running)
    }
}

impl<M, C, E, S, Start, Fut, Rest> Activities<M, C, E> for (Activity<S, Start>, Rest)
where
    M: HasActivity<S>,
    C: ?Sized,
    Start: FnMut(&S, &mut C) -> Fut,
    Fut: Future<Output = E>,
    Rest: Activities<M, C, E>,
{
    async fn pin(self, running: impl Running<M, C, E>, task: impl Run<M, C, E>) -> Outcome {
        let future = pin!(None);
        self.1.pin(Slot { activity: self.0, future, is_new: true, others: running }, task).await
    }
}

/// The futures of the active states.
pub trait Running<M, C: ?Sized, E> {
    /// Drops those of the states that have left.
    fn stop(&mut self, machine: &M);

    /// Starts those of the states that have entered.
    fn start(&mut self, machine: &mut M, context: &mut C);

    /// The result of one that is ready.
    fn poll(&mut self, waker: &mut Context<'_>) -> Poll<E>;
}

impl<M, C: ?Sized, E> Running<M, C, E> for () {
    fn stop(&mut self, _: &M) {}

    fn start(&mut self, _: &mut M, _: &mut C) {}

    fn poll(&mut self, _: &mut Context<'_>) -> Poll<E> {
        Poll::Pending
    }
}

struct Slot<'a, S, Start, Fut, Others> {
    activity: Activity<S, Start>,
    future: Pin<&'a mut Option<Fut>>,
    /// The driver has yet to look at the machine.
    is_new: bool,
    others: Others,
}

impl<M, C, E, S, Start, Fut, Others> Running<M, C, E> for Slot<'_, S, Start, Fut, Others>
where
    M: HasActivity<S>,
    C: ?Sized,
    Start: FnMut(&S, &mut C) -> Fut,
    Fut: Future<Output = E>,
    Others: Running<M, C, E>,
{
    fn stop(&mut self, machine: &M) {
        if !machine.is_active_id(M::ID) || machine.parts().store.entered.0.contains(M::__ACTIVITY) {
            self.future.set(None);
        }
        self.others.stop(machine);
    }

    fn start(&mut self, machine: &mut M, context: &mut C) {
        let entered = &mut machine.parts_mut().store.entered.0;
        let starts = core::mem::take(&mut self.is_new) | entered.contains(M::__ACTIVITY);
        entered.remove(M::__ACTIVITY);
        if let Some(state) = machine.active_state::<S>().filter(|_| starts) {
            self.future.set(Some((self.activity.0)(state, context)));
        }
        self.others.start(machine, context);
    }

    fn poll(&mut self, waker: &mut Context<'_>) -> Poll<E> {
        match self.future.as_mut().as_pin_mut().map(|future| future.poll(waker)) {
            Some(Poll::Ready(event)) => {
                self.future.set(None);
                Poll::Ready(event)
            }
            _ => self.others.poll(waker),
        }
    }
}

/// The driver's loop.
pub trait Run<M, C: ?Sized, E> {
    fn run(self, running: impl Running<M, C, E>) -> impl Future<Output = Outcome>;
}

struct Task<'a, M, C: ?Sized, E, Inspect, Events, Sleep> {
    machine: &'a mut M,
    context: &'a mut C,
    inspect: Inspect,
    events: Events,
    sleep: Sleep,
    event: PhantomData<fn() -> E>,
}

enum Woken<E> {
    Deadline,
    Activity(E),
    Event(Option<E>),
}

impl<M, C, E, Inspect, Events, Sleep> Run<M, C, E> for Task<'_, M, C, E, Inspect, Events, Sleep>
where
    M: Reacts<C, E>,
    C: Clock<Instant: Instant> + ?Sized,
    Inspect: FnMut(&M, &mut C, Outcome),
    Events: AsyncFnMut() -> Option<E>,
    Sleep: AsyncFnMut(Span<C>),
{
    async fn run(self, mut running: impl Running<M, C, E>) -> Outcome {
        let Self { machine, context, mut inspect, mut events, mut sleep, .. } = self;
        let (mut last, mut all) = (machine.apply(context), Outcome::NONE);
        // Each source goes first in turn, so that one which is always ready starves no other.
        let mut first = 0;
        loop {
            let mut event = pin!(events());
            loop {
                all |= last;
                running.stop(machine);
                running.start(machine, context);
                inspect(machine, context, last);
                let mut deadline = pin!(None);
                if let Some(span) = machine.next_due(context) {
                    deadline.set(Some(sleep(span)));
                }
                let woken = poll_fn(|waker| {
                    let mut sources = (first..first + 3).map(|source| match source % 3 {
                        0 => running.poll(waker).map(Woken::Activity),
                        1 => event.as_mut().poll(waker).map(Woken::Event),
                        _ => deadline.as_mut().as_pin_mut().map_or(Poll::Pending, |sleep| {
                            sleep.poll(waker).map(|()| Woken::Deadline)
                        }),
                    });
                    sources.find(Poll::is_ready).unwrap_or(Poll::Pending)
                })
                .await;
                first = (first + 1) % 3;
                match woken {
                    Woken::Deadline => last = machine.update(context),
                    Woken::Activity(event) => last = machine.take(&event, context),
                    Woken::Event(None) => return all,
                    Woken::Event(Some(event)) => {
                        last = machine.take(&event, context);
                        break;
                    }
                }
            }
        }
    }
}
