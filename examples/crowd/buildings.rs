//! Doors, which only react, and camps, which replace the fallen.

use hfsm::crowd::{Entity, EntityId, Me};
use hfsm::prelude::*;
use serde::{Deserialize, Serialize};

use crate::field::{Army, Field, Look, Message, Tile, What};
use crate::soldier::{HEALTH, Soldier};

#[derive(Clone, Serialize, Deserialize)]
pub struct Door {
    pub tile: Tile,
}

impl Entity for Door {
    type Shared = Field;
    type Machine = Hinge;
    const REACTIVE: bool = true;

    fn public(&self, hinge: &Hinge) -> Look {
        let what = if hinge.is_active::<Open>() { What::OpenDoor } else { What::ShutDoor };
        Look { tile: self.tile, what }
    }
}

#[hfsm::machine(context = Me<'_, Door>, event = Message, snapshot)]
#[derive(Clone)]
pub type Hinge = CompositeRoot<Shut, Open>;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Shut;

impl State<Hinge, Me<'_, Door>> for Shut {
    fn react(&mut self, message: &Message, control: &mut Control<Hinge>, _: &mut Me<Door>) {
        if let Message::Knock = message {
            control.change_to::<Open>();
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Open;

impl State<Hinge, Me<'_, Door>> for Open {
    // If the next soldier steps in just then, the global constraint stops one of the two.
    fn react(&mut self, message: &Message, control: &mut Control<Hinge>, _: &mut Me<Door>) {
        if let Message::Passed = message {
            control.change_to::<Shut>();
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Camp {
    pub army: Army,
    pub tile: Tile,
    pub door: EntityId,
    pub owed: u32,
}

impl Entity for Camp {
    type Shared = Field;
    type Machine = Barracks;

    fn public(&self, _: &Barracks) -> Look {
        Look { tile: self.tile, what: What::Camp }
    }
}

#[hfsm::machine(context = Me<'_, Camp>, event = Message, snapshot)]
#[derive(Clone)]
pub type Barracks = CompositeRoot<Recruiting>;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Recruiting;

impl State<Barracks, Me<'_, Camp>> for Recruiting {
    fn update(&mut self, _: &mut Scope<Barracks>, me: &mut Me<Camp>) {
        let Camp { army, door, owed, .. } = **me;
        let tile = Tile { x: army.column(1), ..me.tile };
        if owed > 0 && me.shared().is_free(tile, me.neighbours()) {
            me.owed -= 1;
            me.spawn(Soldier { army, tile, health: HEALTH, camp: me.id(), door });
        }
    }

    fn react(&mut self, message: &Message, _: &mut Control<Barracks>, me: &mut Me<Camp>) {
        if let Message::SendAnother = message {
            me.owed += 1;
        }
    }
}
