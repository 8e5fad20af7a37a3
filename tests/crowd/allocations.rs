//! What a world and a pool allocate once they are warm.

use heap_counter::Heap;
use hfsm::crowd::{Constraint, Entity, EntityId, Me, Pool, Shared, World};
use hfsm::prelude::*;
use serde::{Deserialize, Serialize};

use crate::slices::Counter;

fn allocations(heap: &Heap, frames: usize, mut frame: impl FnMut(usize)) -> usize {
    (0..100).for_each(&mut frame);
    heap.count(|| (0..frames).for_each(frame)).allocations
}

#[derive(Clone)]
struct Meadow {
    bell: Option<EntityId>,
}

impl Shared for Meadow {
    type Kinds = (Mayfly<false>, Mayfly<true>);
    type Public = u64;
    type Message = u8;
}

/// Drifts, greets, rings the bell, and is replaced every eighth step.
#[derive(Clone, Serialize, Deserialize)]
struct Mayfly<const REACTIVE: bool> {
    home: u64,
    tile: u64,
    mood: u8,
}

impl<const R: bool> Entity for Mayfly<R> {
    type Shared = Meadow;
    type Machine = Day<R>;
    const REACTIVE: bool = R;

    fn public(&self, _: &Day<R>) -> u64 {
        self.tile
    }
}

#[hfsm::machine(context = Me<'_, Mayfly<R>>, event = u8, snapshot)]
#[derive(Clone)]
type Day<const R: bool> = CompositeRoot<Flying>;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Flying;

impl<const R: bool> State<Day<R>, Me<'_, Mayfly<R>>> for Flying {
    fn update(&mut self, _: &mut Scope<Day<R>>, me: &mut Me<Mayfly<R>>) {
        let (id, beat) = (me.id(), (me.steps() + me.home) % 8);
        me.send(me.shared().bell.unwrap(), 0);
        me.send(id, u8::from(beat == 3));
        match beat {
            0 => {
                me.spawn(Mayfly::<false> { home: me.home, tile: me.tile, mood: 0 });
                me.die();
            }
            // Tiles never used before, which a neighbour may want too.
            _ => me.tile = me.steps() * 1000 + me.home - u64::from(beat == 5),
        }
    }

    fn react(&mut self, mood: &u8, _: &mut Control<Day<R>>, me: &mut Me<Mayfly<R>>) {
        me.mood = *mood;
    }
}

fn meadow(threads: usize) -> (World<Meadow>, EntityId) {
    let mut world = World::with_pool(Meadow { bell: None }, Pool::new(threads).with_batch(16));
    world.add_local_constraint(|fly: &Mayfly<false>| fly.mood == 0).unwrap();
    world.add_global_constraint(Constraint::unique(|&tile| Some(tile))).unwrap();
    world.index_positions(1.0, |&tile| Some([f32::from(tile.to_le_bytes()[0]), 0.0])).unwrap();
    let bell = world.spawn(Mayfly::<true> { home: 0, tile: 0, mood: 0 }).unwrap();
    world.shared_mut().unwrap().bell = Some(bell);
    world.spawn_all((1..200).map(|home| Mayfly::<false> { home, tile: home, mood: 0 })).unwrap();
    (world, bell)
}

#[test]
fn a_world_allocates_nothing_after_warm_up() {
    let Some(heap) = Heap::alone() else { return };
    for threads in [1, 3] {
        let (mut world, bell) = meadow(threads);
        let count = allocations(&heap, 300, |frame| {
            world.send(bell, 1).unwrap();
            if frame % 2 == 0 {
                world.start();
            }
            let report = world.step();
            let counts = [report.spawned, report.died, report.rejected, report.rolled_back];
            assert!(frame < 2 && report.delivered > 0 || !counts.contains(&0), "{report:?}");
        });
        assert_eq!(count, 0, "on {threads} threads");
    }
}

#[test]
fn nor_do_its_checkpoints_and_checksums() {
    let Some(heap) = Heap::alone() else { return };
    let (mut world, _) = meadow(1);
    let mut checkpoint = world.checkpoint().unwrap();
    let count = allocations(&heap, 100, |_| {
        let before = world.checksum();
        world.checkpoint_into(&mut checkpoint).unwrap();
        world.step();
        world.roll_back(&checkpoint).unwrap();
        assert_eq!(world.checksum(), before);
        world.step();
    });
    assert_eq!(count, 0);
}

#[test]
fn memory_follows_the_messages_and_not_the_threads_and_can_be_given_back() {
    use crate::puppets::Order::Send;
    use crate::puppets::{props, theatre};

    let Some(heap) = Heap::alone() else { return };
    let [one, many] = [1, 16].map(|threads| {
        let mut world = theatre(threads);
        let ids = props(&mut world, [0; 64]);
        let talk = || {
            // Many quiet senders, and then one loud one after another.
            for (senders, count) in
                (0..9).map(|n| if n == 0 { (&ids[..], 200) } else { (&ids[n..=n], 12_800) })
            {
                for &id in senders {
                    world.send(id, vec![Send(ids[0], Vec::new()); count]).unwrap();
                }
                (0..3).for_each(|_| _ = world.step());
            }
        };
        let busiest = heap.count(talk).growth();
        let shrunk = heap.count(|| world.shrink_to_fit().unwrap());
        let kept = (busiest + shrunk.allocated).saturating_sub(shrunk.freed);
        assert!(kept < busiest / 10, "{kept} of {busiest}");
        busiest
    });
    assert!(many < one * 2, "{one} and {many}");
}

#[test]
fn a_constraint_gives_back_the_memory_of_groups_that_are_gone() {
    use crate::floats::{Bead, Wire, bits};

    let Some(heap) = Heap::alone() else { return };
    let [free, constrained] = [false, true].map(|is_constrained| {
        let mut world = World::with_pool(Wire, Pool::new(1));
        if is_constrained {
            world.add_global_constraint(Constraint::unique(|&at| Some(bits(at)))).unwrap();
        }
        let rise_and_fall = || {
            let beads = (0..20_000_u16).map(|at| Bead((at / 2).into()));
            let ids = world.spawn_all(beads).unwrap().to_vec();
            world.step();
            for id in ids {
                world.despawn_silently(id).unwrap();
            }
            world.shrink_to_fit().unwrap();
        };
        heap.count(rise_and_fall).growth()
    });
    assert!(constrained < free * 2, "{free} and {constrained}");
}

#[test]
fn a_pool_allocates_less_than_once_in_fifty_frames() {
    let Some(heap) = Heap::alone() else { return };
    let (mut machines, mut counts) = (vec![Counter::default(); 64], vec![0; 64]);
    let [one, two] = [1, 2].map(|threads| {
        let pool = Pool::new(threads).with_batch(8);
        allocations(&heap, 500, |_| _ = pool.update(&mut machines, &mut counts).unwrap())
    });
    assert!(one == 0 && two < 10, "{one} and {two}");
}
