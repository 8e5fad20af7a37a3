//! The payloads of the owner's requests, and the steps of plans with theirs.

use super::data::{Data, PayloadErrand, SavedData};
use super::{Malformed, Mapping, Reader, SnapshotError, StateNames, Writer, implied};
use crate::rules::{Payloads, Regions, Step, Steps, Store, steps_of};
use crate::{HasPayload, Machine, Request, StateId, StateInfo};

/// The kinds of step. Each is saved as its index here.
const KINDS: [Request; 6] = [
    Request::ChangeTo,
    Request::Reenter,
    Request::Resume,
    Request::Restart,
    Request::Utilize,
    Request::Randomize,
];

/// Appends a block of payloads and a block of steps.
pub fn encode<M: SavedData<C>, C: ?Sized>(
    store: &Store<M>,
    writer: &mut Writer<'_>,
) -> Result<(), SnapshotError> {
    writer.block(|block| {
        let mut targets = M::PAYLOAD_TARGETS.iter().filter(|&&id| store.payloads.holds(id));
        targets.try_for_each(|&target| {
            block.id(target);
            encode_payload::<M, C>(target, EncodeSlot(&store.payloads, block))
        })
    })?;
    writer.block(|block| {
        store.steps.slots().iter().flatten().try_for_each(|step| {
            block.id(step.origin);
            block.count(KINDS.iter().take_while(|&&kind| kind != step.kind).count());
            block.id(step.target);
            block.byte(step.payload.is_some().into());
            let Some(payload) = &step.payload else { return Ok(()) };
            encode_payload::<M, C>(step.target, Encode(payload, block))
        })
    })
}

pub fn decode_payloads<M: SavedData<C>, C: ?Sized>(
    mut block: Reader<'_>,
    mapping: &Mapping<'_>,
) -> Result<M::Payloads, SnapshotError> {
    let mut payloads = M::Payloads::EMPTY;
    while !block.is_empty() {
        let target = mapping.state(&mut block)?;
        let payload = decode_payload::<M, C>(target, &mut block)?;
        Malformed::unless(!payloads.holds(target.id()))?;
        payloads.put(payload);
    }
    Ok(payloads)
}

pub fn decode_steps<M: SavedData<C>, C: ?Sized>(
    mut block: Reader<'_>,
    mapping: &Mapping<'_>,
    regions: &Regions<M>,
) -> Result<M::Steps, SnapshotError> {
    let mut steps = M::Steps::EMPTY;
    while !block.is_empty() {
        let origin = mapping.state(&mut block)?;
        let kind = *KINDS.get(block.number::<usize>()?).ok_or(Malformed)?;
        let target = mapping.state(&mut block)?;
        if kind == Request::Utilize && !M::SCORES || kind == Request::Randomize && !M::ROLLS {
            return Err(SnapshotError::lacks(kind.name(), target));
        }
        let payload =
            block.flag()?.then(|| decode_payload::<M, C>(target, &mut block)).transpose()?;
        let head = origin.parent().ok_or(Malformed)?;
        let plan = &mut steps.slots_mut()[steps_of::<M>(head.id())];
        let slot = plan
            .iter_mut()
            .find(|slot| slot.is_none())
            .ok_or_else(|| SnapshotError::lacks("plans", head))?;
        let left_over = implied::has_left(regions, head.id());
        *slot = Some(Step { left_over, ..Step::new(origin.id(), kind, target.id(), payload) });
    }
    Ok(steps)
}

fn encode_payload<M: SavedData<C>, C: ?Sized>(
    target: StateId,
    encode: impl PayloadErrand<M>,
) -> Result<(), SnapshotError> {
    match M::for_payload(target, encode) {
        Some(true) => Ok(()),
        _ => Err(SnapshotError::CannotSave(StateNames::of(M::TREE.at(target).name()))),
    }
}

fn decode_payload<M: SavedData<C>, C: ?Sized>(
    target: StateInfo<'_>,
    reader: &mut Reader<'_>,
) -> Result<M::Payload, SnapshotError> {
    let mut payload = None;
    M::for_payload(target.id(), Decode(&mut payload, reader))
        .ok_or_else(|| SnapshotError::lacks("payloads", target))?;
    payload.ok_or_else(|| SnapshotError::DataDiffers(StateNames::of(target.name())))
}

struct Encode<'a, 'b, Payload>(&'a Payload, &'a mut Writer<'b>);

impl<M: Machine> PayloadErrand<M> for Encode<'_, '_, M::Payload> {
    fn run<S, V: Data>(self) -> bool
    where
        M: HasPayload<S, Value = V>,
    {
        M::__peek(self.0).is_some_and(|value| self.1.data(value))
    }
}

struct EncodeSlot<'a, 'b, Slots>(&'a Slots, &'a mut Writer<'b>);

impl<M: Machine> PayloadErrand<M> for EncodeSlot<'_, '_, M::Payloads> {
    fn run<S, V: Data>(self) -> bool
    where
        M: HasPayload<S, Value = V>,
    {
        M::__waiting(self.0).is_some_and(|value| self.1.data(value))
    }
}

struct Decode<'a, 'b, Payload>(&'a mut Option<Payload>, &'a mut Reader<'b>);

impl<M: Machine> PayloadErrand<M> for Decode<'_, '_, M::Payload> {
    fn run<S, V: Data>(self) -> bool
    where
        M: HasPayload<S, Value = V>,
    {
        *self.0 = self.1.data().ok().map(M::__wrap);
        self.0.is_some()
    }
}
