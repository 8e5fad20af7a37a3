//! Lighthouse: keep the lamp lit through fog and storm, so that twelve ships reach the dock. The game
//! was written from the manual alone.
//!
//! Every later version of the library must compile and run it unchanged, and open its saved game. If a
//! change breaks a file in this folder, it breaks users' programs too: mend the library, not the game.

#![allow(
    unused_must_use,
    reason = "it ignores the outcomes of its charts, and may be warned of that"
)]

mod game;
mod harbour;
mod lighthouse;
mod ship;
mod weather;

use game::Game;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The tick after which `night.save` was written.
const SAVED_AT: usize = 40;

fn logbook() -> Vec<&'static str> {
    include_str!("logbook.txt").lines().collect()
}

fn play_on(game: &mut Game, from: usize) -> Result<()> {
    for expected in &logbook()[from..] {
        assert_eq!(game.tick()?, *expected, "played on from tick {from}");
    }
    Ok(())
}

#[test]
fn the_night_goes_as_the_logbook_says() -> Result<()> {
    let mut game = Game::new(1)?;
    play_on(&mut game, 0)?;
    assert_eq!(game.ships_served()?, 12);
    assert!(game.recording().to_mermaid().contains("Flashing"));
    assert!(game.recording().to_html().contains("Douse"));
    Ok(())
}

#[test]
fn a_game_saved_at_any_tick_ends_the_same_on_two_threads() -> Result<()> {
    let (mut game, mut saves) = (Game::new(1)?, Vec::new());
    for _ in logbook() {
        saves.push(game.save()?);
        game.tick()?;
    }
    for (tick, save) in saves.iter().enumerate() {
        let mut replay = Game::load(save, 2)?;
        play_on(&mut replay, tick)?;
        assert_eq!((replay.checksum()?, replay.save()?), (game.checksum()?, game.save()?));
    }
    Ok(())
}

#[test]
fn the_stored_game_opens_and_plays_on() -> Result<()> {
    play_on(&mut Game::load(include_bytes!("night.save"), 1)?, SAVED_AT)
}
