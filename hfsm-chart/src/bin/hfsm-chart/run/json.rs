//! The line protocol of `run --json`. docs/charts.md defines it.

use std::io::{self, Write};
use std::process::ExitCode;

use hfsm::Kind;
use hfsm_chart::{Outcome, Value};

use crate::console::{Exit, read_line};
use crate::input::parse;
use crate::player::Player;

pub fn serve(player: &mut Player) -> Exit {
    let outcome = player.start()?;
    answer(player, outcome)?;
    let mut number = 0;
    while let Some(line) = read_line()? {
        number += 1;
        let input = parse(&line, player.instance.chart())
            .map_err(|reason| format!("line {number} of the input: {reason}"))?;
        let outcome = player.play(input);
        answer(player, outcome)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn answer(Player { instance, host }: &mut Player, outcome: Outcome) -> io::Result<()> {
    let leaves = instance.active_states().filter(|state| state.kind() == Kind::Leaf);
    let active = leaves.map(hfsm::StateInfo::name).collect::<Value>().to_json();
    let (changed, done, sent) = (outcome.changed(), instance.is_done(), host.take_sent());
    let sent =
        if sent.is_empty() { String::new() } else { format!(r#","sent":[{}]"#, sent.join(",")) };
    writeln!(io::stdout(), r#"{{"active":{active},"changed":{changed},"done":{done}{sent}}}"#)
}
