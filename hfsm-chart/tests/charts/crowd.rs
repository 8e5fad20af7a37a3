use std::time::Duration;

use hfsm::crowd::{Entity, EntityId, Me, Pool, Shared, World};
use hfsm_chart::{Action, Chart, ChartControl, ChartEntity, EventKey, Instance, StateKey};

use crate::support::scxml;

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
        assert_eq!(burning_by_step::<true, _>("0s", threads), [1, 2, 3, 4, 4, 4, 4]);
    }
}
