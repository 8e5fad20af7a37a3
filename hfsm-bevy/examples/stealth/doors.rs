//! Doors, which a designer has drawn as a chart.

use bevy_app::App;
use bevy_asset::AssetServer;
use bevy_ecs::prelude::*;
use hfsm_bevy::prelude::*;

use crate::level::{Noise, Position};

pub const FILE: &str = "door.scxml";

pub fn plugin(app: &mut App) {
    app.add_plugins(MachinePlugin::<Statechart>::new().with_cadence(Cadence::on_event()))
        .add_observer(creak);
}

pub fn door(world: &World, position: Position) -> impl Bundle + use<> {
    (ChartHandle::new(world.resource::<AssetServer>().load(FILE)), position)
}

fn creak(sent: On<ChartSent>, doors: Query<&Position>, mut noises: MessageWriter<Noise>) -> Result {
    if sent.name == "creak" {
        noises.write(Noise(doors.get(sent.entity)?.0));
    }
    Ok(())
}
