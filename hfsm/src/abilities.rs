//! What a machine's tree and options let its states do. Only the macro implements these traits.
//!
//! Each is the bound that a state for any machine writes to use one feature.

use crate::rules::{FollowUps, Layout};
use crate::{Machine, StateId};

/// A machine that has the state `S`.
///
/// Use it as a bound to write a state for any machine with the targets that it needs:
/// `impl<M: Has<Firing>, C: Ammo> State<M, C> for Idle`.
#[diagnostic::on_unimplemented(
    message = "`{S}` is not a state of `{Self}`",
    label = "this names a state that is not in the machine",
    note = "add `{S}` to the tree of `{Self}`, or name one of its states",
    note = "a generic state asks for its target in a bound: `where {Self}: Has<{S}>`"
)]
pub trait Has<S>: Machine {
    /// The run-time id of `S`.
    const ID: StateId;

    #[doc(hidden)]
    type Place;

    #[doc(hidden)]
    fn __state(states: &Self::States) -> &S;

    #[doc(hidden)]
    fn __state_mut(states: &mut Self::States) -> &mut S;

    #[doc(hidden)]
    fn __value(states: &Self::States) -> Option<&S>;
}

/// [`Has`], from the state's side. The compiler tells a thousand impls apart at once if each is for
/// another type, and otherwise compares them pair by pair.
pub trait StateOf<M: Machine> {
    /// See [`Has::ID`].
    const ID: StateId;

    /// [`InComposite`] or `()`.
    type Place;

    /// The state's field.
    fn of(states: &M::States) -> &Self;

    /// The state's field.
    fn of_mut(states: &mut M::States) -> &mut Self;

    /// The same, unless it is scoped and has no value.
    #[inline]
    fn value(states: &M::States) -> Option<&Self> {
        Some(Self::of(states))
    }
}

#[diagnostic::do_not_recommend]
impl<M: Machine, S: StateOf<M>> Has<S> for M {
    const ID: StateId = S::ID;

    type Place = S::Place;

    #[inline]
    fn __state(states: &Self::States) -> &S {
        S::of(states)
    }

    #[inline]
    fn __state_mut(states: &mut Self::States) -> &mut S {
        S::of_mut(states)
    }

    #[inline]
    fn __value(states: &Self::States) -> Option<&S> {
        S::value(states)
    }
}

/// A machine that has the state `S` below a composite, which can remember it.
#[diagnostic::on_unimplemented(
    message = "`{S}` cannot be scheduled in `{Self}`",
    label = "not a state below a composite of this machine",
    note = "only a composite remembers a sub-state: put `{S}` below one, or use `change_to`"
)]
pub trait CanSchedule<S>: Has<S> {}

#[diagnostic::do_not_recommend]
impl<M: Has<S, Place: UnderComposite>, S> CanSchedule<S> for M {}

/// Marks a state that has a composite above it.
#[derive(Debug)]
pub enum InComposite {}

/// Implemented by [`InComposite`] alone.
pub trait UnderComposite {}

impl UnderComposite for InComposite {}

/// A machine in which requests for the state `S` can carry a payload.
#[diagnostic::on_unimplemented(
    message = "`{S}` takes no payload in `{Self}`",
    note = "declare its type: `#[hfsm::machine(payloads({S}: Type))]`"
)]
pub trait HasPayload<S>: Has<S> {
    /// The payload's type.
    type Value;

    #[doc(hidden)]
    fn __waiting(payloads: &Self::Payloads) -> Option<&Self::Value>;

    #[doc(hidden)]
    fn __waiting_mut(payloads: &mut Self::Payloads) -> Option<&mut Self::Value>;

    #[doc(hidden)]
    fn __take(payloads: &mut Self::Payloads) -> Option<Self::Value>;

    #[doc(hidden)]
    fn __put(payloads: &mut Self::Payloads, value: Self::Value);

    #[doc(hidden)]
    fn __wrap(value: Self::Value) -> Self::Payload;

