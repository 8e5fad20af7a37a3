//! Reactive entities wake when a timer runs out.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use hfsm::crowd::{Constraint, Entity, EntityId, Me, Pool, Shared, World};
use hfsm::prelude::*;
use serde::{Deserialize, Serialize};

/// The same tests on each kind of clock. `$time` turns a count of steps into an instant or a span.
macro_rules! on_clock {
    ($module:ident, $instant:ty, $time:expr) => {
        mod $module {
            use super::*;

            #[derive(Clone, Default)]
            struct Castle {
                steps: u32,
                looks_at_the_clock: Arc<AtomicUsize>,
            }

            impl Shared for Castle {
                type Kinds = (Door<false>, Door<true>);
                /// The doorway that it blocks.
                type Public = Option<u64>;
                /// For how many steps to open.
                type Message = u32;
            }

            impl Clock for Castle {
                type Instant = $instant;
                fn now(&self) -> $instant {
                    self.looks_at_the_clock.fetch_add(1, Relaxed);
                    $time(self.steps)
                }
            }

            #[derive(Clone, Serialize, Deserialize)]
            struct Door<const REACTIVE: bool> {
                doorway: u64,
                delay: u32,
            }

            impl<const R: bool> Entity for Door<R> {
                type Shared = Castle;
                type Machine = Hinge<R>;
                const REACTIVE: bool = R;
                fn public(&self, hinge: &Hinge<R>) -> Option<u64> {
                    hinge.is_active::<Shut>().then_some(self.doorway)
                }
            }

            #[hfsm::machine(context = Me<'_, Door<R>>, event = u32, snapshot)]
            #[derive(Clone)]
            type Hinge<const R: bool> = Composite<Hung, Shut, Open>;

            #[derive(Clone, Default, Serialize, Deserialize)]
            struct Hung;
            #[derive(Clone, Default, Serialize, Deserialize)]
            struct Shut;
            #[derive(Clone, Mixins, Serialize, Deserialize)]
            struct Open(#[mixin] Timeout<$instant, Shut>);

            impl Default for Open {
                fn default() -> Self {
                    Self(Timeout::after($time(1)))
                }
            }

            impl<const R: bool> State<Hinge<R>, Me<'_, Door<R>>> for Hung {
                fn react(
                    &mut self,
                    delay: &u32,
                    control: &mut Control<Hinge<R>>,
                    me: &mut Me<Door<R>>,
                ) {
                    me.delay = *delay;
                    control.reenter::<Open>();
                }
            }

            impl<M: Machine, C> State<M, C> for Shut {}

            impl<const R: bool> State<Hinge<R>, Me<'_, Door<R>>> for Open {
                fn enter(&mut self, _: &mut Scope<Hinge<R>>, me: &mut Me<Door<R>>) {
                    self.0.set_limit($time(me.delay));
                }
            }

            fn step(world: &mut World<Castle>) {
                world.shared_mut().unwrap().steps += 1;
                world.step();
            }

            #[test]
            fn a_reactive_door_shuts_when_an_active_one_does() {
                let random = &mut fastrand::Rng::with_seed(1);
                let castle = Castle { steps: 65_400, ..Castle::default() };
                let mut world = World::with_pool(castle, Pool::new(2).with_batch(4));
                // Two doors to a doorway, so that some are rolled back when they shut.
                world.add_global_constraint(Constraint::unique(|&doorway| doorway)).unwrap();
                let active = (0..40).map(|number| Door::<false> { doorway: number % 36, delay: 0 });
                let active = world.spawn_all(active).unwrap().to_vec();
                let reactive =
                    (0..40).map(|number| Door::<true> { doorway: 100 + number % 36, delay: 0 });
                let reactive = world.spawn_all(reactive).unwrap().to_vec();
                for round in 0..400 {
                    let (door, delay) = (random.usize(..40), random.u32(1..60));
                    for ids in [&active, &reactive] {
                        world.send(ids[door], delay).unwrap();
                    }
                    match round % 50 {
                        10 => world
                            .restore(&world.snapshot().unwrap(), world.shared().clone())
                            .unwrap(),
                        20 => world.edit(reactive[door], |_: &mut Door<true>, _| {}).unwrap(),
                        30 => {
                            let checkpoint = world.checkpoint().unwrap();
                            (0..20).for_each(|_| step(&mut world));
                            world.roll_back(&checkpoint).unwrap();
                        }
                        _ => {}
                    }
                    step(&mut world);
                    let shut = |ids: &[EntityId]| {
                        Vec::from_iter(
                            ids.iter().map(|&id| world.roster().get(id).unwrap().is_some()),
                        )
                    };
                    assert_eq!(shut(&reactive), shut(&active), "in round {round}");
                }
            }

            #[test]
            fn sleepers_cost_nothing_until_they_are_due() {
                let mut world = World::new(Castle::default());
                let doors = (0..1000).map(|doorway| Door::<true> { doorway, delay: 0 });
                for id in world.spawn_all(doors).unwrap().to_vec() {
                    world.send(id, 50).unwrap();
                }
                step(&mut world);
                world.shared().looks_at_the_clock.store(0, Relaxed);
                (0..49).for_each(|_| step(&mut world));
                assert!(world.shared().looks_at_the_clock.load(Relaxed) < 200);
                assert!(world.roster().iter().all(|(_, doorway)| doorway.is_none()));
                step(&mut world);
                assert!(world.roster().iter().all(|(_, doorway)| doorway.is_some()));
            }
        }
    };
}

