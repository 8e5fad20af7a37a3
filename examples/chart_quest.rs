//! A quest from `charts/quest.scxml`: two characters in parallel, timers, and a saved game.

use std::error::Error;
use std::io::{self, Write};
use std::time::Duration;

use hfsm_chart::{ActionError, Chart, ChartControl, CustomAction, Host, Instance, Restore};

struct Stage;

impl Host for Stage {
    fn custom(
        &mut self,
        action: &CustomAction,
        _: &mut ChartControl<'_>,
    ) -> Result<(), ActionError> {
        let ("say", Some(who)) = (action.name(), action.attribute("who")) else {
            return Err(format!("the game has no action `{}`", action.name()).into());
        };
        Ok(writeln!(io::stdout(), "  {who}: {}", action.text())?)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let chart = Chart::parse("quest.scxml", include_str!("charts/quest.scxml"))?.strict()?;
    let (give_ore, give_herb) = (chart.event("give.ore")?, chart.event("give.herb")?);
    let mut out = io::stdout();
    let mut quest = Instance::new(&chart);
    quest.enter(&mut Stage)?;

    for lumps in [2, 1] {
        writeln!(out, "You bring {lumps} ore.")?;
        quest.send_with(give_ore, lumps);
        _ = quest.update(&mut Stage);
    }

    writeln!(out, "You save the game, and load it another day.")?;
    let saved = quest.snapshot()?;
    let mut quest = Instance::new(&chart);
    quest.restore(&saved, Restore::Silent, &mut Stage)?;

    writeln!(out, "You search for 25 seconds.")?;
    quest.advance(Duration::from_secs(25));
    _ = quest.update(&mut Stage);

    writeln!(out, "You bring the herb.")?;
    _ = quest.react(give_herb, &mut Stage);
    let reward = quest.done_data().ok_or("the quest should be over")?;
    writeln!(out, "The gate opens. You earn {reward} gold.\n\n{quest}")?;
    Ok(())
}
