//! Saves and restores a character, its inventory and a crowd. It builds with the release and with this checkout.
//!
//! Each line that it prints is a name, and then the bytes and the nanoseconds to save and to restore.

use std::hint::black_box;

use hfsm::crowd::{Entity, EntityId, Me, Shared, World};
use hfsm::prelude::*;
use hfsm_harness::timing::{self, Times};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy)]
struct Ticks(u32);

impl Clock for Ticks {
    type Instant = u32;
    fn now(&self) -> u32 {
        self.0
    }
}

macro_rules! states {
    ($($name:ident { $($(#[$mark:meta])* $field:ident: $type:ty = $value:expr),* })+) => {$(
        #[derive(Clone, Mixins, Serialize, Deserialize)]
        struct $name { $($(#[$mark])* $field: $type),* }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $value),* }
            }
        }

        impl<M: Machine, C> State<M, C> for $name {}
    )+};
    ($($name:ident)+) => {$(
        #[derive(Clone, Default, Serialize, Deserialize)]
        struct $name;
        impl<M: Machine, C> State<M, C> for $name {}
    )+};
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Mood {
    Calm,
    Wary,
}

#[derive(Clone, Serialize, Deserialize)]
struct Item {
    kind: u16,
    count: u8,
    wear: f32,
}

states!(Idle Walking Falling Aiming Dead Grazing Resting);
states! {
    Alive { health: u32 = 100, armour: u16 = 40, mood: Mood = Mood::Wary, home: [f32; 2] = [3.5, 8.0] }
    Patrol { waypoint: u8 = 3, #[mixin] counts: Tracked = Tracked::new() }
    Chase { target: Option<u32> = Some(70_000), last_seen: [f32; 2] = [1.0, 2.0], #[mixin] since: Timed<u32> = Timed::new() }
    Search { #[mixin] patience: Timeout<u32, Idle> = Timeout::after(600), radius: f32 = 4.0 }
    Firing { rounds: u8 = 12, #[mixin] burst: MinDuration<u32> = MinDuration::of(20) }
    Carrying { items: Vec<Item> = (0..100).map(|kind| Item { kind: kind * 9, count: 2, wear: 0.5 }).collect() }
    Fleeing { from: Option<EntityId> = None, #[mixin] calm: Timeout<u32, Grazing> = Timeout::after(90) }
}

#[hfsm::machine(context = Ticks, snapshot)]
type Character = CompositeRoot<
    Orthogonal<Alive, Composite<_, Search, Idle, Patrol, Chase>, Composite<_, Walking, Falling>, Composite<_, Aiming, Firing>>,
    Dead,
>;

#[hfsm::machine(context = Ticks, snapshot)]
type Inventory = CompositeRoot<Carrying>;

#[hfsm::machine(context = Me<'_, Sheep>, event = u32, snapshot)]
#[derive(Clone)]
type Mind = CompositeRoot<Grazing, Resting, Fleeing>;

#[derive(Clone, Serialize, Deserialize)]
struct Sheep {
    position: [f32; 2],
    hunger: u16,
    age: u32,
    mood: Mood,
}

impl Shared for Ticks {
    type Kinds = (Sheep,);
    type Public = [f32; 2];
    type Message = u32;
}

impl Entity for Sheep {
    type Shared = Ticks;
    type Machine = Mind;
    fn public(&self, _: &Mind) -> [f32; 2] {
        self.position
    }
}

/// The least nanoseconds of one call, over `rounds` rounds of `calls`.
fn time(rounds: u32, calls: u32, mut call: impl FnMut()) -> u128 {
    let times: Times = (0..rounds).map(|_| timing::time(|| (0..calls).for_each(|_| call()))).collect();
    times.fastest().as_nanos() / u128::from(calls)
}

fn machine<M: Snapshots<Ticks> + Default>(name: &str) {
    let (mut machine, mut buffer, now) = (M::default(), [0; 8192], &mut Ticks(5_000));
    machine.update(&mut Ticks(4_900));
    let bytes = machine.snapshot(now).unwrap();
    let save = time(100, 500, || _ = black_box(black_box(&machine).snapshot_into(&mut buffer, now).unwrap()));
    let restore = time(100, 500, || machine.restore(black_box(&bytes), Restore::Silent, now).unwrap());
    println!("{name} {} {save} {restore}", bytes.len());
}

/// One in four flees, and one in eight has a message on its way.
fn crowd(count: u32) {
    let mut world = World::new(Ticks(5_000));
    let sheep = |number: u32| {
        let (mut mind, mood) = (Mind::default(), [Mood::Calm, Mood::Wary][number as usize % 2]);
        if number % 4 == 0 {
            mind.change_to::<Fleeing>();
        }
        (Sheep { position: [number as f32, 0.5], hunger: number as u16 % 1000, age: number % 50_000, mood }, mind)
    };
    let ids = world.spawn_all_with((0..count).map(sheep)).unwrap().to_vec();
    world.step();
    ids.into_iter().step_by(8).for_each(|id| world.send(id, 7).unwrap());
    let bytes = world.snapshot().unwrap();
    let save = time(7, 1, || _ = black_box(world.snapshot().unwrap()));
    let restore = time(7, 1, || world.restore(&bytes, Ticks(0)).unwrap());
    println!("crowd-{count} {} {save} {restore}", bytes.len());
}

fn main() {
    machine::<Character>("character");
    machine::<Inventory>("inventory");
    crowd(100_000);
    crowd(1_000_000);
}
