use std::time::Duration;

use heap_counter::Heap;
use hfsm_chart::{Action, Actions, Instance};

use crate::support::{chart, scxml};

#[test]
fn a_synchronous_step_allocates_nothing() {
    let Some(heap) = Heap::alone() else { return };
    let chart = chart(include_str!("../../../examples/charts/character.xml"));
    let speed = chart.property("speed").unwrap();
    let (grounded, events) =
        (chart.property("grounded").unwrap(), chart.events().collect::<Vec<_>>());
    let mut actions = Actions::<u32>::new();
    actions.subscribe(Action::Pass(chart.state("Landing").unwrap()), |_, count| *count += 1);
    let (mut instance, mut landings) = (Instance::new(&chart).with_step_limit(3), 0);
    let counted = heap.count(|| {
        for frame in 0..200_u8 {
            instance.set(speed, frame % 9);
            instance.set(grounded, frame % 7 > 1);
            _ = instance.react(
                events[usize::from(frame) % events.len()].0,
                &mut actions.with(&mut landings),
            );
        }
    });
    assert!(landings > 10);
    assert_eq!(counted.allocations, 0);
}

#[test]
fn an_scxml_step_without_strings_allocates_nothing_once_warm() {
    let Some(heap) = Heap::alone() else { return };
    let chart = scxml(
        r#"<datamodel><data id="n" expr="0"/><data id="list" expr="[1, 2]"/></datamodel>
        <parallel id="P"><transition event="done.state.P" target="H"/><history id="H"/>
          <state id="X"><state id="X1"><onentry>
              <send event="tick.slow" delay="1s"><param name="by" expr="2"/></send>
              <send id="t" event="never" delayexpr="5000"/></onentry>
            <onexit><cancel sendid="t"/><raise event="left"/></onexit>
            <transition event="tick" cond="In('X1') and _event.name != 'x'" target="X2">
              <foreach array="list" item="item"><assign location="n" expr="Math.max(n + _event.data.by, item)"/></foreach>
              <assign location="list[0]" expr="n % 2"/></transition></state>
          <final id="X2"/></state></parallel>"#,
    );
    let mut instance = Instance::new(&chart);
    let mut play = |seconds| {
        for _ in 0..seconds {
            instance.advance(Duration::from_secs(1));
            _ = instance.update(&mut ());
        }
    };
    play(4);
    assert_eq!(heap.count(|| play(100)).allocations, 0);
    assert_eq!(instance.get(chart.property("n").unwrap()), (104 * 4).into());
}
