//! A sensor that warms up, measures and cools down, driven by embassy. It runs on embassy's executor for
//! `std`; on a board only `main` and the printing differ.

use embassy_executor::Spawner;
use embassy_sync::blocking_mutex::raw::CriticalSectionRawMutex;
use embassy_sync::channel::Channel;
use embassy_time::{Instant, Timer};
use hfsm::Driver;
use hfsm::prelude::*;

#[hfsm::machine(context = Board, event = Ev, activities(Measuring), transitions {
    Asleep    { Ev::Button => Awake }
    Awake     { after(60_000) => Asleep }
    WarmingUp { after(20) => Measuring }
    Measuring { Ev::Sample(value) => Asleep then cx.last = Some(*value) }
})]
type Sensor = CompositeRoot<Asleep, Composite<Awake, WarmingUp, Measuring>>;

enum Ev {
    Button,
    Sample(u16),
}

struct Board {
    last: Option<u16>,
}

impl Clock for Board {
    type Instant = u64;

    fn now(&self) -> u64 {
        Instant::now().as_millis()
    }
}

#[hfsm::states(Sensor)]
mod states {
    use super::Sensor;

    pub struct Asleep;
    pub struct Awake;
    pub struct WarmingUp;
    pub struct Measuring;
}
use states::{Asleep, Awake, Measuring, WarmingUp};

/// `None` switches the device off.
static EVENTS: Channel<CriticalSectionRawMutex, Option<Ev>, 4> = Channel::new();

async fn convert() -> Ev {
    Timer::after_millis(5).await;
    Ev::Sample(512)
}

#[embassy_executor::task]
async fn button() {
    Timer::after_millis(10).await;
    EVENTS.send(Some(Ev::Button)).await;
}

#[embassy_executor::main]
async fn main(spawner: Spawner) {
    spawner.spawn(button().expect("it is spawned once"));

    let (mut sensor, mut board) = (Sensor::default(), Board { last: None });
    Driver::new(&mut sensor, &mut board)
        .during(|_: &Measuring, _| convert())
        .inspect(|sensor, board, _| {
            println!(
                "{:>3} ms: {}",
                board.now(),
                sensor.active_states().last().expect("it is entered")
            );
            if board.last.is_some() {
                _ = EVENTS.try_send(None);
            }
        })
        .run(async || EVENTS.receive().await, Timer::after_millis)
        .await;
    assert_eq!(board.last, Some(512));

    // The executor itself never returns.
    std::process::exit(0);
}
