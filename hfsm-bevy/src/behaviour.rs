//! What typed machines and charts have in common.

use std::borrow::Cow;

use bevy_app::App;
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use hfsm::{Machine, Outcome, Runs, StateId};

use crate::{EntityContext, Me};

/// A component that a [`MachinePlugin`](crate::MachinePlugin) can run: a machine that derives
/// `Component` and whose context is `Me<'_, Self>`, or a `Statechart`. It is sealed.
///
/// `M::Needs` in a signature is its [`EntityContext`]: the machine itself, or a chart's host.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot run as a Bevy component",
    note = "write `#[derive(Component)]` below `#[hfsm::machine(context = Me<'_, {Self}>)]`",
    note = "and implement `EntityContext` for `{Self}`"
)]
pub trait Behaviour: Drive {}

impl<M: Drive> Behaviour for M {}

/// An active state. A chart's names are copied, since the chart may be gone when they are read.
pub type Named = (StateId, Cow<'static, str>);

pub type ComponentsOf<M> = <<M as Drive>::Needs as EntityContext>::Components;
pub type ResourcesOf<M> = <<M as Drive>::Needs as EntityContext>::Resources;

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot run as a Bevy component",
    note = "write `#[derive(Component)]` below `#[hfsm::machine(context = Me<'_, {Self}>)]`",
    note = "and implement `EntityContext` for `{Self}`"
)]
pub trait Drive: Component<Mutability = Mutable> + Sized {
    type Needs: EntityContext;

    /// Whether it reports the cause of an `errored` outcome itself.
    const REPORTS_ERRORS: bool = false;

    /// Adds what this kind needs beyond the plugin's own systems.
    fn install(_: &mut App) {}

    /// Makes up for a start that could not be made at insertion.
    fn start_if_new(&mut self, me: &mut Me<'_, Self::Needs>) -> Outcome {
        self.start(me)
    }

    fn start(&mut self, me: &mut Me<'_, Self::Needs>) -> Outcome;
    fn step(&mut self, me: &mut Me<'_, Self::Needs>) -> Outcome;
    fn stop(&mut self, me: &mut Me<'_, Self::Needs>);
    fn is_started(&self) -> bool;
    fn has_state(&self, name: &str) -> bool;
    /// The names in [`named_states`](Self::named_states), without allocating.
    fn state_names(&self) -> impl Iterator<Item = &str>;
    /// Outermost first.
    fn named_states(&self) -> Vec<Named>;
}

impl<M> Drive for M
where
    M: Machine + Component<Mutability = Mutable> + EntityContext + for<'a> Runs<Me<'a, M>>,
{
    type Needs = M;

    fn start(&mut self, me: &mut Me<'_, M>) -> Outcome {
        Runs::enter(self, me)
    }

    #[inline(always)]
    fn step(&mut self, me: &mut Me<'_, M>) -> Outcome {
        Runs::update(self, me)
    }

    fn stop(&mut self, me: &mut Me<'_, M>) {
        Runs::leave(self, me);
    }

    fn is_started(&self) -> bool {
        self.is_entered()
    }

    fn has_state(&self, name: &str) -> bool {
        M::TREE.find(name).is_some()
    }

    fn state_names(&self) -> impl Iterator<Item = &str> {
        self.active_states().map(|state| -> &str { state.name() })
    }

    fn named_states(&self) -> Vec<Named> {
        self.active_states().map(|state| (state.id(), state.name().into())).collect()
    }
}
