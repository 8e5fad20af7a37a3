use crate::{Control, Guard, Machine, Scope};

/// The behaviour of one state of the machine `M`, with the context `C`.
///
/// Every callback is optional. A state's value lives as long as the machine, and is not reset on
/// entry.
///
/// A panic in a callback leaves the machine usable, and drops the requests of that call. After a
/// panic in `enter` or `leave` the machine counts as not entered, and its next call enters it anew.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not implement `State<{M}, {C}>`",
    label = "listed as a state here",
    note = "add `impl State<{M}> for {Self} {{}}`",
    note = "a context that borrows must be named: `impl State<{M}, {C}> for {Self}`"
)]
#[allow(unused_variables)]
pub trait State<M: Machine, C: ?Sized = <M as Machine>::Context> {
    /// Asked before the state is entered and before anything leaves. It may redirect the move,
    /// pick its own sub-state, or cancel.
    #[inline]
    fn substitute(&mut self, guard: &mut Guard<'_, M>, context: &mut C) {}

    /// The state has become active. Heads enter before their sub-states.
    #[inline]
    fn enter(&mut self, scope: &mut Scope<'_, M>, context: &mut C) {}

    /// Does the state's work for one step. Heads update before their sub-states.
    #[inline]
    fn update(&mut self, scope: &mut Scope<'_, M>, context: &mut C) {}

    /// Decides where to go, right after [`update`](Self::update). A head that requests a move or
    /// consumes silences this callback of its sub-states for the step.
    #[inline]
    fn transition(&mut self, control: &mut Control<'_, M>, context: &mut C) {}

    /// Handles an event. It reaches a head only if nothing below requested a move or consumed.
    #[inline]
    fn react(&mut self, event: &M::Event<'_>, control: &mut Control<'_, M>, context: &mut C) {}

    /// The state is about to become inactive. Sub-states leave before their heads.
    #[inline]
    fn leave(&mut self, scope: &mut Scope<'_, M>, context: &mut C) {}
}

/// `Default`, with an error message for machines.
#[diagnostic::on_unimplemented(
    message = "the state `{Self}` has no `Default`",
    label = "the machine has to build this state",
    note = "derive `Default`, or pass the state in with `#[hfsm::machine(new({Self}))]`"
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
