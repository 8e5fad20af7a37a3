//! The machine of the example `modem`, linked for its size. It is never run.
#![no_std]
#![no_main]

#[path = "../../../modem/board.rs"]
#[allow(dead_code, reason = "the events come from outside")]
mod board;
#[path = "../../../modem/machine.rs"]
mod machine;

use core::hint::black_box;

use hfsm::Runs;
// For its panic handler.
use hfsm_firmware as _;

use board::{Cmd, Cx, Error, Ev, Hal};
use machine::{Modem, report};

/// With `BARE` set at build time the image has no machine, and is there to be subtracted.
const HAS_MACHINE: bool = option_env!("BARE").is_none();

struct Uart;

impl Hal for Uart {
    fn now(&self) -> u32 {
        black_box(0)
    }

    fn cmd(&mut self, command: Cmd) -> Result<(), Error> {
        black_box(command);
        black_box(Ok(()))
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let uart = cortex_m::singleton!(: Uart = Uart).expect("there is one");
    let mut cx = black_box(Cx::new(uart));
    let mut modem = HAS_MACHINE.then(|| cortex_m::singleton!(: Modem = Modem::default())).flatten();
    loop {
        let event = black_box(None::<Ev>);
        if let Some(modem) = &mut modem {
            let outcome = match event {
                Some(event) => modem.react(&event, &mut cx),
                None => modem.update(&mut cx),
            };
            report(outcome, &mut cx);
            black_box(modem.next_due(&cx));
        }
    }
}
