//! Plays a game in real time, and draws its machine's tree.

use std::io::{self, Write};
use std::panic;
use std::time::Instant;

use crossterm::event::{self, KeyCode, KeyModifiers};
use crossterm::style::{PrintStyledContent, Stylize};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};

use super::{FRAME, Game};

pub fn play<G: Game>(game: &mut G) -> io::Result<()> {
    let _screen = Screen::open()?;
    let mut shown = String::new();
    while !game.is_over() {
        let frame_end = Instant::now() + FRAME;
        game.step();

        let (status, scene, tree) = (game.status(), game.scene(), game.machine());
        let text = format!("{}  q: quit\n\n{status}\n{scene}\n{tree}", G::KEYS);
        if text != shown {
            draw(&text)?;
            shown = text;
        }

        while event::poll(frame_end.saturating_duration_since(Instant::now()))? {
            let Some(key) = event::read()?.as_key_press_event() else {
                // The window may have been resized.
                shown.clear();
                continue;
            };
            match key.code {
                KeyCode::Esc | KeyCode::Char('q') => return Ok(()),
                KeyCode::Char('c') if key.modifiers == KeyModifiers::CONTROL => return Ok(()),
                KeyCode::Char(key) => game.press(key.to_ascii_lowercase()),
                _ => {}
            }
        }
    }
    Ok(())
}

fn draw(text: &str) -> io::Result<()> {
    let mut frame = Vec::new();
    for (row, line) in (0..terminal::size()?.1).zip(text.lines()) {
        let line = if line.contains("[x]") { line.green().bold() } else { line.stylize() };
        queue!(frame, cursor::MoveTo(0, row), PrintStyledContent(line))?;
        queue!(frame, Clear(ClearType::UntilNewLine))?;
    }
    queue!(frame, Clear(ClearType::FromCursorDown))?;
    io::stdout().write_all(&frame)?;
    io::stdout().flush()
}

/// Holds the terminal in raw mode, on its alternate screen.
struct Screen;

impl Screen {
    fn open() -> io::Result<Self> {
        // A panic prints before it unwinds, and its message would vanish with the alternate screen.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            restore();
            report(info);
        }));

        terminal::enable_raw_mode()?;
        let screen = Self;
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            terminal::DisableLineWrap,
            cursor::Hide
        )?;
        Ok(screen)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    // Leaving the screen twice would move the cursor back over a panic's message.
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        // A terminal that fails here is gone, and there is nowhere to say so.
        let _ = execute!(
            io::stdout(),
            cursor::Show,
            terminal::EnableLineWrap,
            terminal::LeaveAlternateScreen
        );
        let _ = terminal::disable_raw_mode();
    }
}
