//! The line protocol of `run --json`. docs/charts.md defines it.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use hfsm::Kind;
use hfsm_chart::{Chart, Outcome, Value};

use super::player::{Input, Player};
use crate::console::{Exit, read_line};

pub fn serve(player: &mut Player<'_>) -> Exit {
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

fn answer(Player { instance, host }: &mut Player<'_>, outcome: Outcome) -> io::Result<()> {
    let leaves = instance.active_states().filter(|state| state.kind() == Kind::Leaf);
    let active = leaves.map(hfsm::StateInfo::name).collect::<Value>().to_json();
    let (changed, done, sent) = (outcome.changed(), instance.is_done(), host.take_sent());
    let sent =
        if sent.is_empty() { String::new() } else { format!(r#","sent":[{}]"#, sent.join(",")) };
    writeln!(io::stdout(), r#"{{"active":{active},"changed":{changed},"done":{done}{sent}}}"#)
}

fn parse(line: &str, chart: &Chart) -> Result<Input, String> {
    let mut input = Input::default();
    if line.is_empty() {
        return Ok(input);
    }
    let Value::Object(keys) = Value::from_json(line).map_err(|error| error.to_string())? else {
        return Err("it is not a JSON object".to_owned());
    };
    for (key, value) in keys.iter() {
        match (key, value) {
            ("set" | "advance_ms" | "events", Value::Null) => {}
            ("set", Value::Object(values)) => {
                let known =
                    |(name, value): (_, &Value)| Some((chart.property(name).ok()?, value.clone()));
                input.set = values.iter().filter_map(known).collect();
            }
            ("set", _) => return Err("`set` is not an object".to_owned()),
            ("advance_ms", time) => {
                let time =
                    time.as_number().and_then(|ms| Duration::try_from_secs_f64(ms / 1e3).ok());
                input.advance = time.ok_or("`advance_ms` is not a number of 0 or more")?;
            }
            ("events", Value::Array(events)) => {
                input.events = events.iter().map(event).collect::<Result<_, _>>()?;
            }
            ("events", _) => return Err("`events` is not an array".to_owned()),
            _ => return Err(format!("`{key}` is not `set`, `advance_ms` or `events`")),
        }
    }
    Ok(input)
}

fn event(event: &Value) -> Result<(String, Value), &'static str> {
    let name = event.field("name").unwrap_or(event).as_str();
    let name = name.ok_or("an event is a name, or an object with `name` and `data`")?;
    Ok((name.to_owned(), event.field("data").cloned().unwrap_or_default()))
}
