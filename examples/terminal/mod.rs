//! Plays an example: from the keyboard in a terminal, and from a script anywhere else.

mod keyboard;
pub mod script;

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::time::Duration;

/// The time that one [`Game::step`] stands for.
pub const FRAME: Duration = Duration::from_millis(20);

/// A machine and its world.
pub trait Game {
    /// What the keys do.
    const KEYS: &str;
    /// Each key to press, and the milliseconds to play on after it.
    const SCRIPT: &[(char, u64)];

    type Fsm: hfsm::Machine + Display;

    fn machine(&self) -> &Self::Fsm;
    fn press(&mut self, key: char);
    fn step(&mut self);
    /// One line about the world.
    fn status(&self) -> String;
    /// A picture of the world, shown in a terminal only.
    fn scene(&self) -> String {
        String::new()
    }
    /// Whether to stop without waiting for the user.
    fn is_over(&self) -> bool {
        false
    }
}

/// Plays until the user quits or the script ends.
pub fn play(game: &mut impl Game) -> io::Result<()> {
    let played = if io::stdin().is_terminal() && io::stdout().is_terminal() {
        keyboard::play(game)
    } else {
        script::print(game)
    };
    match played {
        // A reader such as `head` has seen enough.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}
