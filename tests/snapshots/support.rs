//! States that count their updates and record their entries and exits.
//!
//! In a trace `+A3` is `enter` of `A` with a count of 3, `-A3` is `leave`, and `?A` is a guard.

use hfsm::SnapshotError;
use hfsm::prelude::*;
use serde::de::DeserializeOwned;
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

/// The message of each change with which a new `M` takes `bytes`, and that machine.
pub fn mended<M: Snapshots<Log> + Default>(bytes: &[u8]) -> (M, Vec<String>) {
    let mut machine = M::default();
    let changes = machine.restore_mended(bytes, Restore::Silent, &mut Log::default()).unwrap();
    (machine, changes.iter().map(ToString::to_string).collect())
}

/// A machine whose one state is any data.
#[hfsm::machine(context = Log, snapshot)]
pub type Holder<T> = CompositeRoot<Holds<T>>;

/// It has no value until it is given one.
#[derive(Serialize, Deserialize)]
#[serde(bound(serialize = "T: Serialize", deserialize = "T: Deserialize<'de>"))]
#[serde(transparent)]
pub struct Holds<T>(#[serde(with = "present")] pub Option<T>);

mod present {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    #[allow(clippy::ref_option, reason = "serde passes it so")]
    pub fn serialize<T: Serialize, S: Serializer>(
        value: &Option<T>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        value.as_ref().unwrap().serialize(to)
    }

    pub fn deserialize<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Option<T>, D::Error> {
        T::deserialize(from).map(Some)
    }
}

impl<T> Default for Holds<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> State<Holder<T>> for Holds<T> {}

pub fn try_save<T: Serialize + DeserializeOwned>(value: T) -> Result<Vec<u8>, SnapshotError> {
    let mut holder = Holder::default();
    holder.state_mut::<Holds<T>>().0 = Some(value);
    holder.snapshot(&Log::default())
}

pub fn try_load<T: Serialize + DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    let mut holder = Holder::<T>::default();
    holder
        .restore(bytes, Restore::Silent, &mut Log::default())
        .map_err(|error| error.to_string())?;
    Ok(holder.state_mut::<Holds<T>>().0.take().unwrap())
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

pub fn assert_legal<M: Machine>(fsm: &M) {
    for state in M::TREE.iter() {
        let wanted = match state.kind() {
            hfsm::Kind::Composite if fsm.is_active_id(state.id()) => 1,
            _ if fsm.is_active_id(state.id()) => state.children().count(),
            _ => 0,
        };
        assert_eq!(state.children().filter(|child| fsm.is_active_id(child.id())).count(), wanted);
    }
}

pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(3);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
