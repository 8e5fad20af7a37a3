//! 1,000 instances. In each frame each gets 10 random events and 12 random toggles of a property,
//! and then makes one step of one round. Only the steps are timed.

use std::time::Duration;

use hfsm_chart::{Chart, EventKey, Host, Instance, PropertyKey};
use hfsm_harness::timing::time;

use crate::typed::{self, INPUTS, Senses, Sentry};

pub const INSTANCES: usize = 1000;
const EVENTS_A_FRAME: usize = 10;
const TOGGLES_A_FRAME: usize = 12;

pub struct Workload {
    pub instances: Vec<Instance>,
    /// The typed twins, where the chart is the sentry.
    pub twins: Vec<(Sentry, Senses)>,
    /// Each with its bit in a twin.
    events: Vec<(EventKey, u32)>,
    properties: Vec<(PropertyKey, u32)>,
    dice: fastrand::Rng,
}

pub struct Frame {
    pub chart: Duration,
    pub typed: Duration,
    pub changed: usize,
}

impl Workload {
    /// The inputs are those of `inputs`, of which `chart` may be a larger version.
    pub fn new(chart: &Chart, inputs: &Chart, has_twins: bool) -> Self {
        let own = |name| chart.event(name).expect("the chart has every event");
        let bit = |name: &str| {
            INPUTS.iter().position(|input| input.eq_ignore_ascii_case(name)).map_or(0, |at| 1 << at)
        };
        let is_generated =
            |name: &str| ["enter.", "exit.", "done."].iter().any(|s| name.starts_with(s));
        let events = inputs.events().filter(|(_, name)| !is_generated(name));
        let mut instance = Instance::new(chart);
        // A chart that cannot start yet tries again in each step.
        let _ = instance.enter(&mut ());
        let mut twin = (Sentry::default(), Senses::default());
        twin.0.enter(&mut twin.1);
        Self {
            instances: vec![instance; INSTANCES],
            twins: vec![twin; if has_twins { INSTANCES } else { 0 }],
            events: events.map(|(_, name)| (own(name), bit(name))).collect(),
            properties: inputs
                .properties()
                .filter_map(|(_, name)| Some((chart.property(name).ok()?, bit(name))))
                .collect(),
            dice: fastrand::Rng::with_seed(1),
        }
    }

    pub fn frame(&mut self, is_observed: bool) -> Frame {
        for (index, instance) in self.instances.iter_mut().enumerate() {
            let (mut sent, mut toggled) = (0, 0);
            for (event, bit) in (0..EVENTS_A_FRAME).filter_map(|_| self.dice.choice(&self.events)) {
                instance.send(*event);
                sent |= bit;
            }
            for (key, bit) in
                (0..TOGGLES_A_FRAME).filter_map(|_| self.dice.choice(&self.properties))
            {
                instance.set(*key, !instance.get(*key).is_truthy());
                toggled ^= bit;
            }
            if let Some((_, senses)) = self.twins.get_mut(index) {
                senses.bits = (senses.bits | sent) ^ toggled;
            }
        }
        let step = if is_observed { step_observed } else { step_charts };
        let (mut changed, mut twins_changed) = (0, 0);
        let chart = time(|| changed = step(&mut self.instances));
        let typed = time(|| twins_changed = step_typed(&mut self.twins));
        assert!(self.twins.is_empty() || changed == twins_changed, "the twins have parted ways");
        Frame { chart, typed, changed }
    }
}

// These keep their names in the binary, for callgrind's `--toggle-collect`.
#[inline(never)]
fn step_charts(instances: &mut [Instance]) -> usize {
    instances.iter_mut().map(|instance| usize::from(instance.update(&mut ()).changed())).sum()
}

#[inline(never)]
fn step_observed(instances: &mut [Instance]) -> usize {
    let mut host = ().observed_by(());
    instances.iter_mut().map(|instance| usize::from(instance.update(&mut host).changed())).sum()
}

#[inline(never)]
fn step_typed(twins: &mut [(Sentry, Senses)]) -> usize {
    twins.iter_mut().map(|(sentry, senses)| usize::from(typed::step(sentry, senses))).sum()
}

#[test]
fn the_typed_machine_and_the_chart_are_always_in_the_same_states() {
    use hfsm::{Machine, StateInfo};

    let mut workload = Workload::new(&crate::padded_sentry(), &crate::sentry(), true);
    for _ in 0..30 {
        workload.frame(false);
        for (instance, (twin, _)) in workload.instances.iter().zip(&workload.twins) {
            let below_root = instance.active_states().skip(1).map(StateInfo::name);
            assert!(below_root.eq(twin.active_states().map(StateInfo::name)), "{instance}\n{twin}");
        }
    }
}
