//! Steps all machines of a type, on one thread or on Bevy's compute threads.

use std::sync::Mutex;

use bevy_ecs::system::SystemParamItem;
use bevy_ecs::world::CommandQueue;

use crate::behaviour::{Behaviour, ResourcesOf};
use crate::call;
use crate::lender::Lender;
use crate::lock::lock;
use crate::machines::Machines;
use crate::me::Me;
use crate::resources::{Resources, SharedResources};

pub type StepAll<M> = fn(&mut Machines<'_, '_, M>);

/// With `RECORDS`, each step gathers the causes of its move.
pub fn serially<M: Behaviour, const RECORDS: bool>(machines: &mut Machines<'_, '_, M>) {
    let Lender { resources: Some(resources), queue, surroundings } = &mut machines.lender else {
        return;
    };
    let (runtime, frame) = (&*surroundings.runtime, surroundings.frame());
    let (resources, queue) = (&mut **resources, &mut **queue);
    // `for_each` would wrap the step in a closure of its own, which is not inlined.
    machines.ready.iter_mut().fold(
        (),
        #[inline(always)]
        |(), (entity, machine, components)| {
            let resources = ResourcesOf::<M>::lend(resources);
            // The rare step gets a `Me` of its own, so that the usual one's can stay in registers.
            if M::is_settled(&machine) {
                let me = &mut Me::new(entity, components, resources, &frame, queue);
                call::step::<M, RECORDS>(runtime, machine, me, M::update);
            } else {
                std::hint::cold_path();
                let me = &mut Me::new(entity, components, resources, &frame, queue);
                call::step::<M, RECORDS>(runtime, machine, me, call::update_apart);
            }
        },
    );
}

/// The commands of one batch of entities, which join the rest when the batch ends.
struct Batch<'a, 'q> {
    queue: CommandQueue,
    all: &'a Mutex<&'q mut CommandQueue>,
}

impl Drop for Batch<'_, '_> {
    fn drop(&mut self) {
        lock(self.all).append(&mut self.queue);
    }
}

pub fn in_parallel<M: Behaviour, const RECORDS: bool>(machines: &mut Machines<'_, '_, M>)
where
    ResourcesOf<M>: SharedResources,
    for<'w, 's> SystemParamItem<'w, 's, ResourcesOf<M>>: Sync,
{
    let Lender { resources: Some(resources), queue, surroundings } = &mut machines.lender else {
        return;
    };
    let (runtime, frame) = (&*surroundings.runtime, surroundings.frame());
    let (resources, all) = (&**resources, Mutex::new(&mut **queue));
    machines.ready.par_iter_mut().for_each_init(
        // Bevy moves this value in and out of the call for each entity, so it is kept to one word.
        || Box::new(Batch { queue: CommandQueue::default(), all: &all }),
        #[inline(always)]
        |batch, (entity, machine, components)| {
            let resources = ResourcesOf::<M>::share(resources);
            let me = &mut Me::new(entity, components, resources, &frame, &mut batch.queue);
            // Bevy's own closure round this one is inlined only while it is small.
            call::step::<M, RECORDS>(runtime, machine, me, call::update_apart);
        },
    );
}
