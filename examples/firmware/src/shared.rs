//! How the main loop and the timer's interrupt share the logic.

use core::cell::RefCell;
use core::hint::black_box;

use critical_section::Mutex;

use crate::{Board, Input, Pin};

/// What a version of the heater has to supply.
pub trait Logic: Send {
    /// Runs after each tick.
    fn tick(&mut self, board: &mut Board<Pin>);

    /// Runs for each input.
    fn input(&mut self, input: Input, board: &mut Board<Pin>);
}

static BOARD: Mutex<RefCell<Board<Pin>>> = Mutex::new(RefCell::new(Board {
    // Close to the wrap, so that the checks cross it.
    ticks: u32::MAX - 100,
    tilted: false,
    heat: 0,
    fan: Pin { high: false },
    lamp: Pin { high: false },
}));

pub(crate) fn with_board<R>(action: impl FnOnce(&mut Board<Pin>) -> R) -> R {
    critical_section::with(|section| action(&mut BOARD.borrow_ref_mut(section)))
}

/// Logic that can live in a `static`.
///
/// It is called through a trait object that the optimiser cannot see through. So the checks are the
/// same code in every image, and tell the compiler nothing about the inputs.
pub struct Shared<L>(Mutex<RefCell<L>>);

impl<L: Logic> Shared<L> {
    /// Wraps `logic`.
    pub const fn new(logic: L) -> Self {
        Self(Mutex::new(RefCell::new(logic)))
    }

    /// Advances the time. The timer's interrupt calls this.
    pub fn tick(&self) {
        self.with(|logic, board| {
            board.ticks = board.ticks.wrapping_add(1);
            logic.tick(board);
        });
    }

    /// Reports an input.
    pub fn input(&self, input: Input) {
        self.with(|logic, board| logic.input(input, board));
    }

    fn with(&self, action: impl FnOnce(&mut dyn Logic, &mut Board<Pin>)) {
        critical_section::with(|section| {
            let logic: &mut dyn Logic = &mut *self.0.borrow_ref_mut(section);
            action(black_box(logic), &mut BOARD.borrow_ref_mut(section));
        });
    }
}
