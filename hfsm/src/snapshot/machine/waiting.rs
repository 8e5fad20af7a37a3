//! The values that wait in a machine: the owner's payloads, the steps of plans, and deferred events.

use super::access::{Codec, PayloadVisitor, SavedData, read_loose_timer};
use super::mapping::Mapping;
use crate::rules::{FIRST, FollowUps, Payloads, Step, Steps, Store, Tables, Words, steps_of};
use crate::snapshot::input::Input;
use crate::snapshot::value::{ReadTimer, Unsaved, Value};
use crate::snapshot::{ChangeKind, Reader, SnapshotError, StateNames, Writer};
use crate::{HasPayload, Machine, Request, StateId, StateInfo};

/// Appends a record for each.
pub fn write<M: SavedData<C>, C: ?Sized>(
    store: &Store<M>,
    writer: &mut Writer<'_>,
    context: &C,
) -> Result<(), SnapshotError> {
    let timers: ReadTimer<'_> = &mut |timer| read_loose_timer::<M, C>(timer, context);
    let mut write_payload = |writer: &mut Writer<'_>, target, source| {
        let written = M::visit_payload(target, Encode { source, writer, timers });
        written
            .unwrap_or(Err(Unsaved::Refused))
            .map_err(|error| error.of(M::TREE.at(target).name()))
    };
    for &target in M::PAYLOAD_TARGETS.iter().filter(|&&target| store.payloads.holds(target)) {
        writer.begin_payload(target);
        write_payload(writer, target, Source::Slots(&store.payloads))?;
    }
    for step in store.steps.slots().iter().flatten() {
        writer.begin_step(
            [step.origin, step.target],
            step.kind,
            [step.left_over, step.payload.is_some()],
        );
        step.payload
            .iter()
            .try_for_each(|payload| write_payload(writer, step.target, Source::Step(payload)))?;
    }
    let Some(events) = M::EVENTS else { return Ok(()) };
    for (event, had, is_due) in (0..).map_while(|place| store.queue.deferred_at(place)) {
        let branches = (0..M::REGIONS.len()).filter(|&branch| had.contains(branch));
        writer.begin_deferred(is_due, branches.map(|branch| M::sub_state(branch, FIRST)));
        (events.encode)(writer, event, timers).map_err(|error| error.of(M::TREE.name()))?;
    }
    Ok(())
}

pub struct Waiting<M: Machine> {
    payloads: M::Payloads,
    steps: M::Steps,
    queue: M::Queue,
}

type Done = Result<(), SnapshotError>;

impl<M: Machine> Waiting<M> {
    pub const EMPTY: Self =
        Self { payloads: Payloads::EMPTY, steps: Steps::EMPTY, queue: FollowUps::EMPTY };

    pub fn add_payload<C: ?Sized>(
        &mut self,
        saved: usize,
        value: Value<'_>,
        mapping: &Mapping<'_>,
        input: &mut Input<'_>,
    ) -> Done
    where
        M: SavedData<C>,
    {
        let Some(target) = mapping.present(saved) else {
            return input.lose(ChangeKind::Payload, mapping.names([saved]));
        };
        let payload = decode_payload::<M, C>(target, value, input);
        payload
            .map(|payload| self.payloads.put(payload))
            .or_else(|error| input.mend(ChangeKind::Payload, error))
    }

    /// `step` holds a saved value, and `ends` are its saved origin and target.
    pub fn add_step<C: ?Sized>(
        &mut self,
        ends: [usize; 2],
        (kind, left_over, payload): (Request, bool, Option<Value<'_>>),
        mapping: &Mapping<'_>,
        input: &mut Input<'_>,
    ) -> Done
    where
        M: SavedData<C>,
    {
        // A plan belongs to the head right above its origins.
        let stays = |origin: &StateInfo<'static>| {
            !mapping.has_moved(origin.id()) && mapping.added_heads(*origin).next().is_none()
        };
        let origin = mapping.present(ends[0]).filter(stays);
        let (Some((origin, head)), Some(target)) =
            (origin.zip(origin.and_then(StateInfo::parent)), mapping.present(ends[1]))
        else {
            return input.lose(ChangeKind::PlanStep, mapping.names(ends));
        };
        let mut add = || {
            if kind == Request::Utilize && !M::SCORES || kind == Request::Randomize && !M::ROLLS {
                return Err(lacks(kind.name(), target));
            }
            let payload =
                payload.map(|value| decode_payload::<M, C>(target, value, input)).transpose()?;
            let plan = &mut self.steps.slots_mut()[steps_of::<M>(head.id())];
            let slot =
                plan.iter_mut().find(|slot| slot.is_none()).ok_or_else(|| lacks("plans", head))?;
            *slot = Some(Step { left_over, ..Step::new(origin.id(), kind, target.id(), payload) });
            Ok(())
        };
        add().or_else(|error| input.mend(ChangeKind::PlanStep, error))
    }

