//! How the plugin runs and saves a [`Statechart`].

use std::time::Duration;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::system::{ParamBuilder, SystemParamBuilder};
use hfsm::{Outcome, Tree};

use super::events::{ChartBroadcast, ChartEvent};
use super::host::ChartHost;
use super::statechart::Statechart;
use crate::behaviour::{Behaviour, Named};
use crate::clock::ClockSystems;
use crate::disabled::unfiltered;
use crate::events;
use crate::me::Me;
use crate::runtime::Runtime;

/// Keeps each chart's clock at Bevy's time, so that its snapshot is right however long it has rested.
fn follow_time<H: ChartHost>(
    mut charts: Query<&mut Statechart<H>>,
    runtime: Res<Runtime<Statechart<H>>>,
) {
    for mut chart in charts.iter_mut().filter(|chart| chart.is_entered()) {
        chart.bypass_change_detection().advance_to(runtime.clock.time.elapsed());
    }
}

impl<H: ChartHost> Behaviour for Statechart<H> {
    type Needs = H;

    fn install(app: &mut App) {
        let receive = |event: &ChartEvent, chart: &mut Self, me: &mut Me<'_, H>| {
            chart.receive(event, me);
            Outcome::NONE
        };
        events::to_target(app, |event| event.name().to_owned().into(), receive);
        events::to_all(
            app,
            |all: &ChartBroadcast<H>| all.event.name().to_owned().into(),
            move |all: &ChartBroadcast<H>, chart: &mut Self, me: &mut Me<'_, H>| {
                receive(&all.event, chart, me)
            },
        );

        let state = (unfiltered(), ParamBuilder).build_state(app.world_mut());
        let schedule = app.world().resource::<Runtime<Self>>().clock.schedule();
        app.add_systems(schedule, state.build_system(follow_time::<H>).after(ClockSystems));
        #[cfg(feature = "asset")]
        super::handle::install::<H>(app);
    }

    fn enter(this: &mut Self, me: &mut Me<'_, H>) -> Outcome {
        this.start_if_new(me);
        for event in std::mem::take(&mut this.early) {
            this.receive(&event, me);
        }
        std::mem::take(&mut me.outcome)
    }

    fn update(this: &mut Self, me: &mut Me<'_, H>) -> Outcome {
        this.update(me);
        std::mem::take(&mut me.outcome)
    }

    fn leave(this: &mut Self, me: &mut Me<'_, H>) {
        this.leave(me);
    }

    fn next_due(this: &Self, _: &Me<'_, H>) -> Option<Duration> {
        this.next_due()
    }

    fn tree(this: &Self) -> Tree<'_> {
        this.chart().tree()
    }

    #[cfg(feature = "debug")]
    fn diagram(this: &Self) -> hfsm::debug::Diagram<'_> {
        this.chart().diagram()
    }

    fn active(this: &Self) -> impl Iterator<Item = Named> {
        this.active_states().map(|state| (state.id(), state.name().to_owned().into()))
    }
}

#[cfg(feature = "serde")]
impl<H: ChartHost> crate::saved::Savable for Statechart<H> {
    fn blank() -> Option<Self> {
        None
    }

    #[cfg(feature = "asset")]
    fn is_outgoing(entity: EntityRef<'_>) -> bool {
        entity.get::<super::ChartHandle<H>>().is_some_and(super::ChartHandle::is_loading)
    }

    fn save(this: &Self, _: &Me<'_, H>) -> Result<(Vec<u8>, Vec<u64>), hfsm::SnapshotError> {
        Ok((this.snapshot()?, Vec::new()))
    }

    fn load(
        this: &mut Self,
        bytes: &[u8],
        _: &dyn Fn(u64) -> u64,
        me: &mut Me<'_, H>,
    ) -> Result<Vec<hfsm::Change>, hfsm::SnapshotError> {
        this.restore(bytes, hfsm::Restore::Silent, me).map(|()| Vec::new())
    }
}
