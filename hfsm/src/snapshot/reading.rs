//! What a timer reads, as plain numbers. Snapshots deal with timers of every clock in this form.

use core::fmt;

use super::{Malformed, Reader, Writer};
use crate::mixins::Stage;
use crate::time::Unit;

/// The most bytes of a saved [`Reading`]: two, and six numbers of up to 19.
pub const ROOM: usize = 2 + 6 * 19;

/// The name of the newtype in which a timer passes its [`Message`].
pub const TIMER: &str = "hfsm::timer";

/// Each is saved as its index here.
const UNITS: [Unit; 5] = [Unit::Other, Unit::Ticks, Unit::Nanoseconds, Unit::F32, Unit::F64];

/// Durations and instants are the numbers that `Instant` encodes them as.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    pub(crate) unit: Unit,
    pub(crate) stage: Stage,
    pub(crate) elapsed: u128,
    pub(crate) motion: Motion,
    pub(crate) limits: Option<Limits>,
}

/// The time on a context's clock.
#[derive(Clone, Copy, Debug)]
pub struct Now {
    pub unit: Unit,
    pub packed: u128,
}

impl Now {
    /// The number, if it means anything to a timer that counts in this `unit`.
    #[inline]
    pub fn in_unit(now: Option<Self>, unit: Unit) -> Option<u128> {
        now.filter(|now| now.unit == unit).map(|now| now.packed)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Motion {
    Stopped,
    Running,
    /// It runs, and these give it back bit for bit if the clock is at `now` again.
    Since {
        start: u128,
        carried: u128,
        now: u128,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// What a fresh entry starts with.
    pub usual: u128,
    pub present: u128,
}

impl Reading {
    /// Whether no hook has ever started the timer.
    pub(crate) fn is_new(&self) -> bool {
        matches!(self.stage, Stage::New)
    }

    /// Makes it that of a timer which starts now. `elapsed` must be zero already.
    pub(crate) fn start(&mut self) {
        (self.stage, self.motion) = (Stage::Counting, Motion::Running);
    }

    /// Gives the timer another usual limit. A limit that the game has set for this stay remains.
    pub(crate) fn tune(&mut self, usual: u128) {
        let Some(limits) = self.limits.as_mut().filter(|limits| limits.usual != usual) else {
            return;
        };
        if limits.present == limits.usual {
            limits.present = usual;
            if !self.stage.is_off() && !matches!(self.stage, Stage::New) {
                self.stage = Stage::Counting;
            }
        }
        limits.usual = usual;
    }

    /// The first two bytes, which tell which numbers follow.
    #[inline]
    fn form(&self) -> [u8; 2] {
        let motion = match self.motion {
            Motion::Stopped => 0,
            Motion::Running => 1,
            Motion::Since { .. } => 2,
        };
        let limits = self.limits.map_or(0, |limits| 1 + u8::from(limits.present != limits.usual));
        [self.unit as u8 | motion << 3 | limits << 5, self.stage as u8]
    }

    #[inline]
    fn for_each_number(&self, mut each: impl FnMut(u128)) {
        each(self.elapsed);
        if let Motion::Since { start, carried, now } = self.motion {
            [start, carried, now].into_iter().for_each(&mut each);
        }
        if let Some(Limits { usual, present }) = self.limits {
            each(usual);
            if present != usual {
                each(present);
            }
        }
    }

    #[inline]
    fn of_form(
        [form, stage]: [u8; 2],
        mut number: impl FnMut() -> Result<u128, Malformed>,
    ) -> Result<Self, Malformed> {
        let unit = *UNITS.get(usize::from(form & 7)).ok_or(Malformed)?;
        let stage = *Stage::ALL.get(usize::from(stage)).ok_or(Malformed)?;
        let (elapsed, motion) = (number()?, Motion::of_code(form >> 3 & 3, &mut number)?);
        let limits = match form >> 5 {
            0 => None,
            1 => number().map(|usual| Some(Limits { usual, present: usual }))?,
            2 => Some(Limits { usual: number()?, present: number()? }),
            _ => return Err(Malformed),
        };
        Ok(Self { unit, stage, elapsed, motion, limits })
    }

    /// A checksum takes only the `essence` of the stage, as a comparison of timers does.
    pub(crate) fn write(&self, writer: &mut Writer<'_>, essence: bool) {
        let [form, stage] = self.form();
        writer.bytes(&[
            form,
            if essence && !self.stage.is_off() { Stage::Counting as u8 } else { stage },
        ]);
        self.for_each_number(|number| writer.number(number));
    }

    pub(crate) fn read(reader: &mut Reader<'_>) -> Result<Self, Malformed> {
        Self::of_form([reader.byte()?, reader.byte()?], || reader.number())
    }

    /// Takes over what version 1 holds of a timer beside its state's data. A `MinDuration` had no `limit` there.
    pub(crate) fn read_positional(
        &mut self,
        reader: &mut Reader<'_>,
        limit: bool,
    ) -> Result<(), Malformed> {
        (self.elapsed, self.stage) = (reader.number()?, Stage::Counting);
        self.motion = Motion::of_code(reader.byte()?, || reader.number())?;
        if let Some(limits) = self.limits.as_mut().filter(|_| limit) {
            limits.present = reader.number()?;
        }
        Ok(())
    }
}

impl Motion {
    #[inline]
    fn of_code(
        code: u8,
        mut number: impl FnMut() -> Result<u128, Malformed>,
    ) -> Result<Self, Malformed> {
        Ok(match code {
            0 => Self::Stopped,
            1 => Self::Running,
            2 => Self::Since { start: number()?, carried: number()?, now: number()? },
            _ => return Err(Malformed),
        })
    }
}

/// As in `timer(running, 1.5 of 4)`.
impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        #[allow(clippy::cast_possible_truncation, reason = "a float's number is its bits")]
        let span = |f: &mut fmt::Formatter<'_>, lead: &str, number: u128| match self.unit {
            Unit::F32 => write!(f, "{lead}{}", f32::from_bits(number as u32)),
            Unit::F64 => write!(f, "{lead}{}", f64::from_bits(number as u64)),
            Unit::Nanoseconds => {
                write!(f, "{lead}{}.{:09} s", number / 1_000_000_000, number % 1_000_000_000)
            }
            Unit::Ticks | Unit::Other => write!(f, "{lead}{number}"),
        };
        let lead = match (self.stage, self.motion) {
            (Stage::Cancelled, _) => "timer(cancelled, ",
            (Stage::Fired, _) => "timer(fired, ",
            (_, Motion::Stopped) => "timer(stopped, ",
            _ => "timer(running, ",
        };
        span(f, lead, self.elapsed)?;
        self.limits.map_or(Ok(()), |limits| span(f, " of ", limits.present))?;
        f.write_str(")")
    }
}

