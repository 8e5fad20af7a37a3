//! A download that times out and is tried again, driven by tokio.

use std::time::Duration;

use hfsm::Driver;
use hfsm::prelude::*;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep};

#[hfsm::machine(context = Client, event = Ev, defer = 4, scoped(Busy), activities(Fetching), transitions {
    Idle     { Ev::Get(file) => Busy { file, attempts: 0 } }
    Busy     { Ev::Get(_) => defer }
    Fetching { Ev::Got(text) => Idle then cx.files.push(text.clone()),
               after(Duration::from_millis(50)) => Pausing }
    Pausing  { after(Duration::from_millis(10)) => Fetching }
})]
type Download = CompositeRoot<Idle, Composite<Busy, Fetching, Pausing>>;

#[derive(Clone)]
enum Ev {
    Get(&'static str),
    Got(String),
}

struct Client {
    start: Instant,
    files: Vec<String>,
}

impl Clock for Client {
    type Instant = Duration;

    fn now(&self) -> Duration {
        self.start.elapsed()
    }
}

#[hfsm::states(Download)]
mod states {
    use super::{Download, Scope, State};

    pub struct Idle;
    pub struct Pausing;

    pub struct Busy {
        pub file: &'static str,
        pub attempts: u32,
    }

    pub struct Fetching {
        pub file: &'static str,
        pub attempt: u32,
    }

    impl State for Fetching {
        fn enter(&mut self, scope: &mut Scope) {
            let busy = scope.ancestor_mut::<Busy>(self);
            busy.attempts += 1;
            (self.file, self.attempt) = (busy.file, busy.attempts);
        }
    }
}
use states::{Busy, Fetching, Idle, Pausing};

/// A server that never answers at the first attempt.
async fn fetch(file: &str, attempt: u32) -> Ev {
    sleep(Duration::from_millis(if attempt == 1 { 60_000 } else { 5 })).await;
    Ev::Got(format!("{file}, at attempt {attempt}"))
}

#[tokio::main(flavor = "current_thread", start_paused = true)]
async fn main() {
    let (orders, mut inbox) = mpsc::channel(4);
    tokio::spawn(async move {
        for file in ["map.bin", "music.ogg"] {
            _ = orders.send(Ev::Get(file)).await;
        }
        sleep(Duration::from_secs(1)).await;
    });

    let (mut download, mut client) =
        (Download::default(), Client { start: Instant::now(), files: Vec::new() });
    Driver::new(&mut download, &mut client)
        .during(|state: &Fetching, _| fetch(state.file, state.attempt))
        .inspect(|download, client, outcome| {
            let states: Vec<_> = download.active_states().map(hfsm::StateInfo::name).collect();
            println!("{:>6?} {states:?} ({outcome})", client.now());
        })
        .run(async || inbox.recv().await, sleep)
        .await;
    assert_eq!(client.files, ["map.bin, at attempt 2", "music.ogg, at attempt 2"]);
}
