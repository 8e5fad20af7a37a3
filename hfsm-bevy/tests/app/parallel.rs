use std::collections::HashSet;
use std::sync::{Condvar, Mutex, Once};
use std::thread::{self, ThreadId};
use std::time::Duration;

use bevy_ecs::prelude::*;
use hfsm::prelude::*;
use hfsm_bevy::prelude::*;

use crate::{app, problems};

#[hfsm::machine(context = Me<'_, Hailstone>)]
#[derive(Component)]
type Hailstone = CompositeRoot<Falling, Rising>;

impl EntityContext for Hailstone {
    type Components = &'static mut Height;
    type Resources = Res<'static, Threads>;
}

#[derive(Component)]
struct Height(u64);

#[derive(Component)]
struct LastPeak(u64);

/// The threads that have stepped a machine.
#[derive(Resource)]
struct Threads {
    expected: usize,
    seen: Mutex<HashSet<ThreadId>>,
    arrival: Condvar,
    first_step: Once,
}

impl Threads {
    /// Holds the first step until the others come, so that no quick thread takes all the work.
    fn arrive(&self) {
        self.seen.lock().unwrap().insert(thread::current().id());
        self.arrival.notify_all();
        self.first_step.call_once(|| {
            let (seen, patience) = (self.seen.lock().unwrap(), Duration::from_secs(30));
            drop(
                self.arrival.wait_timeout_while(seen, patience, |seen| seen.len() < self.expected),
            );
        });
    }
}

#[derive(Default)]
struct Falling;

impl State<Hailstone, Me<'_, Hailstone>> for Falling {
    fn transition(&mut self, control: &mut Control<Hailstone>, me: &mut Me<Hailstone>) {
        me.resources.arrive();
        if me.0.is_multiple_of(2) {
            me.0 /= 2;
        } else {
            control.change_to::<Rising>();
        }
    }
}

#[derive(Default)]
struct Rising;

impl State<Hailstone, Me<'_, Hailstone>> for Rising {
    fn transition(&mut self, control: &mut Control<Hailstone>, me: &mut Me<Hailstone>) {
        me.0 = 3 * me.0 + 1;
        let (entity, peak) = (me.entity(), LastPeak(me.0));
        me.commands().entity(entity).insert(peak);
        control.change_to::<Falling>();
    }
}

/// The number of threads, and each entity's height, last peak and marker after twenty frames.
fn run(plugin: MachinePlugin<Hailstone>, expected: usize) -> (usize, Vec<(u64, u64, bool)>) {
    let mut app = app(plugin.mark::<Rising>());
    let (seen, arrival) = Default::default();
    app.insert_resource(Threads { expected, seen, arrival, first_step: Once::new() });
    let stones = (1..=2000).map(|height| (Hailstone::default(), Height(height)));
    let stones: Vec<_> = app.world_mut().spawn_batch(stones).collect();
    app.update();
    // Even a serial system may be on another thread in the next frame.
    let threads = app.world().resource::<Threads>().seen.lock().unwrap().len();
    for _ in 1..20 {
        app.update();
    }
    assert_eq!(problems(&mut app), []);
    let result = |stone: Entity| {
        let stone = app.world().entity(stone);
        let (height, peak) = stone.components::<(&Height, &LastPeak)>();
        (height.0, peak.0, stone.contains::<Active<Rising>>())
    };
    (threads, stones.into_iter().map(result).collect())
}

#[test]
fn parallel_steps_run_on_several_threads_at_once_and_give_the_serial_result() {
    let (one, serial) = run(MachinePlugin::new(), 1);
    let (several, parallel) = run(MachinePlugin::new().parallel(), 3);
    assert!(one == 1 && several >= 3, "{one} and {several} threads");
    assert_eq!(parallel, serial);
    // 1 goes round 4, 2 and 1 in four frames.
    assert_eq!(serial[0], (1, 4, false));
}
