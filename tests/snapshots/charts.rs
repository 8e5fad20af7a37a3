//! Chart instances that are saved as part of a typed machine or a world.

use std::sync::LazyLock;

use hfsm::crowd::{Entity, Me, Shared, World};
use hfsm::prelude::*;
use hfsm_chart::{Chart, ChartEntity, Instance, SavedChartEntity};
use serde::de::DeserializeSeed;
use serde::{Deserialize, Deserializer, Serialize};

/// A synchronous chart that moves on in each step.
static STAIRS: LazyLock<Chart> = LazyLock::new(|| {
    let xml = r#"<state id="Stairs">
        <state id="Ground"><transition target="First"/></state>
        <state id="First"><transition target="Second"/></state>
        <state id="Second"><transition target="Third"/></state>
        <state id="Third"/>
    </state>"#;
    Chart::parse("stairs.xml", xml).unwrap()
});

fn floor(instance: &Instance) -> &str {
    instance.active_states().last().unwrap().name()
}

#[hfsm::machine(snapshot)]
type Visit = CompositeRoot<Climbing>;

#[derive(Serialize, Deserialize)]
struct Climbing(#[serde(deserialize_with = "saved_stairs")] Instance);

fn saved_stairs<'de, D: Deserializer<'de>>(saved: D) -> Result<Instance, D::Error> {
    Instance::new(&STAIRS).deserialize(saved)
}

impl Default for Climbing {
    fn default() -> Self {
        Self(Instance::new(&STAIRS))
    }
}

impl State<Visit> for Climbing {
    fn update(&mut self, _: &mut Scope<Visit>, (): &mut ()) {
        _ = self.0.update(&mut ());
    }
}

#[test]
fn an_instance_inside_a_state_goes_on_where_it_was() {
    let (mut saved, mut restored) = (Visit::default(), Visit::default());
    saved.update(&mut ());
    restored.restore(&saved.snapshot(&()).unwrap(), Restore::Silent, &mut ()).unwrap();
    assert_eq!(floor(&restored.state::<Climbing>().0), "First");
    restored.update(&mut ());
    assert_eq!(floor(&restored.state::<Climbing>().0), "Second");
}

#[derive(Clone)]
struct Tower;

impl Shared for Tower {
    type Kinds = (Climber,);
    type Public = ();
    type Message = ();
}

#[derive(Clone, Serialize, Deserialize)]
struct Climber;

impl Entity for Climber {
    type Shared = Tower;
    type Machine = Instance;

    fn public(&self, _: &Instance) {}
}

impl ChartEntity for Climber {}

impl SavedChartEntity for Climber {
    fn new_instance(_: &Me<Self>) -> Instance {
        Instance::new(&STAIRS)
    }
}

#[test]
fn an_entity_with_a_synchronous_chart_goes_on_where_it_was() {
    let (mut saved, mut restored) = (World::new(Tower), World::new(Tower));
    let id = saved.spawn_with(Climber, Instance::new(&STAIRS)).unwrap();
    saved.step();
    restored.restore(&saved.snapshot().unwrap(), Tower).unwrap();
    saved.step();
    restored.step();
    assert_eq!(floor(restored.get::<Climber>(id).unwrap().1), "Second");
    assert_eq!(restored.checksum(), saved.checksum());
}
