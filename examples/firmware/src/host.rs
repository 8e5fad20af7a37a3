//! Talks to the host that runs QEMU. `core::fmt` would be several times the size of the firmware.

use core::panic::PanicInfo;

use semihosting::io::{self, Write};
use semihosting::process;

/// Prints `label` and `number` on a line.
pub(crate) fn print(label: &str, mut number: u32) {
    let mut line = *b"0000000000\n";
    for digit in line[..10].iter_mut().rev() {
        *digit += (number % 10) as u8;
        number /= 10;
    }
    let mut digits = &line[..];
    while let [b'0', rest @ ..] = digits {
        digits = rest;
    }
    if let Ok(mut host) = io::stdout() {
        // `write_all` could panic with a formatted message.
        host.write(label.as_bytes()).and(host.write(digits)).ok();
    }
}

#[panic_handler]
fn panic(panic: &PanicInfo) -> ! {
    print("failed at line ", panic.location().map_or(0, core::panic::Location::line));
    process::exit(101)
}
