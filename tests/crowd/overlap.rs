//! The overlapped step, and panics in either form.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::mpsc::{SendError, Sender, channel};
use std::time::Duration;

use hfsm::crowd::{Constraint, EntityId, Error, StepReport, World};

use crate::puppets::Order::{Go, Panic, Wait};
use crate::puppets::{Prop, Theatre, prop, props, theatre, tiles};

/// A world whose step in flight moves a prop from 1 to 2, once it gets the cue.
fn waiting() -> (World<Theatre>, EntityId, Sender<()>) {
    let (mut world, (cue, receiver)) = (theatre(2), channel());
    world.shared_mut().unwrap().cue = Some(Mutex::new(receiver));
    let [id] = props(&mut world, [1]);
    world.send(id, vec![Wait, Go(2)]).unwrap();
    world.start();
    (world, id, cue)
}

#[test]
fn a_late_step_is_left_running_while_the_last_public_state_shows() {
    let (mut world, id, cue) = waiting();
    assert_eq!(world.finish_within(Duration::from_millis(1)), None);
    world.start();
    assert_eq!((world.is_stepping(), tiles(&world)), (true, vec![1]));
    let errors =
        [world.send(id, vec![]).err(), world.spawn(prop(0)).err(), world.get::<Prop>(id).err()];
    assert_eq!(errors, [Some(Error::Stepping); 3]);

    cue.send(()).unwrap();
    assert_eq!(world.finish_within(Duration::MAX).unwrap().delivered, 1);
    assert_eq!((world.steps(), tiles(&world)), (2, vec![2]));
    assert_eq!(world.finish(), StepReport::default());
}

#[test]
fn after_the_allowed_skips_the_caller_waits() {
    let (mut world, _, cue) = waiting();
    world.limits_mut().skipped_frames = 2;
    assert_eq!([(); 2].map(|()| world.finish_within(Duration::ZERO)), [None; 2]);
    std::thread::spawn(move || {
        std::thread::sleep(Duration::from_millis(20));
        cue.send(())
    });
    assert!(world.finish_within(Duration::ZERO).is_some());
}

#[test]
fn a_world_dropped_with_a_step_in_flight_shuts_down() {
    let (mut world, _, cue) = waiting();
    assert_eq!(world.finish_within(Duration::from_millis(10)), None);
    drop(world);
    // The receiver is in the shared data, which goes last.
    let gone = (0..60_000).find_map(|_| {
        std::thread::sleep(Duration::from_millis(1));
        cue.send(()).err()
    });
    assert_eq!(gone, Some(SendError(())));
}

#[test]
fn a_panic_in_a_state_reaches_the_caller_and_poisons_the_world() {
    for (threads, overlapped) in [(1, false), (1, true), (2, false), (8, true)] {
        let mut world = theatre(threads);
        let ids = props(&mut world, [1; 9]);
        for id in ids {
            world.send(id, vec![if id.index() % 4 == 3 { Panic } else { Go(2) }]).unwrap();
        }
        if overlapped {
            world.start();
        }
        let panic = catch_unwind(AssertUnwindSafe(|| world.step())).unwrap_err();
        assert_eq!(panic.downcast_ref(), Some(&"stage fright"));
        assert_eq!((tiles(&world), world.despawn(ids[0])), (vec![1; 9], Err(Error::Poisoned)));
        assert!(catch_unwind(AssertUnwindSafe(|| world.step())).is_err());
    }
}

#[test]
#[should_panic = "no verdict"]
fn a_panic_in_a_constraint_reaches_the_caller() {
    let mut world = theatre(2);
    world.add_global_constraint(Constraint::new(|_| Some(0), |_| panic!("no verdict"))).unwrap();
    props(&mut world, [1, 2, 3]);
}

#[test]
fn worlds_that_share_a_pool_are_served_in_turn() {
    let pool = hfsm::crowd::Pool::new(2).with_batch(1);
    let mut worlds = [(); 3].map(|()| World::with_pool(Theatre::default(), pool.clone()));
    for (tile, world) in (5..).zip(&mut worlds) {
        for id in props(world, [1, 2]) {
            world.send(id, vec![Go(tile)]).unwrap();
        }
        world.start();
    }
    for (tile, world) in (5..8).zip(&mut worlds).rev() {
        assert_eq!((world.finish().delivered, tiles(world)), (2, vec![tile; 2]));
    }
    // Even from the pool's own threads.
    pool.for_each(&mut worlds, &mut [(); 3], |_, world, ()| _ = props(world, [0, 0])).unwrap();
    assert_eq!(worlds.map(|world| world.steps()), [3; 3]);
}
