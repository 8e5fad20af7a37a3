//! The async driver, on tokio's paused clock.

use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use heap_counter::Heap;
use hfsm::Driver;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, timeout};

use crate::support::*;

enum Ev {
    Fetch(u64),
    Fetched(u64),
    Abort,
}

pub struct Cx {
    start: Instant,
    log: Vec<String>,
    /// Each running fetch holds a clone.
    fetches: Arc<()>,
}

impl Cx {
    fn new() -> Self {
        Self { start: Instant::now(), log: Vec::new(), fetches: Arc::new(()) }
    }

    fn note(&mut self, what: &str) {
        self.log.push(format!("{what} at {}", self.now().as_secs()));
    }
}

impl Clock for Cx {
    type Instant = Duration;

    fn now(&self) -> Duration {
        self.start.elapsed()
    }
}

#[hfsm::machine(context = Cx, event = Ev, scoped(Fetching), activities(Fetching), transitions {
    Idle | Fetching { Ev::Fetch(seconds) => Fetching(*seconds) }
    Fetching { Ev::Fetched(took) => Idle then cx.note(&format!("got {took}")),
               Ev::Abort => Idle,
               after(Duration::from_secs(10)) => Idle then cx.note("timeout") }
})]
type Client = CompositeRoot<Idle, Fetching>;

#[hfsm::states(Client)]
mod states {
    use super::Client;

    pub struct Idle;
    pub struct Fetching(pub u64);
}
use states::{Fetching, Idle};

async fn drive(client: &mut Client, cx: &mut Cx, mut events: mpsc::Receiver<Ev>) -> Outcome {
    let fetch = |&Fetching(seconds): &Fetching, cx: &mut Cx| {
        let running = cx.fetches.clone();
        async move {
            sleep(Duration::from_secs(seconds)).await;
            drop(running);
            Ev::Fetched(seconds)
        }
    };
    Driver::new(client, cx).during(fetch).run(async move || events.recv().await, sleep).await
}

/// Sends each event at its second, from another task than the driver's, and ends at 100.
async fn play(script: Vec<(u64, Ev)>) -> Cx {
    let (start, (sender, events)) = (Instant::now(), mpsc::channel(1));
    let task = tokio::spawn(async move {
        let mut cx = Cx::new();
        drive(&mut Client::default(), &mut cx, events).await;
        cx
    });
    for (second, event) in script.into_iter().chain([(100, Ev::Abort)]) {
        tokio::time::sleep_until(start + Duration::from_secs(second)).await;
        assert!(sender.send(event).await.is_ok());
    }
    drop(sender);
    task.await.unwrap()
}

#[tokio::test(start_paused = true)]
async fn the_result_of_an_activity_is_an_event() {
    assert_eq!(
        play(vec![(1, Ev::Fetch(3)), (20, Ev::Fetch(4))]).await.log,
        ["got 3 at 4", "got 4 at 24"]
    );
}

#[tokio::test(start_paused = true)]
async fn an_activity_does_not_block_its_states_timeout() {
    assert_eq!(play(vec![(1, Ev::Fetch(30))]).await.log, ["timeout at 11"]);
}

#[tokio::test(start_paused = true)]
async fn entering_again_starts_the_activity_again() {
    assert_eq!(play(vec![(1, Ev::Fetch(3)), (2, Ev::Fetch(5))]).await.log, ["got 5 at 7"]);
}

#[tokio::test(start_paused = true)]
async fn leaving_drops_the_activity() {
    let (mut client, mut cx, mut counts) = (Client::default(), Cx::new(), Vec::new());
    let mut events = [Ev::Fetch(3), Ev::Abort].into_iter();
    let outcome = Driver::new(&mut client, &mut cx)
        .during(|_: &Fetching, cx| {
            let running = cx.fetches.clone();
            async move { (pending::<Ev>().await, running).0 }
        })
        .inspect(|_, cx, _| counts.push(Arc::strong_count(&cx.fetches) - 1))
        .run(async || events.next(), sleep)
        .await;
    assert_eq!((counts, outcome), (vec![0, 1, 0], Outcome::CHANGED | Outcome::HANDLED));
}

#[tokio::test(start_paused = true)]
async fn another_driver_goes_on_where_a_dropped_one_stopped() {
    let (mut client, mut cx) = (Client::default(), Cx::new());
    client.change_to_with::<Fetching>(Fetching(7));
    for seconds in [5, 50] {
        let (_sender, events) = mpsc::channel(1);
        let run = drive(&mut client, &mut cx, events);
        assert!(timeout(Duration::from_secs(seconds), run).await.is_err());
        assert_eq!(Arc::strong_count(&cx.fetches), 1);
    }
    // The fetch has started over, and the timeout has not.
    assert_eq!(cx.log, ["timeout at 10"]);
}

#[test]
fn it_allocates_nothing() {
    let Some(heap) = Heap::alone() else { return };
    let (mut client, mut cx) = (Client::default(), Cx::new());
    let mut events = [Ev::Fetch(3), Ev::Abort].into_iter();
    let counted = heap.count(|| {
        let driver = Driver::new(&mut client, &mut cx).during(|_: &Fetching, _| pending());
        let run = std::pin::pin!(driver.run(async || events.next(), |_| pending()));
        assert!(run.poll(&mut std::task::Context::from_waker(std::task::Waker::noop())).is_ready());
    });
    assert_eq!(counted.allocations, 0);
}
