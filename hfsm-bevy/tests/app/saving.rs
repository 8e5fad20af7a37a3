use std::collections::HashMap;

use bevy_app::App;
use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::Allow;
use bevy_ecs::system::RunSystemOnce;
use hfsm::prelude::*;
use hfsm_bevy::Savable;
use hfsm_bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::chart::scxml;
use crate::door::Label;
use crate::{Log, app, frames, log, problems, trigger};

#[hfsm::machine(context = Me<'_, Hound>, event = Spot, snapshot, transitions {
    Chasing { after(0.35) => Resting }
})]
#[derive(Component)]
pub(crate) type Hound = CompositeRoot<Resting, Chasing>;

impl EntityContext for Hound {
    type Components = &'static Label;
    type Resources = ResMut<'static, Log>;
}

#[derive(EntityEvent)]
pub struct Spot(Entity);

#[derive(Default, Serialize, Deserialize)]
pub struct Resting;

impl State<Hound, Me<'_, Hound>> for Resting {
    fn enter(&mut self, _: &mut Scope<Hound>, me: &mut Me<Hound>) {
        me.resources.0.push("rests".to_owned());
    }
    fn react(&mut self, _: &Spot, control: &mut Control<Hound>, _: &mut Me<Hound>) {
        control.change_to::<Chasing>();
    }
}

#[derive(Default, Serialize, Deserialize, Debug, PartialEq)]
pub struct Chasing {
    pub prey: Option<Entity>,
    #[expect(clippy::vec_box, reason = "an entity is found in a box too")]
    seen: HashMap<Entity, Vec<Box<Entity>>>,
    /// It only looks like an entity.
    number: u64,
}

impl Chasing {
    pub fn of(prey: Entity, number: u64) -> Self {
        Self { prey: Some(prey), seen: [(prey, vec![Box::new(prey)])].into(), number }
    }
}

impl State<Hound, Me<'_, Hound>> for Chasing {
    fn leave(&mut self, _: &mut Scope<Hound>, me: &mut Me<Hound>) {
        me.resources.0.push("drops loot".to_owned());
    }
}

pub(crate) fn plugin() -> MachinePlugin<Hound> {
    MachinePlugin::new().react_to::<Spot>().mark::<Chasing>().announce_changes()
}

/// A hound that has chased its prey for two frames, and that prey.
pub fn chase(app: &mut App) -> [Entity; 2] {
    let prey = app.world_mut().spawn_empty().id();
    let entity = app.world_mut().spawn((Hound::default(), Label("a"))).id();
    trigger(app, Spot(entity));
    *app.world_mut().get_mut::<Hound>(entity).unwrap().state_mut() =
        Chasing::of(prey, prey.to_bits());
    frames::<2>(app);
    [entity, prey]
}

/// By way of a file's text.
pub fn save<M: Savable>(app: &mut App, entity: Entity) -> Saved<M> {
    let save = move |mut machines: Machines<M, Allow<Disabled>>| machines.save(entity).unwrap();
    let saved: Saved<M> = app.world_mut().run_system_once(save).unwrap();
    ron::from_str(&ron::to_string(&saved).unwrap()).unwrap()
}

#[test]
fn a_saved_machine_goes_on_in_a_fresh_app_with_its_entities_mapped() {
    for cadence in [Cadence::frame(), Cadence::on_event()] {
        let mut old = app(plugin().with_cadence(cadence));
        let [hound, prey] = chase(&mut old);
        let mut saved = save::<Hound>(&mut old, hound);

        let mut new = app(plugin().with_cadence(cadence));
        new.add_observer(|change: On<StateChange<Hound>>, mut log: ResMut<Log>| {
            log.0.extend(change.entered_names().map(str::to_owned));
        });
        frames::<7>(&mut new);
        let new_prey = new.world_mut().spawn_batch([(); 50]).last().unwrap();
        saved.map_entities(&mut EntityHashMap::from([(prey, new_prey)]));
        let hound = new.world_mut().spawn((saved, Label("a")));
        assert!(hound.contains::<Active<Chasing>>() && !hound.contains::<Saved<Hound>>());
        assert_eq!(
            *hound.get::<Hound>().unwrap().state::<Chasing>(),
            Chasing::of(new_prey, prey.to_bits())
        );
        assert_eq!(frames(&mut new), ["", "drops loot, rests, Resting"]);
        assert_eq!(problems(&mut new), []);
    }
}

