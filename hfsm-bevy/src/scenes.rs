//! Machines in reflection: in scenes, inspectors and `bevy_remote`.

use std::collections::BTreeMap;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::reflect::ReflectComponent;
use bevy_ecs::system::{ParamBuilder, SystemParamBuilder};
use bevy_reflect::Reflect;
use disqualified::ShortName;

use crate::behaviour::Named;
use crate::disabled::unfiltered;
use crate::lender::{Lender, Row};
use crate::problem::{Problem, ProblemKind};
use crate::saved::{Savable, Saved, Saving};

/// A reflected component with the names of the active states, outermost first, by the short name of each of
/// the entity's machines. Writing to it changes nothing.
///
/// Ask for it with [`MachinePlugin::show_states`](crate::MachinePlugin::show_states).
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Eq)]
#[component(clone_behavior = Ignore)]
#[reflect(Component)]
#[type_path = "hfsm_bevy"]
pub struct ActiveStates(pub BTreeMap<String, Vec<String>>);

pub fn show<M>(entity: &mut EntityWorldMut<'_>, active: &[Named]) {
    let machine = ShortName::of::<M>().to_string();
    let mut entry = entity.entry::<ActiveStates>().or_default();
    if active.is_empty() {
        entry.get_mut().0.remove(&machine);
    } else {
        entry.get_mut().0.insert(machine, active.iter().map(|it| it.1.to_string()).collect());
    }
}

/// A machine that can travel in a scene: a [`Savable`] one, which for a chart needs a `ChartHandle` and a host
/// with a `Default`.
pub trait InScenes: Savable {
    /// Registers what a scene needs beside [`Saved`] to make such a machine.
    fn register(_: &mut App) {}
}

impl<M: Savable + hfsm::Machine> InScenes for M {}

/// Gives each entity its `Saved`, and returns how to take those away again.
type Capture = fn(&mut World) -> Result<Release, Problem>;
type Release = Box<dyn FnOnce(&mut World)>;

#[derive(Resource, Default, Clone)]
struct Captures(Vec<Capture>);

pub fn install<M: InScenes>(app: &mut App) {
    M::register(app);
    app.register_type::<Saved<M>>();
    app.world_mut().get_resource_or_init::<Captures>().0.push(capture::<M>);
}

/// Runs `extract` while each machine that is [`in_scenes`](crate::MachinePlugin::in_scenes) has a [`Saved`]
/// beside it: `with_saved_machines(world, DynamicWorld::from_world)`.
///
/// A machine itself cannot be reflected, since its timers can be read only with the world's clock.
///
/// # Errors
/// The first machine that cannot be saved. `extract` is then not called.
pub fn with_saved_machines<T>(
    world: &mut World,
    extract: impl FnOnce(&World) -> T,
) -> Result<T, Problem> {
    let captures = world.get_resource::<Captures>().cloned().unwrap_or_default();
    let mut releases = Vec::new();
    let outcome =
        captures.0.iter().try_for_each(|capture| capture(world).map(|it| releases.push(it)));
    let extracted = outcome.map(|()| extract(world));
    for release in releases {
        release(world);
    }
    extracted
}

fn capture<M: Savable>(world: &mut World) -> Result<Release, Problem> {
    type Params<'w, 's, M> =
        (Query<'w, 's, (Entity, Has<M>, Has<Saved<M>>)>, Query<'w, 's, Row<M>>, Lender<'w, 's, M>);
    let mut state = SystemParamBuilder::<Params<M>>::build_state(
        (unfiltered(), unfiltered(), ParamBuilder),
        world,
    );
    let mut all = Vec::new();
    if let Ok((entities, mut rows, mut lender)) = state.get_mut(world) {
        // One whose restore still waits has its `Saved` already.
        for (entity, ..) in entities.iter().filter(|&(_, has_machine, waits)| has_machine && !waits)
        {
            let lack = |_| Problem::lack::<M>(entity, ProblemKind::MissingComponent, "be saved");
            all.push((entity, Saved::of(rows.get_mut(entity).map_err(lack)?, &mut lender)?));
        }
    }
    let entities: Vec<_> = all.iter().map(|pair| pair.0).collect();
    world.insert_resource(Saving);
    world.insert_batch(all);
    world.remove_resource::<Saving>();
    Ok(Box::new(move |world| {
        for entity in entities {
            _ = world.get_entity_mut(entity).map(|mut entity| _ = entity.remove::<Saved<M>>());
        }
    }))
}
