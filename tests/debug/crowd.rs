use hfsm::crowd::{Entity, Error, Me, Shared, World};
use hfsm::debug::{Diagram, Recorder};
use hfsm::prelude::*;

use crate::robot::Page;

struct Sea;

impl Shared for Sea {
    type Kinds = (Ship,);
    type Public = ();
    type Message = ();
}

#[derive(Clone)]
struct Ship {
    miles: u8,
}

impl Entity for Ship {
    type Shared = Sea;
    type Machine = Voyage;
    fn public(&self, _: &Voyage) {}
}

#[hfsm::machine(context = Me<'_, Ship>, observer = Option<Recorder>)]
#[derive(Clone)]
type Voyage = CompositeRoot<Sailing>;

#[derive(Clone, Default)]
struct Sailing;

impl State<Voyage, Me<'_, Ship>> for Sailing {
    fn update(&mut self, _: &mut Scope<Voyage>, me: &mut Me<Ship>) {
        me.miles += 1;
    }
}

#[test]
fn an_entity_is_recorded_but_for_the_calls_that_are_undone() -> Result<(), Error> {
    let mut world = World::new(Sea);
    world.add_local_constraint(|ship: &Ship| ship.miles <= 2)?;
    let id = world.spawn(Ship { miles: 0 })?;
    world.edit(id, |_: &mut Ship, machine| *machine.observer_mut() = Some(Recorder::new()))?;
    assert_eq!([(); 4].map(|()| world.step().rejected), [0, 0, 1, 1]);

    let recorder = world.get::<Ship>(id)?.1.observer().as_ref().unwrap();
    let page = Page::of(&Diagram::new(Voyage::TREE).with_recording(recorder));
    assert_eq!(page.activity(), [[true; 2]; 3], "the entry, and two updates");
    Ok(())
}
