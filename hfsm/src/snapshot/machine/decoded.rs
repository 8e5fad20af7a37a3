//! One machine, from its records to its place. Nothing changes until all has been read and found good.

use super::access::SavedData;
use super::mapping::Mapping;
use super::position::Position;
use super::states::{self, Found};
use super::waiting::Waiting;
use super::{implied, rows};
use crate::rules::{FollowUps, Parts, Steps};
use crate::snapshot::format::records::{Body, Record};
use crate::snapshot::input::Input;
use crate::snapshot::value::Value;
use crate::snapshot::{ChangeKind, Reader, Restore, SnapshotError};
use crate::{StateId, StateInfo, engine};

type Done = Result<(), SnapshotError>;

/// Restores `machine` from the bytes of its `body`.
pub fn restore<M: SavedData<C>, C: ?Sized>(
    machine: &mut M,
    (body, mapping): (Reader<'_>, &Mapping<'_>),
    how: Restore,
    input: &mut Input<'_>,
    context: &mut C,
) -> Done {
    let body = Body::read(body, mapping.table)?;
    let mut decoded =
        Decoded::<M, C>::read(&body, mapping, &machine.parts().states, input, context)?;
    engine::restoring(machine.parts_mut(), |parts| {
        let mut changed = false;
        if how == Restore::Silent {
            let next = decoded.position.configuration.regions();
            states::replace::<M, C>(parts, &mut decoded.staged, next, context);
        } else {
            changed = decoded.go_with_callbacks(parts, context);
            if changed {
                set_timers_again::<M, C>(parts, &body, mapping, input, context);
            }
        }
        decoded.position.install(&mut parts.store);
        // What a limit's expression may raise is dropped with the queue.
        rows::install::<M, C>(&mut decoded.rows, parts, context);
        decoded.waiting.install(&mut parts.store);
        if input.version == 1 {
            implied::infer(&mut parts.store);
        }
        changed
    });
    Ok(())
}

/// An `enter` may have restarted a timer. The saved ones count, so they are decoded once more.
#[inline(never)]
fn set_timers_again<M: SavedData<C>, C: ?Sized>(
    parts: &mut Parts<M>,
    body: &Body<'_>,
    mapping: &Mapping<'_>,
    first: &Input<'_>,
    context: &C,
) {
    let told_already = &mut drop;
    let input = &mut Input {
        dictionary: first.dictionary,
        ..Input::new(first.version, Some(told_already))
    };
    if let Ok(mut again) = Decoded::<M, C>::read(body, mapping, &parts.states, input, context) {
        states::copy_timers::<M, C>(&mut parts.states, &mut again.staged, context);
    }
}

struct Decoded<M: SavedData<C>, C: ?Sized> {
    position: Position<M>,
    waiting: Waiting<M>,
    staged: M::Staged,
    rows: M::StagedRows,
}

impl<M: SavedData<C>, C: ?Sized> Decoded<M, C> {
    fn read(
        body: &Body<'_>,
        mapping: &Mapping<'_>,
        states: &M::States,
        input: &mut Input<'_>,
        context: &C,
    ) -> Result<Self, SnapshotError> {
        input.now = M::clock().and_then(|clock| (clock.now)(context));
        let position = Position::locate(body, mapping, input)?;
        let mut decoded =
            Self { position, waiting: Waiting::EMPTY, staged: M::STAGED, rows: M::STAGED_ROWS };
        let mut loader =
            Loader { decoded: &mut decoded, body, mapping, states, input, context, next: 0 };
        body.records(loader.input.version, &mut |saved, record| loader.take(saved, record))?;
        loader.pass_units(mapping.table.count)?;
        for &id in M::SCOPED.iter().filter(|&&id| mapping.saved(id).is_none()) {
            loader.stage(id, None, None, None)?;
        }
        Ok(decoded)
    }

    /// Switches each region that differs, and tells whether any state got `enter`.
    fn go_with_callbacks(&mut self, parts: &mut Parts<M>, context: &mut C) -> bool {
        // A head that plans in `enter` must find room. The saved plans replace what it adds.
        parts.store.steps = Steps::EMPTY;
        parts.store.queue = FollowUps::EMPTY;
        states::supply::<M, C>(parts, &mut self.staged);
        let mut swap = |states: &mut _| states::swap::<M, C>(states, &mut self.staged);
        let changed = engine::go_to(
            parts,
            &self.position.configuration,
            Restore::WithCallbacks,
            &mut swap,
            context,
        );
        swap(&mut parts.states);
        changed
    }
}

