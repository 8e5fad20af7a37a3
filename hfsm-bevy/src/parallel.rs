//! Steps machines on Bevy's compute threads.

use std::sync::{Mutex, PoisonError};

use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParamItem;
use bevy_ecs::world::CommandQueue;

use crate::behaviour::{ComponentsOf, ResourcesOf};
use crate::machines::step;
use crate::{Behaviour, Machines, SharedResources};

/// The commands of one batch of entities, which join the rest when the batch ends.
struct Batch<'a, 'q> {
    queue: CommandQueue,
    all: &'a Mutex<&'q mut CommandQueue>,
}

impl Drop for Batch<'_, '_> {
    fn drop(&mut self) {
        let mut all = self.all.lock().unwrap_or_else(PoisonError::into_inner);
        all.append(&mut self.queue);
    }
}

pub fn step_all<M: Behaviour>(machines: &mut Machines<'_, '_, M>)
where
    ResourcesOf<M>: SharedResources,
    for<'w, 's> SystemParamItem<'w, 's, ResourcesOf<M>>: Sync,
{
    let Some(resources) = machines.resources.as_deref() else { return };
    let (frame, all) = (machines.surroundings.frame(), Mutex::new(&mut *machines.queue));
    machines.ready.par_iter_mut().for_each_init(
        // Bevy moves this value in and out of the call for each entity, so it is kept to one word.
        || Box::new(Batch { queue: CommandQueue::default(), all: &all }),
        #[inline(always)]
        |batch, (entity, machine, components)| {
            let resources = ResourcesOf::<M>::share(resources);
            let components = ComponentsOf::<M>::shrink(components);
            step(entity, machine, components, resources, &frame, &mut batch.queue);
        },
    );
}
