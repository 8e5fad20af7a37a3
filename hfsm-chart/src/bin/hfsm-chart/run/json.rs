//! The line protocol of `run --json`. docs/charts.md defines it.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use hfsm::Kind;
use hfsm_chart::{Chart, Host, Instance, Outcome, Value};
use serde_json::Value as Json;

use super::player::{Input, Player};
use super::read_line;
use crate::Exit;

pub fn serve(player: &mut Player<impl Host>) -> Exit {
    let outcome = player.start()?;
    answer(&player.instance, outcome)?;
    let mut number = 0;
    while let Some(line) = read_line()? {
        number += 1;
        let input = parse(&line, player.instance.chart())
            .map_err(|reason| format!("line {number} of the input: {reason}"))?;
        let outcome = player.play(input);
        answer(&player.instance, outcome)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn answer(instance: &Instance, outcome: Outcome) -> io::Result<()> {
    let leaves = instance.active_states().filter(|state| state.kind() == Kind::Leaf);
    let active: Json = leaves.map(hfsm::StateInfo::name).collect();
    let (changed, done) = (outcome.changed(), instance.is_done());
    writeln!(io::stdout(), r#"{{"active":{active},"changed":{changed},"done":{done}}}"#)
}

fn parse(line: &str, chart: &Chart) -> Result<Input, String> {
    let mut input = Input::default();
    if line.is_empty() {
        return Ok(input);
    }
    let Json::Object(keys) = serde_json::from_str(line).map_err(|error| error.to_string())? else {
        return Err("it is not a JSON object".to_owned());
    };
    for (key, value) in keys {
        match (key.as_str(), value) {
            ("set" | "advance_ms" | "events", Json::Null) => {}
            ("set", Json::Object(values)) => {
                let known =
                    |(name, json): (String, _)| Some((chart.property(&name).ok()?, convert(json)));
                input.set = values.into_iter().filter_map(known).collect();
            }
            ("set", _) => return Err("`set` is not an object".to_owned()),
            ("advance_ms", time) => {
                let time = time.as_f64().and_then(|ms| Duration::try_from_secs_f64(ms / 1e3).ok());
                input.advance = time.ok_or("`advance_ms` is not a number of 0 or more")?;
            }
            ("events", Json::Array(events)) => {
                input.events = events.into_iter().map(event).collect::<Result<_, _>>()?;
            }
            ("events", _) => return Err("`events` is not an array".to_owned()),
            _ => return Err(format!("`{key}` is not `set`, `advance_ms` or `events`")),
        }
    }
    Ok(input)
}

fn event(json: Json) -> Result<(String, Value), &'static str> {
    let (name, data) = match json {
        Json::Object(mut fields) => (fields.remove("name"), fields.remove("data")),
        name => (Some(name), None),
    };
    match name {
        Some(Json::String(name)) => Ok((name, data.map(convert).unwrap_or_default())),
        _ => Err("an event is a name, or an object with `name` and `data`"),
    }
}

pub fn convert(json: Json) -> Value {
    match json {
        Json::Null => Value::Null,
        Json::Bool(value) => value.into(),
        Json::Number(number) => number.as_f64().unwrap_or(f64::NAN).into(),
        Json::String(text) => text.into(),
        Json::Array(items) => items.into_iter().map(convert).collect(),
        Json::Object(fields) => Value::object(fields.into_iter().map(|(k, v)| (k, convert(v)))),
    }
}
