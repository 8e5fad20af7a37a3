//! An enemy whose chart reloads when its file is saved: `charts/shooter.xml`, or the path given.
//!
//! In a terminal it fights until Ctrl-C. Anywhere else it plays 100 frames at once.

use std::error::Error;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use clap::Parser;
use hfsm_chart::{Action, ChartControl, ChartFile, Host, Instance, StateKey};

const CHART: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/charts/shooter.xml");

/// An enemy whose chart reloads when its file is saved.
#[derive(Parser)]
struct Options {
    /// The enemy's chart
    #[arg(default_value = CHART)]
    chart: PathBuf,
}

struct Body {
    health: i32,
    ammo: u32,
    // Keys stay valid through every reload.
    fire: StateKey,
    reload: StateKey,
    flee: StateKey,
}

impl Host for Body {
    fn act(&mut self, action: Action, _: &mut ChartControl<'_>) {
        let Action::Stay(state) = action else { return };
        if state == self.fire {
            // Shooting gives its place away, and the player shoots back.
            self.ammo = self.ammo.saturating_sub(1);
            self.health = (self.health - 7).max(0);
        } else if state == self.reload {
            self.ammo = 4;
        } else if state == self.flee {
            self.health = (self.health + 5).min(100);
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut watched = ChartFile::load(Options::parse().chart)?;
    let chart = watched.chart().clone();
    let (health, ammo) = (chart.property("health")?, chart.property("ammo")?);
    let (distance, noise) = (chart.property("distance")?, chart.event("noise")?);
    let all_clear = chart.event("all_clear")?;
    let (fire, reload, flee) = (chart.state("Fire")?, chart.state("Reload")?, chart.state("Flee")?);
    let mut body = Body { health: 100, ammo: 4, fire, reload, flee };
    let mut enemy = Instance::new(&chart);

    let is_live = io::stdin().is_terminal();
    let mut out = io::stdout();
    if is_live {
        writeln!(out, "Edit and save {}. Ctrl-C quits.", chart.file())?;
    }
    for frame in 0..if is_live { i32::MAX } else { 100 } {
        match watched.reload() {
            Ok(true) => writeln!(out, "reloaded")?,
            Ok(false) => {}
            Err(error) => writeln!(out, "{error}\nThe old chart goes on.")?,
        }
        enemy.reload(watched.chart(), &mut body);

        // The player walks up, and away again.
        let metres = (frame % 60 - 30).abs();
        enemy.set(distance, metres);
        enemy.set(health, body.health);
        enemy.set(ammo, body.ammo);
        match frame % 60 {
            0 => enemy.send(all_clear),
            8 => enemy.send(noise),
            _ => {}
        }
        if enemy.update(&mut body).changed() {
            let Body { health, ammo, .. } = body;
            writeln!(out, "{frame:4}  {metres:2} m  health {health:3}  ammo {ammo}  {enemy:?}")?;
        }
        if is_live {
            thread::sleep(Duration::from_millis(200));
        }
    }
    Ok(())
}
