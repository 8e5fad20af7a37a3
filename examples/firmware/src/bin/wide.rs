//! Fifteen orthogonal regions and fifteen kinds of event, with one handler to a region.
//!
//! `HANDLERS` at build time leaves out all but that many handlers, to show what each costs.
#![no_std]
#![no_main]

use core::hint::black_box;

use hfsm::prelude::*;
// For its panic handler.
use hfsm_firmware as _;

const HANDLERS: u8 = match option_env!("HANDLERS") {
    Some(number) => match u8::from_str_radix(number, 10) {
        Ok(number) => number,
        Err(_) => panic!("`HANDLERS` must be a number"),
    },
    None => 15,
};

#[derive(Default)]
struct Waiting<const LANE: u8>;

#[derive(Default)]
struct Done<const LANE: u8>;

impl<M, const LANE: u8> State<M, ()> for Waiting<LANE>
where
    M: Has<Done<LANE>> + for<'a> Machine<Event<'a> = u8> + 'static,
{
    fn react(&mut self, event: &u8, control: &mut Control<M>, (): &mut ()) {
        if LANE < HANDLERS && *event == LANE {
            control.change_to::<Done<LANE>>();
        }
    }
}

impl<M: Machine, const LANE: u8> State<M, ()> for Done<LANE> {}

macro_rules! wide {
    ($($lane:literal)+) => {
        #[hfsm::machine(event = u8)]
        type Wide = OrthogonalRoot<$(Composite<_, Waiting<$lane>, Done<$lane>>),+>;
    };
}

wide!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14);

/// Exits with the number of wrong steps.
#[cortex_m_rt::entry]
fn main() -> ! {
    let (mut wide, mut wrong) = (Wide::default(), 0);
    wide.enter(&mut ());
    for event in 0..15 {
        let outcome = black_box(&mut wide).react(&black_box(event), &mut ());
        wrong += i32::from(outcome.changed() != (event < HANDLERS));
    }
    semihosting::process::exit(wrong)
}
