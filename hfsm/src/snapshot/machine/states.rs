//! The data of the states.
//!
//! A visitor is compiled once for each state, and so is each closure in it. Those that serve timers stand behind
//! `X::ANY`, so that a state with no mixin does not compile them.

use core::marker::PhantomData;

use super::access::{Access, SavedData, StateVisitor, read_loose_timer, state_visitor};
use super::timers::{self, Completion, Hooked};
use crate::mixin::MixinsOf;
use crate::rules::{Parts, Regions};
use crate::snapshot::input::Input;
use crate::snapshot::value::{ReadTimer, Unsaved, Value, is_unit};
use crate::snapshot::{ChangeKind, Reader, SnapshotError, StateNames, Writer};
use crate::snapshot::{TimerReader, TimerSource, TimerWriter};
use crate::{Has, Mixin, StateId};

/// The hooks of a state, with or without mixins.
struct Hooks<M, C: ?Sized, S, X>(PhantomData<fn(&C, M, S, X)>);

impl<M: SavedData<C>, C: ?Sized, S, X: MixinsOf<S, M, C>> Hooks<M, C, S, X> {
    fn saver(state: &S, context: &C) -> impl Fn(&mut TimerWriter<'_, '_>) {
        move |timers| X::of_ref(state).save_timers(timers, context)
    }

    fn restorer(state: &mut S, context: &C) -> impl FnMut(&mut TimerReader<'_>) {
        move |timers| X::of(state).restore_timers(timers, context)
    }

    /// Starts or stops the timers of a state that a restore makes active or inactive.
    fn switch(state: &mut S, [was_active, is_active]: [bool; 2], context: &C) {
        if X::ANY && was_active != is_active {
            let source = if is_active { TimerSource::Start } else { TimerSource::Stop };
            Self::restorer(state, context)(&mut TimerReader(source));
        }
    }
}

/// Appends a record for each state that has data.
pub fn write<M: SavedData<C>, C: ?Sized>(
    parts: &Parts<M>,
    writer: &mut Writer<'_>,
    context: &C,
) -> Result<(), SnapshotError> {
    M::TREE.iter().try_for_each(|state| {
        let written = M::visit_state(state.id(), Write { parts, writer: &mut *writer, context });
        written.unwrap_or(Ok(())).map_err(|error| error.of(state.name()))
    })
}

state_visitor!(Write<'a, 'w>(parts: &'a Parts<M>, writer: &'a mut Writer<'w>, context: &'a C) -> Result<(), Unsaved>, |access| {
    let has_value = access.scoped.is_none() || parts.store.regions.is_active_id(M::ID);
    let (true, Some(state)) = (has_value, M::__value(&parts.states)) else { return Ok(()) };
    let encode: Encode<'_> = &|writer, timers| (access.codec.encode)(writer, state, timers);
    if size_of::<S>() == 0 && encodes_unit(encode) {
        return Ok(());
    }
    if !X::ANY {
        writer.begin_data(M::ID, false);
        return write_value::<M, C>(encode, Hooked(&no_timers), writer, context).map(drop);
    }
    let saver = Hooks::<M, C, S, X>::saver(state, context);
    let hooked = Hooked(&saver);
    let (count, has_limits) = hooked.survey();
    writer.begin_data(M::ID, count > 0);
    let seen = write_value::<M, C>(encode, hooked, writer, context)?;
    if count > 0 {
        let fresh = access.make.filter(|_| has_limits && !writer.is_hashing()).map(|make| make());
        let saver = fresh.as_ref().map(|fresh| Hooks::<M, C, S, X>::saver(fresh, context));
        hooked.write_notes(seen, saver.as_ref().map(|saver| Hooked(saver)), writer);
    }
    Ok(())
});

/// Writes one state's value.
type Encode<'a> = &'a dyn Fn(&mut Writer<'_>, ReadTimer<'_>) -> Result<(), Unsaved>;

fn encodes_unit(encode: Encode<'_>) -> bool {
    is_unit(|scratch| encode(scratch, &mut |_| None))
}

fn no_timers(_: &mut TimerWriter<'_, '_>) {}

/// Gives a bit for each of the first `hooked` timers that serde has met.
fn write_value<M: SavedData<C>, C: ?Sized>(
    encode: Encode<'_>,
    hooked: Hooked<'_>,
    writer: &mut Writer<'_>,
    context: &C,
) -> Result<u64, Unsaved> {
    let mut seen = 0;
    encode(writer, &mut |timer| match hooked.find(|_, address| address == timer.address) {
        Some((place, reading)) => {
            seen |=
                u32::try_from(place).ok().and_then(|place| 1_u64.checked_shl(place)).unwrap_or(0);
            Some(reading)
        }
        None => read_loose_timer::<M, C>(timer, context),
    })?;
    Ok(seen)
}

