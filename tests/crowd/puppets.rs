//! A world whose entities do what their messages say, and write down what happens to them.

use std::sync::Mutex;
use std::sync::mpsc::Receiver;

use hfsm::crowd::{Entity, EntityId, Loss, Me, Pool, Shared, World};
use hfsm::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Default)]
pub struct Theatre {
    /// What `Order::Wait` waits for.
    pub cue: Option<Mutex<Receiver<()>>>,
}

impl Shared for Theatre {
    type Kinds = (Actor, Prop);
    /// The tile.
    type Public = u8;
    type Message = Vec<Order>;

    fn undelivered(orders: &Vec<Order>, loss: Loss) -> Option<Vec<Order>> {
        let Some(Order::Registered(number)) = orders.first() else { return None };
        Some(vec![Order::Log(format!("{number} {loss:?}"))])
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Order {
    Note(u32),
    Go(u8),
    Look(EntityId),
    Send(EntityId, Vec<Order>),
    Spawn(u8),
    Bow,
    Die,
    Wait,
    Panic,
    /// As a message's first order, it asks for a notice of its loss.
    Registered(u32),
    Log(String),
    Vanish,
    /// Names whom to tell when it leaves.
    Bequeath(EntityId),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Puppet<const REACTIVE: bool> {
    pub tile: u8,
    pub log: Vec<String>,
    pub heir: Option<EntityId>,
}

pub type Actor = Puppet<false>;
pub type Prop = Puppet<true>;

pub fn actor(tile: u8) -> Actor {
    Puppet { tile, ..Puppet::default() }
}

pub fn prop(tile: u8) -> Prop {
    Puppet { tile, ..Puppet::default() }
}

impl<const R: bool> Entity for Puppet<R> {
    type Shared = Theatre;
    type Machine = Strings<R>;
    const REACTIVE: bool = R;

    fn public(&self, _: &Strings<R>) -> u8 {
        self.tile
    }

    fn unspawned(&self, loss: Loss) -> Option<Vec<Order>> {
        (self.tile >= 100).then(|| vec![Order::Log(format!("child on {} {loss:?}", self.tile))])
    }
}

#[hfsm::machine(context = Me<'_, Puppet<R>>, event = Vec<Order>, snapshot)]
#[derive(Clone)]
pub type Strings<const R: bool> = Composite<Obeying, Standing, Bowing>;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Obeying;
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Standing;
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Bowing;

impl<const R: bool> State<Strings<R>, Me<'_, Puppet<R>>> for Obeying {
    fn enter(&mut self, _: &mut Scope<Strings<R>>, me: &mut Me<Puppet<R>>) {
        me.log.push("enter".into());
    }

    fn update(&mut self, _: &mut Scope<Strings<R>>, me: &mut Me<Puppet<R>>) {
        me.log.push("update".into());
    }

    fn leave(&mut self, _: &mut Scope<Strings<R>>, me: &mut Me<Puppet<R>>) {
        if let Some(heir) = me.heir.filter(|_| me.is_dying()) {
            me.send(heir, vec![Order::Note(0)]);
            me.spawn(prop(me.tile));
        }
    }

    fn react(
        &mut self,
        orders: &Vec<Order>,
        control: &mut Control<Strings<R>>,
        me: &mut Me<Puppet<R>>,
    ) {
        for order in orders {
            match order.clone() {
                Order::Note(note) => {
                    let sender = me.sender().map_or("owner".into(), |id| id.to_string());
                    me.log.push(format!("{note} from {sender}"));
                }
                Order::Go(tile) => me.tile = tile,
                Order::Look(id) => {
                    let seen = me.roster().get(id);
                    me.log.push(format!("{seen:?}"));
                }
                Order::Send(to, orders) => me.send(to, orders),
                Order::Spawn(tile) => me.spawn(prop(tile)),
                Order::Bow => control.change_to::<Bowing>(),
                Order::Die => me.die(),
                Order::Wait => me.shared().cue.as_ref().unwrap().lock().unwrap().recv().unwrap(),
                Order::Panic => panic!("stage fright"),
                Order::Registered(_) => {}
                Order::Log(line) => {
                    let sender = me.sender().unwrap();
                    me.log.push(format!("{line} from {sender}"));
                }
                Order::Vanish => me.die_silently(),
                Order::Bequeath(heir) => me.heir = Some(heir),
            }
        }
    }
}

impl<M: Machine, C> State<M, C> for Standing {}
impl<M: Machine, C> State<M, C> for Bowing {}

/// A world in which even two entities use the pool.
pub fn theatre(threads: usize) -> World<Theatre> {
    World::with_pool(Theatre::default(), Pool::new(threads).with_batch(1))
}

/// Entered props on the given tiles.
pub fn props<const N: usize>(world: &mut World<Theatre>, tiles: [u8; N]) -> [EntityId; N] {
    let ids = world.spawn_all(tiles.map(prop)).unwrap().try_into().unwrap();
    world.step();
    ids
}

pub fn log(world: &World<Theatre>, id: EntityId) -> Vec<String> {
    let actor = world.get::<Actor>(id).map(|(actor, _)| &actor.log);
    actor.or_else(|_| world.get::<Prop>(id).map(|(prop, _)| &prop.log)).unwrap().clone()
}

/// The tiles, in the order of ids.
pub fn tiles(world: &World<Theatre>) -> Vec<u8> {
    let mut all: Vec<_> = world.roster().iter().collect();
    all.sort();
    all.into_iter().map(|(_, &tile)| tile).collect()
}
