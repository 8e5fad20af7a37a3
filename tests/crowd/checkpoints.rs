use std::panic::{AssertUnwindSafe, catch_unwind};

use hfsm::crowd::Error;

use crate::snapshots::{assert_same_future, busy};
use crate::swarm::Bug;

#[test]
fn a_world_that_rolls_back_has_the_future_that_it_had() {
    for steps in 0..12 {
        let mut world = busy(3);
        let checkpoint = world.checkpoint().unwrap();
        (0..steps).for_each(|_| _ = world.step());
        world.roll_back(&checkpoint).unwrap();
        assert_eq!(world.violators(), busy(1).violators());
        assert_same_future(busy(1), world);
    }
}

#[test]
fn an_old_checkpoint_can_be_overwritten() {
    let mut later = busy(1);
    (0..9).for_each(|_| _ = later.step());
    let mut checkpoint = later.checkpoint().unwrap();
    busy(2).checkpoint_into(&mut checkpoint).unwrap();
    later.roll_back(&checkpoint).unwrap();
    assert_eq!(checkpoint.steps(), 30);
    assert_same_future(busy(1), later);
}

#[test]
fn it_is_refused_in_flight_and_under_a_new_limit_or_constraint() {
    let mut world = busy(2);
    let checkpoint = world.checkpoint().unwrap();
    world.start();
    assert_eq!(
        (world.checkpoint().err(), world.roll_back(&checkpoint)),
        (Some(Error::Stepping), Err(Error::Stepping))
    );
    world.step();
    let (before, steps) = (world.checksum(), world.steps());
    let hashes: Vec<_> =
        world.entities::<Bug<false>>().unwrap().map(|(_, bug, _)| bug.0.hash).collect();
    world.limits_mut().entities = 1;
    assert_eq!(world.roll_back(&checkpoint), Err(Error::TooManyEntities(1)));
    world.add_local_constraint(move |bug: &Bug<false>| hashes.contains(&bug.0.hash)).unwrap();
    assert!(matches!(world.roll_back(&checkpoint), Err(Error::Constraint(_))));
    assert_eq!((world.checksum(), world.steps()), (before, steps));
}

#[test]
fn it_revives_a_world_that_panicked() {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
    static PANICS: AtomicBool = AtomicBool::new(false);

    let mut world = busy(2);
    world
        .add_local_constraint(|_: &Bug<false>| !PANICS.load(Relaxed) || panic!("in a step"))
        .unwrap();
    let checkpoint = world.checkpoint().unwrap();
    PANICS.store(true, Relaxed);
    assert!(catch_unwind(AssertUnwindSafe(|| world.step())).is_err());
    PANICS.store(false, Relaxed);
    assert_eq!(world.checkpoint().err(), Some(Error::Poisoned));
    world.roll_back(&checkpoint).unwrap();
    assert_same_future(busy(1), world);
}