#[test]
fn an_entity_that_was_gone_at_the_save_stands_for_none() {
    let mut app = app(plugin());
    let [hound, prey] = chase(&mut app);
    app.world_mut().despawn(prey);
    let saved = save::<Hound>(&mut app, hound);
    let loaded = app.world_mut().spawn((saved, Label("a")));
    assert_eq!(loaded.get::<Hound>().unwrap().state::<Chasing>().prey, Some(Entity::PLACEHOLDER));
}

#[test]
fn no_initial_state_is_entered_in_whatever_order_the_components_come() {
    let mut app = app(plugin());
    let [hound, prey] = chase(&mut app);
    let saved = save::<Hound>(&mut app, hound);
    let world = app.world_mut();
    let bundled = world.spawn((Hound::default(), saved.clone(), Label("a"))).id();
    let late = world.spawn(saved.clone()).insert(Label("a")).id();
    let spotting = world.spawn(saved.clone()).insert(Label("a")).id();
    world.trigger(Spot(spotting));
    assert_eq!(frames(&mut app), [""]);
    for entity in [bundled, late, spotting] {
        assert_eq!(app.world().get::<Hound>(entity).unwrap().state::<Chasing>().prey, Some(prey));
    }

    frames::<2>(&mut app);
    assert!(
        app.world_mut()
            .entity_mut(hound)
            .insert(saved)
            .get::<Hound>()
            .unwrap()
            .is_active::<Chasing>()
    );
    assert_eq!((log(&mut app), problems(&mut app)), (String::new(), vec![]));
}

#[test]
fn a_restore_waits_for_a_plugin_that_is_added_later() {
    let mut old = app(plugin());
    let [hound, _] = chase(&mut old);
    let mut new = app(|_: &mut App| {});
    let hound = new.world_mut().spawn((save::<Hound>(&mut old, hound), Label("a"))).id();
    assert_eq!(frames(new.add_plugins(plugin())), [""]);
    assert!(new.world().entity(hound).contains::<Active<Chasing>>());
}

#[test]
fn bytes_that_are_refused_are_reported_and_the_machine_starts_anew() {
    let mut app = app(plugin());
    let saved: Saved<Hound> = ron::from_str(r#"(snapshot: b"junk", entities: [])"#).unwrap();
    app.world_mut().spawn((saved, Label("a")));
    assert_eq!(
        (log(&mut app), problems(&mut app)),
        ("rests".to_owned(), vec![ProblemKind::Snapshot])
    );
}

#[test]
fn a_silent_despawn_leaves_no_state_of_the_entity_or_its_children() {
    let mut app = app(plugin());
    let [[parent, _], [child, _], [other, _]] = [(); 3].map(|()| chase(&mut app));
    app.world_mut().entity_mut(child).insert(ChildOf(parent));
    for entity in [parent, child] {
        trigger(&mut app, Spot(entity));
    }
    app.add_observer(|_: On<StateChange<Hound>>, mut log: ResMut<Log>| {
        log.0.push("news".to_owned());
    });
    log(&mut app);
    let mut commands = app.world_mut().commands();
    commands.entity(parent).despawn_silently();
    commands.entity(child).despawn_silently();
    assert_eq!(log(&mut app), "");
    assert!(app.world().get_entity(child).is_err());
    app.world_mut().despawn(other);
    assert_eq!(log(&mut app), "drops loot, news");
}

#[test]
fn a_resting_chart_is_saved_with_the_time_that_it_has_left() {
    let chart = scxml(
        r#"<state id="Open"><onentry><send event="shut" delay="3s"/></onentry><transition event="shut" target="Shut"/></state>
        <state id="Shut"/>"#,
    );
    for is_disabled in [false, true] {
        let mut app = app(MachinePlugin::<Statechart>::new().with_cadence(Cadence::on_event()));
        let door = app.world_mut().spawn(Statechart::new(&chart)).id();
        if is_disabled {
            app.world_mut().entity_mut(door).insert(Disabled);
        }
        frames::<20>(&mut app);
        let mut plain = hfsm_chart::Instance::new(&chart);
        let bytes = app.world().get::<Statechart>(door).unwrap().snapshot().unwrap();
        plain.restore(&bytes, Restore::Silent, &mut ()).unwrap();
        assert_eq!(plain.next_due(), Some(std::time::Duration::from_secs(1)));

        let saved = save::<Statechart>(&mut app, door);
        let loaded = app.world_mut().spawn((saved, Statechart::new(&chart))).id();
        let is_shut = std::array::from_fn::<_, 10, _>(|_| {
            app.update();
            app.world().get::<Statechart>(loaded).unwrap().is_active(chart.state("Shut").unwrap())
        });
        assert_eq!(is_shut.iter().position(|&it| it), Some(9));
    }
}
