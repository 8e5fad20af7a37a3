//! Despawning with no `leave`.

use bevy_ecs::prelude::*;

/// It is there while a silent despawn is under way.
#[derive(Resource)]
pub struct Silence;

/// Clears the way for a loaded game: `commands.entity(guard).despawn_silently()`.
pub trait DespawnSilently {
    /// Despawns the entity. No machine leaves its states or announces a change, neither its own nor those of
    /// what goes with it, such as its children. An entity that is gone already is no error.
    fn despawn_silently(self);
}

impl DespawnSilently for EntityWorldMut<'_> {
    fn despawn_silently(self) {
        /// Ends the silence even if an observer panics.
        struct Silent<'w>(&'w mut World);

        impl Drop for Silent<'_> {
            fn drop(&mut self) {
                self.0.remove_resource::<Silence>();
            }
        }

        let (entity, world) = (self.id(), self.into_world_mut());
        if world.contains_resource::<Silence>() {
            _ = world.try_despawn(entity);
            return;
        }
        // Commands that wait may despawn others, which are to leave.
        world.flush();
        world.insert_resource(Silence);
        _ = Silent(world).0.try_despawn(entity);
    }
}

impl DespawnSilently for EntityCommands<'_> {
    fn despawn_silently(mut self) {
        self.queue_silenced(|entity: EntityWorldMut| entity.despawn_silently());
    }
}
