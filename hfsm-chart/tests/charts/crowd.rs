use std::time::Duration;

use hfsm::crowd::{Entity, EntityId, Me, Pool, Shared, World};
use hfsm_chart::{
    Action, ActionError, Chart, ChartControl, ChartEntity, EventKey, ExecutionError, Instance,
    Service, StateKey,
};

use crate::support::{chart, scxml};

/// Beacons in chains of four. Each lights the next, two steps after it is lit itself.
struct Hills {
    light: EventKey,
    burning: StateKey,
}

impl Shared for Hills {
    type Kinds = (Beacon<false>, Beacon<true>);
    type Public = bool;
    type Message = EventKey;
}

#[derive(Clone)]
struct Beacon<const REACTIVE: bool> {
    next: Option<EntityId>,
}

impl<const REACTIVE: bool> Entity for Beacon<REACTIVE> {
    type Shared = Hills;
    type Machine = Instance;
    const REACTIVE: bool = REACTIVE;

    fn public(&self, instance: &Instance) -> bool {
        instance.is_done()
    }
}

impl<const REACTIVE: bool> ChartEntity for Beacon<REACTIVE> {
    fn receive(event: &EventKey, instance: &mut Instance, _: &mut Me<'_, Self>) {
        instance.send(*event);
    }

    fn prepare(instance: &mut Instance, me: &mut Me<'_, Self>) {
        instance.advance_to(Duration::from_secs(me.steps()));
    }

    fn act(action: Action, _: &mut ChartControl<'_>, me: &mut Me<'_, Self>) {
        if let Some(next) = me.next.filter(|_| action == Action::Enter(me.shared().burning)) {
            me.send(next, me.shared().light);
        }
    }
}

fn world(delay: &str, threads: usize) -> (Chart, World<Hills>) {
    let chart = scxml(&format!(
        "<state><transition event='light'><send event='caught' delay='{delay}'/></transition>
         <transition event='caught' target='Burning'/></state><final id='Burning'/>"
    ));
    let hills =
        Hills { light: chart.event("light").unwrap(), burning: chart.state("Burning").unwrap() };
    (chart, World::with_pool(hills, Pool::new(threads)))
}

fn burning_by_step<const REACTIVE: bool, At>(delay: &str, threads: usize) -> Vec<usize>
where
    <Hills as Shared>::Kinds: hfsm::crowd::HasKind<Beacon<REACTIVE>, At>,
{
    let (chart, mut world) = world(delay, threads);
    let mut ids = Vec::new();
    for index in 0..4000 {
        let next = ids.last().copied().filter(|_| index % 4 != 0);
        ids.push(world.spawn_with(Beacon::<REACTIVE> { next }, Instance::new(&chart)).unwrap());
    }
    for &first in ids.iter().skip(3).step_by(4) {
        world.send(first, world.shared().light).unwrap();
    }
    let mut step = || {
        world.step();
        ids.iter().filter(|&&id| world.roster().get(id) == Ok(&true)).count() / 1000
    };
    (0..7).map(|_| step()).collect()
}

#[test]
fn charts_in_a_world_message_each_other_on_any_number_of_threads() {
    for threads in [1, 3] {
        assert_eq!(burning_by_step::<false, _>("2s", threads), [0, 0, 1, 1, 1, 2, 2]);
        assert_eq!(burning_by_step::<true, _>("2s", threads), [0, 0, 1, 1, 1, 2, 2]);
        assert_eq!(burning_by_step::<true, _>("0s", threads), [1, 2, 3, 4, 4, 4, 4]);
    }
}

/// Writes down all that its hooks hear.
#[derive(Clone, Default)]
struct Scribe {
    heard: Vec<String>,
}

struct Hall;

impl Shared for Hall {
    type Kinds = (Scribe,);
    type Public = ();
    type Message = String;
}

impl Entity for Scribe {
    type Shared = Hall;
    type Machine = Instance;
    const REACTIVE: bool = true;
    fn public(&self, _: &Instance) {}
}

impl ChartEntity for Scribe {
    fn prepare(instance: &mut Instance, me: &mut Me<'_, Self>) {
        instance.advance_to(Duration::from_secs(me.steps()));
        if let Ok(clock) = instance.chart().property("clock") {
            instance.set(clock, f64::from(u32::try_from(me.steps()).unwrap()));
        }
        let steps = me.steps();
        me.heard.push(format!("prepared at {steps}"));
        me.heard.dedup();
    }

    fn invoke(
        service: &Service,
        _: &mut ChartControl<'_>,
        me: &mut Me<'_, Self>,
    ) -> Result<(), ActionError> {
        me.heard.push(format!("invoke {}", service.id));
        Ok(())
    }

    fn cancel(service: &Service, me: &mut Me<'_, Self>) {
        me.send(me.id(), format!("cancel {}", service.id));
    }

    fn error(error: &ExecutionError, me: &mut Me<'_, Self>) {
        me.heard.push(error.message().into());
    }
}

fn scribe(chart: &Chart) -> (World<Hall>, EntityId) {
    let mut world = World::new(Hall);
    let id = world.spawn_with(Scribe::default(), Instance::new(chart)).unwrap();
    (world, id)
}

#[test]
fn a_reactive_chart_sleeps_until_its_delayed_event_and_leaves_when_despawned() {
    let (mut world, id) = scribe(&scxml(
        "<datamodel><data id='clock'/></datamodel>
         <state><onentry><send event='go' delay='5s'/></onentry><transition event='go' target='b'/></state>
         <state id='b'><invoke type='walk' id='w'/></state>",
    ));
    (0..9).for_each(|_| _ = world.step());
    assert_eq!(
        world.get::<Scribe>(id).unwrap().0.heard,
        ["prepared at 0", "prepared at 5", "invoke w"]
    );
    world.despawn(id).unwrap();
    assert_eq!(world.step().undeliverable, 1);
}

#[test]
fn an_entity_hears_why_its_chart_cannot_start() {
    let (mut world, id) = scribe(&chart(
        "<state id='R' initial='P'><state id='A'/><pseudo id='P'><transition cond='ready' target='A'/></pseudo></state>",
    ));
    assert!(world.step().outcome.failed());
    let heard = &world.get::<Scribe>(id).unwrap().0.heard;
    assert!(heard[1].starts_with("the chart cannot start: `P`"), "{heard:?}");
}
