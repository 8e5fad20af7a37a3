//! How generated code leads to each state, payload and timer of a machine.

use super::mapping::Link;
use crate::engine::Dispatch;
use crate::mixin::MixinsOf;
use crate::mixins::{ContextClock, SavedRow};
use crate::rules::{FollowUps, Parts, Store};
use crate::snapshot::input::Input;
use crate::snapshot::reading::{Message, Motion, Reading};
use crate::snapshot::value::{Data, ReadTimer, Unsaved, Value};
use crate::snapshot::{SnapshotError, StateNames, Writer};
use crate::{Has, HasPayload, Machine, StateId};

/// What the option `snapshot` generates.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no full snapshots",
    note = "add the option: `#[hfsm::machine(snapshot)]`"
)]
#[allow(unused_variables)]
pub trait SavedData<C: ?Sized>: Dispatch<C> {
    /// An `Option` of each state, where decoded data waits until all is known to be good.
    type Staged;
    /// A [`Link`] for each id.
    type Links: AsMut<[Link]>;
    /// The same as `Staged`, for each timer that rows share.
    type StagedRows: AsMut<[Option<Reading>]>;

    /// Empty storage.
    const STAGED: Self::Staged;
    /// Empty storage.
    const LINKS: Self::Links;
    /// Empty storage.
    const STAGED_ROWS: Self::StagedRows;

    /// The option `formerly`.
    const FORMER_NAMES: &'static [(StateId, &'static str)];
    /// The scoped states, in order.
    const SCOPED: &'static [StateId];
    /// The `after` rows, in the order of their states.
    const AFTERS: &'static [After];
    /// How to save an event, if the machine defers.
    const EVENTS: Option<Codec<<Self::Queue as FollowUps>::Event>> = None;

    /// The context's clock, if it has one.
    fn clock() -> Option<ContextClock<C>>;

    /// Shows the state `id` to `visitor`; `None` for a region with no head.
    fn visit_state<V: StateVisitor<Self, C>>(id: StateId, visitor: V) -> Option<V::Output>;

    /// Shows it the payload of `target`; `None` if that takes none.
    fn visit_payload<V: PayloadVisitor<Self>>(target: StateId, visitor: V) -> Option<V::Output>;

    /// The timer in this `slot` of an [`After`].
    fn row_timer(states: &Self::States, slot: usize) -> Option<&dyn SavedRow<C>> {
        None
    }

    /// The same, to change.
    fn row_timer_mut(states: &mut Self::States, slot: usize) -> Option<&mut dyn SavedRow<C>> {
        None
    }

    /// Starts the row at this `index` of `AFTERS`.
    fn start_row(parts: &mut Parts<Self>, index: usize, context: &mut C) {}
}

/// What a timer that is only a part of some value reads: it is stopped, or else on the context's clock.
pub fn read_loose_timer<M: SavedData<C>, C: ?Sized>(
    message: &Message,
    context: &C,
) -> Option<Reading> {
    read_stopped_timer(message).or_else(|| (M::clock()?.read)(context, message))
}

/// The same where there is no clock.
pub fn read_stopped_timer(message: &Message) -> Option<Reading> {
    matches!(message.reading.motion, Motion::Stopped).then_some(message.reading)
}

/// One `after` row.
#[derive(Clone, Copy, Debug)]
pub struct After {
    /// Whose it is.
    pub state: StateId,
    /// Where it leads.
    pub target: Option<StateId>,
    /// Which of the shared timers it has.
    pub slot: usize,
    /// Its limit is written in the code, and so belongs to the build.
    pub is_constant: bool,
}

/// Saves and restores values of one type.
#[derive(Debug)]
#[allow(clippy::type_complexity)]
pub struct Codec<T> {
    pub(super) encode: fn(&mut Writer<'_>, &T, ReadTimer<'_>) -> Result<(), Unsaved>,
    pub(super) decode:
        fn(&mut Input<'_>, Value<'_>, &dyn Fn() -> StateNames) -> Result<T, SnapshotError>,
}

/// That of `T`. Only this asks for serde, so a type that lacks it gives one error.
#[must_use]
pub const fn codec<T: Data>() -> Codec<T> {
    Codec {
        encode: |writer, value, timers| writer.value(value, timers),
        decode: |input, value, owner| input.decode(value, owner),
    }
}

/// The ways to the state `S`, beyond those of [`Has`].
#[allow(missing_debug_implementations)]
pub struct Access<M: Machine, Staged, S> {
    /// How it is saved.
    pub codec: Codec<S>,
    /// Its place among the staged states.
    pub staged: fn(&mut Staged) -> &mut Option<S>,
    /// Its `Default`, if it has one and the machine's constructor does not take it.
    pub make: Option<fn() -> S>,
    /// For a scoped state.
    pub scoped: Option<Scoped<M, S>>,
}

/// Gives a scoped state its value.
#[allow(missing_debug_implementations)]
pub struct Scoped<M: Machine, S> {
    /// At once.
    pub open: fn(&mut M::States, S),
    /// When it next enters.
    pub supply: fn(&mut Store<M>, S),
}

/// Something to do with one state.
pub trait StateVisitor<M: SavedData<C>, C: ?Sized> {
    /// What it gives.
    type Output;

    /// `mixins` is only a marker.
    fn visit<S, X: MixinsOf<S, M, C>>(
        self,
        mixins: X,
        access: Access<M, M::Staged, S>,
    ) -> Self::Output
    where
        M: Has<S>;
}

/// Something to do with the payload of one state.
pub trait PayloadVisitor<M: Machine> {
    /// What it gives.
    type Output;

    /// `V` is the payload's type.
    fn visit<S, V>(self, codec: Codec<V>) -> Self::Output
    where
        M: HasPayload<S, Value = V>;
}

/// Declares a [`StateVisitor`] with these fields. Its signature is the same for all, and longer than most bodies.
macro_rules! state_visitor {
    (
        $name:ident<$($lifetime:lifetime),+>($($field:ident: $type:ty),+ $(,)?) -> $output:ty,
        |$access:pat_param| $body:block
    ) => {
        struct $name<$($lifetime,)+ M: SavedData<C>, C: ?Sized> {
            $($field: $type,)+
        }

        impl<$($lifetime,)+ M: SavedData<C>, C: ?Sized> StateVisitor<M, C> for $name<$($lifetime,)+ M, C> {
            type Output = $output;

            fn visit<S, X: MixinsOf<S, M, C>>(self, _: X, $access: Access<M, M::Staged, S>) -> $output
            where
                M: Has<S>,
            {
                let Self { $($field),+ } = self;
                $body
            }
        }
    };
}

pub(super) use state_visitor;