struct Loader<'a, 'i, M: SavedData<C>, C: ?Sized> {
    decoded: &'a mut Decoded<M, C>,
    body: &'a Body<'a>,
    mapping: &'a Mapping<'a>,
    states: &'a M::States,
    input: &'a mut Input<'i>,
    context: &'a C,
    /// The first saved id whose data has yet to come.
    next: usize,
}

impl<M: SavedData<C>, C: ?Sized> Loader<'_, '_, M, C> {
    fn take(&mut self, saved: usize, record: Record<'_>) -> Done {
        let (Decoded { position, waiting, rows, .. }, mapping) = (&mut *self.decoded, self.mapping);
        match record {
            Record::Mark(mark) => position.mark(mark, saved, mapping, self.input),
            Record::Payload(value) => waiting.add_payload::<C>(saved, value, mapping, self.input),
            Record::Step { kind, target, left_over, payload } => waiting.add_step::<C>(
                [saved, target],
                (kind, left_over, payload),
                mapping,
                self.input,
            ),
            Record::Deferred { event, is_due, had } => {
                waiting.add_deferred::<C>((event, is_due, had), mapping, self.input)
            }
            Record::After { target, place, reading } => {
                let id = |saved| mapping.present(saved).map(StateInfo::id);
                let state = id(saved).filter(|&id| position.is_active(id));
                let target = target.map_or(Some(None), |target| id(target).map(Some));
                let Some((state, target)) = state.zip(target) else { return Ok(()) };
                if rows::stage::<M, C>(rows, self.states, (state, target, place), reading) {
                    return Ok(());
                }
                self.input
                    .mend(ChangeKind::Data, SnapshotError::DataDiffers(mapping.names([saved])))
            }
            Record::Data { value, timers } => {
                self.pass_units(saved)?;
                self.next = saved + 1;
                match mapping.present(saved) {
                    Some(state) => self.stage(state.id(), Some(saved), Some(value), timers),
                    None => self.drop_data(saved, value),
                }
            }
        }
    }

    /// Deals with the states before `end` that have no record. Each was a unit struct, or had no value.
    fn pass_units(&mut self, end: usize) -> Done {
        for saved in self.next..end {
            let Some(state) = self.mapping.present(saved) else { continue };
            self.stage(state.id(), Some(saved), Some(Value::ABSENT), None)?;
        }
        Ok(())
    }

    fn stage(
        &mut self,
        id: StateId,
        saved: Option<usize>,
        value: Option<Value<'_>>,
        timers: Option<Reader<'_>>,
    ) -> Done {
        let was_active = saved.is_some_and(|saved| self.body.active.contains(saved));
        let had_no_value = &|| {
            let row = saved.and_then(|saved| self.mapping.table.row(saved));
            row.is_some_and(|row| row.is_headless() || row.is_scoped && !was_active)
        };
        let found = Found {
            value,
            timers,
            had_no_value,
            was_active,
            is_active: self.decoded.position.is_active(id),
        };
        states::stage::<M, C>(
            id,
            &found,
            (&mut self.decoded.staged, self.states),
            self.input,
            self.context,
        )
        .unwrap_or(Ok(()))
    }

    /// The data of a removed state goes with it. But if a new state of its region could take that data, it
    /// may only have been renamed.
    fn drop_data(&mut self, saved: usize, value: Value<'_>) -> Done {
        let mapping = self.mapping;
        if self.body.active.contains(saved) || matches!(value, Value::Positional([])) {
            return Ok(());
        }
        let head = mapping.table.row(saved).and_then(|row| mapping.present(row.parent));
        let siblings = head.into_iter().flat_map(StateInfo::children).map(StateInfo::id);
        let mut added = siblings.filter(|&id| mapping.saved(id).is_none());
        if added.any(|id| states::could_take::<M, C>(id, value, self.input)) {
            self.input.lose(ChangeKind::InactiveState, mapping.names([saved]))?;
        }
        Ok(())
    }
}
