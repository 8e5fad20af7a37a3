//! What `#[hfsm::machine]` calls for a machine that derives `Component` and has the context `Me<'_, Itself>`.

use bevy_ecs::entity::{ComponentCloneCtx, SourceComponent};
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::world::DeferredWorld;
use hfsm::{Notice, Outcome};

use crate::behaviour::Behaviour;
use crate::me::{EntityContext, Me};
use crate::{lifecycle, listener, mistakes};

#[doc(hidden)]
impl<M: EntityContext> Me<'_, M> {
    pub fn __added(mut world: DeferredWorld<'_>, context: HookContext)
    where
        M: Behaviour,
    {
        mistakes::expect_plugin::<M>(&mut world, context.entity);
    }

    pub fn __cloned(source: &SourceComponent<'_>, context: &mut ComponentCloneCtx<'_, '_>)
    where
        M: Behaviour + Clone,
    {
        if context.moving() {
            lifecycle::move_whole::<M, M>(context);
        } else {
            bevy_ecs::component::component_clone_via_clone::<M>(source, context);
        }
    }

    #[inline(always)]
    pub fn __noticed(notice: impl FnOnce() -> Notice) {
        if listener::is_listening() {
            listener::hear(notice());
        }
    }

    #[inline(always)]
    pub fn __returned(&mut self, outcome: Outcome) {
        self.outcome |= outcome;
    }
}
