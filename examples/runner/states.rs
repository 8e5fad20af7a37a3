//! The machine. The branches of an orthogonal region run side by side, each minding one thing.

use hfsm::debug::Recorder;
use hfsm::prelude::*;

use crate::world::{LINE_HEIGHT, TILE, World};

#[hfsm::machine(context = World, event = Input, observer = Option<Recorder>)]
pub type Runner = CompositeRoot<
    Composite<
        Alive,
        Orthogonal<
            Detached,
            Orthogonal<Gravitational, Vertical, Horizontal>,
            Strafe,
            Composite<Dash, Ready, On, Depleted>,
        >,
        Attached,
        Hurt,
    >,
    Dead,
    Paused,
>;

#[derive(Debug, PartialEq)]
pub enum Input {
    Left,
    Right,
    Jump,
    Dash,
    Pause,
    Restart,
}

// Speeds are lengths a frame, and times are frames.
const RUN_SPEED: usize = 120;
const JUMP_SPEED: isize = 160;
const GRAVITY: isize = 8;

/// A timeout that stands still during a pause.
type Countdown<Next> = Timeout<u32, Next, Continuing>;

#[derive(Default)]
struct Alive;

impl State<Runner> for Alive {
    fn react(&mut self, input: &Input, control: &mut Control<Runner>, _: &mut World) {
        if *input == Input::Pause {
            control.change_to::<Paused>();
        }
    }
}

#[derive(Default)]
struct Paused;

impl State<Runner> for Paused {
    fn react(&mut self, input: &Input, control: &mut Control<Runner>, _: &mut World) {
        if *input == Input::Pause {
            // Back to whatever was active, in every branch.
            control.resume::<Alive>();
        }
    }
}

#[derive(Default)]
struct Dead;

impl State<Runner> for Dead {
    fn react(&mut self, input: &Input, control: &mut Control<Runner>, world: &mut World) {
        if *input == Input::Restart {
            *world = World { frame: world.frame, ..World::default() };
            control.change_to::<Alive>();
        }
    }
}

/// Running or in the air.
#[derive(Default)]
struct Detached;

impl State<Runner> for Detached {
    fn transition(&mut self, control: &mut Control<Runner>, world: &mut World) {
        if world.hits_barrier() {
            world.lives -= 1;
            world.distance = (world.distance / TILE + 1) * TILE;
            control.change_to::<Hurt>();
        } else if world.is_under_line() && world.height > LINE_HEIGHT {
            control.change_to::<Attached>();
        }
    }
}

#[derive(Default)]
struct Gravitational;

impl State<Runner> for Gravitational {
    fn update(&mut self, _: &mut Scope<Runner>, world: &mut World) {
        if world.height > 0 {
            world.climb -= GRAVITY;
        }
    }
}

#[derive(Default)]
struct Vertical;

impl State<Runner> for Vertical {
    fn update(&mut self, _: &mut Scope<Runner>, world: &mut World) {
        world.height = world.height.saturating_add_signed(world.climb);
    }

    fn react(&mut self, input: &Input, _: &mut Control<Runner>, world: &mut World) {
        if *input == Input::Jump && world.height == 0 {
            world.climb = JUMP_SPEED;
        }
    }
}

#[derive(Default)]
struct Horizontal;

impl State<Runner> for Horizontal {
    fn update(&mut self, scope: &mut Scope<Runner>, world: &mut World) {
        // One branch can ask about another.
        world.distance += if scope.is_active::<On>() { 2 * RUN_SPEED } else { RUN_SPEED };
    }
}

#[derive(Default)]
struct Strafe;

impl State<Runner> for Strafe {
    fn react(&mut self, input: &Input, _: &mut Control<Runner>, world: &mut World) {
        match input {
            Input::Left => world.strafe(-1),
            Input::Right => world.strafe(1),
            _ => {}
        }
    }
}

#[derive(Default)]
struct Dash;

impl State<Runner> for Dash {}

#[derive(Default)]
struct Ready;

impl State<Runner> for Ready {
    fn react(&mut self, input: &Input, control: &mut Control<Runner>, _: &mut World) {
        if *input == Input::Dash {
            control.change_to::<On>();
        }
    }
}

#[derive(Mixins)]
struct On(#[mixin] Countdown<Depleted>);

impl Default for On {
    fn default() -> Self {
        Self(Timeout::after(25))
    }
}

impl State<Runner> for On {}

#[derive(Mixins)]
struct Depleted(#[mixin] Countdown<Ready>);

impl Default for Depleted {
    fn default() -> Self {
        Self(Timeout::after(100))
    }
}

impl State<Runner> for Depleted {}

/// Hanging from a line: no gravity, no strafing and no dash.
#[derive(Default)]
struct Attached;

impl State<Runner> for Attached {
    fn enter(&mut self, _: &mut Scope<Runner>, world: &mut World) {
        (world.height, world.climb) = (LINE_HEIGHT, 0);
    }

    fn update(&mut self, _: &mut Scope<Runner>, world: &mut World) {
        world.distance += 2 * RUN_SPEED;
    }

    fn transition(&mut self, control: &mut Control<Runner>, world: &mut World) {
        if !world.is_under_line() {
            control.change_to::<Detached>();
        }
    }
}

#[derive(Mixins)]
struct Hurt(#[mixin] Countdown<Detached>);

impl Default for Hurt {
    fn default() -> Self {
        Self(Timeout::after(50))
    }
}

impl State<Runner> for Hurt {
    fn substitute(&mut self, guard: &mut Guard<Runner>, world: &mut World) {
        if world.lives == 0 {
            guard.change_to::<Dead>();
        }
    }

    fn enter(&mut self, _: &mut Scope<Runner>, world: &mut World) {
        (world.height, world.climb) = (0, 0);
    }
}
