use bevy_ecs::prelude::*;
use hfsm::prelude::*;
use hfsm_bevy::prelude::*;

use crate::{app, problems};

#[hfsm::machine(context = Me<'_, Runner>)]
#[derive(Component)]
type Runner = CompositeRoot<Running, Cheering>;

impl EntityContext for Runner {
    type Components = (&'static mut Distance, Option<&'static Luck>);
    type Resources = (Query<'static, 'static, &'static Finish>, Option<Res<'static, Stride>>);
}

#[derive(Component)]
struct Distance(u32);

#[derive(Component)]
struct Luck(u32);

#[derive(Component)]
struct Finish(u32);

#[derive(Resource)]
struct Stride(u32);

#[derive(Component)]
struct Medal(Entity);

#[derive(Default)]
struct Running;

impl State<Runner, Me<'_, Runner>> for Running {
    fn transition(&mut self, control: &mut Control<Runner>, me: &mut Me<Runner>) {
        let ((distance, _), (finishes, stride)) = (&mut me.components, &me.resources);
        distance.0 += stride.map_or(1, |stride| stride.0);
        if finishes.iter().any(|finish| distance.0 >= finish.0) {
            control.change_to::<Cheering>();
        }
    }
}

#[derive(Default)]
struct Cheering;

impl State<Runner, Me<'_, Runner>> for Cheering {
    fn enter(&mut self, _: &mut Scope<Runner>, me: &mut Me<Runner>) {
        let medal = Medal(me.entity());
        me.commands().spawn(medal);
    }
}

#[test]
fn serial_and_parallel_steps_use_components_resources_queries_and_commands() {
    for plugin in [MachinePlugin::<Runner>::new(), MachinePlugin::new().parallel()] {
        let mut app = app(plugin.mark::<Cheering>());
        let world = app.insert_resource(Stride(500)).world_mut();
        world.spawn(Finish(3000));
        let runners = (0..3000).map(|start| (Runner::default(), Distance(start)));
        let runners: Vec<_> = world.spawn_batch(runners).collect();
        app.update();
        app.update();

        let world = app.world_mut();
        let mut winners = runners[2000..].to_vec();
        let mut medals: Vec<_> = world.query::<&Medal>().iter(world).map(|medal| medal.0).collect();
        let mut marked: Vec<_> =
            world.query_filtered::<Entity, With<Active<Cheering>>>().iter(world).collect();
        for entities in [&mut winners, &mut medals, &mut marked] {
            entities.sort();
        }
        assert_eq!((&medals, &marked), (&winners, &winners));
        assert_eq!(problems(&mut app), []);
    }
}

#[hfsm::machine(context = Me<'_, Coin>)]
#[derive(Component)]
type Coin = RandomRoot<Side<0>, Side<1>>;

impl EntityContext for Coin {
    type Components = &'static Luck;
    type Resources = ();
}

impl EntityDice for Coin {
    fn roll(me: &mut Me<Self>) -> u32 {
        me.0
    }
}

#[derive(Default)]
struct Side<const N: u8>;

impl<const N: u8> State<Coin, Me<'_, Coin>> for Side<N> {}

#[test]
fn random_regions_roll_the_entitys_dice() {
    let mut app = app(MachinePlugin::<Coin>::new().mark::<Side<1>>());
    let sides = [0, u32::MAX].map(|luck| {
        app.world_mut().spawn((Coin::default(), Luck(luck))).contains::<Active<Side<1>>>()
    });
    assert_eq!(sides, [false, true]);
}

#[hfsm::machine(context = Me<'_, Clerk>)]
#[derive(Component)]
type Clerk = CompositeRoot<Writing>;

impl EntityContext for Clerk {
    type Components = ();
    type Resources = Desk<'static>;
}

#[derive(bevy_ecs::system::SystemParam)]
struct Desk<'w> {
    log: ResMut<'w, crate::Log>,
}

impl hfsm_bevy::Resources for Desk<'static> {
    type Lent<'a> = &'a mut Vec<String>;

    fn lend<'a>(desk: &'a mut Desk<'_>) -> Self::Lent<'a> {
        &mut desk.log.0
    }
}

#[derive(Default)]
struct Writing;

impl State<Clerk, Me<'_, Clerk>> for Writing {
    fn update(&mut self, _: &mut Scope<Clerk>, me: &mut Me<Clerk>) {
        me.resources.push("a line".to_owned());
    }
}

#[test]
fn a_system_parameter_of_the_games_own_can_be_lent() {
    let mut app = app(MachinePlugin::<Clerk>::new());
    app.world_mut().spawn(Clerk::default());
    assert_eq!(crate::frames(&mut app), ["a line"]);
}
