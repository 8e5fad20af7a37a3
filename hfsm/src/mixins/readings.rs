//! Turns timers into the readings that snapshots hold, and back.

use core::marker::PhantomData;

use super::countdown::Countdown;
use super::saved::Saved;
use crate::snapshot::reading::{Limits, Message, Motion, Now, Reading};
use crate::{Clock, Instant, OnResume, Restarting, Timed};

impl<I: Instant, R: OnResume> Saved<I> for Timed<I, R> {
    fn started(&self) -> Option<I> {
        self.start()
    }

    fn reading(&self, now: Option<I>) -> Reading {
        let carried = I::encode_duration(self.carried);
        let motion =
            match self.start().zip(now).and_then(|(start, now)| start.encode().zip(now.encode())) {
                Some((start, now)) => Motion::Since { start, carried, now },
                None if self.is_running() => Motion::Running,
                None => Motion::Stopped,
            };
        let elapsed = now.map_or(carried, |now| I::encode_duration(self.elapsed_at(now)));
        Reading { unit: I::__UNIT, stage: self.stage(), elapsed, motion, limits: None }
    }

    fn reading_so(reading: &Reading, now: Option<I>) -> Option<Self> {
        let elapsed = I::decode_duration(reading.elapsed).filter(|_| reading.unit == I::__UNIT)?;
        let mut timer = match (reading.motion, now) {
            (Motion::Stopped, _) => Self::of(None, elapsed),
            (_, None) => Self::waiting(elapsed),
            // Floats round differently from another start, so the old one stays if the clock has.
            (Motion::Since { start, carried, now: then }, Some(now))
                if now.encode() == Some(then) =>
            {
                match I::decode(start) {
                    Some(start) => Self::of(Some(start), I::decode_duration(carried)?),
                    None => Self::of(Some(now), elapsed),
                }
            }
            _ => Self::of(now, elapsed),
        };
        timer.set_stage(reading.stage);
        Some(timer)
    }
}

impl<I: Instant, R: OnResume> Saved<I> for Countdown<I, R> {
    fn started(&self) -> Option<I> {
        self.timer.start()
    }

    fn reading(&self, now: Option<I>) -> Reading {
        let [usual, present] = [self.usual, self.limit].map(I::encode_duration);
        Reading { limits: Some(Limits { usual, present }), ..self.timer.reading(now) }
    }

    fn reading_so(reading: &Reading, now: Option<I>) -> Option<Self> {
        let Limits { usual, present } = reading.limits?;
        let (usual, limit) = (I::decode_duration(usual)?, I::decode_duration(present)?);
        Some(Self { timer: Timed::reading_so(reading, now)?, usual, limit })
    }
}

/// The timer of an `after`, whatever the clock of the context `C`.
pub trait SavedRow<C: ?Sized> {
    /// What it reads now.
    fn read(&self, clock: &C) -> Reading;

    /// Whether it can read so.
    fn can_read(&self, reading: &Reading) -> bool;

    /// Makes it read so now, if it can.
    fn set(&mut self, reading: &Reading, clock: &C);
}

impl<I: Instant, C: Clock<Instant = I> + ?Sized> SavedRow<C> for Countdown<I, Restarting, ()> {
    fn read(&self, clock: &C) -> Reading {
        Countdown::<I, _> { timer: self.timer, usual: self.limit, limit: self.limit }
            .reading(Some(clock.now()))
    }

    fn can_read(&self, reading: &Reading) -> bool {
        Countdown::<I, Restarting>::reading_so(reading, None).is_some()
    }

    fn set(&mut self, reading: &Reading, clock: &C) {
        if let Some(saved) = Countdown::<I, _>::reading_so(reading, Some(clock.now())) {
            (self.timer, self.limit) = (saved.timer, saved.limit);
        }
    }
}

/// The clock of the context `C`, for the timers that no hook of a snapshot reaches.
#[derive(Debug)]
pub struct ContextClock<C: ?Sized> {
    pub(crate) now: fn(&C) -> Option<Now>,
    /// What the running timer of this message reads now; `None` if it cannot be on this clock.
    pub(crate) read: fn(&C, &Message) -> Option<Reading>,
}

/// Finds that clock. For a context that has none the constant is that of `NoClock`.
#[derive(Debug)]
pub struct ClockOf<C: ?Sized>(PhantomData<C>);

impl<I: Instant, C: Clock<Instant = I> + ?Sized> ClockOf<C> {
    /// The context's.
    pub const CLOCK: Option<ContextClock<C>> = Some(ContextClock {
        now: |clock| Some(Now { unit: I::__UNIT, packed: clock.now().__pack()? }),
        read: |clock, message| {
            let timer = Timed::<I>::reading_so(&message.reading, Some(I::__unpack(message.at?)?))?;
            Some(Reading { limits: message.reading.limits, ..timer.reading(Some(clock.now())) })
        },
    });
}

/// What that falls back on.
pub trait NoClock<C: ?Sized> {
    /// The context does not tell the time.
    const CLOCK: Option<ContextClock<C>> = None;
}

impl<C: ?Sized> NoClock<C> for ClockOf<C> {}
