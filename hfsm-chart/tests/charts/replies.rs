//! An active entity whose SCXML chart answers messages.

use hfsm::crowd::{Entity, EntityId, Me, Shared, World};
use hfsm_chart::{ActionError, ChartControl, ChartEntity, CustomAction, Instance};

use crate::support::scxml;

struct Port;

impl Shared for Port {
    type Kinds = (Boat,);
    type Public = u32;
    type Message = &'static str;
}

#[derive(Clone, Default)]
struct Boat {
    pilot: Option<EntityId>,
    answers: u32,
    thanks: u32,
}

impl Entity for Boat {
    type Shared = Port;
    type Machine = Instance;

    fn public(&self, _: &Instance) -> u32 {
        self.thanks
    }
}

impl ChartEntity for Boat {
    fn receive(name: &&'static str, instance: &mut Instance, _: &mut Me<'_, Self>) {
        instance.send_named(name);
    }

    fn custom(
        action: &CustomAction,
        _: &mut ChartControl<'_>,
        me: &mut Me<'_, Self>,
    ) -> Result<(), ActionError> {
        match (action.name(), me.pilot) {
            ("hail", Some(pilot)) => me.send(pilot, "hail"),
            ("answer", _) => {
                me.answers += 1;
                me.send(me.sender().ok_or("nobody hailed")?, "answer");
            }
            ("thank", _) => me.thanks += 1,
            _ => {}
        }
        Ok(())
    }
}

/// A pilot, and then three boats that hail it in their first step.
fn launch(world: &mut World<Port>) -> [EntityId; 4] {
    let chart = scxml(
        "<state xmlns:g='urn:game'><onentry><g:hail/></onentry>
         <transition event='hail'><g:answer/></transition>
         <transition event='answer'><g:thank/></transition></state>",
    );
    let mut spawn =
        |pilot| world.spawn_with(Boat { pilot, ..Boat::default() }, Instance::new(&chart)).unwrap();
    let pilot = spawn(None);
    [pilot, spawn(Some(pilot)), spawn(Some(pilot)), spawn(Some(pilot))]
}

fn thanks(mut world: World<Port>) -> [u32; 4] {
    let ids = launch(&mut world);
    for _ in 0..3 {
        assert!(!world.step().outcome.errored());
    }
    ids.map(|id| *world.roster().get(id).unwrap())
}

#[test]
fn each_sender_of_one_step_is_answered() {
    assert_eq!(thanks(World::new(Port)), [0, 1, 1, 1]);
}

#[test]
fn a_local_constraint_undoes_only_the_message_that_breaks_it() {
    let mut world = World::new(Port);
    world.add_local_constraint(|boat: &Boat| boat.answers <= 2).unwrap();
    assert_eq!(thanks(world), [0, 1, 1, 0]);
}

#[test]
fn an_action_that_fails_shows_in_the_report() {
    let mut world = World::new(Port);
    let [pilot, ..] = launch(&mut world);
    world.send(pilot, "hail").unwrap();
    assert!(world.step().outcome.errored());
}
