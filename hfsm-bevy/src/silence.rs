//! Despawning with no `leave`.

use bevy_ecs::prelude::*;

/// It is there while machines are taken away in silence.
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
        let entity = self.id();
        silently(self.into_world_mut(), |world| _ = world.try_despawn(entity));
    }
}

impl DespawnSilently for EntityCommands<'_> {
    fn despawn_silently(mut self) {
        self.queue_silenced(|entity: EntityWorldMut| entity.despawn_silently());
    }
}

/// No machine that `remove` takes away leaves its states or announces a change.
pub fn silently(world: &mut World, remove: impl FnOnce(&mut World)) {
    /// Ends the silence even if an observer panics.
    struct Silent<'w>(&'w mut World);

    impl Drop for Silent<'_> {
        fn drop(&mut self) {
            self.0.remove_resource::<Silence>();
        }
    }

    if world.contains_resource::<Silence>() {
        return remove(world);
    }
    // Commands that wait may despawn others, which are to leave.
    world.flush();
    world.insert_resource(Silence);
    remove(Silent(world).0);
}
