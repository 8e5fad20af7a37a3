//! Starts the chart of an asset, and follows its edits.

use std::{fmt, mem};

use bevy_app::{App, PreUpdate};
use bevy_asset::{AssetTrackingSystems, Assets, Handle};
use bevy_ecs::entity::{ComponentCloneCtx, SourceComponent};
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use hfsm_chart::{Chart, Instance, limits};

use super::asset::{ChartAsset, ChartAssetPlugin};
use super::events::{ChartBroadcast, ChartEvent};
use super::host::{self, ChartHost};
use super::statechart::Statechart;
use crate::machines::Machines;
use crate::problem::{Problem, ProblemKind};
use crate::{lifecycle, mistakes};

/// A component that gives its entity a [`Statechart<H>`] once the asset has loaded, and reloads that at each edit.
///
/// Both happen in `PreUpdate`. Events that come before the chart wait for it, up to
/// [`limits::QUEUE`]. Another handle in its place starts a new chart once that has loaded. Until then, or with
/// no handle, the chart runs on as it is.
#[derive(Component)]
#[component(on_add = Self::added, clone_behavior = Custom(Self::cloned))]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(Component, type_path = false, no_field_bounds, where H: Default)
)]
pub struct ChartHandle<H: ChartHost = ()> {
    handle: Handle<ChartAsset>,
    #[cfg_attr(feature = "reflect", reflect(ignore))]
    stage: Stage<H>,
}

#[cfg(feature = "reflect")]
use bevy_ecs::reflect::ReflectComponent;

#[cfg(feature = "reflect")]
crate::type_path::by_type_name!(ChartHandle<H: ChartHost>);

#[cfg(feature = "reflect")]
impl<H: ChartHost + Default> crate::scenes::InScenes for Statechart<H> {
    fn register(app: &mut App) {
        app.register_type::<ChartHandle<H>>();
    }
}

enum Stage<H> {
    Loading {
        host: H,
        events: Vec<ChartEvent>,
    },
    /// The last version that the chart has been given.
    Following(Chart),
}

impl<H: Default> Default for Stage<H> {
    fn default() -> Self {
        Self::Loading { host: H::default(), events: Vec::new() }
    }
}

impl ChartHandle {
    /// For a chart whose actions go nowhere.
    #[must_use]
    pub fn new(handle: Handle<ChartAsset>) -> Self {
        Self::with_host(handle, ())
    }
}

impl<H: ChartHost> ChartHandle<H> {
    /// For a chart that gives its actions to `host`.
    #[must_use]
    pub fn with_host(handle: Handle<ChartAsset>, host: H) -> Self {
        Self { handle, stage: Stage::Loading { host, events: Vec::new() } }
    }

    /// The asset's handle.
    #[must_use]
    pub fn handle(&self) -> &Handle<ChartAsset> {
        &self.handle
    }

    pub(super) fn is_loading(&self) -> bool {
        matches!(self.stage, Stage::Loading { .. })
    }

    fn hold(&mut self, entity: Entity, event: &ChartEvent, commands: &mut Commands) {
        match &mut self.stage {
            Stage::Loading { events, .. } if events.len() < limits::QUEUE => {
                events.push(event.clone());
            }
            Stage::Loading { .. } => {
                let what = format_args!("has not loaded, and has no room for `{}`", event.name());
                Problem::new::<Self>(entity, ProblemKind::Limit, what).report(commands);
            }
            Stage::Following(_) => {}
        }
    }

    fn added(mut world: DeferredWorld<'_>, context: HookContext) {
        mistakes::expect_plugin::<Statechart<H>>(&mut world, context.entity);
    }

    fn cloned(source: &SourceComponent<'_>, context: &mut ComponentCloneCtx<'_, '_>) {
        if context.moving() {
            return lifecycle::move_whole::<Statechart<H>, Self>(context);
        }
        let Some(this) = source.read::<Self>() else { return };
        let stage = match &this.stage {
            Stage::Following(chart) => Stage::Following(chart.clone()),
            Stage::Loading { host, events } => {
                let Some(host) = host::clone(host, context) else { return };
                Stage::Loading { host, events: events.clone() }
            }
        };
        context.write_target_component(Self { handle: this.handle.clone(), stage });
    }
}

impl<H: ChartHost> fmt::Debug for ChartHandle<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ChartHandle").field(&self.handle).finish()
    }
}

type Loading<'w, 's, H> =
    Query<'w, 's, (Entity, &'static mut ChartHandle<H>), Without<Statechart<H>>>;

pub fn install<H: ChartHost>(app: &mut App) {
    if !app.is_plugin_added::<ChartAssetPlugin>() {
        app.add_plugins(ChartAssetPlugin);
    }
    app.add_systems(PreUpdate, follow::<H>.after(AssetTrackingSystems))
        .add_observer(|event: On<ChartEvent>, mut loading: Loading<H>, mut commands: Commands| {
            if let Ok((entity, mut handle)) = loading.get_mut(event.entity) {
                handle.hold(entity, &event, &mut commands);
            }
        })
        .add_observer(
            |all: On<ChartBroadcast<H>>, mut loading: Loading<H>, mut commands: Commands| {
                for (entity, mut handle) in &mut loading {
                    handle.hold(entity, &all.event().event, &mut commands);
                }
            },
        );
}

fn follow<H: ChartHost>(
    assets: If<Res<Assets<ChartAsset>>>,
    mut handles: Query<(Entity, &mut ChartHandle<H>)>,
    mut charts: Machines<Statechart<H>>,
    mut commands: Commands,
) {
    for (entity, mut handle) in &mut handles {
        let Some(ChartAsset(chart)) = assets.get(&handle.handle) else { continue };
        if handle.is_loading() {
            commands.entity(entity).queue_silenced(|entity: EntityWorldMut| _ = start::<H>(entity));
        } else if !matches!(&handle.stage, Stage::Following(old) if old == chart)
            && charts.call(entity, |it, me| it.reload(chart, me)).is_ok()
        {
            handle.stage = Stage::Following(chart.clone());
        }
    }
}

/// The handle holds events up to this very moment, since the start of one chart may send some to the next.
fn start<H: ChartHost>(mut entity: EntityWorldMut<'_>) -> Option<()> {
    let handle = entity.get::<ChartHandle<H>>().filter(|it| it.is_loading())?;
    let chart = entity.get_resource::<Assets<ChartAsset>>()?.get(&handle.handle)?.0.clone();
    let (instance, following) = (Instance::new(&chart), Stage::Following(chart));
    if let Stage::Loading { host, events } =
        mem::replace(&mut entity.get_mut::<ChartHandle<H>>()?.stage, following)
    {
        let mut statechart = Statechart::with_host(instance, host);
        statechart.early = events;
        entity.insert(statechart);
    }
    Some(())
}
