//! Serde for the built-in mixins, so that the states that hold them can derive it.
//!
//! Serde lends no clock, so a timer goes as it is, and a snapshot rebases it afterwards. One whose
//! instant cannot be [encoded](Instant::encode) comes back stopped until then.

use core::marker::PhantomData;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Instant, MinDuration, OnResume, Timed, Timeout, Tracked};

fn duration<I: Instant, E: Error>(number: u128) -> Result<I::Duration, E> {
    I::decode_duration(number).ok_or_else(|| E::custom("a timer's duration is out of range"))
}

impl<I: Instant, R: OnResume> Serialize for Timed<I, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.running_since.and_then(I::encode), I::encode_duration(self.carried))
            .serialize(serializer)
    }
}

impl<'de, I: Instant, R: OnResume> Deserialize<'de> for Timed<I, R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (start, carried): (Option<u128>, u128) = Deserialize::deserialize(deserializer)?;
        let instant = |start| {
            I::decode(start).ok_or_else(|| Error::custom("a timer's start is out of range"))
        };
        let running_since = start.map(instant).transpose()?;
        Ok(Self { running_since, carried: duration::<I, _>(carried)?, on_resume: PhantomData })
    }
}

impl<I: Instant, Target, R: OnResume> Serialize for Timeout<I, Target, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.timer, I::encode_duration(self.usual), I::encode_duration(self.limit))
            .serialize(serializer)
    }
}

impl<'de, I: Instant, Target, R: OnResume> Deserialize<'de> for Timeout<I, Target, R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (timer, usual, limit) = Deserialize::deserialize(deserializer)?;
        let (usual, limit) = (duration::<I, _>(usual)?, duration::<I, _>(limit)?);
        Ok(Self { timer, usual, limit, target: PhantomData })
    }
}

impl<I: Instant, R: OnResume> Serialize for MinDuration<I, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.timer, I::encode_duration(self.least)).serialize(serializer)
    }
}

impl<'de, I: Instant, R: OnResume> Deserialize<'de> for MinDuration<I, R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (timer, least) = Deserialize::deserialize(deserializer)?;
        Ok(Self { timer, least: duration::<I, _>(least)? })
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
