//! A door that logs its calls, and shuts 250 ms after a push.

use bevy_app::App;
use bevy_ecs::prelude::*;
use hfsm::prelude::*;
use hfsm_bevy::prelude::*;

use crate::Log;

#[hfsm::machine(context = Me<'_, Door>, event = Push)]
#[derive(Component, Clone)]
pub(crate) type Door = CompositeRoot<Shut, Composite<Open, Swinging>>;

impl EntityContext for Door {
    type Components = &'static Label;
    type Resources = ResMut<'static, Log>;
}

#[derive(Component, Clone)]
pub struct Label(pub &'static str);

#[derive(EntityEvent)]
pub struct Push(pub Entity);

pub fn plugin() -> MachinePlugin<Door> {
    MachinePlugin::new().react_to::<Push>()
}

/// Spawns a door, and forgets that it entered.
pub fn spawn(app: &mut App, label: &'static str) -> Entity {
    let door = app.world_mut().spawn((Door::default(), Label(label))).id();
    crate::log(app);
    door
}

fn note(me: &mut Me<Door>, what: &str) {
    me.resources.0.push(format!("{} {what}", me.components.0));
}

#[derive(Clone, Default)]
pub struct Shut;

impl State<Door, Me<'_, Door>> for Shut {
    fn enter(&mut self, _: &mut Scope<Door>, me: &mut Me<Door>) {
        note(me, "+Shut");
    }
    fn update(&mut self, _: &mut Scope<Door>, me: &mut Me<Door>) {
        note(me, &format!("at {:.0}", me.now() * 1000.0));
    }
    fn react(&mut self, _: &Push, control: &mut Control<Door>, _: &mut Me<Door>) {
        control.change_to::<Open>();
    }
    fn leave(&mut self, _: &mut Scope<Door>, me: &mut Me<Door>) {
        note(me, "-Shut");
    }
}

#[derive(Clone, Default, Mixins)]
pub struct Open(#[mixin] Timed<f64>);

impl State<Door, Me<'_, Door>> for Open {
    fn enter(&mut self, _: &mut Scope<Door>, me: &mut Me<Door>) {
        note(me, "+Open");
    }
    fn transition(&mut self, control: &mut Control<Door>, me: &mut Me<Door>) {
        let elapsed = self.0.elapsed(me) * 1000.0;
        note(me, &format!("open for {elapsed:.0}"));
        if elapsed >= 250.0 {
            control.change_to::<Shut>();
        }
    }
    fn leave(&mut self, _: &mut Scope<Door>, me: &mut Me<Door>) {
        note(me, "-Open");
    }
}

#[derive(Clone, Default)]
pub struct Swinging;

impl State<Door, Me<'_, Door>> for Swinging {}
