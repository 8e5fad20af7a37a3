//! Bevy's crate for scenes brings in its camera, meshes and images. These tests make its calls themselves.

use bevy_app::App;
use bevy_ecs::entity::{EntityHashMap, SceneEntityMapper};
use bevy_ecs::prelude::*;
use bevy_ecs::relationship::RelationshipHookMode;
use bevy_reflect::serde::{ReflectDeserializer, ReflectSerializer};
use hfsm_bevy::prelude::*;
use hfsm_bevy::{ActiveStates, with_saved_machines};
use serde::de::DeserializeSeed;

use crate::assets::{DOOR, Studio};
use crate::door::Label;
use crate::saving::{self, Chasing, Hound};
use crate::{app, frames, problems, trigger};

/// The entity's reflected components, as text.
fn extract(world: &World, entity: Entity) -> Vec<String> {
    let registry = world.resource::<AppTypeRegistry>().read();
    let components = registry.iter_with_data::<ReflectComponent>();
    let processor = bevy_asset::HandleSerializeProcessor {
        ephemeral_handle_behavior: bevy_asset::EphemeralHandleBehavior::Error,
    };
    let mut texts: Vec<_> = components
        .filter_map(|(_, component)| component.reflect(world.entity(entity)))
        .map(|it| ReflectSerializer::with_processor(it.as_partial_reflect(), &registry, &processor))
        .map(|it| ron::to_string(&it).unwrap())
        .collect();
    texts.sort();
    texts
}

fn spawn(app: &mut App, components: &[String], map: &mut EntityHashMap<Entity>) -> Entity {
    let (registry, world) = (app.world().resource::<AppTypeRegistry>().clone(), app.world_mut());
    let (registry, entity) = (registry.read(), world.spawn_empty().id());
    let mut server = world.get_resource::<bevy_asset::AssetServer>().cloned();
    for text in components {
        let text = &mut ron::Deserializer::from_str(text).unwrap();
        let value = match &mut server {
            Some(server) => {
                let processor =
                    &mut bevy_asset::HandleDeserializeProcessor { load_from_path: server };
                ReflectDeserializer::with_processor(&registry, processor).deserialize(text)
            }
            None => ReflectDeserializer::new(&registry).deserialize(text),
        };
        let value = value.unwrap();
        let id = value.get_represented_type_info().unwrap().type_id();
        SceneEntityMapper::world_scope(map, world, |world, mapper| {
            let (component, mode) = (
                registry.get_type_data::<ReflectComponent>(id).unwrap(),
                RelationshipHookMode::Skip,
            );
            component.apply_or_insert_mapped(
                &mut world.entity_mut(entity),
                &*value,
                &registry,
                mapper,
                mode,
            );
        });
    }
    entity
}

#[test]
fn a_machine_travels_in_a_scene() {
    let mut old = app(saving::plugin().in_scenes());
    let [hound, prey] = saving::chase(&mut old);
    let scene = with_saved_machines(old.world_mut(), |world| extract(world, hound)).unwrap();
    assert!(
        scene[0].starts_with(r#"{"hfsm_bevy::Saved<app::saving::Hound>":(snapshot:"#),
        "{scene:?}"
    );
    assert!(!old.world().entity(hound).contains::<Saved<Hound>>());

    let mut new = app(saving::plugin().in_scenes());
    let new_prey = new.world_mut().spawn_batch([(); 50]).last().unwrap();
    let hound = spawn(&mut new, &scene, &mut [(prey, new_prey)].into());
    new.world_mut().entity_mut(hound).insert(Label("a"));
    assert_eq!(frames(&mut new), [""]);
    assert_eq!(new.world().get::<Hound>(hound).unwrap().state::<Chasing>().prey, Some(new_prey));
    assert_eq!(problems(&mut new), []);
}

#[test]
fn a_machine_that_cannot_be_saved_stops_the_scene() {
    let mut app = app(saving::plugin().in_scenes());
    let ([hound, _], bare) =
        (saving::chase(&mut app), app.world_mut().spawn(Hound::default()).id());
    assert_eq!(with_saved_machines(app.world_mut(), |_| ()).unwrap_err().entity, bare);
    assert!(!app.world().entity(hound).contains::<Saved<Hound>>());
}

#[test]
fn a_chart_travels_with_its_handle() {
    let [mut old, mut new] = [(); 2].map(|()| Studio::new(MachinePlugin::new().in_scenes()));
    old.write("door.scxml", DOOR);
    new.write("door.scxml", DOOR);
    let door = old.spawn("door.scxml");
    trigger(&mut old.app, ChartEvent::new(door, "push"));
    old.wait(|it| it.state(door).is_some());
    let scene = with_saved_machines(old.app.world_mut(), |world| extract(world, door)).unwrap();

    assert!(scene[0].starts_with(r#"{"hfsm_bevy::ChartHandle<()>":"#), "{scene:?}");
    assert!(scene[1].starts_with(r#"{"hfsm_bevy::Saved<hfsm_bevy::Statechart>":"#), "{scene:?}");
    let door = spawn(&mut new.app, &scene, &mut EntityHashMap::new());
    new.wait(|it| it.state(door).is_some());
    assert_eq!(new.state(door), Some("Open"));
}

#[test]
fn inspectors_see_the_active_states() {
    let mut app = app(saving::plugin().show_states());
    let [hound, _] = saving::chase(&mut app);
    assert_eq!(
        extract(app.world(), hound),
        [r#"{"hfsm_bevy::ActiveStates":({"Hound":["Chasing"]})}"#]
    );
    assert_eq!(
        app.world_mut().entity_mut(hound).remove::<Hound>().get(),
        Some(&ActiveStates::default())
    );
}
