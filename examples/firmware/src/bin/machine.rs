//! The heater as a state machine.
#![no_std]
#![no_main]

use embedded_hal::digital::OutputPin;
use hfsm::prelude::*;
use hfsm_firmware::{BLINK, BOOST_TIME, Board, COOLING_TIME, IDLE_TIME, Input, Logic, Pin, Shared};

#[hfsm::machine(context = Board<P>, event = Input, const_new(On, Boost, Cooling))]
type Heater<P: OutputPin> =
    Composite<Powered, Off, Composite<On, Low, High, Boost>, Composite<Fault, Cooling, Cooled>>;

static HEATER: Shared<Heater<Pin>> = Shared::new(Heater::new(
    On { idle: Timeout::after(IDLE_TIME) },
    Boost { end: Timeout::after(BOOST_TIME) },
    Cooling { end: Timeout::after(COOLING_TIME) },
));

struct Powered;
struct Off;
struct Low;
struct High;
struct Fault;
struct Cooled;

#[derive(Mixins)]
struct On {
    #[mixin]
    idle: Timeout<u32, Off>,
}

#[derive(Mixins)]
struct Boost {
    #[mixin]
    end: Timeout<u32, High>,
}

#[derive(Mixins)]
struct Cooling {
    #[mixin]
    end: Timeout<u32, Cooled>,
}

impl<P: OutputPin> State<Heater<P>> for Powered {
    fn react(&mut self, input: &Input, control: &mut Control<Heater<P>>, _: &mut Board<P>) {
        if let Input::Overheat = input {
            control.reenter::<Fault>();
        }
    }
}

impl<P: OutputPin> State<Heater<P>> for Off {
    fn react(&mut self, input: &Input, control: &mut Control<Heater<P>>, _: &mut Board<P>) {
        if let Input::Power = input {
            control.resume::<On>();
        }
    }
}

impl<P: OutputPin> State<Heater<P>> for On {
    fn substitute(&mut self, guard: &mut Guard<Heater<P>>, board: &mut Board<P>) {
        if board.tilted {
            guard.cancel();
        }
    }
    fn enter(&mut self, _: &mut Scope<Heater<P>>, board: &mut Board<P>) {
        board.fan.set_high().ok();
    }
    fn react(&mut self, input: &Input, control: &mut Control<Heater<P>>, board: &mut Board<P>) {
        match input {
            Input::Power => control.change_to::<Off>(),
            Input::Mode => {
                self.idle.restart(board, IDLE_TIME);
                if control.is_active::<Low>() {
                    control.change_to::<High>();
                } else if control.is_active::<High>() {
                    control.change_to::<Boost>();
                } else {
                    control.change_to::<Low>();
                }
            }
            Input::Overheat => {}
        }
    }
    fn leave(&mut self, _: &mut Scope<Heater<P>>, board: &mut Board<P>) {
        board.heat = 0;
        board.fan.set_low().ok();
    }
}

impl<P: OutputPin> State<Heater<P>> for Low {
    fn enter(&mut self, _: &mut Scope<Heater<P>>, board: &mut Board<P>) {
        board.heat = 40;
    }
}

impl<P: OutputPin> State<Heater<P>> for High {
    fn enter(&mut self, _: &mut Scope<Heater<P>>, board: &mut Board<P>) {
        board.heat = 80;
    }
}

impl<P: OutputPin> State<Heater<P>> for Boost {
    fn enter(&mut self, _: &mut Scope<Heater<P>>, board: &mut Board<P>) {
        board.heat = 100;
    }
}

impl<P: OutputPin> State<Heater<P>> for Fault {
    fn enter(&mut self, _: &mut Scope<Heater<P>>, board: &mut Board<P>) {
        board.lamp.set_high().ok();
    }
    fn leave(&mut self, _: &mut Scope<Heater<P>>, board: &mut Board<P>) {
        board.lamp.set_low().ok();
    }
}

impl<P: OutputPin> State<Heater<P>> for Cooling {
    fn enter(&mut self, _: &mut Scope<Heater<P>>, board: &mut Board<P>) {
        board.fan.set_high().ok();
    }
    fn update(&mut self, _: &mut Scope<Heater<P>>, board: &mut Board<P>) {
        let lit = self.end.elapsed(board) / BLINK % 2 == 0;
        board.lamp.set_state(lit.into()).ok();
    }
    fn leave(&mut self, _: &mut Scope<Heater<P>>, board: &mut Board<P>) {
        board.fan.set_low().ok();
        board.lamp.set_high().ok();
    }
}

impl<P: OutputPin> State<Heater<P>> for Cooled {
    fn react(&mut self, input: &Input, control: &mut Control<Heater<P>>, _: &mut Board<P>) {
        if let Input::Power = input {
            control.change_to::<Off>();
        }
    }
}

impl Logic for Heater<Pin> {
    fn tick(&mut self, board: &mut Board<Pin>) {
        self.update(board);
    }
    fn input(&mut self, input: Input, board: &mut Board<Pin>) {
        self.react(&input, board);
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
