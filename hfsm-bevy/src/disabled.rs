//! Queries that also find disabled entities.

use bevy_ecs::entity_disabling::DefaultQueryFilters;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{FilteredAccess, QueryData, QueryFilter};
use bevy_ecs::system::{QueryParamBuilder, SystemParamBuilder};

/// `Allow` of every disabling component, the game's own too.
pub fn unfiltered<'w, 's, D: QueryData + 'static, F: QueryFilter + 'static>()
-> impl SystemParamBuilder<Query<'w, 's, D, F>> {
    QueryParamBuilder::new(|builder: &mut QueryBuilder<D, F>| {
        let mut allowed = FilteredAccess::default();
        let filters = builder.world().get_resource::<DefaultQueryFilters>();
        for id in filters.into_iter().flat_map(DefaultQueryFilters::disabling_ids) {
            allowed.access_mut().add_archetypal(id);
        }
        builder.extend_access(allowed);
    })
}

/// Visits every `M` of the world.
pub fn each_machine<M: Component>(world: &mut World, mut visit: impl FnMut(Entity, &M)) {
    let mut state = unfiltered::<(Entity, &M), ()>().build_state(world);
    if let Ok(all) = state.get(world) {
        all.iter().for_each(|(entity, machine)| visit(entity, machine));
    }
}
