//! Plays a game's script as fast as it will go.

use std::io::{self, Write};
use std::time::Duration;

use hfsm::Machine;

use super::{FRAME, Game};

/// A moment at which the active states changed.
pub struct Change {
    time: Duration,
    active: Vec<&'static str>,
    status: String,
}

pub fn changes<G: Game>(game: &mut G) -> Vec<Change> {
    let mut changes: Vec<Change> = Vec::new();
    let mut look = |game: &G, time| {
        let active: Vec<_> = game.machine().active_states().map(hfsm::StateInfo::name).collect();
        if changes.last().is_none_or(|last| last.active != active) {
            changes.push(Change { time, active, status: game.status() });
        }
    };

    let mut time = Duration::ZERO;
    game.step();
    look(game, time);
    for &(key, milliseconds) in G::SCRIPT {
        game.press(key);
        look(game, time);
        let next_key = time + Duration::from_millis(milliseconds);
        while time < next_key {
            time += FRAME;
            game.step();
            look(game, time);
        }
    }
    changes
}

pub fn print(game: &mut impl Game) -> io::Result<()> {
    for Change { time, active, status } in changes(game) {
        writeln!(io::stdout(), "{:5.2} s  {status}  |  {}", time.as_secs_f32(), active.join(" "))?;
    }
    Ok(())
}

#[cfg(test)]
pub fn assert_visits_every_state<G: Game>(mut game: G) {
    let visited: Vec<_> = changes(&mut game).into_iter().flat_map(|change| change.active).collect();
    for state in G::Fsm::TREE.iter().filter(|state| !state.is_headless()) {
        assert!(visited.contains(&state.name()), "the script never reaches {state}");
    }
}
