//! Queries that also find disabled entities.

use bevy_ecs::entity_disabling::DefaultQueryFilters;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{FilteredAccess, QueryData};
use bevy_ecs::system::{QueryParamBuilder, SystemParamBuilder};

/// `Allow` of every disabling component, the game's own too.
pub fn unfiltered<'w, 's, D: QueryData + 'static>() -> impl SystemParamBuilder<Query<'w, 's, D>> {
    QueryParamBuilder::new(|builder: &mut QueryBuilder<D>| {
        let mut allowed = FilteredAccess::default();
        let filters = builder.world().get_resource::<DefaultQueryFilters>();
        for id in filters.into_iter().flat_map(DefaultQueryFilters::disabling_ids) {
            allowed.access_mut().add_archetypal(id);
        }
        builder.extend_access(allowed);
    })
}