on_clock!(wrapping_ticks, u16, |steps: u32| u16::try_from(steps % 65_536).unwrap());
on_clock!(seconds, f64, |steps: u32| f64::from(steps) / 8.0);
on_clock!(durations, Duration, |steps: u32| Duration::from_millis(16) * steps);

#[test]
fn a_state_with_deadlines_of_its_own_is_updated_and_holds_up_no_timer() {
    struct Tower(u32);
    impl Shared for Tower {
        type Kinds = (Bell,);
        type Public = bool;
        type Message = ();
    }
    impl Clock for Tower {
        type Instant = u32;
        fn now(&self) -> u32 {
            self.0
        }
    }
    #[derive(Clone)]
    struct Bell;
    impl Entity for Bell {
        type Shared = Tower;
        type Machine = Rope;
        const REACTIVE: bool = true;
        fn public(&self, rope: &Rope) -> bool {
            rope.is_active::<Rung>()
        }
    }
    #[hfsm::machine(context = Me<'_, Bell>, transitions { Timed { after(5) => Rung } })]
    #[derive(Clone)]
    type Rope = CompositeRoot<Timed, Polling, Rung>;
    #[derive(Clone, Default)]
    struct Timed;
    #[derive(Clone, Default)]
    struct Polling;
    #[derive(Clone, Default)]
    struct Rung;
    impl State<Rope, Me<'_, Bell>> for Timed {}
    impl State<Rope, Me<'_, Bell>> for Rung {}
    impl<'a> State<Rope, Me<'a, Bell>> for Polling {
        fn deadlines(&self, deadlines: &mut hfsm::Deadlines<Me<'a, Bell>>, _: &Me<'a, Bell>) {
            deadlines.after(2);
        }
        fn transition(&mut self, control: &mut Control<Rope>, me: &mut Me<'a, Bell>) {
            if me.now() >= 8 {
                control.change_to::<Rung>();
            }
        }
    }

    let mut world = World::new(Tower(0));
    let [_, polling] = [(); 2].map(|()| world.spawn(Bell).unwrap());
    world.edit(polling, |_: &mut Bell, rope| rope.change_to::<Polling>()).unwrap();
    let rung = (0..10).map(|now| {
        world.shared_mut().unwrap().0 = now;
        world.step();
        world.roster().iter().filter(|(_, is_rung)| **is_rung).count()
    });
    assert_eq!(rung.collect::<Vec<_>>(), [0, 0, 0, 0, 0, 1, 1, 1, 2, 2]);
}
