//! `player`, flattened: each leaf repeats its parent's transition, whose action runs the parents'
//! hooks.

use super::hooks;
use crate::contexts::Player;
use crate::inputs::player::{PERK, SPRINT};

smlang::statemachine! {
    transitions: {
        *WalkIdle + Frame [sprints] / start_sprint = SprintIdle,
        WalkIdle + Frame [fires] = Firing,
        WalkIdle + Frame [reloads] = WalkReloading,
        Firing + Frame [sprints] / start_sprint = SprintIdle,
        Firing + Frame [has_fired] = WalkIdle,
        WalkReloading + Frame [sprints] / start_sprint = SprintIdle,
        WalkReloading + Frame [has_reloaded] = WalkIdle,
        SprintIdle + Frame [!sprints] / end_sprint = WalkIdle,
        SprintIdle + Frame [has_perk && reloads] = SprintReloading,
        SprintReloading + Frame [!sprints] / end_sprint = WalkIdle,
        SprintReloading + Frame [has_reloaded] = SprintIdle,
    }
}

pub type Machine = StateMachine<Player>;

macro_rules! guards {
    ($($name:ident = $condition:ident($($key:ident)?),)+) => {$(
        fn $name(&self) -> Result<bool, ()> {
            Ok(self.$condition($($key)?))
        }
    )+};
}

impl StateMachineContext for Player {
    hooks! {
        on_entry_walk_idle on_exit_walk_idle = 2,
        on_entry_firing on_exit_firing = 3,
        on_entry_walk_reloading on_exit_walk_reloading = 4,
        on_entry_sprint_idle on_exit_sprint_idle = 6,
        on_entry_sprint_reloading on_exit_sprint_reloading = 7,
    }
    guards! {
        sprints = held(SPRINT),
        has_perk = held(PERK),
        fires = wants_fire(),
        reloads = wants_reload(),
        has_fired = firing_done(),
        has_reloaded = reloading_done(),
    }

    fn start_sprint(&mut self) -> Result<(), ()> {
        self.leave(1);
        self.enter(5);
        Ok(())
    }
    fn end_sprint(&mut self) -> Result<(), ()> {
        self.leave(5);
        self.enter(1);
        Ok(())
    }
}

#[inline(never)]
pub fn step(machine: &mut Machine, _: &mut Player) {
    // smlang has no update hook.
    match machine.state() {
        States::WalkIdle => update(machine, 1, 0),
        States::Firing | States::WalkReloading => update(machine, 1, 1),
        States::SprintIdle => update(machine, 3, 0),
        States::SprintReloading => update(machine, 3, 1),
    }
    // An error only says that no transition was taken.
    let _ = machine.process_event(Events::Frame);
}

#[inline(always)]
fn update(machine: &mut Machine, distance: u32, ticks: u32) {
    machine.context_mut().distance += distance;
    machine.context_mut().timer += ticks;
}
