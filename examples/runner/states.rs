//! The machine. The branches of an orthogonal region run side by side, each minding one thing.

use hfsm::debug::Recorder;

use crate::world::{LINE_HEIGHT, TILE, World};

#[hfsm::machine(context = World, event = Input, observer = Option<Recorder>, transitions {
    Alive    { Input::Pause => Paused }
    Paused   { Input::Pause => resume Alive } // Back to whatever was active, in every branch.
    Dead     { Input::Restart => Alive then *cx = World { frame: cx.frame, ..World::default() } }
    Vertical { Input::Jump if cx.height == 0 then cx.climb = JUMP_SPEED }
    Strafe   { Input::Left then cx.strafe(-1), Input::Right then cx.strafe(1) }
    Ready    { Input::Dash => On }
    Attached { if !cx.is_under_line() => Detached }
})]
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

#[hfsm::states(Runner)]
mod parts {
    use hfsm::prelude::*;

    use super::{GRAVITY, LINE_HEIGHT, RUN_SPEED, Runner, TILE, World};

    /// A timeout that stands still during a pause.
    type Countdown<Next> = Timeout<u32, Next, Continuing>;

    pub struct Alive;
    pub struct Paused;
    pub struct Dead;
    /// Running or in the air.
    pub struct Detached;
    pub struct Gravitational;
    pub struct Vertical;
    pub struct Horizontal;
    pub struct Strafe;
    pub struct Dash;
    pub struct Ready;
    /// Hanging from a line: no gravity, no strafing and no dash.
    pub struct Attached;

    pub struct On {
        #[mixin]
        #[default(Timeout::after(25))]
        runs_out: Countdown<Depleted>,
    }

    pub struct Depleted {
        #[mixin]
        #[default(Timeout::after(100))]
        recharges: Countdown<Ready>,
    }

    pub struct Hurt {
        #[mixin]
        #[default(Timeout::after(50))]
        recovers: Countdown<Detached>,
    }

    impl State for Detached {
        fn transition(control: &mut Control, world: &mut World) {
            if world.hits_barrier() {
                world.lives -= 1;
                world.distance = (world.distance / TILE + 1) * TILE;
                control.change_to::<Hurt>();
            } else if world.is_under_line() && world.height > LINE_HEIGHT {
                control.change_to::<Attached>();
            }
        }
    }

    impl State for Gravitational {
        fn update(world: &mut World) {
            if world.height > 0 {
                world.climb -= GRAVITY;
            }
        }
    }

    impl State for Vertical {
        fn update(world: &mut World) {
            world.height = world.height.saturating_add_signed(world.climb);
        }
    }

    impl State for Horizontal {
        fn update(scope: &Scope, world: &mut World) {
            // One branch can ask about another.
            world.distance += if scope.is_active::<On>() { 2 * RUN_SPEED } else { RUN_SPEED };
        }
    }

    impl State for Attached {
        fn enter(world: &mut World) {
            (world.height, world.climb) = (LINE_HEIGHT, 0);
        }

        fn update(world: &mut World) {
            world.distance += 2 * RUN_SPEED;
        }
    }

    impl State for Hurt {
        fn substitute(guard: &mut Guard, world: &mut World) {
            if world.lives == 0 {
                guard.change_to::<Dead>();
            }
        }

        fn enter(world: &mut World) {
            (world.height, world.climb) = (0, 0);
        }
    }
}
pub use parts::*;
