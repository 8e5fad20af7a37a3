//! The heater's hardware.

use core::convert::Infallible;

use embedded_hal::digital::{ErrorType, OutputPin};

/// The ticks without a button after which the heater switches off.
pub const IDLE_TIME: u32 = 600;
/// The ticks that a boost lasts.
pub const BOOST_TIME: u32 = 120;
/// The ticks after overheating before the fault can be cleared.
pub const COOLING_TIME: u32 = 300;
/// The ticks for which a blinking lamp is lit, and then dark.
pub const BLINK: u32 = 8;

/// What the buttons and the thermal switch report.
#[derive(Clone, Copy)]
pub enum Input {
    /// The power button.
    Power,
    /// The mode button.
    Mode,
    /// The thermal switch has tripped.
    Overheat,
}

/// The outputs, the tilt sensor and the time.
pub struct Board<P> {
    /// Ticks since power-up. They wrap.
    pub ticks: u32,
    /// Whether the heater has been knocked over.
    pub tilted: bool,
    /// The element's duty cycle, in percent.
    pub heat: u8,
    /// Drives the fan.
    pub fan: P,
    /// Drives the fault lamp.
    pub lamp: P,
}

impl<P> hfsm::Clock for Board<P> {
    type Instant = u32;

    fn now(&self) -> u32 {
        self.ticks
    }
}

/// A pin that keeps its level for the checks to read. Like a real one, it is set by one store.
pub struct Pin {
    pub(crate) high: bool,
}

impl ErrorType for Pin {
    type Error = Infallible;
}

impl OutputPin for Pin {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.high = false;
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.high = true;
        Ok(())
    }
}
