//! The interactive prompt of `run`.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use hfsm_chart::{Chart, Dialect, Value};

use crate::console::{Exit, note, read_line};
use crate::input::Input;
use crate::player::Player;

const HELP: &str = "\
  EVENT...           send these events, and step
  send EVENT [JSON]  send one event, which may carry data or be named like a command
  set NAME [JSON]    set a property (to true if no value is given), and step
  wait SECONDS       let time pass, and step
  (an empty line)    step
  events             list the events
  help, quit";

pub fn serve(player: &mut Player) -> Exit {
    let mut out = io::stdout();
    if let Err(error) = player.start() {
        note(format_args!("warning: {error}; `set` one to try again"));
    }
    show(player)?;
    writeln!(out, "Type an event, or `help`.")?;
    loop {
        write!(out, "> ")?;
        out.flush()?;
        let Some(line) = read_line()? else { break };
        let chart = player.instance.chart();
        match line.as_str() {
            "quit" => return Ok(ExitCode::SUCCESS),
            "help" => writeln!(out, "  {HELP}")?,
            "events" => chart.events().try_for_each(|(_, name)| writeln!(out, "  {name}"))?,
            _ => match parse(&line, chart) {
                Ok(input) => {
                    player.play(input);
                    show(player)?;
                }
                Err(reason) => note(format_args!("error: {reason}")),
            },
        }
    }
    writeln!(out)?;
    Ok(if player.instance.is_entered() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn show(Player { instance, host }: &mut Player) -> io::Result<()> {
    let mut out = io::stdout().lock();
    host.take_sent().iter().try_for_each(|event| writeln!(out, "sent: {event}"))?;
    writeln!(out, "{instance}")?;
    for (property, name) in instance.chart().properties() {
        writeln!(out, "{name} = {}", instance.get(property))?;
    }
    match instance.next_due() {
        _ if instance.is_done() => writeln!(out, "The chart has finished."),
        Some(wait) if !wait.is_zero() => writeln!(out, "An event is due in {wait:?}."),
        _ => Ok(()),
    }
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

/// JSON, or else the text itself.
fn value(text: &str) -> Option<Value> {
    (!text.is_empty()).then(|| Value::from_json(text).unwrap_or_else(|_| text.into()))
}

fn parse(line: &str, chart: &Chart) -> Result<Input, String> {
    let mut input = Input::default();
    let (command, rest) = split_word(line);
    let (name, argument) = split_word(rest);
    match command {
        "set" if !name.is_empty() => {
            let property = chart.property(name).map_err(|error| error.to_string())?;
            input.set.push((property, value(argument).unwrap_or(true.into())));
        }
        "send" if !name.is_empty() => {
            input.events.push((name.to_owned(), value(argument).unwrap_or_default()));
        }
        "wait" if !name.is_empty() => {
            let time = rest.parse().ok().and_then(|time| Duration::try_from_secs_f64(time).ok());
            input.advance = time.ok_or("`wait` takes a number of seconds, such as 0.5")?;
        }
        _ => input.events.extend(line.split_whitespace().map(|n| (n.to_owned(), Value::Undefined))),
    }
    for error in input.events.iter().filter_map(|(name, _)| chart.event(name).err()) {
        if chart.dialect() == Dialect::Synchronous {
            return Err(error.to_string());
        }
        note(format_args!("note: only a prefix or `*` can match, as {error}"));
    }
    Ok(input)
}
