//! A stealth game that plays itself, headless: `cargo run -p hfsm-bevy --example stealth --features asset,serde`.
//!
//! The player opens a door, is heard, seen and chased. Meanwhile a designer edits the door's chart. Then the
//! game is saved, and goes on in a fresh app.

#![allow(clippy::needless_pass_by_value, reason = "systems take their parameters by value")]

mod doors;
mod guard;
mod level;
mod quicksave;

use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, fs, process};

use bevy_app::{App, TaskPoolPlugin};
use bevy_asset::{AssetPlugin, AssetServer};
use bevy_ecs::prelude::*;
use bevy_ecs::system::RunSystemOnce;
use bevy_time::{Time, TimePlugin, TimeUpdateStrategy, Virtual};
use hfsm::Machine;
use hfsm_bevy::prelude::*;

use guard::{Chasing, Guard};
use level::{Loot, Noise, Player, Position};

const DOOR: &str = include_str!("door.scxml");

#[derive(Resource, Default)]
struct Problems(u32);

fn main() -> Result {
    // The game edits its assets, so it works on a copy.
    let assets = env::temp_dir().join(format!("hfsm-stealth-{}", process::id()));
    fs::create_dir(&assets)?;
    let played = play(&assets);
    fs::remove_dir_all(&assets)?;
    played
}

fn play(assets: &Path) -> Result {
    fs::write(assets.join(doors::FILE), DOOR)?;
    let mut app = level(assets)?;
    let door = only::<With<Statechart>>(&mut app)?;
    app.world_mut().trigger(ChartEvent::new(door, "push"));
    run(&mut app, 2.0);
    for (entity, moves) in app.world_mut().query::<(Entity, &Moves<Guard>)>().iter(app.world()) {
        print!("Why guard {entity} is where it is:\n{moves}");
    }

    println!("The designer makes a slip, and then has doors lock behind the player.");
    edit(&mut app, assets, &DOOR.replace(r#"target="Shut""#, r#"target="Locked""#))?;
    wait(&mut app, |world| world.resource::<Problems>().0 == 1)?;
    edit(
        &mut app,
        assets,
        &DOOR.replace(r#""Shut"/>"#, r#""Locked"/></state><state id="Locked">"#),
    )?;
    wait(&mut app, |world| {
        world.get::<Statechart>(door).is_some_and(|it| it.chart().state("Locked").is_ok())
    })?;

    let saved: String =
        app.world_mut().run_system_once(quicksave::save).map_err(|error| error.to_string())?;
    let mut app = level(assets)?;
    quicksave::load(app.world_mut(), &saved)?;
    wait(&mut app, has_doors)?;
    run(&mut app, 1.0);

    let (player, door) = (only::<With<Player>>(&mut app)?, only::<With<Statechart>>(&mut app)?);
    let world = app.world_mut();
    let is_after_player =
        |guard: &&Guard| guard.active_state::<Chasing>().is_some_and(|it| it.target == player);
    let chasers = world.query::<&Guard>().iter(world).filter(is_after_player).count();
    let loot = world.query::<&Loot>().iter(world).count();
    let door =
        world.get::<Statechart>(door).and_then(|it| it.active_states().last()).ok_or("no door")?;
    println!(
        "A second after loading: {chasers} guards chase the player, the door is {door}, loot: {loot}."
    );
    assert_eq!((chasers, door.name(), loot, world.resource::<Problems>().0), (2, "Locked", 0, 0));
    Ok(())
}

/// A new game, whose assets have loaded.
fn level(assets: &Path) -> Result<App> {
    let mut app = App::new();
    let file_path = assets.to_string_lossy().into_owned();
    // A game with a window has these three from `DefaultPlugins`.
    app.add_plugins((
        TaskPoolPlugin::default(),
        TimePlugin,
        AssetPlugin { file_path, ..AssetPlugin::default() },
    ))
    .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)))
    .add_message::<Noise>()
    .add_plugins((guard::plugin(), doors::plugin))
    .init_resource::<Problems>()
    .add_observer(|problem: On<Problem>, mut problems: ResMut<Problems>| {
        println!("{}", *problem);
        problems.0 += 1;
    });
    let world = app.world_mut();
    world.spawn((Player, Position(0.0)));
    world.spawn(doors::door(world, Position(1.0)));
    world.spawn_batch([7.0, 30.0].map(|post| (Guard::default(), Position(post))));
    wait(&mut app, has_doors)?;
    Ok(app)
}

fn has_doors(world: &mut World) -> bool {
    world
        .query_filtered::<(), (With<ChartHandle>, Without<Statechart>)>()
        .iter(world)
        .next()
        .is_none()
}

fn edit(app: &mut App, assets: &Path, chart: &str) -> Result {
    fs::write(assets.join(doors::FILE), chart)?;
    // With Bevy's feature `file_watcher`, saving the file is enough.
    app.world().resource::<AssetServer>().reload(doors::FILE);
    Ok(())
}

fn run(app: &mut App, seconds: f32) {
    let now = |app: &App| app.world().resource::<Time<Virtual>>().elapsed();
    let end = now(app) + Duration::from_secs_f32(seconds);
    while now(app) < end {
        app.update();
    }
}

/// Pauses the game while another thread loads.
fn wait(app: &mut App, is_done: impl Fn(&mut World) -> bool) -> Result {
    let start = Instant::now();
    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    while !is_done(app.world_mut()) {
        if start.elapsed() > Duration::from_mins(1) {
            return Err("the door's chart has not loaded in a minute".into());
        }
        app.update();
    }
    app.world_mut().resource_mut::<Time<Virtual>>().unpause();
    Ok(())
}

fn only<F: bevy_ecs::query::QueryFilter>(app: &mut App) -> Result<Entity> {
    Ok(app.world_mut().query_filtered::<Entity, F>().single(app.world())?)
}

#[test]
fn the_game_plays_to_its_end() {
    main().unwrap();
}