/// What a snapshot has for one state.
pub struct Found<'a> {
    /// `None` if the state is added.
    pub value: Option<Value<'a>>,
    pub timers: Option<Reader<'a>>,
    /// Whether it was a region with no head, or scoped and inactive. It is slow.
    pub had_no_value: &'a dyn Fn() -> bool,
    pub was_active: bool,
    pub is_active: bool,
}

impl<'a> Found<'a> {
    /// The value for a state of this `size`, unless that is to get its `Default`.
    fn value_for(&self, size: usize) -> Option<Value<'a>> {
        self.value.filter(|value| !(value.is_absent() && size > 0 && (self.had_no_value)()))
    }

    fn notes(&self) -> Reader<'a> {
        self.timers.clone().unwrap_or(Reader::new(&[]))
    }
}

/// Decodes the data of the state `id`. `states` are those that the restore will replace.
pub fn stage<M: SavedData<C>, C: ?Sized>(
    id: StateId,
    found: &Found<'_>,
    (staged, states): (&mut M::Staged, &M::States),
    input: &mut Input<'_>,
    context: &C,
) -> Option<Result<(), SnapshotError>> {
    let name = &|| StateNames::of(M::TREE.at(id).name());
    M::visit_state(id, Stage { name, found, staged, states, input, context })
}

state_visitor!(
    Stage<'a, 'i>(
        name: &'a dyn Fn() -> StateNames,
        found: &'a Found<'a>,
        staged: &'a mut M::Staged,
        states: &'a M::States,
        input: &'a mut Input<'i>,
        context: &'a C,
    ) -> Result<(), SnapshotError>,
    |access| {
        let (slot, is_scoped) = ((access.staged)(staged), access.scoped.is_some());
        if is_scoped && !found.is_active {
            return Ok(());
        }
        if let Some(value) = found.value_for(size_of::<S>()) {
            let built = if is_scoped { None } else { M::__value(states) };
            let is_whole = match (access.codec.decode)(input, value, name) {
                Ok(state) => complete::<M, C, S, X>(slot.insert(state), found, access.make, built, input, context),
                Err(error) => Err(error),
            };
            let error = match is_whole {
                Ok(true) => return Ok(()),
                Ok(false) => SnapshotError::DataDiffers(name()),
                Err(error) => error,
            };
            if is_scoped && access.make.is_none() {
                return Err(error);
            }
            input.mend(ChangeKind::Data, error)?;
        } else if !is_scoped {
            return Ok(());
        }
        match access.make {
            Some(make) => Hooks::<M, C, S, X>::switch(slot.insert(make()), [false, found.is_active], context),
            None if is_scoped => return Err(SnapshotError::DataDiffers(name())),
            None => *slot = None,
        }
        Ok(())
    }
);

/// Completes the timers of a value that has just been decoded, and tells whether they fit. This build's limits are
/// those of the value that `make` gives, or else of the one that the machine was `built` with.
fn complete<M: SavedData<C>, C: ?Sized, S, X: MixinsOf<S, M, C>>(
    state: &mut S,
    found: &Found<'_>,
    make: Option<fn() -> S>,
    built: Option<&S>,
    input: &Input<'_>,
    context: &C,
) -> Result<bool, SnapshotError> {
    let notes = found.notes();
    if !X::ANY {
        return Ok(input.version != 1 || notes.is_empty());
    }
    let (count, has_limits) = Hooked(&Hooks::<M, C, S, X>::saver(state, context)).survey();
    let is_whole = if input.version == 1 {
        timers::apply_positional(notes, &mut Hooks::<M, C, S, X>::restorer(state, context))
    } else if count == 0 {
        return Ok(true);
    } else {
        let fresh = make.filter(|_| has_limits).map(|make| make());
        let saver =
            fresh.as_ref().or(built).map(|built| Hooks::<M, C, S, X>::saver(built, context));
        // A mixin with a list of timers may have other ones in that value.
        let built = saver
            .as_ref()
            .map(|saver| Hooked(saver))
            .filter(|built| fresh.is_some() || built.survey().0 == count);
        let starts_new = found.was_active && !input.has_new_timer;
        Completion { at: input.now, notes, built, starts_new }
            .apply(&mut Hooks::<M, C, S, X>::restorer(state, context))?
    };
    Hooks::<M, C, S, X>::switch(state, [found.was_active, found.is_active], context);
    Ok(is_whole)
}

