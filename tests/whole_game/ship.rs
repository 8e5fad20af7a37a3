//! Ships sail in while they can see, hail the dock, unload and go.

use crate::harbour::{Harbour, Signal};
use hfsm::crowd::{Entity, EntityId, Me};
use hfsm::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Ship {
    pub miles_out: u32,
    pub dock: EntityId,
}

impl Entity for Ship {
    type Shared = Harbour;
    type Machine = Voyage;
    fn public(&self, _: &Voyage) {}
}

#[hfsm::machine(context = Me<'_, Ship>, event = Signal, snapshot)]
#[derive(Clone)]
pub type Voyage = CompositeRoot<Sailing, Hailing, Unloading, Gone>;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Sailing;

impl State<Voyage, Me<'_, Ship>> for Sailing {
    fn transition(&mut self, control: &mut Control<Voyage>, me: &mut Me<Ship>) {
        if me.miles_out == 0 {
            control.change_to::<Hailing>();
        } else if me.shared().passable {
            me.miles_out -= 1;
        }
    }
}

/// Times out to itself, and so hails again.
#[derive(Clone, Mixins, Serialize, Deserialize)]
struct Hailing(#[mixin] Timeout<u32, Hailing>);

impl Default for Hailing {
    fn default() -> Self {
        Self(Timeout::after(3))
    }
}

impl State<Voyage, Me<'_, Ship>> for Hailing {
    fn enter(&mut self, _: &mut Scope<Voyage>, me: &mut Me<Ship>) {
        me.send(me.dock, Signal::Hail);
    }

    fn react(&mut self, signal: &Signal, control: &mut Control<Voyage>, _: &mut Me<Ship>) {
        if let Signal::Granted = signal {
            control.change_to::<Unloading>();
        }
    }
}

#[derive(Clone, Mixins, Serialize, Deserialize)]
struct Unloading(#[mixin] Timeout<u32, Gone>);

impl Default for Unloading {
    fn default() -> Self {
        Self(Timeout::after(4))
    }
}

impl State<Voyage, Me<'_, Ship>> for Unloading {}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Gone;

impl State<Voyage, Me<'_, Ship>> for Gone {
    fn enter(&mut self, _: &mut Scope<Voyage>, me: &mut Me<Ship>) {
        me.send(me.dock, Signal::Farewell);
        me.die();
    }
}
