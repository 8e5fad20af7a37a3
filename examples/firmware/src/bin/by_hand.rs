//! The same heater as an enum and two `match`es, to compare sizes with.
#![no_std]
#![no_main]

use embedded_hal::digital::OutputPin;
use hfsm_firmware::{BLINK, BOOST_TIME, Board, COOLING_TIME, IDLE_TIME, Input, Logic, Pin, Shared};

static HEATER: Shared<Heater> =
    Shared::new(Heater { state: State::Off, setting: Setting::Low, since: 0 });

#[derive(Clone, Copy)]
enum State {
    Off,
    On,
    Cooling,
    Cooled,
}

#[derive(Clone, Copy, PartialEq)]
enum Setting {
    Low,
    High,
    Boost,
}

struct Heater {
    state: State,
    setting: Setting,
    /// The last button or fault. Each timeout starts at one, so they can share it.
    since: u32,
}

impl Heater {
    fn heat<P>(&mut self, setting: Setting, board: &mut Board<P>) {
        self.setting = setting;
        board.heat = match setting {
            Setting::Low => 40,
            Setting::High => 80,
            Setting::Boost => 100,
        };
    }

    fn switch_off<P: OutputPin>(&mut self, board: &mut Board<P>) {
        self.state = State::Off;
        board.heat = 0;
        board.fan.set_low().ok();
    }

    fn update<P: OutputPin>(&mut self, board: &mut Board<P>) {
        let elapsed = board.ticks.wrapping_sub(self.since);
        match self.state {
            State::On if elapsed >= IDLE_TIME => self.switch_off(board),
            State::On if self.setting == Setting::Boost && elapsed >= BOOST_TIME => {
                self.heat(Setting::High, board);
            }
            State::Cooling if elapsed >= COOLING_TIME => {
                self.state = State::Cooled;
                board.fan.set_low().ok();
                board.lamp.set_high().ok();
            }
            State::Cooling => {
                let lit = elapsed / BLINK % 2 == 0;
                board.lamp.set_state(lit.into()).ok();
            }
            _ => {}
        }
    }

    fn react<P: OutputPin>(&mut self, input: Input, board: &mut Board<P>) {
        match (self.state, input) {
            (_, Input::Overheat) => {
                (self.state, self.since) = (State::Cooling, board.ticks);
                board.heat = 0;
                board.fan.set_high().ok();
                board.lamp.set_high().ok();
            }
            (State::Off, Input::Power) if !board.tilted => {
                (self.state, self.since) = (State::On, board.ticks);
                board.fan.set_high().ok();
                self.heat(self.setting, board);
            }
            (State::On, Input::Power) => self.switch_off(board),
            (State::On, Input::Mode) => {
                self.since = board.ticks;
                let next = match self.setting {
                    Setting::Low => Setting::High,
                    Setting::High => Setting::Boost,
                    Setting::Boost => Setting::Low,
                };
                self.heat(next, board);
            }
            (State::Cooled, Input::Power) => {
                self.state = State::Off;
                board.lamp.set_low().ok();
            }
            _ => {}
        }
    }
}

impl Logic for Heater {
    fn tick(&mut self, board: &mut Board<Pin>) {
        self.update(board);
    }
    fn input(&mut self, input: Input, board: &mut Board<Pin>) {
        self.react(input, board);
    }
}

#[cortex_m_rt::exception]
fn SysTick() {
    HEATER.tick();
}

#[cortex_m_rt::entry]
fn main() -> ! {
    hfsm_firmware::check(|input| HEATER.input(input))
}
