//! A modem's connection manager, as a table: eleven timeouts, a socket that exists only while it is connected,
//! and commands that wait until it is idle. This plays one session on simulated time.

mod board;
mod machine;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use clap::{Parser, ValueEnum};
use hfsm::Runs;
use hfsm::debug::{Diagram, Review};

use board::{Cmd, Cx, Error, Ev, Hal};
use machine::{Modem, report};

#[derive(Parser)]
struct Options {
    /// Print the machine's arrows, and do not run it
    #[arg(long)]
    diagram: Option<Format>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Mermaid,
    Svg,
    Dot,
    /// States by events, in Markdown
    Table,
}

/// Hardware that notes its commands, and has no answer to a subscription.
#[derive(Default)]
struct Bench {
    now: Cell<u32>,
    sent: RefCell<Vec<Cmd>>,
}

impl Hal for Rc<Bench> {
    fn now(&self) -> u32 {
        self.now.get()
    }

    fn cmd(&mut self, command: Cmd) -> Result<(), Error> {
        self.sent.borrow_mut().push(command);
        if matches!(command, Cmd::Subscribe(..)) { Err(Error::Refused) } else { Ok(()) }
    }
}

/// `None` is a silence until the next deadline.
#[rustfmt::skip]
const SESSION: &[Option<Ev>] = &[
    Some(Ev::Start), Some(Ev::Publish(1)), None, None, Some(Ev::AtOk), Some(Ev::SimOk),
    Some(Ev::Registered), Some(Ev::PdpUp), Some(Ev::Resolved(7)), Some(Ev::Opened), Some(Ev::Connack),
    Some(Ev::Ack), Some(Ev::Rx(b'A')), Some(Ev::Rx(b'\n')), None, Some(Ev::Subscribe(2)), Some(Ev::Pong),
    Some(Ev::LinkLost), None, Some(Ev::Publish(3)), Some(Ev::Stop),
    Some(Ev::Start), None, Some(Ev::AtOk), Some(Ev::SimBad),
];

/// A line for each step: the time, the event, and the commands.
fn play(session: &[Option<Ev>]) -> Vec<String> {
    let bench = Rc::new(Bench::default());
    let (mut modem, mut cx) = (Modem::default(), Cx::new(Box::leak(Box::new(bench.clone()))));
    let step = |event: &Option<Ev>| {
        cx.fd = cx.open.map(|_| 3);
        let outcome = if let Some(event) = event {
            modem.react(event, &mut cx)
        } else {
            bench.now.set(bench.now.get().wrapping_add(modem.next_due(&cx).unwrap_or(0)));
            modem.update(&mut cx)
        };
        report(outcome, &mut cx);
        let event = event.map_or("-".to_owned(), |event| format!("{event:?}"));
        format!("{} ms: {event} {:?}", bench.now.get(), bench.sent.take())
    };
    session.iter().map(step).collect()
}

fn main() {
    match Options::parse().diagram {
        Some(Format::Mermaid) => print!("{}", Diagram::of(Modem::graph()).to_mermaid()),
        Some(Format::Svg) => print!("{}", Diagram::of(Modem::graph()).to_svg()),
        Some(Format::Dot) => print!("{}", Diagram::of(Modem::graph()).to_dot()),
        Some(Format::Table) => print!("{}", Review::of(Modem::graph()).to_table()),
        None => println!("{}", play(SESSION).join("\n")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_wait_for_idle_and_a_failure_backs_off() {
        let lines = play(SESSION);
        for line in [
            "800 ms: - [At]",
            "800 ms: Connack [Publish(3, 1)]",
            "800 ms: Rx(10) [Line(1, 65)]",
            "60800 ms: - [Ping(3)]",
            "60800 ms: Pong [Subscribe(3, 2), Close(3)]",
            "62800 ms: - [Search]",
            "62800 ms: Stop [Power(false), Dropped(Refused)]",
            "63300 ms: SimBad [Power(false), Alarm]",
        ] {
            assert!(lines.contains(&line.to_owned()), "{line} is not in {lines:#?}");
        }
    }

    #[test]
    fn every_state_is_reached_and_left_by_a_known_arrow() {
        let review = Review::of(Modem::graph());
        assert_eq!(review.unreached().chain(review.dead_ends()).chain(review.opaque()).count(), 0);
    }
}
