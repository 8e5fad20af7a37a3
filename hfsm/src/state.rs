use crate::graph::Notes;
use crate::inspect::{Hooks, Inspector};
use crate::{Control, Deadlines, Guard, Has, Machine, Report, Scope};

/// The behaviour of one state of the machine `M`, with the context `C`.
///
/// Every callback is optional. A state's value lives as long as the machine, and is not reset on
/// entry, unless the machine lists it as `scoped`.
///
/// A panic in a callback leaves the machine usable, and drops the requests that have not been
/// settled, a state's `schedule` among them. After a panic in `enter` or `leave` the machine counts as
/// not entered, and its next call enters it anew.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not implement `State<{M}, {C}>`",
    label = "listed as a state here",
    note = "if it has no impl yet, add `impl State<{M}> for {Self} {{}}`",
    note = "a context that borrows must also be named, as in `impl State<{M}, Context<'_>> for {Self}`"
)]
#[allow(unused_variables)]
pub trait State<M: Machine, C: ?Sized = <M as Machine>::Context> {
    /// Asked before the state is entered and before anything leaves. It may redirect the move,
    /// pick its own sub-state, or cancel.
    #[doc(alias = "enter_guard", alias = "entryGuard")]
    #[inline(always)]
    fn substitute(&mut self, guard: &mut Guard<'_, M>, context: &mut C) {
        guard.is_default(<Self as State<M, C>>::substitute as *const ());
    }

    /// The state has become active. Heads enter before their sub-states.
    #[inline(always)]
    fn enter(&mut self, scope: &mut Scope<'_, M>, context: &mut C) {}

    /// Does the state's work for one step. Heads update before their sub-states.
    #[inline(always)]
    fn update(&mut self, scope: &mut Scope<'_, M>, context: &mut C) {}

    /// Decides where to go, right after [`update`](Self::update). A head that requests a move, reports
    /// or consumes silences this callback of its sub-states for the step.
    #[inline(always)]
    fn transition(&mut self, control: &mut Control<'_, M>, context: &mut C) {}

    /// Handles an event. It reaches a head only if nothing below requested a move, reported or consumed.
    /// The option `parent_first` turns that order round.
    #[inline(always)]
    fn react(&mut self, event: &M::Event<'_>, control: &mut Control<'_, M>, context: &mut C) {}

    /// Asked when the state is due to leave, innermost first and before any `substitute`. It may
    /// cancel the move or redirect it.
    #[inline(always)]
    fn leave_guard(&mut self, guard: &mut Guard<'_, M>, context: &mut C) {
        guard.is_default(<Self as State<M, C>>::leave_guard as *const ());
    }

    /// The state is about to become inactive. Sub-states leave before their heads.
    #[inline(always)]
    fn leave(&mut self, scope: &mut Scope<'_, M>, context: &mut C) {}

    /// A sub-state of this head has [succeeded](Control::succeed), and no plan step starts there. For an orthogonal,
    /// all its regions have. By default the head succeeds too.
    #[inline]
    fn succeeded(&mut self, control: &mut Control<'_, M>, context: &mut C) {
        control.said.set_report(Report::Success);
    }

    /// A sub-state of this head has [failed](Control::fail). By default the head fails too.
    #[inline]
    fn failed(&mut self, control: &mut Control<'_, M>, context: &mut C) {
        control.said.set_report(Report::Failure);
    }

    /// How much the state is worth entering, for `Utilitarian` and `Random` composites; 1 by default.
    /// NaN and negative scores count as 0, and infinity as `f32::MAX`.
    #[inline]
    fn score(&self, scope: &Scope<'_, M>, context: &C) -> f32 {
        1.0
    }

    /// A `Random` composite draws only among its sub-states of the highest rank; 0 by default.
    #[inline]
    fn rank(&self, scope: &Scope<'_, M>, context: &C) -> i32 {
        0
    }

    /// Tells [`Runs::next_due`](crate::Runs::next_due) when the state next needs an `update`, for a
    /// deadline that it keeps in its own code. Its timers tell theirs.
    #[inline]
    fn deadlines(&self, deadlines: &mut Deadlines<C>, context: &C) {}

    /// One arm of a generated `match` thus serves both callbacks. And since a late `transition` comes
    /// this way too, the callback has one caller, into which even a build for size inlines it.
    #[doc(hidden)]
    #[inline]
    fn __step(&mut self, updates: bool, control: &mut Control<'_, M>, context: &mut C) {
        if updates {
            self.update(&mut control.scope, context);
        }
        self.transition(control, context);
    }

    #[doc(hidden)]
    #[inline(always)]
    fn __ask_enter(&mut self, guard: &mut Guard<'_, M>, context: &mut C) {
        self.substitute(guard, context);
        guard.has_called(<Self as State<M, C>>::substitute as *const ());
    }

    #[doc(hidden)]
    #[inline(always)]
    fn __ask_leave(&mut self, guard: &mut Guard<'_, M>, context: &mut C) {
        self.leave_guard(guard, context);
        guard.has_called(<Self as State<M, C>>::leave_guard as *const ());
    }

    /// `ARROWS` tells the variant, so that a program which asks for one does not link the other.
    #[doc(hidden)]
    #[inline]
    fn __inspect<const ARROWS: bool>(
        mixins: Hooks<Self, C>,
        inspector: &mut Inspector<'_, '_, M, C>,
    ) where
        Self: Sized,
        M: Has<Self>,
    {
        match inspector {
            Inspector::Due(states, deadlines, context) if !ARROWS => {
                let Some(state) = M::__value(states) else { return };
                (mixins.deadlines)(state, deadlines, context);
                <Self as State<M, C>>::deadlines(state, deadlines, context);
            }
            Inspector::Arrows(notes) if ARROWS => {
                (mixins.arrows)(notes);
                Self::__arrows(notes);
            }
            _ => {}
        }
    }

    /// Only `#[hfsm::states]` sees into the callbacks.
    #[doc(hidden)]
    fn __arrows(notes: &mut Notes<'_>)
    where
        Self: Sized,
    {
        notes.is_opaque = true;
    }

    #[doc(hidden)]
    #[inline(always)]
    #[must_use]
    fn __may_have_guards() -> bool
    where
        Self: Sized,
    {
        true
    }

    /// Adds this state's part to the answer of [`Runs::query`](crate::Runs::query).
    #[inline]
    fn query(&self, query: &mut M::Query<'_>, context: &C) {}
}

/// `Default`, with an error message for machines.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no `Default`",
    label = "the machine has to build this",
    note = "derive `Default`, or pass it in with `#[hfsm::machine(new({Self}))]`",
    note = "in `#[hfsm::states]`, give each field that has no `Default` a `#[default(value)]`"
)]
pub trait DefaultState {
    /// The state's default value.
    fn default_state() -> Self;
}

#[diagnostic::do_not_recommend]
impl<S: Default> DefaultState for S {
    #[inline]
    fn default_state() -> Self {
        Self::default()
    }
}
