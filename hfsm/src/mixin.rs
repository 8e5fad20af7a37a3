use crate::graph::Notes;
use crate::{Control, Deadlines, Guard, Machine, Scope, TimerPoll, TimerReader, TimerWriter};

/// Behaviour that states share: a field with hooks of its own.
///
/// Mark the field `#[mixin]` in a state with [`#[derive(Mixins)]`](macro@crate::Mixins). The `pre_`
/// hooks run before the state's callback, in field order; `post_leave` runs after it, in reverse.
/// The state's callback always runs. What a mixin requests, consumes or cancels counts as the
/// state's own.
///
/// To build a mixin from timers, derive `Mixins` on it, which passes every hook on to them.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a mixin for `{M}`",
    note = "implement `Mixin` for `{Self}`, derive `Mixins` on it, or remove `#[mixin]`"
)]
#[allow(unused_variables)]
pub trait Mixin<M: Machine, C: ?Sized = <M as Machine>::Context> {
    /// Runs before [`State::substitute`](crate::State::substitute).
    #[inline]
    fn pre_substitute(&mut self, guard: &mut Guard<'_, M>, context: &mut C) {
        guard.is_default(<Self as Mixin<M, C>>::pre_substitute as *const ());
    }

    /// Runs before [`State::enter`](crate::State::enter).
    #[inline]
    fn pre_enter(&mut self, scope: &mut Scope<'_, M>, context: &mut C) {}

    /// Runs before [`State::update`](crate::State::update).
    #[inline]
    fn pre_update(&mut self, scope: &mut Scope<'_, M>, context: &mut C) {}

    /// Runs before [`State::transition`](crate::State::transition).
    #[inline]
    fn pre_transition(&mut self, control: &mut Control<'_, M>, context: &mut C) {}

    /// Runs before [`State::react`](crate::State::react).
    #[inline]
    fn pre_react(&mut self, event: &M::Event<'_>, control: &mut Control<'_, M>, context: &mut C) {}

    /// Runs before [`State::leave_guard`](crate::State::leave_guard).
    #[inline]
    fn pre_leave_guard(&mut self, guard: &mut Guard<'_, M>, context: &mut C) {
        guard.is_default(<Self as Mixin<M, C>>::pre_leave_guard as *const ());
    }

    /// Runs after [`State::leave`](crate::State::leave).
    #[inline]
    fn post_leave(&mut self, scope: &mut Scope<'_, M>, context: &mut C) {}

    /// Runs before [`State::deadlines`](crate::State::deadlines), and has the same job.
    #[inline]
    fn pre_deadlines(&self, deadlines: &mut Deadlines<C>, context: &C) {}

    /// Runs before each `update` and each event, and whenever the machine settles. A mixin that holds
    /// timers passes it on to them. Without it they fire in `update` only, and in the order of the fields.
    #[inline]
    fn poll_timers(&mut self, poll: &mut TimerPoll<'_, M>, context: &C) {}

    /// Runs when a full snapshot is taken or restored, perhaps several times. A mixin that holds timers passes
    /// it on to them. Without it they count as being on the context's clock, and keep their saved limits in a
    /// later build.
    fn save_timers(&self, timers: &mut TimerWriter<'_, '_>, context: &C) {}

    /// Runs at a restore, perhaps several times. Pass it on to the same timers as
    /// [`save_timers`](Self::save_timers), in the same order.
    fn restore_timers(&mut self, timers: &mut TimerReader<'_>, context: &C) {}

    /// Adds its arrows to the graph. What one written by hand requests cannot be known.
    #[doc(hidden)]
    fn __note_arrows(notes: &mut Notes<'_>)
    where
        Self: Sized,
    {
        notes.is_opaque = true;
    }

    /// The derive overrides these two, since it has no guard of its own.
    #[doc(hidden)]
    #[inline]
    fn __ask_enter(&mut self, guard: &mut Guard<'_, M>, context: &mut C) {
        self.pre_substitute(guard, context);
        guard.has_called(<Self as Mixin<M, C>>::pre_substitute as *const ());
    }

    #[doc(hidden)]
    #[inline]
    fn __ask_leave(&mut self, guard: &mut Guard<'_, M>, context: &mut C) {
        self.pre_leave_guard(guard, context);
        guard.has_called(<Self as Mixin<M, C>>::pre_leave_guard as *const ());
    }
}

/// Finds the mixins of a state `S`.
pub trait MixinsOf<S, M: Machine, C: ?Sized> {
    /// Whether the state has any. If not, `of` is never called.
    const ANY: bool;

    /// What takes the hooks.
    type Hooks: Mixin<M, C>;

    /// The receiver of the state's hooks.
    fn of(state: &mut S) -> &mut Self::Hooks;

    /// The same, to read.
    fn of_ref(state: &S) -> &Self::Hooks;
}

/// Marks a state that derives `Mixins`.
#[derive(Clone, Copy, Debug)]
pub struct Mixed {
    /// A bit for each generic parameter that only unmarked fields hold.
    pub hidden: u64,
    /// Whether any field is marked.
    pub any: bool,
    /// Whether any of its mixins may need `poll_timers`.
    pub polls: bool,
}

impl Mixed {
    /// Bit 0 for having mixins, and bit 1 for `polls`. A region joins those of its states.
    #[must_use]
    pub const fn bits(self) -> u8 {
        self.any as u8 | (self.polls as u8) << 1
    }

    /// Whether no hook reaches the generic argument at `index`.
    #[must_use]
    pub const fn hides(self, index: u32) -> bool {
        index < u64::BITS && self.hidden >> index & 1 == 1
    }
}

/// Marks any other state.
#[derive(Clone, Copy, Debug)]
pub struct Plain;

#[allow(clippy::unused_self, reason = "generated code has the value, and cannot name its type")]
impl Plain {
    /// See [`Mixed::bits`].
    #[must_use]
    pub const fn bits(self) -> u8 {
        0
    }

    /// See [`Mixed::hides`].
    #[must_use]
    pub const fn hides(self, _: u32) -> bool {
        true
    }
}

/// Gives every type the marker `Plain`. The derive shadows it with an inherent `Mixed`, so
/// plain states need no derive, and a mixin whose bounds fail is an error instead of being skipped.
pub trait NoMixins {
    /// The marker.
    const __HFSM_MIXINS: Plain = Plain;

    /// Whether it may need `poll_timers` as a mixin. Those that are known not to shadow this.
    const __HFSM_POLLS: bool = true;
}

impl<S> NoMixins for S {}

impl<S: Mixin<M, C>, M: Machine, C: ?Sized> MixinsOf<S, M, C> for Mixed {
    const ANY: bool = true;
    type Hooks = S;

    #[inline]
    fn of(state: &mut S) -> &mut S {
        state
    }

    fn of_ref(state: &S) -> &S {
        state
    }
}

impl<M: Machine, C: ?Sized> Mixin<M, C> for Plain {}

impl<S, M: Machine, C: ?Sized> MixinsOf<S, M, C> for Plain {
    const ANY: bool = false;
    type Hooks = Self;

    #[inline]
    fn of(_: &mut S) -> &mut Self {
        unreachable!()
    }

    fn of_ref(_: &S) -> &Self {
        unreachable!()
    }
}
