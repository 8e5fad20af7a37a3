use hfsm_chart::{Chart, Instance, Value};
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
    _ = loaded.update(&mut ());
    assert_eq!(leaves(&loaded), "Attic");
}

#[test]
fn a_refusal_names_the_chart_and_the_lost_state() {
    let seed = Instance::new(&chart(&STAIRS.replace("First", "Landing")));
    let error = load(seed, &saved_on_first_floor(&chart(STAIRS))).unwrap_err().to_string();
    assert!(error.starts_with("test.xml: ") && error.contains("`First`"), "{error}");
}

#[test]
fn a_value_comes_back_whole_and_its_form_is_fixed() {
    let items = [Value::Undefined, Value::Null, true.into(), f64::INFINITY.into(), "é".into()];
    let value = Value::object([("a", Value::from_iter(items))]);
    let json = serde_json::to_string(&value).unwrap();
    assert_eq!(json, "[6,1,1,97,5,5,0,1,2,1,3,0,0,0,0,0,0,240,127,4,2,195,169]");
    assert_eq!(serde_json::from_str::<Value>(&json).unwrap(), value);
}

#[test]
fn a_value_that_is_damaged_or_too_deep_is_refused() {
    for json in ["[]", "[9]", "[1,1]", &format!("[{}1]", "5,1,".repeat(100_000))] {
        let error = serde_json::from_str::<Value>(json).unwrap_err();
        assert!(error.to_string().contains("not those of a chart's value"), "{error}");
    }
    let deep = (0..300).fold(Value::Null, |inner, _| Value::from_iter([inner]));
    assert_eq!(
        serde_json::to_string(&deep).unwrap_err().to_string(),
        "a chart's value nests too deep"
    );
}
