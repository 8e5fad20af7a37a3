//! The crowd's shared data, and the dock, whose behaviour is a chart.

use crate::ship::Ship;
use hfsm::Clock;
use hfsm::crowd::{Entity, Me, Shared};
use hfsm_chart::{
    ActionError, Chart, ChartControl, ChartEntity, CustomAction, ExecutionError, Instance,
    SavedChartEntity,
};
use serde::{Deserialize, Serialize};

#[derive(Clone)]
pub struct Harbour {
    pub tick: u32,
    pub passable: bool,
    pub dock_chart: Chart,
}

impl Shared for Harbour {
    type Kinds = (Ship, Dock);
    type Public = ();
    type Message = Signal;
}

impl Clock for Harbour {
    type Instant = u32;
    fn now(&self) -> u32 {
        self.tick
    }
}

#[derive(Serialize, Deserialize)]
pub enum Signal {
    Hail,
    Granted,
    Farewell,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Dock {
    pub ships_served: u32,
}

impl Entity for Dock {
    type Shared = Harbour;
    type Machine = Instance;
    fn public(&self, _: &Instance) {}
}

impl ChartEntity for Dock {
    fn receive(signal: &Signal, instance: &mut Instance, _: &mut Me<Self>) {
        match signal {
            Signal::Hail => instance.send_named("hail"),
            Signal::Farewell => instance.send_named("farewell"),
            Signal::Granted => {}
        }
    }

    fn custom(
        action: &CustomAction,
        _: &mut ChartControl,
        me: &mut Me<Self>,
    ) -> Result<(), ActionError> {
        match action.name() {
            "grant" => me.send(me.sender().ok_or("nobody hailed")?, Signal::Granted),
            "tally" => me.ships_served += 1,
            other => return Err(format!("unknown action `{other}`").into()),
        }
        Ok(())
    }

    fn error(error: &ExecutionError, _: &mut Me<Self>) {
        panic!("{error}");
    }
}

impl SavedChartEntity for Dock {
    fn new_instance(me: &Me<Self>) -> Instance {
        Instance::new(&me.shared().dock_chart)
    }
}
