//! The typed machine that directs the game. Its state `Siege` holds an SCXML chart of the weather.

use std::sync::LazyLock;
use std::time::Duration;

use hfsm::prelude::*;
use hfsm_chart::{Chart, Instance};
use serde::de::DeserializeSeed;
use serde::{Deserialize, Deserializer, Serialize};

use crate::army::Field;

const XML: &str = r#"
    <scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">
      <datamodel><data id="showers" expr="0"/></datamodel>
      <state id="Dry">
        <onentry><send event="turn" delay="3s"/></onentry>
        <transition event="turn" cond="showers &lt; 2" target="Rain"/>
      </state>
      <state id="Rain">
        <onentry>
          <assign location="showers" expr="showers + 1"/>
          <send event="turn" delay="2s"/>
        </onentry>
        <transition event="turn" target="Dry"/>
      </state>
    </scxml>"#;

static WEATHER: LazyLock<Chart> = LazyLock::new(|| Chart::parse("weather.scxml", XML).unwrap());

#[hfsm::machine(context = Field, event = News, snapshot)]
pub type Story = CompositeRoot<Composite<Playing, Dawn, Siege>, Paused, Fallen>;

pub enum News {
    Pause,
    GateBroke,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Playing;

#[derive(Mixins, Serialize, Deserialize)]
pub struct Dawn(#[mixin] Timeout<u32, Siege>);

impl Default for Dawn {
    fn default() -> Self {
        Self(Timeout::after(2))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Siege {
    #[serde(deserialize_with = "saved_weather")]
    weather: Instance,
}

fn saved_weather<'de, D: Deserializer<'de>>(saved: D) -> Result<Instance, D::Error> {
    Instance::new(&WEATHER).deserialize(saved)
}

impl Default for Siege {
    fn default() -> Self {
        Self { weather: Instance::new(&WEATHER) }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Paused;

#[derive(Default, Serialize, Deserialize)]
pub struct Fallen;

impl State<Story> for Playing {
    fn react(&mut self, news: &News, control: &mut Control<Story>, _: &mut Field) {
        match news {
            News::Pause => control.change_to::<Paused>(),
            News::GateBroke => control.change_to::<Fallen>(),
        }
    }
}

impl State<Story> for Dawn {}

impl State<Story> for Siege {
    fn update(&mut self, _: &mut Scope<Story>, field: &mut Field) {
        self.weather.advance(Duration::from_secs(1));
        // The chronicle has the weather start at the end of this second.
        self.weather.enter(&mut ()).unwrap();
        self.weather.update(&mut ());
        field.raining = self.weather.is_active(WEATHER.state("Rain").unwrap());
    }
}

impl State<Story> for Paused {
    fn react(&mut self, news: &News, control: &mut Control<Story>, _: &mut Field) {
        if let News::Pause = news {
            control.resume::<Playing>();
        }
    }
}

impl State<Story> for Fallen {}
