//! `player`: a player character, polled once a frame.

use hfsm::prelude::*;

use crate::contexts::Player;
use crate::inputs::player::{PERK, SPRINT};

#[hfsm::machine(context = Player)]
#[derive(Clone)]
pub type Machine = CompositeRoot<
    Composite<Walking, WalkIdle, Firing, WalkReloading>,
    Composite<Sprinting, SprintIdle, SprintReloading>,
>;

macro_rules! state {
    ($name:ident = $id:literal, |$control:ident, $c:ident| $update:block $transition:block) => {
        #[derive(Clone, Default)]
        struct $name;

        impl State<Machine> for $name {
            fn enter(&mut self, _: &mut Scope<Machine>, context: &mut Player) {
                context.enter($id);
            }
            #[allow(unused_variables)]
            fn update(&mut self, _: &mut Scope<Machine>, $c: &mut Player) $update
            fn transition(&mut self, $control: &mut Control<Machine>, $c: &mut Player) $transition
            fn leave(&mut self, _: &mut Scope<Machine>, context: &mut Player) {
                context.leave($id);
            }
        }
    };
}

state!(Walking = 1, |control, c| { c.distance += 1; } {
    if c.held(SPRINT) {
        control.change_to::<Sprinting>();
    }
});
state!(WalkIdle = 2, |control, c| {} {
    if c.wants_fire() {
        control.change_to::<Firing>();
    } else if c.wants_reload() {
        control.change_to::<WalkReloading>();
    }
});
state!(Firing = 3, |control, c| { c.timer += 1; } {
    if c.firing_done() {
        control.change_to::<WalkIdle>();
    }
});
state!(WalkReloading = 4, |control, c| { c.timer += 1; } {
    if c.reloading_done() {
        control.change_to::<WalkIdle>();
    }
});
state!(Sprinting = 5, |control, c| { c.distance += 3; } {
    if !c.held(SPRINT) {
        control.change_to::<Walking>();
    }
});
state!(SprintIdle = 6, |control, c| {} {
    if c.held(PERK) && c.wants_reload() {
        control.change_to::<SprintReloading>();
    }
});
state!(SprintReloading = 7, |control, c| { c.timer += 1; } {
    if c.reloading_done() {
        control.change_to::<SprintIdle>();
    }
});

#[inline(never)]
pub fn step(machine: &mut Machine, context: &mut Player) {
    machine.update(context);
}
