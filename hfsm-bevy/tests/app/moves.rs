use bevy_ecs::prelude::*;
use hfsm::prelude::*;
use hfsm_bevy::prelude::*;

use crate::{app, frames, trigger};

const TABLE: u32 = line!();
#[hfsm::machine(context = Me<'_, Cat>, event = Mouse, transitions {
    Napping { Mouse(_) => Pouncing }
    Eating { after(0.15) => Napping }
})]
#[derive(Component)]
type Cat = CompositeRoot<Napping, Pouncing, Eating>;

impl EntityContext for Cat {
    type Components = ();
    type Resources = ();
}

#[derive(EntityEvent)]
struct Mouse(Entity);
#[derive(Default)]
struct Napping;
#[derive(Default)]
struct Pouncing;
#[derive(Default)]
struct Eating;

impl State<Cat, Me<'_, Cat>> for Napping {
    // A request that comes to nothing must not be laid at the door of the next entity.
    fn transition(&mut self, control: &mut Control<Cat>, _: &mut Me<Cat>) {
        control.change_to::<Napping>();
    }
}
impl State<Cat, Me<'_, Cat>> for Eating {}

const STATE: u32 = line!();
impl State<Cat, Me<'_, Cat>> for Pouncing {
    fn transition(&mut self, control: &mut Control<Cat>, _: &mut Me<Cat>) {
        control.because("caught it").change_to::<Eating>();
    }
}

#[test]
fn the_last_moves_have_their_frames_events_lines_and_reasons() {
    for plugin in [MachinePlugin::<Cat>::new(), MachinePlugin::new().parallel()] {
        let mut app = app(plugin.react_to::<Mouse>().record_moves(3));
        let [idle, cat] = [(); 2].map(|()| app.world_mut().spawn(Cat::default()).id());
        frames::<2>(&mut app);
        trigger(&mut app, Mouse(cat));
        frames::<4>(&mut app);
        let moves = |cat| app.world().get::<Moves<Cat>>(cat).unwrap().to_string();
        assert_eq!(moves(idle), "frame 1: [] -> [Napping]\n");
        let (file, row, state) = (file!(), TABLE + 2, STATE + 3);
        assert_eq!(
            moves(cat),
            format!(
                "frame 3, on Mouse: [Napping] -> [Pouncing], asked at {file}:{row}\n\
                 frame 3: [Pouncing] -> [Eating], asked at {file}:{state} (caught it)\n\
                 frame 5: [Eating] -> [Napping], asked by a timer or a plan\n"
            )
        );
    }
}

#[test]
fn not_recording_costs_no_byte() {
    #[hfsm::machine]
    #[allow(dead_code)]
    type Plain = CompositeRoot<Still<0>, Still<1>>;
    #[hfsm::machine(context = Me<'_, Rock>)]
    #[derive(Component)]
    type Rock = CompositeRoot<Still<0>, Still<1>>;
    impl EntityContext for Rock {
        type Components = ();
        type Resources = ();
    }
    #[derive(Default)]
    struct Still<const N: u8>;
    impl<M: Machine, C, const N: u8> State<M, C> for Still<N> {}

    let mut app = app(MachinePlugin::<Rock>::new());
    let rock = app.world_mut().spawn(Rock::default()).id();
    app.update();
    assert_eq!(app.world().entity(rock).archetype().component_count(), 1);
    assert_eq!(size_of::<Rock>(), size_of::<Plain>());
}
