//! One input to a chart, and its form as JSON. docs/charts.md defines that.

use std::time::Duration;

use hfsm_chart::{Chart, PropertyKey, Value};

/// Its parts apply in this order.
#[derive(Default)]
pub struct Input {
    pub set: Vec<(PropertyKey, Value)>,
    pub advance: Duration,
    /// Each with its data.
    pub events: Vec<(String, Value)>,
}

pub fn parse(line: &str, chart: &Chart) -> Result<Input, String> {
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
