//! When each machine next steps, under a cadence that waits for events.

use std::collections::BTreeMap;
use std::time::Duration;

use bevy_ecs::change_detection::{CheckChangeTicks, Tick};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;

/// A time, and a number that keeps the order among equal ones.
type Turn = (Duration, u64);

#[derive(Default)]
struct Sleeper {
    /// When the step is due that an event has asked for.
    event: Option<Duration>,
    turn: Option<Turn>,
    /// Its last step, from which Bevy's change detection counts.
    stepped: Option<Tick>,
}

pub struct Wakes {
    /// From an event to its step.
    delay: Duration,
    sleepers: EntityHashMap<Sleeper>,
    turns: BTreeMap<Turn, Entity>,
    count: u64,
}

impl Wakes {
    pub fn new(delay: Duration) -> Self {
        Self { delay, sleepers: EntityHashMap::default(), turns: BTreeMap::new(), count: 0 }
    }

    pub fn note_event(&mut self, entity: Entity, now: Duration) {
        let at = now.saturating_add(self.delay);
        self.sleepers.entry(entity).or_default().event.get_or_insert(at);
    }

    /// Sets the entity's turn, after a call that has left it free to `sleep` so long.
    pub fn note_call(&mut self, entity: Entity, now: Duration, sleep: Option<Duration>) {
        let (event, turn) =
            self.sleepers.get(&entity).map_or((None, None), |it| (it.event, it.turn));
        let deadline = match sleep {
            // What is due at once can be the event itself, which a synchronous chart has yet to take. If it is
            // a deadline, the entity has its turn already.
            Some(Duration::ZERO) if event.is_some() => turn.map(|turn| turn.0),
            _ => sleep.map(|sleep| now.saturating_add(sleep)),
        };
        self.set_turn(entity, deadline.into_iter().chain(event).min());
    }

    /// Makes the entity due, whatever it waits for.
    pub fn wake(&mut self, entity: Entity, now: Duration) {
        self.sleepers.entry(entity).or_default().event = Some(now);
        self.set_turn(entity, Some(now));
    }

    fn set_turn(&mut self, entity: Entity, at: Option<Duration>) {
        let old = self.sleepers.get(&entity).and_then(|sleeper| sleeper.turn);
        if old.map(|turn| turn.0) == at {
            return;
        }
        self.count += 1;
        let new = at.map(|at| (at, self.count));
        old.and_then(|turn| self.turns.remove(&turn));
        self.turns.extend(new.map(|turn| (turn, entity)));
        self.sleepers.entry(entity).or_default().turn = new;
    }

    /// Those whose turn has come, with their last steps.
    pub fn due(&self, now: Duration) -> impl Iterator<Item = (Entity, Option<Tick>)> {
        let due = self.turns.range(..=(now, u64::MAX));
        due.map(|(_, &entity)| (entity, self.sleepers[&entity].stepped))
    }

    pub fn note_step(&mut self, entity: Entity, tick: Tick) {
        let sleeper = self.sleepers.entry(entity).or_default();
        (sleeper.event, sleeper.stepped) = (None, Some(tick));
    }

    pub fn forget(&mut self, entity: Entity) {
        self.set_turn(entity, None);
        self.sleepers.remove(&entity);
    }

    /// Keeps old ticks from wrapping round.
    pub fn check_ticks(&mut self, check: CheckChangeTicks) {
        for tick in self.sleepers.values_mut().filter_map(|sleeper| sleeper.stepped.as_mut()) {
            tick.check_tick(check);
        }
    }
}
