//! The crowd: raiders march on a gate and strike it until it breaks.

use hfsm::crowd::{Constraint, Entity, EntityId, Me, Shared, World};
use hfsm::prelude::*;
use hfsm_chart::Instance;
use serde::{Deserialize, Serialize};

use crate::bell::{self, Bell};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Field {
    pub ticks: u32,
    pub raining: bool,
    pub gate: Option<EntityId>,
}

impl Shared for Field {
    type Kinds = (Raider, Gate, Bell);
    type Public = Sight;
    type Message = Blow;
}

impl Clock for Field {
    type Instant = u32;
    fn now(&self) -> u32 {
        self.ticks
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sight {
    Raider { tile: u64 },
    Gate { strength: u32 },
    Rubble,
    Bell { rings: u32 },
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Blow(u32);

/// Raiders queue in one lane, one to a tile. The gate is beyond tile 0.
pub fn muster(mut world: World<Field>) -> Result<World<Field>, hfsm::crowd::Error> {
    world.add_global_constraint(Constraint::unique(|sight| match sight {
        Sight::Raider { tile } => Some(*tile),
        _ => None,
    }))?;
    world.shared_mut()?.gate = Some(world.spawn(Gate { strength: 12 })?);
    world.spawn_all([3, 4, 6].map(|tile| Raider { tile, blows: 2 }))?;
    world.spawn_with(Bell::default(), Instance::new(&bell::CHART))?;
    Ok(world)
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Raider {
    tile: u64,
    blows: u32,
}

impl Entity for Raider {
    type Shared = Field;
    type Machine = Raid;
    fn public(&self, _: &Raid) -> Sight {
        Sight::Raider { tile: self.tile }
    }
}

#[hfsm::machine(context = Me<'_, Raider>, event = Blow, snapshot)]
#[derive(Clone)]
pub type Raid = CompositeRoot<Marching, Composite<_, Striking, Resting>>;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Marching;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Striking;

#[derive(Clone, Mixins, Serialize, Deserialize)]
pub struct Resting(#[mixin] Timeout<u32, Striking>);

impl Default for Resting {
    fn default() -> Self {
        Self(Timeout::after(3))
    }
}

impl State<Raid, Me<'_, Raider>> for Marching {
    fn transition(&mut self, control: &mut Control<Raid>, me: &mut Me<Raider>) {
        if me.tile == 0 {
            control.change_to::<Striking>();
        } else if !me.shared().raining {
            me.tile -= 1;
        }
    }
}

impl State<Raid, Me<'_, Raider>> for Striking {
    fn transition(&mut self, control: &mut Control<Raid>, me: &mut Me<Raider>) {
        if let Some(gate) = me.shared().gate {
            me.send(gate, Blow(3));
        }
        me.blows -= 1;
        if me.blows == 0 {
            me.die();
        } else {
            control.change_to::<Resting>();
        }
    }
}

impl State<Raid, Me<'_, Raider>> for Resting {}

#[derive(Clone, Serialize, Deserialize)]
pub struct Gate {
    strength: u32,
}

impl Entity for Gate {
    type Shared = Field;
    type Machine = Timber;
    const REACTIVE: bool = true;
    fn public(&self, timber: &Timber) -> Sight {
        if timber.is_active::<Broken>() {
            Sight::Rubble
        } else {
            Sight::Gate { strength: self.strength }
        }
    }
}

#[hfsm::machine(context = Me<'_, Gate>, event = Blow, snapshot)]
#[derive(Clone)]
pub type Timber = CompositeRoot<Holding, Broken>;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Holding;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Broken;

impl State<Timber, Me<'_, Gate>> for Holding {
    fn react(&mut self, blow: &Blow, control: &mut Control<Timber>, me: &mut Me<Gate>) {
        me.strength = me.strength.saturating_sub(blow.0);
        if me.strength == 0 {
            control.change_to::<Broken>();
        }
    }
}

impl State<Timber, Me<'_, Gate>> for Broken {}
