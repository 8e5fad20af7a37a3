//! The lamp and its keeper: two branches of one typed machine.

use crate::weather::Sky;
use hfsm::debug::Recorder;
use hfsm::prelude::*;
use serde::{Deserialize, Serialize};

const OIL_DELIVERY: u32 = 14;

#[hfsm::machine(context = Tower, event = Order, observer = Recorder, snapshot)]
pub type Lighthouse = OrthogonalRoot<
    Composite<_, Dark, Composite<Lit, Steady, Flashing>>,
    Composite<_, Watching, Napping>,
>;

#[derive(Clone, Copy, Debug)]
pub enum Order {
    Light,
    Douse,
    Flash,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tower {
    pub tick: u32,
    pub oil: u32,
    pub sky: Sky,
}

impl Clock for Tower {
    type Instant = u32;
    fn now(&self) -> u32 {
        self.tick
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Dark;

impl State<Lighthouse> for Dark {
    fn react(&mut self, order: &Order, control: &mut Control<Lighthouse>, _: &mut Tower) {
        if let Order::Light = order {
            control.resume::<Lit>();
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Lit;

impl State<Lighthouse> for Lit {
    fn substitute(&mut self, guard: &mut Guard<Lighthouse>, tower: &mut Tower) {
        if tower.oil == 0 || guard.is_active::<Napping>() {
            guard.cancel();
        }
    }

    fn update(&mut self, _: &mut Scope<Lighthouse>, tower: &mut Tower) {
        tower.oil = tower.oil.saturating_sub(1);
    }

    fn transition(&mut self, control: &mut Control<Lighthouse>, tower: &mut Tower) {
        if tower.oil == 0 {
            control.change_to::<Dark>();
        }
    }

    fn react(&mut self, order: &Order, control: &mut Control<Lighthouse>, _: &mut Tower) {
        if let Order::Douse = order {
            control.change_to::<Dark>();
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Steady;

impl State<Lighthouse> for Steady {
    fn react(&mut self, order: &Order, control: &mut Control<Lighthouse>, _: &mut Tower) {
        if let Order::Flash = order {
            control.change_to::<Flashing>();
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Flashing;

impl State<Lighthouse> for Flashing {}

#[derive(Mixins, Serialize, Deserialize)]
struct Watching(#[mixin] Timeout<u32, Napping>);

impl Default for Watching {
    fn default() -> Self {
        Self(Timeout::after(20))
    }
}

impl State<Lighthouse> for Watching {
    fn leave(&mut self, _: &mut Scope<Lighthouse>, tower: &mut Tower) {
        tower.oil += OIL_DELIVERY;
    }
}

#[derive(Mixins, Serialize, Deserialize)]
struct Napping(#[mixin] Timeout<u32, Watching>);

impl Default for Napping {
    fn default() -> Self {
        Self(Timeout::after(6))
    }
}

impl State<Lighthouse> for Napping {
    fn transition(&mut self, control: &mut Control<Lighthouse>, tower: &mut Tower) {
        if tower.sky == Sky::Storm {
            control.change_to::<Watching>();
        }
    }
}
