//! Enters machines that come, and leaves those that go.

use bevy_app::App;
use bevy_ecs::entity::ComponentCloneCtx;
use bevy_ecs::lifecycle::Discard;
use bevy_ecs::prelude::*;
use bevy_ecs::system::{ParamBuilder, ParamSetBuilder, SystemParamBuilder};

use crate::behaviour::Behaviour;
use crate::disabled::unfiltered;
use crate::journal::Origin;
use crate::lender::{Lender, Row};
use crate::problem::{Problem, ProblemKind};
use crate::runtime::Runtime;
use crate::silence::Silence;

pub fn install<M: Behaviour>(app: &mut App) {
    let queries = ParamSetBuilder((unfiltered(), unfiltered()));
    let state = (queries, ParamBuilder, ParamBuilder).build_state(app.world_mut());
    app.add_observer(state.build_any_system(leave::<M>)).add_observer(
        |inserted: On<Insert<M>>, rows: Query<Row<M>>, lender: Lender<M>| {
            start(In(inserted.entity), rows, lender);
        },
    );
}

pub fn start<M: Behaviour>(In(entity): In<Entity>, mut rows: Query<Row<M>>, mut lender: Lender<M>) {
    if !rows.get_mut(entity).is_ok_and(|row| lender.start(row).is_ok()) {
        // What it lacks may come with the next command. If not, the stepping system reports it.
        lender.surroundings.runtime.agenda().unstarted.insert(entity);
    }
}

fn leave<M: Behaviour>(
    discarded: On<Discard<M>>,
    mut machines: ParamSet<(Query<Row<M>>, Query<&M>)>,
    mut lender: Lender<M>,
    silence: Option<Res<Silence>>,
) {
    let (entity, runtime) = (discarded.entity, Res::clone(&lender.surroundings.runtime));
    runtime.wakes().iter_mut().for_each(|wakes| wakes.forget(entity));
    let is_moving = {
        let mut agenda = runtime.agenda();
        agenda.unstarted.swap_remove(&entity);
        agenda.moving == Some(entity)
    };
    let is_entered = machines.p1().get(entity).is_ok_and(|it| M::active(it).next().is_some());
    if is_entered && !is_moving && silence.is_none() {
        let left = match machines.p0().get_mut(entity) {
            Ok(row) => lender.lend(row, |_, machine, me| M::leave(machine, me)),
            Err(_) => Err(ProblemKind::MissingComponent),
        };
        if let Err(kind) = left {
            lender.report(Problem::lack::<M>(entity, kind, "leave its states"));
        }
    }
    if let Some(journal) = &runtime.journal {
        let origin = Origin { is_silent: silence.is_some(), ..Origin::default() };
        journal.note(entity, None, origin, &mut lender.commands());
    }
}

/// Takes `C`, which is the machine `M` or will make it, to the target of `move_components` as it is. Bevy would
/// clone it, and have the original leave.
pub fn move_whole<M: Behaviour, C: Component>(context: &mut ComponentCloneCtx<'_, '_>) {
    let (source, target) = (context.source(), context.target());
    context.queue_deferred(move |world, _| {
        let set_moving = |world: &World, entity| {
            world.get_resource::<Runtime<M>>().iter().for_each(|it| it.agenda().moving = entity);
        };
        set_moving(world, Some(source));
        let machine = world.get_entity_mut(source).ok().and_then(|mut it| it.take::<C>());
        set_moving(world, None);
        if let Some((machine, mut target)) = machine.zip(world.get_entity_mut(target).ok()) {
            target.insert(machine);
        }
    });
}
