//! The system parameters that a game has already.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use hfsm::prelude::*;
use hfsm_bevy::prelude::*;

use crate::{Log, app, frames, problems};

#[hfsm::machine(context = Me<'_, Dog>, event = Whistle)]
#[derive(Component)]
type Dog = CompositeRoot<Listening>;

impl EntityContext for Dog {
    type Components = &'static Name;
    type Resources = Param<Senses<'static, 'static>>;
}

#[derive(SystemParam)]
struct Senses<'w, 's> {
    owner: Single<'w, 's, &'static mut Owner>,
    noises: Inbox<'w, 's, Noise>,
    bones: MessageReader<'w, 's, Bone>,
    barks: MessageWriter<'w, Bark>,
    log: ResMut<'w, Log>,
}

#[derive(Component)]
struct Owner(u32);
#[derive(Message)]
struct Noise(u32);
#[derive(Message)]
struct Bone;
#[derive(Message)]
struct Bark;
#[derive(EntityEvent)]
struct Whistle(Entity);

#[derive(Default)]
struct Listening;

impl State<Dog, Me<'_, Dog>> for Listening {
    fn update(&mut self, _: &mut Scope<Dog>, me: &mut Me<Dog>) {
        let (name, senses) = (me.components, &mut me.resources);
        senses.owner.0 += 1;
        if name.as_str() == "deaf" {
            return;
        }
        for Noise(volume) in senses.noises.read() {
            senses.log.0.push(format!("{name} hears {volume}"));
            senses.barks.write(Bark);
        }
        senses.log.0.extend(senses.bones.read().map(|_| format!("{name} eats")));
    }
}

fn kennel(cadence: Cadence) -> (bevy_app::App, [Entity; 2]) {
    let mut app = app(MachinePlugin::<Dog>::new().with_cadence(cadence).react_to::<Whistle>());
    let world = app.add_message::<Noise>().add_message::<Bone>().add_message::<Bark>().world_mut();
    world.spawn(Owner(0));
    let dogs = ["a", "b"].map(|name| world.spawn((Dog::default(), Name::new(name))).id());
    (app, dogs)
}

#[test]
fn states_reach_a_derived_parameter_by_name() {
    let (mut app, _) = kennel(Cadence::frame());
    app.world_mut().write_message(Noise(1));
    app.world_mut().write_message(Bone);
    assert_eq!(frames(&mut app), ["a hears 1, a eats, b hears 1"]);
    assert_eq!(app.world().resource::<Messages<Bark>>().len(), 2);
    app.world_mut().write_message_batch([Noise(2), Noise(3)]);
    assert_eq!(frames(&mut app), ["a hears 2, a hears 3, b hears 2, b hears 3", "", ""]);
    let world = app.world_mut();
    assert_eq!(world.query::<&Owner>().single(world).unwrap().0, 8);
}

#[test]
fn machines_that_step_on_events_each_read_a_message_once() {
    let (mut app, [a, b]) = kennel(Cadence::on_event());
    app.world_mut().write_message(Noise(1));
    app.world_mut().trigger(Whistle(a));
    assert_eq!(frames(&mut app), ["a hears 1"]);
    app.world_mut().trigger(Whistle(a));
    app.world_mut().trigger(Whistle(b));
    assert_eq!(frames(&mut app), ["b hears 1"]);
}

#[test]
fn machines_wait_in_silence_while_a_single_has_no_match() {
    let (mut app, _) = kennel(Cadence::frame());
    let second = app.world_mut().spawn(Owner(0)).id();
    app.world_mut().write_message(Bone);
    assert_eq!(frames(&mut app), [""]);
    app.world_mut().despawn(second);
    assert_eq!((frames(&mut app), problems(&mut app)), (["a eats".to_owned()], vec![]));
}

#[test]
fn a_trigger_waits_while_a_single_has_no_match() {
    let (mut app, _) = kennel(Cadence::manual());
    let second = app.world_mut().spawn(Owner(0)).id();
    app.world_mut().resource_mut::<MachineStepping<Dog>>().trigger();
    app.update();
    app.world_mut().despawn(second);
    app.world_mut().write_message(Bone);
    assert_eq!(frames(&mut app), ["a eats"]);
}

#[test]
fn a_message_from_before_the_last_step_is_gone_even_if_no_one_read_it() {
    let (mut app, [a, b]) = kennel(Cadence::frame());
    app.world_mut().despawn(b);
    app.world_mut().entity_mut(a).insert(Name::new("deaf"));
    app.add_systems(
        bevy_app::PreUpdate,
        |mut noises: MessageWriter<Noise>, mut count: Local<u32>| {
            *count += 1;
            noises.write(Noise(*count));
        },
    );
    app.update();
    app.world_mut().entity_mut(a).insert(Name::new("a"));
    assert_eq!(frames(&mut app), ["a hears 2"]);
}

#[hfsm::machine(context = Me<'_, Domino>)]
#[derive(Component)]
type Domino = CompositeRoot<Standing, Fallen>;

impl EntityContext for Domino {
    type Components = &'static Behind;
    type Resources = Peers<'static, 'static, Domino>;
}

#[derive(Component)]
struct Behind(Entity);
#[derive(Default)]
struct Standing;
#[derive(Default)]
struct Fallen;

impl State<Domino, Me<'_, Domino>> for Standing {
    fn transition(&mut self, control: &mut Control<Domino>, me: &mut Me<Domino>) {
        if !me.resources.is_active::<Standing>(me.0) {
            control.change_to::<Fallen>();
        }
    }
}
impl State<Domino, Me<'_, Domino>> for Fallen {}

#[test]
fn a_state_sees_its_peers_as_the_frame_began() {
    for plugin in [MachinePlugin::<Domino>::new(), MachinePlugin::new().parallel()] {
        let mut app = app(plugin);
        let mut row = vec![app.world_mut().spawn_empty().id()];
        app.world_mut().entity_mut(row[0]).insert((Domino::default(), Behind(row[0])));
        for last in 0..3 {
            row.push(app.world_mut().spawn((Domino::default(), Behind(row[last]))).id());
        }
        let mut fallen = Vec::new();
        for frame in 0..4 {
            if frame == 1 {
                app.world_mut().despawn(row[0]);
            }
            app.update();
            let world = app.world_mut();
            fallen.push(
                world.query::<&Domino>().iter(world).filter(|it| it.is_active::<Fallen>()).count(),
            );
        }
        assert_eq!(fallen, [0, 1, 2, 3]);
    }
}
