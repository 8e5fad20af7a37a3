//! The weather, which a designer tunes in `weather.scxml`.

use crate::Result;
use hfsm_chart::{Chart, Instance, Restore, StateKey};
use serde::{Deserialize, Serialize};
use std::time::Duration;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Sky {
    #[default]
    Clear,
    Fog,
    Storm,
}

pub struct Weather {
    instance: Instance,
    fog: StateKey,
    storm: StateKey,
}

impl Weather {
    pub fn load() -> Result<Self> {
        let chart =
            Chart::load(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/whole_game/weather.scxml"))?
                .strict()?;
        Ok(Self {
            instance: Instance::new(&chart),
            fog: chart.state("Fog")?,
            storm: chart.state("Storm")?,
        })
    }

    /// A tick is one second of the chart's time.
    pub fn tick(&mut self) -> Sky {
        self.instance.advance(Duration::from_secs(1));
        // The logbook has the weather start at the end of the first second.
        self.instance.enter(&mut ()).unwrap();
        self.instance.update(&mut ());
        if self.instance.is_active(self.storm) {
            Sky::Storm
        } else if self.instance.is_active(self.fog) {
            Sky::Fog
        } else {
            Sky::Clear
        }
    }

    pub fn save(&self) -> Result<Vec<u8>> {
        Ok(self.instance.snapshot()?)
    }

    pub fn restore(&mut self, bytes: &[u8]) -> Result<()> {
        Ok(self.instance.restore(bytes, Restore::Silent, &mut ())?)
    }
}
