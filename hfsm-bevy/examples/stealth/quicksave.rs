//! Saves the game as text, and loads it.

use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_ecs::prelude::*;
use hfsm_bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::doors::door;
use crate::guard::Guard;
use crate::level::{Player, Position};

#[derive(Serialize, Deserialize)]
struct Quicksave {
    player: (Entity, Position),
    guards: Vec<(Position, Saved<Guard>)>,
    doors: Vec<(Position, Saved<Statechart>)>,
}

pub fn save(
    mut params: ParamSet<(Machines<Guard>, Machines<Statechart>, Query<&Position>)>,
    player: Single<Entity, With<Player>>,
) -> Result<String> {
    let mut save =
        Quicksave { player: (*player, *params.p2().get(*player)?), guards: vec![], doors: vec![] };
    for guard in params.p0().entities() {
        save.guards.push((*params.p2().get(guard)?, params.p0().save(guard)?));
    }
    for door in params.p1().entities() {
        save.doors.push((*params.p2().get(door)?, params.p1().save(door)?));
    }
    Ok(ron::to_string(&save)?)
}

pub fn load(world: &mut World, text: &str) -> Result {
    // Read first, so that a broken file leaves the game as it is.
    let Quicksave { player, guards, doors } = ron::from_str(text)?;
    let old: Vec<_> = world.query_filtered::<Entity, With<Position>>().iter(world).collect();
    for entity in old {
        world.entity_mut(entity).despawn_silently();
    }

    let mut new_ids = EntityHashMap::from([(player.0, world.spawn((Player, player.1)).id())]);
    for (position, mut guard) in guards {
        guard.map_entities(&mut new_ids);
        world.spawn((position, guard));
    }
    for (position, chart) in doors {
        world.spawn((door(world, position), chart));
    }
    Ok(())
}
