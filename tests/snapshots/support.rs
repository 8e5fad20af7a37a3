//! States that count their updates and record their entries and exits.
//!
//! In a trace `+A3` is `enter` of `A` with a count of 3, `-A3` is `leave`, and `?A` is a guard.

use hfsm::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Default)]
pub struct Log {
    pub now: f32,
    pub dice: u32,
    pub calls: Vec<String>,
}

impl Log {
    /// Takes the trace so far.
    pub fn calls(&mut self) -> String {
        std::mem::take(&mut self.calls).join(" ")
    }
}

impl Clock for Log {
    type Instant = f32;

    fn now(&self) -> f32 {
        self.now
    }
}

impl Dice for Log {
    fn roll(&mut self) -> u32 {
        self.dice = self.dice.wrapping_add(0x9E37_79B9);
        self.dice
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Counter<const TAG: u16>(pub u32);

impl<M: Has<Self>, const TAG: u16> State<M, Log> for Counter<TAG> {
    fn substitute(&mut self, _: &mut Guard<M>, log: &mut Log) {
        log.calls.push(format!("?{}", M::TREE.get(M::ID).unwrap()));
    }
    fn enter(&mut self, _: &mut Scope<M>, log: &mut Log) {
        log.calls.push(format!("+{}{}", M::TREE.get(M::ID).unwrap(), self.0));
    }
    fn update(&mut self, _: &mut Scope<M>, _: &mut Log) {
        self.0 = self.0.wrapping_add(1);
    }
    fn leave(&mut self, _: &mut Scope<M>, log: &mut Log) {
        log.calls.push(format!("-{}{}", M::TREE.get(M::ID).unwrap(), self.0));
    }
}

macro_rules! counters {
    ($($name:ident $tag:literal)*) => { $(pub type $name = Counter<$tag>;)* };
}

counters!(A 0 B 1 C 2 D 3 P 4 Q 5 O 6 X 7 Y 8 Z 9);

/// `at!(Fsm, B, Q)` gives a machine that has gone to `B` and then to `Q`, with one update in each.
macro_rules! at {
    ($machine:ty $(, $state:ty)+) => {{
        let mut fsm = <$machine>::default();
        $(
            fsm.change_to::<$state>();
            _ = fsm.update(&mut Log::default());
        )+
        fsm
    }};
}
pub(crate) use at;

pub fn save(machine: &impl Snapshots<Log>) -> Vec<u8> {
    machine.snapshot(&Log::default()).unwrap()
}

/// A new machine, silently restored.
pub fn load<M: Snapshots<Log> + Default>(bytes: &[u8]) -> M {
    let (mut machine, mut log) = (M::default(), Log::default());
    machine.restore(bytes, Restore::Silent, &mut log).unwrap();
    assert_eq!(log.calls(), "");
    machine
}

/// The message with which an entered `M` refuses `bytes`, having checked that nothing changed.
pub fn refusal<M: Snapshots<Log> + Default>(bytes: &[u8]) -> String {
    let (mut machine, mut log) = (M::default(), Log::default());
    machine.update(&mut Log::default());
    let before = save(&machine);
    let error = machine.restore(bytes, Restore::WithCallbacks, &mut log).unwrap_err();
    assert_eq!((save(&machine), log.calls()), (before, String::new()));
    error.to_string()
}

pub fn active(machine: &impl Machine) -> String {
    machine.active_states().map(hfsm::StateInfo::name).collect::<Vec<_>>().join(" ")
}

/// Gives altered bytes a checksum that matches, so that they get past it.
pub fn reseal(bytes: &mut [u8]) {
    let (body, checksum) = bytes.split_last_chunk_mut::<4>().unwrap();
    *checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(body).to_le_bytes();
}

/// The same for a compact snapshot.
pub fn reseal_compact(bytes: &mut [u8]) {
    let (body, checksum) = bytes.split_last_chunk_mut::<2>().unwrap();
    *checksum = crc::Crc::<u16>::new(&crc::CRC_16_MCRF4XX).checksum(body).to_le_bytes();
}
