use hfsm_chart::{Chart, Instance};
use serde::de::DeserializeSeed;

use crate::support::{Player, chart, leaves};

const STAIRS: &str = "<state id='Stairs'>
    <state id='Hall'><transition event='climb' target='First'/></state>
    <state id='First'><transition target='Second'/></state>
    <state id='Second'><transition target='Attic'/></state>
    <state id='Attic'/></state>";

fn saved_on_first_floor(stairs: &Chart) -> String {
    let mut player = Player::start(stairs);
    assert_eq!(player.after("climb"), "First");
    serde_json::to_string(&player.instance).unwrap()
}

fn load(seed: Instance, json: &str) -> serde_json::Result<Instance> {
    seed.deserialize(&mut serde_json::Deserializer::from_str(json))
}

#[test]
fn the_bytes_give_the_states_and_the_seed_gives_the_step_limit() {
    let stairs = chart(STAIRS);
    let seed = Instance::new(&stairs).with_step_limit(2);
    let mut loaded = load(seed, &saved_on_first_floor(&stairs)).unwrap();
    assert_eq!(leaves(&loaded), "First");
    loaded.update(&mut ());
    assert_eq!(leaves(&loaded), "Attic");
}

#[test]
fn a_refusal_names_the_chart_and_the_lost_state() {
    let seed = Instance::new(&chart(&STAIRS.replace("First", "Landing")));
    let error = load(seed, &saved_on_first_floor(&chart(STAIRS))).unwrap_err().to_string();
    assert!(error.starts_with("test.xml: ") && error.contains("`First`"), "{error}");
}
