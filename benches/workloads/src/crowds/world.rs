//! The player as an entity. In each frame, a tenth of them greet a friend who may be anywhere.

use std::thread;
use std::time::Duration;

use hfsm::crowd::{Entity, EntityId, Me, Pool, Shared, World};
use hfsm::prelude::*;

use super::{Crowd, Keys, LANES, checksum};
use crate::contexts::{Context, Player};
use crate::inputs::player::{PERK, SPRINT};

struct Arena {
    keys: Keys,
    /// This frame's keys.
    held: Box<[u32; LANES]>,
    /// Who greets in this frame.
    turn: u8,
}

impl Shared for Arena {
    type Kinds = (Gamer<false>, Gamer<true>);
    /// The distance.
    type Public = u32;
    type Message = u8;
}

#[derive(Clone)]
struct Gamer<const REACTIVE: bool> {
    player: Player,
    friend: Option<EntityId>,
    turn: u8,
    greetings: u8,
}

impl<const R: bool> Gamer<R> {
    fn new(index: usize) -> Self {
        // The workload does not count the first entries, of states 1 and 2.
        let player = Player { enters: 3_u32.wrapping_neg(), ..Player::new(index) };
        let turn = u8::try_from(index % 10).expect("a remainder is small");
        Self { player, friend: None, turn, greetings: 0 }
    }
}

impl<const R: bool> Entity for Gamer<R> {
    type Shared = Arena;
    type Machine = Fsm<R>;
    const REACTIVE: bool = R;

    fn public(&self, _: &Fsm<R>) -> u32 {
        self.player.distance
    }
}

#[hfsm::machine(context = Me<'_, Gamer<R>>, event = u8)]
#[derive(Clone)]
type Fsm<const R: bool> = Composite<
    Social,
    Composite<Walking, WalkIdle, Firing, WalkReloading>,
    Composite<Sprinting, SprintIdle, SprintReloading>,
>;

#[derive(Clone, Default)]
struct Social;

impl<const R: bool> State<Fsm<R>, Me<'_, Gamer<R>>> for Social {
    #[inline]
    fn update(&mut self, _: &mut Scope<Fsm<R>>, me: &mut Me<Gamer<R>>) {
        me.player.input = me.shared().held[me.id().index() % LANES];
        if me.turn == me.shared().turn
            && let Some(friend) = me.friend
        {
            me.send(friend, 1);
        }
    }

    fn react(&mut self, greetings: &u8, _: &mut Control<Fsm<R>>, me: &mut Me<Gamer<R>>) {
        me.greetings = me.greetings.wrapping_add(*greetings);
    }
}

/// A state that adds to a counter, then takes the first move whose condition holds.
macro_rules! state {
    ($name:ident = $id:literal, |$p:ident| $update:block $($condition:expr => $target:ty),+) => {
        #[derive(Clone, Default)]
        struct $name;

        impl<const R: bool> State<Fsm<R>, Me<'_, Gamer<R>>> for $name {
            fn enter(&mut self, _: &mut Scope<Fsm<R>>, me: &mut Me<Gamer<R>>) {
                me.player.enter($id);
            }
            fn transition(&mut self, control: &mut Control<Fsm<R>>, me: &mut Me<Gamer<R>>) {
                let $p = &me.player;
                $(if $condition { control.change_to::<$target>(); })else+
            }
            #[allow(unused_variables)]
            fn update(&mut self, _: &mut Scope<Fsm<R>>, me: &mut Me<Gamer<R>>) {
                let $p = &mut me.player;
                $update
            }
            fn leave(&mut self, _: &mut Scope<Fsm<R>>, me: &mut Me<Gamer<R>>) {
                me.player.leave($id);
            }
        }
    };
}

state!(Walking = 1, |p| { p.distance += 1; } p.held(SPRINT) => Sprinting);
state!(WalkIdle = 2, |p| {} p.wants_fire() => Firing, p.wants_reload() => WalkReloading);
state!(Firing = 3, |p| { p.timer += 1; } p.firing_done() => WalkIdle);
state!(WalkReloading = 4, |p| { p.timer += 1; } p.reloading_done() => WalkIdle);
state!(Sprinting = 5, |p| { p.distance += 3; } !p.held(SPRINT) => Walking);
state!(SprintIdle = 6, |p| {} p.held(PERK) && p.wants_reload() => SprintReloading);
state!(SprintReloading = 7, |p| { p.timer += 1; } p.reloading_done() => SprintIdle);

fn empty(threads: usize) -> World<Arena> {
    let keys = Keys::new();
    let held = keys.of(0).to_vec().try_into().expect("it is one row");
    World::with_pool(Arena { keys, held, turn: 0 }, Pool::new(threads))
}

fn befriended(count: usize, threads: usize) -> World<Arena> {
    let mut world = empty(threads);
    let ids = world.spawn_all((0..count).map(Gamer::<false>::new)).expect("there is room").to_vec();
    for (index, &id) in (0_u64..).zip(&ids) {
        let lot =
            usize::try_from(index.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 33).expect("it fits");
        let befriend = |gamer: &mut Gamer<false>, _: &mut _| gamer.friend = Some(ids[lot % count]);
        world.edit(id, befriend).expect("it is alive");
    }
    world
}

fn next_frame(world: &mut World<Arena>) {
    let frame = usize::try_from(world.steps()).expect("a run is short");
    let Arena { keys, held, turn } = world.shared_mut().expect("no step is in flight");
    held.copy_from_slice(keys.of(frame));
    *turn = (*turn + 1) % 10;
}

struct Blocking(World<Arena>);

impl Crowd for Blocking {
    fn prepare(&mut self) {
        next_frame(&mut self.0);
    }

    fn frame(&mut self) {
        self.0.step();
    }

    fn checksum(&mut self) -> Option<u64> {
        let mut players =
            self.0.entities::<Gamer<false>>().ok()?.map(|(_, gamer, _)| &gamer.player).peekable();
        players.peek().is_some().then(|| checksum(players))
    }
}

/// Active entities, stepped in the blocking form.
#[must_use]
pub fn world(count: usize, threads: usize) -> Box<dyn Crowd> {
    Box::new(Blocking(befriended(count, threads)))
}

/// Reactive entities that get no message.
#[must_use]
pub fn idle_world(count: usize) -> Box<dyn Crowd> {
    let mut world = empty(1);
    world.spawn_all((0..count).map(Gamer::<true>::new)).expect("there is room");
    world.step();
    Box::new(Blocking(world))
}

struct Overlapped {
    world: World<Arena>,
    other_work: Duration,
}

impl Crowd for Overlapped {
    fn prepare(&mut self) {
        thread::sleep(self.other_work);
    }

    fn frame(&mut self) {
        self.world.finish();
        next_frame(&mut self.world);
        self.world.start();
    }
}

/// The caller's share of the overlapped form, when its other work outlasts the step.
#[must_use]
pub fn overlapped_world(count: usize) -> Box<dyn Crowd> {
    let other_work = Duration::from_nanos(200_000 + 30 * count as u64);
    Box::new(Overlapped { world: befriended(count, 2), other_work })
}

struct Spawning(World<Arena>, usize);

impl Crowd for Spawning {
    fn prepare(&mut self) {
        self.0 = empty(1);
    }

    fn frame(&mut self) {
        self.0.spawn_all((0..self.1).map(Gamer::<false>::new)).expect("there is room");
    }
}

/// Spawns all of them into a new world in each frame.
#[must_use]
pub fn spawning(count: usize) -> Box<dyn Crowd> {
    Box::new(Spawning(empty(1), count))
}
