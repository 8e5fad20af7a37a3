//! The machine. `Firing` is a sub-state of `Walking`, so firing while sprinting cannot be expressed.

use hfsm::prelude::*;

use crate::player::Player;
use crate::terminal::FRAME;

#[hfsm::machine(context = Player, event = Input)]
pub type PlayerFsm = CompositeRoot<
    Composite<Walking, walking::Idle, walking::Firing, walking::Reloading>,
    Composite<Sprinting, sprinting::Idle, sprinting::Reloading>,
>;

#[derive(PartialEq)]
pub enum Input {
    Fire,
    Reload,
    ToggleSprint,
}

#[derive(Default)]
struct Walking;

impl State<PlayerFsm> for Walking {
    fn update(&mut self, _: &mut Scope<PlayerFsm>, player: &mut Player) {
        player.metres += 1.5 * FRAME.as_secs_f32();
    }

    // A head gets the events that its active sub-state leaves alone.
    fn react(&mut self, input: &Input, control: &mut Control<PlayerFsm>, _: &mut Player) {
        if *input == Input::ToggleSprint {
            control.change_to::<Sprinting>();
        }
    }
}

#[derive(Default)]
struct Sprinting;

impl State<PlayerFsm> for Sprinting {
    fn update(&mut self, _: &mut Scope<PlayerFsm>, player: &mut Player) {
        player.metres += 6.0 * FRAME.as_secs_f32();
    }

    fn react(&mut self, input: &Input, control: &mut Control<PlayerFsm>, _: &mut Player) {
        if *input == Input::ToggleSprint {
            control.change_to::<Walking>();
        }
    }
}

mod walking {
    use std::time::Duration;

    use hfsm::prelude::*;

    use super::{Input, Player, PlayerFsm, sprinting};

    #[derive(Default)]
    pub struct Idle;

    impl State<PlayerFsm> for Idle {
        fn transition(&mut self, control: &mut Control<PlayerFsm>, player: &mut Player) {
            if player.ammo == 0 && player.start_reload() {
                control.change_to::<Reloading>();
            }
        }

        fn react(&mut self, input: &Input, control: &mut Control<PlayerFsm>, player: &mut Player) {
            match input {
                Input::Fire if player.ammo > 0 => control.change_to::<Firing>(),
                Input::Reload if player.start_reload() => control.change_to::<Reloading>(),
                _ => {}
            }
        }
    }

    #[derive(Default, Mixins)]
    pub struct Firing {
        #[mixin]
        timer: Timed<Duration>,
    }

    impl State<PlayerFsm> for Firing {
        fn enter(&mut self, _: &mut Scope<PlayerFsm>, player: &mut Player) {
            player.ammo -= 1;
        }

        fn transition(&mut self, control: &mut Control<PlayerFsm>, player: &mut Player) {
            if self.timer.elapsed(player) >= Duration::from_secs(1) {
                control.change_to::<Idle>();
            }
        }
    }

    #[derive(Default)]
    pub struct Reloading;

    impl State<PlayerFsm> for Reloading {
        fn transition(&mut self, control: &mut Control<PlayerFsm>, player: &mut Player) {
            if player.finish_reload() {
                control.change_to::<Idle>();
            }
        }

        fn react(&mut self, input: &Input, control: &mut Control<PlayerFsm>, _: &mut Player) {
            if *input == Input::ToggleSprint {
                control.change_to::<sprinting::Reloading>();
            }
        }
    }
}

mod sprinting {
    use hfsm::prelude::*;

    use super::{Input, Player, PlayerFsm, walking};

    #[derive(Default)]
    pub struct Idle;

    impl State<PlayerFsm> for Idle {
        fn transition(&mut self, control: &mut Control<PlayerFsm>, player: &mut Player) {
            if player.ammo == 0 && player.start_reload() {
                control.change_to::<Reloading>();
            }
        }

        fn react(&mut self, input: &Input, control: &mut Control<PlayerFsm>, player: &mut Player) {
            if *input == Input::Reload && player.start_reload() {
                control.change_to::<Reloading>();
            }
        }
    }

    #[derive(Default)]
    pub struct Reloading;

    impl State<PlayerFsm> for Reloading {
        // The guard covers every way in, so no other state needs to know about the perk.
        fn substitute(&mut self, guard: &mut Guard<PlayerFsm>, player: &mut Player) {
            if !player.has_perk {
                guard.change_to::<Idle>();
            }
        }

        fn transition(&mut self, control: &mut Control<PlayerFsm>, player: &mut Player) {
            if !player.has_perk || player.finish_reload() {
                control.change_to::<Idle>();
            }
        }

        fn react(&mut self, input: &Input, control: &mut Control<PlayerFsm>, _: &mut Player) {
            if *input == Input::ToggleSprint {
                control.change_to::<walking::Reloading>();
            }
        }
    }
}
