//! A player character who walks, sprints, fires and reloads. `states.rs` has the machine.
//!
//! In a terminal, play it with the keyboard. Anywhere else it plays a script.

mod player;
mod states;
#[path = "../terminal/mod.rs"]
mod terminal;

use player::{MAGAZINE, Player};
use states::{Input, PlayerFsm};
use terminal::{FRAME, Game};

fn main() -> std::io::Result<()> {
    terminal::play(&mut Shooter::default())
}

#[derive(Default)]
struct Shooter {
    fsm: PlayerFsm,
    player: Player,
}

impl Game for Shooter {
    const KEYS: &str = "f: fire  r: reload  s: sprint or walk  p: perk on or off";
    const SCRIPT: &[(char, u64)] = &[
        ('f', 1200),
        ('r', 2200),
        ('f', 1200),
        ('s', 200),
        ('f', 200), // Nothing: no sprinting state fires.
        ('r', 200), // Nothing: that takes the perk.
        ('p', 200),
        ('r', 2200),
        ('s', 200),
    ];

    type Fsm = PlayerFsm;

    fn machine(&self) -> &PlayerFsm {
        &self.fsm
    }

    fn press(&mut self, key: char) {
        let input = match key {
            'f' => Input::Fire,
            'r' => Input::Reload,
            's' => Input::ToggleSprint,
            'p' => {
                self.player.has_perk = !self.player.has_perk;
                return;
            }
            _ => return,
        };
        self.fsm.react(&input, &mut self.player);
    }

    fn step(&mut self) {
        self.player.now += FRAME;
        self.fsm.update(&mut self.player);
    }

    fn status(&self) -> String {
        let Player { ammo, spare, has_perk, metres, .. } = self.player;
        let perk = if has_perk { "on" } else { "off" };
        format!("ammo {ammo}/{MAGAZINE}  spare {spare:2}  perk {perk:3}  {metres:5.1} m")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Presses each key, and plays on for some seconds after each.
    fn play(keys: &str, seconds: u128) -> Shooter {
        let mut game = Shooter::default();
        for key in keys.chars() {
            game.press(key);
            for _ in 0..seconds * 1000 / FRAME.as_millis() {
                game.step();
            }
        }
        game
    }

    #[test]
    fn the_script_visits_every_state() {
        terminal::script::assert_visits_every_state(Shooter::default());
    }

    #[test]
    fn a_reload_survives_a_sprint_only_with_the_perk() {
        assert_eq!(play("frs", 1).player.ammo, MAGAZINE - 1);
        assert_eq!(play("pfrs", 1).player.ammo, MAGAZINE);
    }

    #[test]
    fn firing_ends_when_all_ammo_is_spent() {
        let player = play(&"f".repeat(40), 3).player;
        assert_eq!((player.ammo, player.spare), (0, 0));
    }
}
