use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use bevy_app::App;
use bevy_asset::io::memory::{Dir, MemoryAssetReader};
use bevy_asset::io::{AssetSourceBuilder, AssetSourceEvent, AssetSourceId, AssetWatcher};
use bevy_asset::{AssetApp, AssetPlugin, AssetServer, Assets, Handle};
use bevy_ecs::prelude::*;
use hfsm_bevy::prelude::*;

use crate::{Log, Problems, frames, log, problems, trigger};

type Notify = Box<dyn Fn(&str) + Send + Sync>;

/// An app with a watched folder of assets.
pub struct Studio {
    pub app: App,
    folder: Dir,
    notify: Arc<OnceLock<Notify>>,
}

impl Studio {
    pub fn new(plugin: MachinePlugin<Statechart>) -> Self {
        struct Watcher;
        impl AssetWatcher for Watcher {}

        let (folder, notify) = (Dir::default(), Arc::<OnceLock<Notify>>::default());
        let (root, slot) = (folder.clone(), notify.clone());
        let source =
            AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }))
                .with_watcher(move |sender| {
                    let send = move |path: &str| {
                        sender.try_send(AssetSourceEvent::ModifiedAsset(path.into())).unwrap();
                    };
                    _ = slot.set(Box::new(send));
                    Some(Box::new(Watcher))
                });
        let mut app = crate::app(|_: &mut App| {});
        app.register_asset_source(AssetSourceId::Default, source)
            .add_plugins(AssetPlugin {
                watch_for_changes_override: Some(true),
                ..AssetPlugin::default()
            })
            .add_plugins(plugin);
        Self { app, folder, notify }
    }

    pub fn write(&self, path: &str, body: &str) {
        let text = format!(
            "<scxml xmlns=\"http://www.w3.org/2005/07/scxml\" version=\"1.0\">\n{body}</scxml>"
        );
        self.folder.insert_asset_text(Path::new(path), &text);
        self.notify.get().unwrap()(path);
    }

    pub fn spawn(&mut self, path: &'static str) -> Entity {
        let handle = self.app.world().resource::<AssetServer>().load(path);
        self.app.world_mut().spawn(ChartHandle::new(handle)).id()
    }

    /// A chart that has loaded already.
    fn add(&mut self, body: &str) -> Handle<ChartAsset> {
        self.app.world_mut().resource_mut::<Assets<_>>().add(ChartAsset(crate::chart::scxml(body)))
    }

    pub fn state(&self, entity: Entity) -> Option<&str> {
        Some(self.app.world().get::<Statechart>(entity)?.active_states().last()?.name())
    }

    /// Assets load on another thread.
    pub fn wait(&mut self, is_done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(
                start.elapsed() < Duration::from_mins(1),
                "{:?}",
                self.app.world().resource::<Problems>().0
            );
            self.app.update();
        }
    }

    fn next_problem(&mut self) -> String {
        self.wait(|it| !it.app.world().resource::<Problems>().0.is_empty());
        self.app.world_mut().resource_mut::<Problems>().0.remove(0).to_string()
    }
}

pub const DOOR: &str =
    r#"<state id="Shut"><transition event="push" target="Open"/></state><state id="Open"/>"#;

#[test]
fn a_chart_starts_when_it_has_loaded_and_takes_the_events_that_came_before() {
    let mut studio = Studio::new(MachinePlugin::new());
    studio.write("door.scxml", DOOR);
    let [pushed, still] = [(); 2].map(|()| studio.spawn("door.scxml"));
    let copy = studio.app.world_mut().entity_mut(still).clone_and_spawn();
    trigger(&mut studio.app, ChartEvent::new(pushed, "push"));
    studio.wait(|it| it.state(pushed).is_some());
    assert_eq!([pushed, still, copy].map(|it| studio.state(it).unwrap()), ["Open", "Shut", "Shut"]);
    trigger(&mut studio.app, ChartBroadcast::<()>::new("push"));
    assert_eq!([still, copy].map(|it| studio.state(it).unwrap()), ["Open", "Open"]);
}

#[test]
fn a_chart_takes_an_event_from_one_that_starts_in_the_same_frame() {
    let mut studio = Studio::new(MachinePlugin::new());
    let bell = r#"<state id="A"><onentry><send event="ring" target="game"/></onentry></state>"#;
    let [_, door] = [bell, DOOR].map(|body| {
        let handle = studio.add(body);
        studio.app.world_mut().spawn(ChartHandle::new(handle)).id()
    });
    studio.app.add_observer(move |_: On<ChartSent>, mut commands: Commands| {
        commands.trigger(ChartEvent::new(door, "push"));
    });
    studio.app.update();
    assert_eq!(studio.state(door), Some("Open"));
}

