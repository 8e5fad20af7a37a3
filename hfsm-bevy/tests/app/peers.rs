//! Machines beside others: of their kind, of another kind, and on a parent.

use bevy_app::Update;
use bevy_ecs::prelude::*;
use hfsm::prelude::*;
use hfsm_bevy::prelude::*;

use crate::door::{self, Door};
use crate::{Log, app, frames, log, trigger};

#[hfsm::machine(context = Me<'_, Bird>, event = Cry)]
#[derive(Component)]
type Bird = CompositeRoot<Flying>;

impl EntityContext for Bird {
    type Components = ();
    type Resources = (Query<'static, 'static, &'static mut Height>, ResMut<'static, Log>);
}

#[derive(Component)]
struct Height(u32);

#[derive(EntityEvent)]
#[entity_event(propagate, auto_propagate)]
struct Cry(Entity);

#[derive(Default)]
struct Flying;

impl State<Bird, Me<'_, Bird>> for Flying {
    fn update(&mut self, _: &mut Scope<Bird>, me: &mut Me<Bird>) {
        let entity = me.entity();
        let (heights, log) = &mut me.resources;
        let highest = heights.iter().map(|height| height.0).max().unwrap();
        heights.get_mut(entity).unwrap().0 = highest;
        log.0.push("flap".to_owned());
    }

    fn react(&mut self, _: &Cry, control: &mut Control<Bird>, me: &mut Me<Bird>) {
        let heard = format!("{} hears", me.entity());
        me.resources.1.0.push(heard);
        control.consume();
    }
}

#[test]
fn a_query_among_the_resources_shows_peers_and_the_entity_itself() {
    let mut app = app(MachinePlugin::<Bird>::new());
    let birds = [1, 7].map(|height| app.world_mut().spawn((Bird::default(), Height(height))).id());
    app.update();
    assert_eq!(birds.map(|bird| app.world().get::<Height>(bird).unwrap().0), [7, 7]);
}

#[test]
fn a_consumed_event_still_reaches_the_parent() {
    let mut app = app(MachinePlugin::<Bird>::new().react_to::<Cry>());
    let parent = app.world_mut().spawn(Bird::default()).id();
    let chick = app.world_mut().spawn((Bird::default(), ChildOf(parent))).id();
    trigger(&mut app, Cry(chick));
    assert_eq!(log(&mut app), format!("{chick} hears, {parent} hears"));
}

#[test]
fn each_kind_has_a_set_to_order_or_pause_it_by() {
    let (birds, doors) = (MachineSystems::of::<Bird>(), MachineSystems::of::<Door>());
    for (sets, expected) in [
        (birds.before(doors), "flap, a at 100"),
        (birds.after(doors), "a at 100, flap"),
        (birds.run_if(|| false), "a at 100"),
        (MachineSystems.run_if(|| false), ""),
    ] {
        let mut app = app(door::plugin());
        app.add_plugins(MachinePlugin::<Bird>::new()).configure_sets(Update, sets);
        app.world_mut().spawn((Bird::default(), Height(1)));
        door::spawn(&mut app, "a");
        assert_eq!(frames(&mut app), [expected]);
    }
}
