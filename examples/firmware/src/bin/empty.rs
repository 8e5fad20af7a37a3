//! An image with all but the heater's logic, to subtract from the others. It fails the checks.
#![no_std]
#![no_main]

use hfsm_firmware::{Board, Input, Logic, Pin, Shared};

static HEATER: Shared<Nothing> = Shared::new(Nothing);

struct Nothing;

impl Logic for Nothing {
    fn tick(&mut self, _: &mut Board<Pin>) {}
    fn input(&mut self, _: Input, _: &mut Board<Pin>) {}
}

#[cortex_m_rt::exception]
fn SysTick() {
    HEATER.tick();
}

#[cortex_m_rt::entry]
fn main() -> ! {
    hfsm_firmware::check(|input| HEATER.input(input))
}
