//! Serde for the built-in mixins, so that the states that hold them can derive it.
//!
//! Serde lends no clock, so a timer goes as it is, and a snapshot rebases it afterwards. One whose
//! instant cannot be [encoded](Instant::encode) comes back stopped until then.

use serde::de::Error;
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::action::{GoTo, Raise};
use super::countdown::Countdown;
use crate::{Instant, Interval, MinDuration, OnResume, Timed, Timeout, Tracked};

fn duration<I: Instant, E: Error>(number: u128) -> Result<I::Duration, E> {
    I::decode_duration(number).ok_or_else(|| E::custom("a timer's duration is out of range"))
}

impl<I: Instant, R: OnResume> Serialize for Timed<I, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.stage().is_off() {
            return Err(S::Error::custom(
                "a timer that is cancelled or has fired has no saved form",
            ));
        }
        (self.start().and_then(I::encode), I::encode_duration(self.carried)).serialize(serializer)
    }
}

impl<'de, I: Instant, R: OnResume> Deserialize<'de> for Timed<I, R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (start, carried): (Option<u128>, u128) = Deserialize::deserialize(deserializer)?;
        let instant = |start| {
            I::decode(start).ok_or_else(|| Error::custom("a timer's start is out of range"))
        };
        Ok(Self::of(start.map(instant).transpose()?, duration::<I, _>(carried)?))
    }
}

impl<I: Instant, R: OnResume> Serialize for Countdown<I, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.timer, I::encode_duration(self.usual), I::encode_duration(self.limit))
            .serialize(serializer)
    }
}

impl<'de, I: Instant, R: OnResume> Deserialize<'de> for Countdown<I, R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (timer, usual, limit) = Deserialize::deserialize(deserializer)?;
        Ok(Self { timer, usual: duration::<I, _>(usual)?, limit: duration::<I, _>(limit)? })
    }
}

impl<I: Instant, Target, R: OnResume> Serialize for Timeout<I, Target, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.countdown.serialize(serializer)
    }
}

impl<'de, I: Instant, Target, R: OnResume> Deserialize<'de> for Timeout<I, Target, R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self { countdown: Deserialize::deserialize(deserializer)?, target: GoTo::NEW })
    }
}

impl<I: Instant, R: OnResume> Serialize for MinDuration<I, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.is_changed() {
            return Err(S::Error::custom("a `MinDuration` with a new limit has no saved form"));
        }
        (&self.countdown.timer, I::encode_duration(self.countdown.usual)).serialize(serializer)
    }
}

impl<'de, I: Instant, R: OnResume> Deserialize<'de> for MinDuration<I, R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (timer, least) = Deserialize::deserialize(deserializer)?;
        Ok(Self { countdown: Countdown { timer, ..Countdown::new(duration::<I, _>(least)?) } })
    }
}

impl<I: Instant, A: Serialize, R: OnResume> Serialize for Interval<I, A, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.countdown, &self.action, self.missed).serialize(serializer)
    }
}

impl<'de, I: Instant, A: Deserialize<'de>, R: OnResume> Deserialize<'de> for Interval<I, A, R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (countdown, action, missed) = Deserialize::deserialize(deserializer)?;
        Ok(Self { countdown, action, missed, goes_on: false })
    }
}

impl<Target> Serialize for GoTo<Target> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ().serialize(serializer)
    }
}

impl<'de, Target> Deserialize<'de> for GoTo<Target> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Deserialize::deserialize(deserializer).map(|()| Self::NEW)
    }
}

impl<E: Serialize> Serialize for Raise<E> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de, E: Deserialize<'de>> Deserialize<'de> for Raise<E> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Deserialize::deserialize(deserializer).map(Self)
    }
}

impl Serialize for Tracked {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.entries, self.updates_since_entry, self.total_updates).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Tracked {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (entries, updates_since_entry, total_updates) = Deserialize::deserialize(deserializer)?;
        Ok(Self { entries, updates_since_entry, total_updates })
    }
}
