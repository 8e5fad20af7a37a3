//! A chaotic world. All that an entity sees and hears goes into a hash, which decides what it does
//! next, so any difference in order spreads.

use hfsm::crowd::{Constraint, Entity, EntityId, Me, Pool, Shared, World};
use hfsm::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone)]
pub struct Swarm;

impl Shared for Swarm {
    type Kinds = (Bug<false>, Bug<true>);
    type Public = Look;
    type Message = u64;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    pub tile: u64,
    pub is_excited: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    pub hash: u64,
    pub tile: u64,
    /// Often dead.
    pub friend: Option<EntityId>,
}

pub enum Call {
    Enter,
    Message(Option<EntityId>, u64),
    Update,
}

pub enum Deed {
    Send(EntityId, u64),
    Spawn { is_reactive: bool, body: Body },
    Die,
    ChangeMood,
}

const TILES: u64 = 48;

impl Body {
    pub fn new(seed: u64) -> Self {
        Self { hash: seed, tile: seed % TILES, friend: None }
    }

    /// The local constraint.
    pub fn is_sound(&self) -> bool {
        !self.hash.is_multiple_of(7)
    }

    fn stir(&mut self, word: u64) -> u64 {
        self.hash =
            (self.hash ^ word).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
        self.hash
    }

    /// The behaviour, which the model shares. `others` is in the order of ids.
    pub fn act(&mut self, call: &Call, is_excited: bool, others: &[(EntityId, Look)]) -> Vec<Deed> {
        match *call {
            Call::Enter => self.stir(1),
            Call::Update => self.stir(2),
            Call::Message(sender, word) => self.stir(word ^ sender.map_or(0, EntityId::to_bits)),
        };
        let mut deeds = Vec::new();
        for _ in 0..=self.stir(is_excited.into()) % 3 {
            let (other, look) = others[usize::try_from(self.stir(0) >> 40).unwrap() % others.len()];
            let word = self.stir(look.tile + u64::from(look.is_excited));
            match word % 24 {
                0..=4 => deeds.push(Deed::Send(self.friend.unwrap_or(other), word)),
                5..=7 => deeds.push(Deed::Send(other, word)),
                8 | 9 => self.friend = Some(other),
                10..=14 => self.tile = self.stir(0) % TILES,
                15..=17 => {
                    let body = Self::new(self.stir(0));
                    deeds.push(Deed::Spawn { is_reactive: word % 24 == 17, body });
                }
                18 => deeds.push(Deed::Die),
                19 | 20 if !matches!(call, Call::Enter) => deeds.push(Deed::ChangeMood),
                _ => {}
            }
        }
        deeds
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Bug<const REACTIVE: bool>(pub Body);

impl<const R: bool> Entity for Bug<R> {
    type Shared = Swarm;
    type Machine = Mind<R>;
    const REACTIVE: bool = R;

    fn public(&self, mind: &Mind<R>) -> Look {
        Look { tile: self.0.tile, is_excited: mind.is_active::<Excited>() }
    }
}

#[hfsm::machine(context = Me<'_, Bug<R>>, event = u64, snapshot)]
#[derive(Clone)]
pub type Mind<const R: bool> = Composite<Alive, Calm, Excited>;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Alive;
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Calm;
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Excited;

impl<const R: bool> State<Mind<R>, Me<'_, Bug<R>>> for Alive {
    fn enter(&mut self, _: &mut Scope<Mind<R>>, me: &mut Me<Bug<R>>) {
        perform(&Call::Enter, false, me);
    }

    fn transition(&mut self, control: &mut Control<Mind<R>>, me: &mut Me<Bug<R>>) {
        decide(&Call::Update, control, me);
    }

    fn react(&mut self, word: &u64, control: &mut Control<Mind<R>>, me: &mut Me<Bug<R>>) {
        decide(&Call::Message(me.sender(), *word), control, me);
    }
}

impl<M: Machine, C> State<M, C> for Calm {}
impl<M: Machine, C> State<M, C> for Excited {}

fn decide<const R: bool>(call: &Call, control: &mut Control<Mind<R>>, me: &mut Me<Bug<R>>) {
    let was_excited = control.is_active::<Excited>();
    match (perform(call, was_excited, me), was_excited) {
        (true, false) => control.change_to::<Excited>(),
        (false, true) => control.change_to::<Calm>(),
        _ => {}
    }
}

/// Returns the new mood.
fn perform<const R: bool>(call: &Call, mut is_excited: bool, me: &mut Me<Bug<R>>) -> bool {
    let mut others: Vec<_> = me.roster().iter().map(|(id, &look)| (id, look)).collect();
    others.sort_by_key(|&(id, _)| id);
    for deed in me.0.act(call, is_excited, &others) {
        match deed {
            Deed::Send(to, word) => me.send(to, word),
            Deed::Spawn { is_reactive: true, body } => me.spawn(Bug::<true>(body)),
            Deed::Spawn { is_reactive: false, body } => me.spawn(Bug::<false>(body)),
            Deed::Die => me.die(),
            Deed::ChangeMood => is_excited = !is_excited,
        }
    }
    is_excited
}

/// A key, and how many may have it.
pub type Capacity = (fn(&Look) -> Option<u64>, usize);

/// One to a tile, and two excited bugs to a district.
pub const CAPACITIES: [Capacity; 2] =
    [(|look| Some(look.tile), 1), (|look| look.is_excited.then_some(look.tile / 16), 2)];

#[derive(Clone, Copy, Debug)]
pub struct Laws {
    pub local: bool,
    /// How many of `CAPACITIES` are in force.
    pub global: usize,
    pub messages: usize,
    pub spawns: usize,
    pub entities: usize,
}

impl Laws {
    pub fn world(self, pool: Pool) -> World<Swarm> {
        let mut world = World::with_pool(Swarm, pool);
        let limits = world.limits_mut();
        (limits.messages, limits.spawns, limits.entities) =
            (self.messages, self.spawns, self.entities);
        if self.local {
            world.add_local_constraint(|bug: &Bug<false>| bug.0.is_sound()).unwrap();
            world.add_local_constraint(|bug: &Bug<true>| bug.0.is_sound()).unwrap();
        }
        for &(key, room) in &CAPACITIES[..self.global] {
            let constraint = match room {
                1 => Constraint::unique(key),
                _ => Constraint::new(key, move |group| group.len() <= room),
            };
            world.add_global_constraint(constraint).unwrap();
        }
        world
    }
}

/// An entity, whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Specimen {
    pub is_reactive: bool,
    pub body: Body,
    pub is_entered: bool,
    pub is_excited: bool,
}

/// Every entity in the order of ids.
pub fn specimens(world: &World<Swarm>) -> Vec<(EntityId, Specimen)> {
    fn of<const R: bool>(world: &World<Swarm>) -> impl Iterator<Item = (EntityId, Specimen)> {
        world.entities::<Bug<R>>().unwrap().map(|(id, bug, mind)| {
            assert_eq!(world.roster().get(id), Ok(&bug.public(mind)));
            let (is_entered, is_excited) = (mind.is_entered(), mind.is_active::<Excited>());
            (id, Specimen { is_reactive: R, body: bug.0, is_entered, is_excited })
        })
    }
    let mut all: Vec<_> = of::<false>(world).chain(of::<true>(world)).collect();
    all.sort_by_key(|&(id, _)| id);
    all
}
