//! An endless runner, with orthogonal regions and a pause that resumes. `states.rs` has the machine.
//!
//! In a terminal, play it with the keyboard. Anywhere else it plays a script.

mod states;
#[path = "../terminal/mod.rs"]
mod terminal;
mod world;

use states::{Input, Runner};
use terminal::Game;
use world::{TILE, World};

fn main() -> std::io::Result<()> {
    terminal::play(EndlessRun::default())
}

#[derive(Default)]
struct EndlessRun {
    fsm: Runner,
    world: World,
}

impl Game for EndlessRun {
    const KEYS: &str = "w, s: lane  space: jump  d: dash  p: pause  r: restart when dead";
    const SCRIPT: &[(char, u64)] = &[
        ('w', 300),
        ('s', 200),
        ('d', 200),
        ('p', 1000),
        ('p', 3000), // The rest of the dash, then into a barrier.
        (' ', 7000), // Up to the line, then on until no life is left.
        ('r', 200),
    ];

    type Fsm = Runner;

    fn machine(&self) -> &Runner {
        &self.fsm
    }

    fn press(&mut self, key: char) {
        let input = match key {
            'w' => Input::Left,
            's' => Input::Right,
            ' ' => Input::Jump,
            'd' => Input::Dash,
            'p' => Input::Pause,
            'r' => Input::Restart,
            _ => return,
        };
        self.fsm.react(&input, &mut self.world);
    }

    fn step(&mut self) {
        self.world.frame = self.world.frame.wrapping_add(1);
        self.fsm.update(&mut self.world);
    }

    fn status(&self) -> String {
        format!("lives {}  {:3} m", self.world.lives, self.world.distance / TILE)
    }

    fn scene(&self) -> String {
        self.world.picture()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_script_visits_every_state() {
        terminal::script::assert_visits_every_state(EndlessRun::default());
    }

    #[test]
    fn a_pause_neither_shortens_nor_lengthens_a_dash() {
        let distance = |script: &[(char, u32)]| {
            let mut game = EndlessRun::default();
            for &(key, frames) in script {
                game.press(key);
                (0..frames).for_each(|_| game.step());
            }
            game.world.distance
        };
        assert_eq!(distance(&[('d', 10), ('p', 99), ('p', 30)]), distance(&[('d', 40)]));
    }
}
