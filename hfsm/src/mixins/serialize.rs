//! Serde for the built-in mixins, so that the states that hold them can derive it.
//!
//! A snapshot knows the clock, and gets a timer as a `Message`. Any other format gets its start as it is, and
//! one that cannot be [encoded](Instant::encode) comes back stopped. That is also the layout of version 1.

use core::any::type_name;

use serde::de::Error;
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::action::{GoTo, Raise};
use super::countdown::Countdown;
use super::saved::Saved;
use crate::snapshot::reading::Message;
use crate::snapshot::value::{Unfit, Unsaved};
use crate::{Instant, Interval, MinDuration, OnResume, Timed, Timeout, Tracked};

/// Whether a serialiser with this error writes to a snapshot, or a deserialiser reads from one. Serde's own
/// adapters, as for `flatten`, pass on only that type.
fn is_snapshot<E>() -> bool {
    [type_name::<Unsaved>(), type_name::<Unfit>()].contains(&type_name::<E>())
}

fn send<I: Instant, S: Serializer>(
    timer: &impl Saved<I>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let at = timer.started().and_then(I::__pack);
    Message { address: timer.address(), at, reading: timer.reading(None) }.serialize(serializer)
}

fn receive<'de, I: Instant, T: Saved<I>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    let message = Message::deserialize(deserializer)?;
    let timer = T::reading_so(&message.reading, message.at.and_then(I::__unpack));
    timer.ok_or_else(|| Error::custom("the timer is of another kind, or on another clock"))
}

fn duration<I: Instant, E: Error>(number: u128) -> Result<I::Duration, E> {
    I::decode_duration(number).ok_or_else(|| E::custom("a timer's duration is out of range"))
}

impl<I: Instant, R: OnResume> Serialize for Timed<I, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if is_snapshot::<S::Error>() {
            return send(self, serializer);
        }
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
        if is_snapshot::<D::Error>() {
            return receive(deserializer);
        }
        let (start, carried): (Option<u128>, u128) = Deserialize::deserialize(deserializer)?;
        let instant = |start| {
            I::decode(start).ok_or_else(|| Error::custom("a timer's start is out of range"))
        };
        Ok(Self::of(start.map(instant).transpose()?, duration::<I, _>(carried)?))
    }
}

impl<I: Instant, R: OnResume> Serialize for Countdown<I, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if is_snapshot::<S::Error>() {
            return send(self, serializer);
        }
        (&self.timer, I::encode_duration(self.usual), I::encode_duration(self.limit))
            .serialize(serializer)
    }
}

impl<'de, I: Instant, R: OnResume> Deserialize<'de> for Countdown<I, R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if is_snapshot::<D::Error>() {
            return receive(deserializer);
        }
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
        let [usual, limit] = [self.countdown.usual, self.countdown.limit].map(I::encode_duration);
        if is_snapshot::<S::Error>() {
            return self.countdown.serialize(serializer);
        } else if usual != limit {
            return Err(S::Error::custom("a `MinDuration` with a new limit has no saved form"));
        }
        (&self.countdown.timer, usual).serialize(serializer)
    }
}

impl<'de, I: Instant, R: OnResume> Deserialize<'de> for MinDuration<I, R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if is_snapshot::<D::Error>() {
            return receive(deserializer).map(|countdown| Self { countdown });
        }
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
