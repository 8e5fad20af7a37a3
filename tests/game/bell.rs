//! An entity that a synchronous chart drives: a bell that rings when the standing gate weakens.

use std::sync::LazyLock;

use hfsm::crowd::{Entity, Me};
use hfsm_chart::{Action, Chart, ChartControl, ChartEntity, Instance, SavedChartEntity};
use serde::{Deserialize, Serialize};

use crate::army::{Field, Sight};

const XML: &str = r#"
    <state id="Bell">
      <state id="Still"><transition cond="strength &lt; heard" target="Ringing"/></state>
      <state id="Ringing"><transition target="Still"/></state>
    </state>"#;

pub static CHART: LazyLock<Chart> = LazyLock::new(|| Chart::parse("bell.xml", XML).unwrap());

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Bell {
    rings: u32,
}

impl Entity for Bell {
    type Shared = Field;
    type Machine = Instance;
    fn public(&self, _: &Instance) -> Sight {
        Sight::Bell { rings: self.rings }
    }
}

impl ChartEntity for Bell {
    fn prepare(instance: &mut Instance, me: &mut Me<Self>) {
        let Some(gate) = me.shared().gate else { return };
        if let Ok(&Sight::Gate { strength }) = me.roster().get(gate) {
            let now = CHART.property("strength").unwrap();
            instance.set(CHART.property("heard").unwrap(), instance.get(now));
            instance.set(now, strength);
        }
    }

    fn act(action: Action, _: &mut ChartControl, me: &mut Me<Self>) {
        me.rings += u32::from(action == Action::Enter(CHART.state("Ringing").unwrap()));
    }
}

impl SavedChartEntity for Bell {
    fn new_instance(_: &Me<Self>) -> Instance {
        Instance::new(&CHART)
    }
}
