//! A soldier marches on the other army, and fights whoever is in the way.
//!
//! A release build would leave the functions that query neighbours as calls, which costs a tenth more.

#![allow(clippy::inline_always)]

use hfsm::crowd::{Entity, EntityId, Me};
use hfsm::prelude::*;
use serde::{Deserialize, Serialize};

use crate::field::{Army, Field, Look, Message, Tile, WALL, What, chance};

pub const HEALTH: u8 = 24;

#[derive(Clone, Serialize, Deserialize)]
pub struct Soldier {
    pub army: Army,
    pub tile: Tile,
    pub health: u8,
    pub camp: EntityId,
    pub door: EntityId,
}

impl Entity for Soldier {
    type Shared = Field;
    type Machine = Drill;

    fn public(&self, drill: &Drill) -> Look {
        let is_fighting = drill.is_active::<Fighting>();
        Look { tile: self.tile, what: What::Soldier { army: self.army, is_fighting } }
    }
}

#[hfsm::machine(context = Me<'_, Soldier>, event = Message, snapshot)]
#[derive(Clone)]
pub type Drill = Composite<Alive, Mustering, Marching, Fighting>;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Alive;

impl State<Drill, Me<'_, Soldier>> for Alive {
    fn update(&mut self, _: &mut Scope<Drill>, me: &mut Me<Soldier>) {
        let has_broken_through = me.army.column(me.tile.x) + 1 == Army::East.column(WALL);
        if me.health == 0 || has_broken_through {
            me.send(me.camp, Message::SendAnother);
            me.die();
        }
    }

    fn react(&mut self, message: &Message, _: &mut Control<Drill>, me: &mut Me<Soldier>) {
        if let Message::Hit(damage) = *message {
            me.health = me.health.saturating_sub(damage);
        }
    }
}

/// On the road from the camp, as far as the door.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Mustering;

impl State<Drill, Me<'_, Soldier>> for Mustering {
    #[inline(always)]
    fn transition(&mut self, control: &mut Control<Drill>, me: &mut Me<Soldier>) {
        let distance = me.army.column(me.tile.x);
        match me.neighbours().at(me.ahead().point()) {
            _ if distance > WALL => control.change_to::<Marching>(),
            Some((door, _)) if door == me.door => me.send(door, Message::Knock),
            Some((_, look)) if me.is_enemy(look) => control.change_to::<Fighting>(),
            Some(_) => {}
            None => {
                if distance == WALL {
                    me.send(me.door, Message::Passed);
                }
                me.tile = me.ahead();
            }
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Marching;

impl State<Drill, Me<'_, Soldier>> for Marching {
    #[inline(always)]
    fn transition(&mut self, control: &mut Control<Drill>, me: &mut Me<Soldier>) {
        if enemy_ahead(me).is_some() {
            return control.change_to::<Fighting>();
        }
        let goal = match roll(me) % 16 {
            0 => Tile { y: me.tile.y.saturating_sub(1), ..me.tile },
            1 => Tile { y: me.tile.y + 1, ..me.tile },
            2..6 => me.ahead(),
            _ => return,
        };
        // Another may pick the same tile in this step. The global constraint then turns one back.
        if me.shared().is_free(goal, me.neighbours()) {
            me.tile = goal;
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Fighting;

impl State<Drill, Me<'_, Soldier>> for Fighting {
    #[inline(always)]
    fn transition(&mut self, control: &mut Control<Drill>, me: &mut Me<Soldier>) {
        match enemy_ahead(me) {
            Some(enemy) if roll(me).is_multiple_of(3) => me.send(enemy, Message::Hit(2)),
            Some(_) => {}
            None => control.change_to::<Mustering>(),
        }
    }
}

impl Soldier {
    fn ahead(&self) -> Tile {
        Tile { x: self.army.column(self.army.column(self.tile.x) + 1), ..self.tile }
    }

    fn is_enemy(&self, look: &Look) -> bool {
        matches!(look.what, What::Soldier { army, .. } if army != self.army)
    }
}

#[inline(always)]
fn enemy_ahead(me: &Me<Soldier>) -> Option<EntityId> {
    let (id, look) = me.neighbours().at(me.ahead().point())?;
    me.is_enemy(look).then_some(id)
}

fn roll(me: &Me<Soldier>) -> u64 {
    chance(me.id().to_bits() ^ me.steps() << 40)
}
