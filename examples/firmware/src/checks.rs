//! Drives a heater, and looks only at its outputs.

use cortex_m::asm;
use cortex_m::peripheral::SCB;
use semihosting::process;

use crate::Input::{self, Mode, Overheat, Power};
use crate::shared::with_board;
use crate::{BLINK, BOOST_TIME, COOLING_TIME, IDLE_TIME, host};

/// The heat, the fan and the lamp.
type Outputs = (u8, bool, bool);

const OFF: Outputs = (0, false, false);
const LOW: Outputs = (40, true, false);
const HIGH: Outputs = (80, true, false);
const BOOST: Outputs = (100, true, false);

/// Asserts the heater's behaviour, prints a digest of a random run, and ends QEMU. `send` reports an
/// input.
///
/// # Panics
/// At the first wrong output, which ends QEMU with status 101.
pub fn check(send: fn(Input)) -> ! {
    let after = |inputs: &[Input]| {
        inputs.iter().copied().for_each(send);
        outputs()
    };

    expect(after(&[Mode]), OFF);
    expect(after(&[Power]), LOW);
    expect(after(&[Mode]), HIGH);
    expect(after(&[Power]), OFF);
    expect(after(&[Power]), HIGH); // The setting is remembered.

    expect(after(&[Mode]), BOOST);
    expect(wait(BOOST_TIME - 1), BOOST);
    expect(wait(1), HIGH); // A boost ends.
    expect(after(&[Mode, Mode]), LOW);
    expect(wait(IDLE_TIME - 1), LOW); // A button puts off the switching off.
    expect(wait(1), OFF);

    with_board(|board| board.tilted = true);
    expect(after(&[Power]), OFF); // It does not start while tilted.
    with_board(|board| board.tilted = false);

    expect(after(&[Power, Overheat]), (0, true, true)); // A fault leaves the fan running.
    expect(wait(BLINK), (0, true, false));
    expect(wait(BLINK), (0, true, true));
    expect(after(&[Power, Mode]), (0, true, true)); // Buttons do nothing while it cools.
    expect(after(&[Overheat]), (0, true, true));
    expect(wait(COOLING_TIME - 1), (0, true, false)); // The cooling has started over.
    expect(wait(1), (0, false, true));
    expect(after(&[Power]), OFF);
    expect(after(&[Power]), LOW);

    exercise(send)
}

/// Unlike `assert_eq!`, this needs no formatting code.
#[track_caller]
#[inline(never)]
fn expect(outputs: Outputs, expected: Outputs) {
    assert!(outputs == expected);
}

/// Sends random inputs at random times, prints a digest of all outputs, and ends QEMU.
///
/// Two versions that behave alike print the same digest.
fn exercise(send: fn(Input)) -> ! {
    let (mut random, mut digest) = (1_u32, 0_u32);
    for _ in 0..2000 {
        random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let mut ticks = 0;
        match random >> 28 {
            0..=3 => send(Power),
            4..=8 => send(Mode),
            9 => send(Overheat),
            10 => with_board(|board| board.tilted = (random >> 26) % 4 == 0),
            _ => ticks = (random >> 16) % 256,
        }
        for _ in 0..ticks.max(1) {
            let (heat, fan, lamp) = wait(ticks.min(1));
            let word = u32::from_le_bytes([heat, fan.into(), lamp.into(), 0]);
            digest = (digest ^ word).wrapping_mul(16_777_619).rotate_left(5);
        }
    }
    host::print("digest ", digest);
    process::exit(0)
}

/// Raises the timer's interrupt by hand, so that every run is the same.
fn wait(ticks: u32) -> Outputs {
    for _ in 0..ticks {
        SCB::set_pendst();
        asm::dsb();
        asm::isb();
    }
    outputs()
}

fn outputs() -> Outputs {
    with_board(|board| (board.heat, board.fan.high, board.lamp.high))
}
