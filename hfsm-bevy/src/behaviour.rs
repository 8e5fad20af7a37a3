//! What typed machines and charts have in common.

use std::borrow::Cow;
use std::time::Duration;

use bevy_app::App;
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use hfsm::{Machine, Outcome, Runs, StateId, Tree};

use crate::me::{EntityContext, Me};

/// A component that a [`MachinePlugin`](crate::MachinePlugin) can run: a machine that derives
/// `Component` and whose context is `Me<'_, Self>`, or a `Statechart`.
///
/// Its functions take no `self`, so that they never stand in the way of a machine's own methods.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot run as a Bevy component",
    note = "write `#[derive(Component)]` below `#[hfsm::machine(context = Me<'_, {Self}>)]`",
    note = "and implement `EntityContext` for `{Self}`"
)]
pub trait Behaviour: Component<Mutability = Mutable> + Sized {
    /// Its [`EntityContext`]: the machine itself, or a chart's host.
    type Needs: EntityContext;

    /// Adds what this type needs beyond the plugin's own systems.
    fn install(_: &mut App) {}

    /// See [`Runs::enter`].
    fn enter(this: &mut Self, me: &mut Me<'_, Self::Needs>) -> Outcome;

    /// See [`Runs::update`].
    fn update(this: &mut Self, me: &mut Me<'_, Self::Needs>) -> Outcome;

    /// See [`Runs::leave`].
    fn leave(this: &mut Self, me: &mut Me<'_, Self::Needs>);

    /// See [`Runs::next_due`].
    fn next_due(this: &Self, me: &Me<'_, Self::Needs>) -> Option<Duration>;

    /// See [`Machine::is_settled`]. It only guides inlining, so any answer is right.
    #[must_use]
    fn is_settled(_: &Self) -> bool {
        true
    }

    /// Its structure and names.
    fn tree(this: &Self) -> Tree<'_>;

    /// Its states and arrows.
    #[cfg(feature = "debug")]
    fn diagram(this: &Self) -> hfsm::debug::Diagram<'_> {
        hfsm::debug::Diagram::new(Self::tree(this))
    }

    /// The ids and names of the active states, outermost first. A chart's names are copies, since the
    /// chart may be gone when they are read.
    fn active(this: &Self) -> impl Iterator<Item = (StateId, Cow<'static, str>)>;
}

/// An active state.
pub type Named = (StateId, Cow<'static, str>);

pub type ComponentsOf<M> = <<M as Behaviour>::Needs as EntityContext>::Components;
pub type ResourcesOf<M> = <<M as Behaviour>::Needs as EntityContext>::Resources;

#[diagnostic::do_not_recommend]
impl<M> Behaviour for M
where
    M: Machine + Component<Mutability = Mutable> + EntityContext + for<'a> Runs<Me<'a, M>>,
{
    type Needs = M;

    fn enter(this: &mut M, me: &mut Me<'_, M>) -> Outcome {
        Runs::enter(this, me)
    }

    #[inline(always)]
    fn update(this: &mut M, me: &mut Me<'_, M>) -> Outcome {
        Runs::update(this, me)
    }

    fn leave(this: &mut M, me: &mut Me<'_, M>) {
        Runs::leave(this, me);
    }

    fn next_due(this: &M, me: &Me<'_, M>) -> Option<Duration> {
        Duration::try_from_secs_f64(this.next_due(me)?.max(0.0)).ok()
    }

    #[inline(always)]
    fn is_settled(this: &M) -> bool {
        Machine::is_settled(this)
    }

    fn tree(_: &M) -> Tree<'_> {
        M::TREE
    }

    #[cfg(feature = "debug")]
    fn diagram(_: &M) -> hfsm::debug::Diagram<'_> {
        hfsm::debug::Diagram::of(<M as Runs<Me<'_, M>>>::graph())
    }

    fn active(this: &M) -> impl Iterator<Item = Named> {
        this.active_states().map(|state| (state.id(), state.name().into()))
    }
}

/// The names in `all` that `without` lacks. A chart's reload may give a state that stays another id.
pub fn difference<'a>(all: &'a [Named], without: &[Named]) -> impl Iterator<Item = &'a Named> {
    all.iter().filter(move |state| !without.iter().any(|other| other.1 == state.1))
}
