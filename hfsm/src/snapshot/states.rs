//! The data and timers of the states.

use super::data::{Data, SavedData, StateErrand};
use super::{Mapping, Reader, SnapshotError, StateNames, Writer};
use super::{TimerReader, TimerSource, TimerWriter};
use crate::mixin::MixinsOf;
use crate::{Has, Mixin};

/// Appends two blocks for each state: its data and its timers.
pub fn encode<M: SavedData<C>, C: ?Sized>(
    states: &M::States,
    writer: &mut Writer<'_>,
    context: &C,
) -> Result<(), SnapshotError> {
    M::TREE.iter().try_for_each(|state| {
        let mut refused = None;
        let encoded = M::for_state(state.id(), Encode(states, writer, &mut refused, context));
        match refused {
            Some(what) => Err(SnapshotError::cannot_hold(what, state)),
            None if encoded => Ok(()),
            None => Err(SnapshotError::CannotSave(StateNames::of(state.name()))),
        }
    })
}

/// Takes what [`encode`] wrote.
pub fn decode<M: SavedData<C>, C: ?Sized>(
    staged: &mut M::Staged,
    reader: &mut Reader<'_>,
    mapping: &Mapping<'_>,
    context: &C,
) -> Result<(), SnapshotError> {
    let unfit =
        mapping.states().find(|state| !M::for_state(state.id(), Decode(staged, reader, context)));
    unfit.map_or(Ok(()), |state| Err(SnapshotError::DataDiffers(StateNames::of(state.name()))))
}

/// Sets the timers again, from bytes that [`decode`] has accepted.
pub fn reset_timers<M: SavedData<C>, C: ?Sized>(
    states: &mut M::States,
    mut reader: Reader<'_>,
    mapping: &Mapping<'_>,
    context: &C,
) {
    for state in mapping.states() {
        M::for_state(state.id(), ResetTimers(states, &mut reader, context));
    }
}

/// Exchanges each staged state with the machine's.
pub fn swap<M: SavedData<C>, C: ?Sized>(states: &mut M::States, staged: &mut M::Staged) {
    for state in M::TREE.iter() {
        M::for_state(state.id(), Swap(states, staged));
    }
}

struct Encode<'a, 'b, States, C: ?Sized>(
    &'a States,
    &'a mut Writer<'b>,
    &'a mut Option<&'static str>,
    &'a C,
);
struct Decode<'a, 'b, Staged, C: ?Sized>(&'a mut Staged, &'a mut Reader<'b>, &'a C);
struct ResetTimers<'a, 'b, States, C: ?Sized>(&'a mut States, &'a mut Reader<'b>, &'a C);
struct Swap<'a, States, Staged>(&'a mut States, &'a mut Staged);

macro_rules! errand {
    ($errand:ty, |$fields:pat_param, $slot:pat_param| $body:block) => {
        impl<M: SavedData<C>, C: ?Sized> StateErrand<M, C> for $errand {
            fn run<S: Data, X: MixinsOf<S, M, C>>(
                self,
                _: X,
                $slot: fn(&mut M::Staged) -> &mut Option<S>,
            ) -> bool
            where
                M: Has<S>,
            {
                let $fields = self;
                $body
            }
        }
    };
}

errand!(Encode<'_, '_, M::States, C>, |Encode(states, writer, refused, context), _| {
    let state = M::__state(states);
    let encoded = writer.data(state);
    writer.block(|timers| {
        if X::ANY {
            let mut timers = TimerWriter(timers, None);
            X::of_ref(state).save_timers(&mut timers, context);
            *refused = timers.1;
        }
    });
    encoded
});

errand!(Decode<'_, '_, M::Staged, C>, |Decode(staged, reader, context), slot| {
    let Ok(state) = reader.data() else { return false };
    take_timers::<M, C, S, X>(slot(staged).insert(state), reader, context)
});

errand!(ResetTimers<'_, '_, M::States, C>, |ResetTimers(states, reader, context), _| {
    reader.block().is_ok() && take_timers::<M, C, S, X>(M::__state_mut(states), reader, context)
});

errand!(Swap<'_, M::States, M::Staged>, |Swap(states, staged), slot| {
    if let Some(state) = slot(staged) {
        core::mem::swap(M::__state_mut(states), state);
    }
    true
});

/// Tells whether the next block held exactly the timers of this state.
fn take_timers<M: SavedData<C>, C: ?Sized, S, X: MixinsOf<S, M, C>>(
    state: &mut S,
    reader: &mut Reader<'_>,
    context: &C,
) -> bool {
    let mut timers = TimerReader(TimerSource::Saved(reader.block()));
    if X::ANY {
        X::of(state).restore_timers(&mut timers, context);
    }
    matches!(timers.0, TimerSource::Saved(Ok(rest)) if rest.is_empty())
}