/// What passes through serde between a timer and a snapshot, as bytes, since serde lends no clock.
#[derive(Clone, Copy, Debug)]
pub struct Message {
    /// On the way out, where the timer lies. The hooks of its state know it by that.
    pub(crate) address: usize,
    /// A packed instant: on the way out the timer's start, and on the way in the context's time.
    pub(crate) at: Option<u128>,
    /// What the timer reads at that instant.
    pub(crate) reading: Reading,
}

/// It never reaches a file, so it takes the form that is quickest: whole numbers of 16 bytes.
impl Message {
    #[inline]
    pub(crate) fn to_words(self) -> [[u8; 16]; 8] {
        let [form, stage] = self.reading.form().map(u128::from);
        let first =
            form | stage << 8 | u128::from(self.at.is_some()) << 16 | (self.address as u128) << 64;
        let mut words = [[0; 16]; 8];
        let mut free = words.iter_mut();
        let mut push =
            |number: u128| free.next().into_iter().for_each(|word| *word = number.to_le_bytes());
        push(first);
        push(self.at.unwrap_or(0));
        self.reading.for_each_number(push);
        words
    }

    #[inline]
    pub(crate) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut words =
            bytes.chunks_exact(16).flat_map(<[u8; 16]>::try_from).map(u128::from_le_bytes);
        let (first, at) = (words.next()?, words.next()?);
        let [form, stage, has_at, ..] = first.to_le_bytes();
        let reading = Reading::of_form([form, stage], || words.next().ok_or(Malformed)).ok()?;
        Some(Self {
            address: (first >> 64).try_into().ok()?,
            at: (has_at == 1).then_some(at),
            reading,
        })
    }
}

#[cfg(feature = "serde")]
mod with_serde {
    use core::fmt;

    use serde::de::{Deserialize, Deserializer, Error, Visitor};
    use serde::{Serialize, Serializer};

    use super::{Message, TIMER};

    struct Bytes<'a>(&'a [u8]);

    impl Serialize for Bytes<'_> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.serialize_bytes(self.0)
        }
    }

    impl Serialize for Message {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.serialize_newtype_struct(TIMER, &Bytes(self.to_words().as_flattened()))
        }
    }

    impl<'de> Deserialize<'de> for Message {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            deserializer.deserialize_newtype_struct(TIMER, Unpack)
        }
    }

    impl Message {
        /// From the content of that newtype.
        pub(crate) fn from_bytes_of<'de, D: Deserializer<'de>>(
            content: D,
        ) -> Result<Self, D::Error> {
            content.deserialize_bytes(Unpack)
        }
    }

    struct Unpack;

    impl<'de> Visitor<'de> for Unpack {
        type Value = Message;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a timer")
        }

        fn visit_newtype_struct<D: Deserializer<'de>>(
            self,
            content: D,
        ) -> Result<Message, D::Error> {
            Message::from_bytes_of(content)
        }

        fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<Message, E> {
            Message::from_bytes(bytes).ok_or_else(|| E::custom("no timer"))
        }
    }
}
