//! The modem's events, its commands, and the hardware that carries them out.

use hfsm::Clock;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Error {
    Refused,
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ev {
    Start,
    Stop,
    Publish(u16),
    Subscribe(u16),
    AtOk,
    SimOk,
    SimBad,
    Registered,
    PdpUp,
    Resolved(u32),
    Opened,
    Connack,
    Ack,
    Pong,
    Rx(u8),
    LinkLost,
    Failed(Error),
}

/// A `u8` is a socket's number, but in `Line`, which has a length and a checksum.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cmd {
    Power(bool),
    At,
    Sim,
    Search,
    Pdp,
    Dns,
    Connect(u8),
    Publish(u8, u16),
    Subscribe(u8, u16),
    Ping(u8),
    Disconnect(u8),
    Close(u8),
    Line(u8, u8),
    Dropped(Error),
    Alarm,
}

pub trait Hal {
    /// In milliseconds, which may wrap.
    fn now(&self) -> u32;

    fn cmd(&mut self, command: Cmd) -> Result<(), Error>;
}

/// The machine's context.
pub struct Cx {
    pub hal: &'static mut dyn Hal,
    /// The failures since the last connection.
    pub attempts: u8,
    /// The address to which the hardware is to open a socket.
    pub open: Option<u32>,
    /// The socket that it has opened.
    pub fd: Option<u8>,
}

impl Cx {
    pub fn new(hal: &'static mut dyn Hal) -> Self {
        Self { hal, attempts: 0, open: None, fd: None }
    }

    pub fn cmd(&mut self, command: Cmd) -> Result<(), Error> {
        self.hal.cmd(command)
    }

    /// Counts a failure, and gives the time to wait after it.
    pub fn backoff(&mut self) -> u32 {
        self.attempts = self.attempts.saturating_add(1);
        1000 << self.attempts.min(6)
    }
}

impl Clock for Cx {
    type Instant = u32;

    fn now(&self) -> u32 {
        self.hal.now()
    }
}

/// It has no `Default`: there is no such thing as a socket that is not open.
pub struct Socket {
    pub fd: u8,
    length: u8,
    line: [u8; 256],
}

impl Socket {
    pub fn new(fd: u8) -> Self {
        Self { fd, length: 0, line: [0; 256] }
    }

    pub fn rx(&mut self, byte: u8, cx: &mut Cx) {
        if byte == b'\n' {
            let sum = self.line.iter().take(self.length.into()).fold(0, |sum, byte| sum ^ byte);
            _ = cx.cmd(Cmd::Line(self.length, sum));
            self.length = 0;
        } else {
            self.line[usize::from(self.length)] = byte;
            self.length = self.length.wrapping_add(1);
        }
    }
}
