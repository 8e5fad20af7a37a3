//! The README's drawings are what the library draws.

use expect_test::expect_file;
use hfsm::debug::Diagram;
use hfsm::prelude::*;
use hfsm_chart::{Chart, Instance};

#[path = "../../examples/traffic_light.rs"]
#[expect(dead_code, reason = "only its machine is drawn")]
mod traffic_light;

#[test]
fn the_first_machine() {
    let drawing = Diagram::of(traffic_light::Light::graph()).to_svg();
    expect_file!["../../docs/traffic_light.svg"].assert_eq(&drawing);
}

#[test]
fn the_quest() {
    let chart = Chart::load("examples/charts/quest.scxml").unwrap();
    let mut quest = Instance::new(&chart);
    _ = quest.update(&mut ());
    let drawing = chart.diagram().with_active(|id| quest.is_active_id(id)).to_svg();
    expect_file!["../../docs/quest.svg"].assert_eq(&drawing);
}