    #[doc(hidden)]
    fn __peek(payload: &Self::Payload) -> Option<&Self::Value>;
}

/// A machine in which `Head` has a [`Plan`](crate::Plan).
#[diagnostic::on_unimplemented(
    message = "`{Head}` has no plan in `{Self}`",
    note = "give it one, with a capacity: `#[hfsm::machine(plans({Head}: 4))]`"
)]
pub trait HasPlan<Head>: Has<Head> + CanComplete {
    #[doc(hidden)]
    const __BY_MACRO: ();
}

/// A machine whose states can report success and failure.
#[diagnostic::on_unimplemented(
    message = "the states of `{Self}` cannot report success or failure",
    note = "add the option: `#[hfsm::machine(completion)]`"
)]
pub trait CanComplete: Machine {
    #[doc(hidden)]
    const __BY_MACRO: ();
}

/// A machine that can choose sub-states by score.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot choose by score",
    note = "add the option: `#[hfsm::machine(utilize)]`"
)]
pub trait CanUtilize: Machine {
    #[doc(hidden)]
    const __BY_MACRO: ();
}

/// A machine that can choose sub-states at random.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot choose at random",
    note = "add the option, and implement `hfsm::Dice` for the context: `#[hfsm::machine(randomize)]`"
)]
pub trait CanRandomize: Machine {
    #[doc(hidden)]
    const __BY_MACRO: ();
}

/// A machine whose states can put events aside.
#[diagnostic::on_unimplemented(
    message = "the states of `{Self}` cannot defer an event",
    note = "give it room for them: `#[hfsm::machine(defer = 4)]`"
)]
pub trait CanDefer: Machine {
    #[doc(hidden)]
    const __BY_MACRO: ();
}

/// A machine in which a move can be forced past the leave guards.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot force a move",
    note = "add the option: `#[hfsm::machine(force)]`"
)]
pub trait CanForce: Machine {
    #[doc(hidden)]
    const __BY_MACRO: ();
}

/// A machine whose [`Driver`](crate::Driver) can give the state `S` a future.
#[diagnostic::on_unimplemented(
    message = "this state has no activity in `{Self}`",
    note = "list it: `#[hfsm::machine(activities(State))]`"
)]
pub trait HasActivity<S>: Has<S> {
    #[doc(hidden)]
    const __ACTIVITY: usize;
}

/// A machine whose states can raise events of type `E`.
#[diagnostic::on_unimplemented(
    message = "the states of `{Self}` cannot raise this event",
    note = "they can raise the machine's event type, once it has a queue: `#[hfsm::machine(queue = 4)]`"
)]
pub trait CanRaise<E>: Machine {
    #[doc(hidden)]
    fn __queued(event: E) -> <<Self as Layout>::Queue as FollowUps>::Event;
}

/// A state of `M` that lies directly below `Head`, which is a `Selectable` or has a plan.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a sub-state of the head that selects or plans here",
    label = "not directly below that head",
    note = "name one of the states that the tree lists directly under it"
)]
pub trait SubStateOf<M: Machine, Head> {
    #[doc(hidden)]
    const ID: StateId;
}

/// A state of `M` that lies below the shared `Head`, at any depth.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot reach the data of `{Head}` in `{M}`",
    note = "`{Head}` must be above `{Self}`, and be listed: `#[hfsm::machine(share({Head}))]`",
    note = "a generic state asks for its head in a bound: `where Self: hfsm::Below<{M}, {Head}>`"
)]
pub trait Below<M: Machine, Head> {
    #[doc(hidden)]
    fn __head<'a, 'h>(heads: &'a M::Heads<'h>, payloads: &'a M::Payloads) -> Option<&'a Head>
    where
        M: 'h;

    #[doc(hidden)]
    fn __head_mut<'a, 'h>(
        heads: &'a mut M::Heads<'h>,
        payloads: &'a mut M::Payloads,
    ) -> Option<&'a mut Head>
    where
        M: 'h;
}