    pub fn add_deferred<C: ?Sized>(
        &mut self,
        (event, is_due, mut had): (Value<'_>, bool, Reader<'_>),
        mapping: &Mapping<'_>,
        input: &mut Input<'_>,
    ) -> Done
    where
        M: SavedData<C>,
    {
        let mut lanes = <M::Queue as FollowUps>::Lanes::ZERO;
        while !had.is_empty() {
            let state = mapping.present(mapping.table.id(&mut had)?);
            let mut regions = state
                .into_iter()
                .flat_map(|state| mapping.with_added_heads(state))
                .map(|state| M::node(state.id()).region());
            regions
                .find(|&region| M::is_branch(region))
                .into_iter()
                .for_each(|branch| lanes.insert(branch));
        }
        let mut add = || {
            let no_room = || lacks("defer", M::TREE.root());
            let event = (M::EVENTS.ok_or_else(no_room)?.decode)(input, event, &|| {
                StateNames::of(M::TREE.name())
            })?;
            self.queue.offer().into_iter().for_each(|offer| offer.had = lanes);
            // In another tree it may have found a taker.
            self.queue
                .put_aside(event, None, is_due || !mapping.is_identity())
                .then_some(())
                .ok_or_else(no_room)
        };
        add().or_else(|error| input.mend(ChangeKind::DeferredEvent, error))
    }

    pub fn install(self, store: &mut Store<M>) {
        (store.payloads, store.steps, store.queue) = (self.payloads, self.steps, self.queue);
    }
}

fn lacks(option: &'static str, state: StateInfo<'_>) -> SnapshotError {
    SnapshotError::OptionDiffers { option, state: StateNames::of(state.name()) }
}

fn decode_payload<M: SavedData<C>, C: ?Sized>(
    target: StateInfo<'_>,
    value: Value<'_>,
    input: &mut Input<'_>,
) -> Result<M::Payload, SnapshotError> {
    let decoded = M::visit_payload(target.id(), Decode { target: target.id(), value, input });
    decoded.unwrap_or_else(|| Err(lacks("payloads", target)))
}

enum Source<'a, M: Machine> {
    Slots(&'a M::Payloads),
    Step(&'a M::Payload),
}

struct Encode<'a, 's, 'w, M: Machine> {
    source: Source<'s, M>,
    writer: &'a mut Writer<'w>,
    timers: ReadTimer<'a>,
}

impl<M: Machine> PayloadVisitor<M> for Encode<'_, '_, '_, M> {
    type Output = Result<(), Unsaved>;

    fn visit<S, V>(self, codec: Codec<V>) -> Self::Output
    where
        M: HasPayload<S, Value = V>,
    {
        let value = match self.source {
            Source::Slots(slots) => M::__waiting(slots),
            Source::Step(payload) => M::__peek(payload),
        };
        (codec.encode)(self.writer, value.ok_or(Unsaved::Refused)?, self.timers)
    }
}

struct Decode<'a, 'i> {
    target: StateId,
    value: Value<'a>,
    input: &'a mut Input<'i>,
}

impl<M: Machine> PayloadVisitor<M> for Decode<'_, '_> {
    type Output = Result<M::Payload, SnapshotError>;

    fn visit<S, V>(self, codec: Codec<V>) -> Self::Output
    where
        M: HasPayload<S, Value = V>,
    {
        (codec.decode)(self.input, self.value, &|| StateNames::of(M::TREE.at(self.target).name()))
            .map(M::__wrap)
    }
}