#[cfg(feature = "serde")]
#[test]
fn a_save_that_comes_with_a_new_handle_is_for_the_new_chart() {
    let mut studio = Studio::new(MachinePlugin::new());
    let handle = studio.add(DOOR);
    let [open, shut] =
        [(); 2].map(|()| studio.app.world_mut().spawn(ChartHandle::new(handle.clone())).id());
    trigger(&mut studio.app, ChartEvent::new(open, "push"));
    studio.app.update();
    let saved = crate::saving::save::<Statechart>(&mut studio.app, open);
    studio.app.world_mut().entity_mut(shut).insert((saved, ChartHandle::new(handle)));
    studio.app.update();
    assert_eq!(studio.state(shut), Some("Open"));
}

#[test]
fn a_handle_is_moved_with_a_host_that_cannot_be_cloned() {
    struct Unique;
    impl ChartHost for Unique {}
    impl EntityContext for Unique {
        type Components = ();
        type Resources = ();
    }

    let mut studio = Studio::new(MachinePlugin::new());
    let handle = ChartHandle::with_host(studio.add(DOOR), Unique);
    let world = studio.app.add_plugins(MachinePlugin::<Statechart<Unique>>::new()).world_mut();
    let heir = world.spawn_empty().id();
    world.spawn(handle).move_components::<ChartHandle<Unique>>(heir);
    studio.app.update();
    assert!(studio.app.world().entity(heir).contains::<Statechart<Unique>>());
}

#[test]
fn a_chart_follows_each_edit_and_outlives_a_bad_one() {
    struct Opened;

    let mut studio = Studio::new(MachinePlugin::new().mark_named::<Opened>("Open"));
    studio.write("door.scxml", DOOR);
    let [door, _] = [(); 2].map(|()| studio.spawn("door.scxml"));
    studio.wait(|it| it.state(door).is_some());

    studio.write("door.scxml", &DOOR.replace("target=\"Open", "target=\"Opne"));
    let problem = studio.next_problem();
    assert!(problem.contains("door.scxml:2:") && problem.contains("Opne"), "{problem}");
    trigger(&mut studio.app, ChartEvent::new(door, "push"));
    assert_eq!(studio.state(door), Some("Open"));

    studio.write(
        "door.scxml",
        &DOOR.replace(r#"<state id="Open"/>"#, r#"<state id="Open"><state id="Wide"/></state>"#),
    );
    studio.wait(|it| it.state(door) == Some("Wide"));
    problems(&mut studio.app);

    studio.write("door.scxml", &DOOR.replace("Open", "Ajar"));
    studio.wait(|it| it.state(door) == Some("Shut"));
    frames::<2>(&mut studio.app);
    let unknown =
        problems(&mut studio.app).into_iter().filter(|&it| it == ProblemKind::UnknownState);
    assert_eq!(unknown.count(), 1);
}

#[test]
fn a_src_is_read_and_followed_through_the_asset_server_and_sends_are_events() {
    let mut studio = Studio::new(MachinePlugin::new());
    studio.app.add_observer(|sent: On<ChartSent>, mut log: ResMut<Log>| {
        log.0.push(format!("{} {} to {}", sent.name, sent.data, sent.target.as_ref().unwrap()));
    });
    let bell = |sound| {
        format!(
            r#"<state id="A"><onentry><send event="ring" target="game"><content>{sound}</content></send><send event="own"/></onentry></state>"#
        )
    };
    studio.write("parts/bell.scxml", &bell("ding"));
    studio.write("parts/tower.scxml", r#"<state id="T"><invoke src="bell.scxml"/></state>"#);
    studio.write(
        "town/church.scxml",
        r#"<state id="C"><invoke src="../parts/tower.scxml"/><transition event="again" target="C"/></state>"#,
    );
    let church = studio.spawn("town/church.scxml");
    studio.wait(|it| it.state(church).is_some());
    assert_eq!(log(&mut studio.app), "ring ding to game");

    let chart = |it: &Studio| it.app.world().get::<Statechart>(church).unwrap().chart().clone();
    studio.write("parts/bell.scxml", &bell("dong"));
    while log(&mut studio.app) != "ring dong to game" {
        let old = chart(&studio);
        studio.wait(|it| chart(it) != old);
        log(&mut studio.app);
        trigger(&mut studio.app, ChartEvent::new(church, "again"));
    }
    assert_eq!(problems(&mut studio.app), []);
}

#[test]
fn a_src_that_is_missing_or_outside_the_assets_is_reported_with_its_line() {
    let mut studio = Studio::new(MachinePlugin::new());
    for (path, src, cause) in
        [("a.scxml", "gone.scxml", "not found"), ("b.scxml", "../up.scxml", "outside")]
    {
        studio.folder.insert_asset_text(
            Path::new(path),
            &format!("<scxml xmlns=\"http://www.w3.org/2005/07/scxml\">\n<state id=\"A\"><invoke src=\"{src}\"/></state></scxml>"),
        );
        studio.spawn(path);
        let problem = studio.next_problem();
        assert!(problem.contains(&format!("{path}:2:")) && problem.contains(cause), "{problem}");
    }
}
