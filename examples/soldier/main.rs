//! A soldier who patrols, investigates noises and fights. `states.rs` has the machine.
//!
//! In a terminal, disturb him with the keyboard. Anywhere else it plays a script.

mod states;
#[path = "../terminal/mod.rs"]
mod terminal;
mod world;

use states::{Noise, Soldier};
use terminal::{FRAME, Game};
use world::{LENGTH, World};

fn main() -> std::io::Result<()> {
    terminal::play(&mut Post::new())
}

struct Post {
    soldier: Soldier,
    world: World,
}

impl Post {
    fn new() -> Self {
        Self { soldier: Soldier::default(), world: World::new() }
    }
}

impl Game for Post {
    const KEYS: &str = "l, r: a noise to the left or right  e: an enemy  h: hit the soldier";
    const SCRIPT: &[(char, u64)] = &[(' ', 1000), ('r', 5500), ('e', 500), ('h', 100), ('h', 6000)];

    type Fsm = Soldier;

    fn machine(&self) -> &Soldier {
        &self.soldier
    }

    fn press(&mut self, key: char) {
        match key {
            'l' | 'r' => {
                let at = if key == 'l' { 2 } else { 30 };
                self.soldier.react(&Noise { at }, &mut self.world);
            }
            'e' => self.world.enemy = 5,
            'h' => self.world.health = self.world.health.saturating_sub(1),
            _ => {}
        }
    }

    fn step(&mut self) {
        self.world.now += FRAME;
        self.soldier.update(&mut self.world);
    }

    fn status(&self) -> String {
        let World { position, ammo, health, enemy, .. } = self.world;
        format!("at {position:2}  ammo {ammo}  health {health}  enemy {enemy}")
    }

    fn scene(&self) -> String {
        (0..LENGTH).map(|cell| if cell == self.world.position { 'S' } else { '.' }).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_script_visits_every_state() {
        terminal::script::assert_visits_every_state(Post::new());
    }

    #[test]
    fn an_interrupted_round_goes_on_to_both_posts() {
        let (mut post, mut turns) = (Post::new(), Vec::new());
        for frame in 0..400 {
            if frame == 40 {
                post.press('l');
            }
            post.step();
            if [2, 10, 20].contains(&post.world.position) {
                turns.push(post.world.position);
            }
        }
        turns.dedup();
        assert_eq!(turns, [10, 2, 10, 20, 10, 20]);
    }
}