/// Whether the state `id` has data, and could take all of `value` as that.
pub fn could_take<M: SavedData<C>, C: ?Sized>(
    id: StateId,
    value: Value<'_>,
    like: &Input<'_>,
) -> bool {
    let input = &mut Input { dictionary: like.dictionary, ..Input::new(like.version, None) };
    M::visit_state(id, CouldTake::<M, C> { value, input, of: PhantomData }).unwrap_or(false)
}

state_visitor!(
    CouldTake<'a, 'i>(value: Value<'a>, input: &'a mut Input<'i>, of: PhantomData<fn(&M, &C)>) -> bool,
    |access| {
        let _ = of;
        size_of::<S>() > 0 && (access.codec.decode)(input, value, &|| StateNames::NONE).is_ok()
    }
);

/// Exchanges each staged state with the machine's, if that has a value.
pub fn swap<M: SavedData<C>, C: ?Sized>(states: &mut M::States, staged: &mut M::Staged) {
    for state in M::TREE.iter() {
        M::visit_state(state.id(), Swap::<M, C> { states: &mut *states, staged: &mut *staged });
    }
}

state_visitor!(Swap<'a>(states: &'a mut M::States, staged: &'a mut M::Staged) -> (), |access| {
    if let (Some(state), Some(_)) = ((access.staged)(staged), M::__value(states)) {
        core::mem::swap(M::__state_mut(states), state);
    }
});

/// Lets the staged values of the scoped states that are about to enter wait for them.
pub fn supply<M: SavedData<C>, C: ?Sized>(parts: &mut Parts<M>, staged: &mut M::Staged) {
    for &id in M::SCOPED {
        M::visit_state(id, Supply::<M, C> { parts: &mut *parts, staged: &mut *staged });
    }
}

state_visitor!(Supply<'a>(parts: &'a mut Parts<M>, staged: &'a mut M::Staged) -> (), |access| {
    if parts.store.regions.is_active_id(M::ID) {
        return;
    }
    if let (Some(scoped), Some(value)) = (access.scoped, (access.staged)(staged).take()) {
        (scoped.supply)(&mut parts.store, value);
    }
});

/// Puts the staged states in a machine that silently takes on the configuration `next`.
pub fn replace<M: SavedData<C>, C: ?Sized>(
    parts: &mut Parts<M>,
    staged: &mut M::Staged,
    next: &Regions<M>,
    context: &C,
) {
    // States that exclude each other share their room, so all go before any comes.
    for id in M::SCOPED.iter().copied().chain(M::AFTERS.iter().map(|row| row.state)) {
        M::close_state(parts, id);
    }
    for state in M::TREE.iter() {
        M::visit_state(
            state.id(),
            Replace { parts: &mut *parts, staged: &mut *staged, next, context },
        );
    }
}

state_visitor!(
    Replace<'a>(parts: &'a mut Parts<M>, staged: &'a mut M::Staged, next: &'a Regions<M>, context: &'a C) -> (),
    |access| {
        match ((access.staged)(staged).take(), access.scoped) {
            (Some(value), Some(scoped)) => (scoped.open)(&mut parts.states, value),
            (Some(value), None) => *M::__state_mut(&mut parts.states) = value,
            (None, Some(_)) => {}
            (None, None) => {
                let activity = [parts.store.regions.is_active_id(M::ID), next.is_active_id(M::ID)];
                Hooks::<M, C, S, X>::switch(M::__state_mut(&mut parts.states), activity, context);
            }
        }
    }
);

/// Makes the machine's timers read as the staged ones do.
pub fn copy_timers<M: SavedData<C>, C: ?Sized>(
    states: &mut M::States,
    staged: &mut M::Staged,
    context: &C,
) {
    for state in M::TREE.iter() {
        M::visit_state(
            state.id(),
            CopyTimers::<M, C> { states: &mut *states, staged: &mut *staged, context },
        );
    }
}

state_visitor!(CopyTimers<'a>(states: &'a mut M::States, staged: &'a mut M::Staged, context: &'a C) -> (), |access| {
    if !X::ANY {
        return;
    }
    if let (Some(saved), Some(_)) = ((access.staged)(staged), M::__value(states)) {
        let restorer = &mut Hooks::<M, C, S, X>::restorer(M::__state_mut(states), context);
        timers::copy(Hooked(&Hooks::<M, C, S, X>::saver(saved, context)), restorer);
    }
});
