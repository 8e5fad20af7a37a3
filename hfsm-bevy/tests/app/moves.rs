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

#[cfg(feature = "debug")]
#[test]
fn a_record_opens_in_the_viewer() {
    let mut app = app(MachinePlugin::<Cat>::new().react_to::<Mouse>().record_moves(2));
    let cat = app.world_mut().spawn(Cat::default()).id();
    trigger(&mut app, Mouse(cat));
    app.update();
    let (moves, cat) = app.world().entity(cat).components::<(&Moves<Cat>, &Cat)>();
    let recorder = moves.to_recorder(cat);
    assert_eq!(recorder.kept_steps(), 3);
    let drawn = hfsm::debug::Diagram::new(Cat::TREE).with_recording(&recorder).to_mermaid();
    assert!(drawn.contains("s1 --> s2: 1×") && drawn.contains("s2 --> s3: 1×"), "{drawn}");
    let page = moves.to_html(cat);
    assert!(
        page.contains("event Mouse")
            && page.contains(&format!("moves.rs:{} (caught it)", STATE + 3))
    );
}

#[cfg(feature = "chart")]
#[test]
fn a_charts_move_has_the_line_and_the_condition_of_its_transition() {
    let chart = crate::chart::scxml(
        "<state id=\"A\">\n<transition event=\"go\" cond=\"1 == 1\" target=\"B\"/></state><state id=\"B\"/>",
    );
    let mut app = app(MachinePlugin::<Statechart>::new().record_moves(1));
    let entity = app.world_mut().spawn(Statechart::new(&chart)).id();
    trigger(&mut app, ChartEvent::new(entity, "go"));
    let moves = app.world().get::<Moves<Statechart>>(entity).unwrap().to_string();
    assert_eq!(moves, "frame 1, on go: [A] -> [B], asked at test.scxml:2 (1 == 1)\n");
}
