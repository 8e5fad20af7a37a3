//! An endless runner, with orthogonal regions and a pause that resumes. `states.rs` has the machine.
//!
//! In a terminal, play it with the keyboard. Anywhere else it plays a script.
//! With `--record FILE`, it then writes the run as an HTML page.

mod states;
#[path = "../terminal/mod.rs"]
mod terminal;
mod world;

use std::path::PathBuf;
use std::process::ExitCode;
use std::{fs, io};

use clap::Parser;
use hfsm::debug::{Diagram, Recorder};
use hfsm::{Machine, Runs};
use states::{Input, Runner};
use terminal::Game;
use world::{TILE, World};

/// An endless runner.
#[derive(Parser)]
struct Options {
    /// Write the run to this file, as an HTML page to scrub through
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

fn main() -> ExitCode {
    let Err(error) = play(Options::parse()) else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}

fn play(options: Options) -> io::Result<()> {
    let mut game = EndlessRun::default();
    let Some(path) = options.record else { return terminal::play(&mut game) };
    let save = |game: &EndlessRun| {
        fs::write(&path, game.page())
            .map_err(|error| io::Error::other(format!("cannot write {}: {error}", path.display())))
    };

    *game.fsm.observer_mut() = Some(Recorder::new());
    // A path that cannot be written is better found before the game than after it.
    save(&game)?;
    let played = terminal::play(&mut game);
    save(&game).and(played)
}

#[derive(Default)]
struct EndlessRun {
    fsm: Runner,
    world: World,
}

impl EndlessRun {
    fn page(&self) -> String {
        self.fsm
            .observer()
            .iter()
            .fold(Diagram::of(Runner::graph()), Diagram::with_recording)
            .to_html()
    }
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
