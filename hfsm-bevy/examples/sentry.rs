//! Two sentries patrol until a noise sends one to search. It runs headless, and prints what they do.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use hfsm::prelude::*;
use hfsm_bevy::prelude::*;

#[hfsm::machine(context = Me<'_, Sentry>, event = Noise)]
#[derive(Component)]
#[require(Goal)]
type Sentry = CompositeRoot<Patrolling, Composite<Alert, Approaching, Searching>>;

impl EntityContext for Sentry {
    type Components = Body;
    type Resources = ResMut<'static, Alarms>;
}

#[derive(QueryData)]
#[query_data(mutable)]
struct Body {
    position: &'static mut Position,
    goal: &'static mut Goal,
    speed: &'static Speed,
}

#[derive(Component)]
struct Position(f32);

#[derive(Component, Default)]
struct Goal(f32);

#[derive(Component)]
struct Speed(f32);

/// Where a sentry heard something.
#[derive(Component)]
struct Flare(f32);

#[derive(Resource, Default)]
struct Alarms(u32);

#[derive(EntityEvent)]
struct Noise {
    entity: Entity,
    at: f32,
}

#[derive(Default)]
struct Patrolling;

impl State<Sentry, Me<'_, Sentry>> for Patrolling {
    fn update(&mut self, _: &mut Scope<Sentry>, me: &mut Me<Sentry>) {
        me.position.0 += me.speed.0 * me.time().delta_secs();
    }

    fn react(&mut self, noise: &Noise, control: &mut Control<Sentry>, me: &mut Me<Sentry>) {
        me.goal.0 = noise.at;
        me.commands().spawn(Flare(noise.at));
        control.change_to::<Alert>();
    }
}

#[derive(Default)]
struct Alert;

impl State<Sentry, Me<'_, Sentry>> for Alert {
    fn enter(&mut self, _: &mut Scope<Sentry>, me: &mut Me<Sentry>) {
        me.resources.0 += 1;
    }

    // This also runs if the sentry is despawned.
    fn leave(&mut self, _: &mut Scope<Sentry>, me: &mut Me<Sentry>) {
        me.resources.0 -= 1;
    }
}

#[derive(Default)]
struct Approaching;

impl State<Sentry, Me<'_, Sentry>> for Approaching {
    fn update(&mut self, _: &mut Scope<Sentry>, me: &mut Me<Sentry>) {
        let reach = 2.0 * me.speed.0 * me.time().delta_secs();
        me.position.0 += (me.goal.0 - me.position.0).clamp(-reach, reach);
    }

    fn transition(&mut self, control: &mut Control<Sentry>, me: &mut Me<Sentry>) {
        if (me.goal.0 - me.position.0).abs() < 0.1 {
            control.change_to::<Searching>();
        }
    }
}

#[derive(Default, Mixins)]
struct Searching {
    #[mixin]
    timer: Timed<f64>,
}

impl State<Sentry, Me<'_, Sentry>> for Searching {
    fn transition(&mut self, control: &mut Control<Sentry>, me: &mut Me<Sentry>) {
        if self.timer.elapsed(me) >= 1.0 {
            control.change_to::<Patrolling>();
        }
    }
}

fn main() {
    let mut app = App::new();
    app.add_plugins(TimePlugin)
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(250)))
        .init_resource::<Alarms>()
        .add_plugins(
            MachinePlugin::<Sentry>::new().react_to::<Noise>().mark::<Alert>().announce_changes(),
        )
        .add_observer(|change: On<StateChange<Sentry>>| println!("{}", *change))
        .add_observer(|flare: On<Add<Flare>>, flares: Query<&Flare>| -> Result {
            println!("a flare goes up at {}", flares.get(flare.entity)?.0);
            Ok(())
        })
        .add_systems(Update, show_the_alert.after(MachineSystems));

    let near = app.world_mut().spawn((Sentry::default(), Position(0.0), Speed(1.0))).id();
    app.world_mut().spawn((Sentry::default(), Position(50.0), Speed(2.0)));
    for frame in 0..14 {
        if frame == 5 {
            app.world_mut().trigger(Noise { entity: near, at: -0.5 });
        }
        app.update();
    }
    app.world_mut().despawn(near);
}

#[expect(clippy::needless_pass_by_value, reason = "systems take their parameters by value")]
fn show_the_alert(alert: Query<(Entity, &Position), With<Active<Alert>>>, alarms: Res<Alarms>) {
    for (entity, position) in &alert {
        println!("  {entity} is alert at {:.1}; alarms: {}", position.0, alarms.0);
    }
}
