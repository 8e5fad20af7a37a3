//! A world between its frames.

use core::any::type_name;
use core::{fmt, iter};
use std::boxed::Box;
use std::sync::Arc;
use std::vec::Vec;

use super::column::Column;
use super::constraint::Constraint;
use super::entity::{Entity, Roster, Shared};
use super::error::Error;
use super::grid::Grid;
use super::id::EntityId;
use super::kinds::HasKind;
use super::letter::Addressed;
use super::neighbours::Neighbours;
use super::pool::Pool;
use super::report::{Limits, Loss};
use super::runner::Runner;
use super::stage::Stage;
use super::visible::Visible;

/// Entities that step together, with the same result on any number of threads.
///
/// In a frame, an entity changes only its own data, and reads the others' public state as it was when
/// the frame began. Its messages arrive in the next frame, ordered by sender. Spawns, deaths and new
/// public state take effect together at the end.
///
/// While a frame is [in flight](Self::start), or after one has panicked, only the shared data and the
/// [`roster`](Self::roster) can be read. Every method that returns a `Result` then fails, with
/// [`Error::Stepping`] or [`Error::Poisoned`]. One that names a type which is not among the world's
/// kinds fails with [`Error::UnknownKind`], except that such a spawn does not compile.
///
/// If your code panics in any other call, the world is unchanged or is poisoned likewise.
///
/// Dropping a world never waits and calls no `leave`. A frame in flight runs to its end, and the threads stop
/// with the last clone of their pool.
pub struct World<S: Shared> {
    pub(super) visible: Arc<Visible<S>>,
    /// `None` while a frame is in flight.
    pub(super) stage: Option<Box<Stage<S>>>,
    pub(super) runner: Runner<S>,
    pub(super) limits: Limits,
    pub(super) skipped_frames: usize,
    pub(super) is_poisoned: bool,
}

#[allow(clippy::missing_errors_doc, reason = "the type lists the errors that all methods share")]
impl<S: Shared> World<S> {
    /// An empty world, with one thread for each core.
    pub fn new(shared: S) -> Self {
        Self::with_pool(shared, Pool::default())
    }

    /// An empty world that steps on `pool`.
    pub fn with_pool(shared: S, pool: Pool) -> Self {
        let stage = Box::new(Stage::new(pool.threads()));
        Self {
            visible: Arc::new(Visible { shared, roster: stage.empty_roster(), steps: 0 }),
            stage: Some(stage),
            runner: Runner::new(pool),
            limits: Limits::default(),
            skipped_frames: 0,
            is_poisoned: false,
        }
    }

    /// The bounds on each frame.
    #[must_use]
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// The bounds on each frame, for setting them.
    pub fn limits_mut(&mut self) -> &mut Limits {
        &mut self.limits
    }

    /// Adds a local constraint: a test that each entity of the kind `E` must pass.
    ///
    /// A message, update or entry that breaks it is undone, with all that it sent and spawned. A spawn
    /// or an edit that breaks it is refused. It fails with [`Error::Constraint`] if an entity breaks it
    /// already.
    pub fn add_local_constraint<E: Entity<Shared = S>>(
        &mut self,
        holds: impl Fn(&E) -> bool + Send + Sync + 'static,
    ) -> Result<(), Error> {
        let column = self.parts()?.0.column_mut::<E>()?;
        if !column.data.iter().all(&holds) {
            return Err(Error::Constraint(type_name::<E>()));
        }
        column.constraints.push(Box::new(holds));
        Ok(())
    }

    /// Adds a global constraint. The owner's spawns and edits are never refused or undone by it, so
    /// they can cause a violation, which each frame then reports.
    pub fn add_global_constraint(
        &mut self,
        constraint: Constraint<S::Public>,
    ) -> Result<(), Error> {
        let (stage, visible) = self.parts()?;
        stage.conflicts.add(constraint, &visible.roster.0);
        Ok(())
    }

    /// The members of the groups that still broke a global constraint after the last frame, in order.
    pub fn violators(&self) -> Result<&[EntityId], Error> {
        Ok(&self.stage()?.conflicts.violators)
    }

    /// The owner's messages that came to nothing in the last frame, with their receivers, in the order sent.
    pub fn lost_messages(
        &self,
    ) -> Result<impl Iterator<Item = (EntityId, &S::Message, Loss)>, Error> {
        let lost = self.stage()?.losses.of_owner.iter();
        Ok(lost.map(|(letter, loss)| (letter.item.to, &letter.item.message, *loss)))
    }

    /// Lets entities find their [neighbours](super::Me::neighbours), by a `position` in two or three
    /// dimensions. One with none is never found. It replaces any earlier call.
    ///
    /// The index is a grid of cubes whose side is `cell_size`: make that about the usual radius of a query. It
    /// is built anew, on all threads, for each frame in which any entity has a turn.
    ///
    /// # Panics
    /// If `cell_size` is not positive and finite.
    pub fn index_positions<const N: usize>(
        &mut self,
        cell_size: f32,
        position: impl Fn(&S::Public) -> Option<[f32; N]> + Send + Sync + 'static,
    ) -> Result<(), Error> {
        const { assert!(N == 2 || N == 3, "a position has two or three coordinates") };
        assert!(
            cell_size > 0.0 && cell_size.is_normal(),
            "a cell's size must be positive and finite"
        );
        self.parts()?.0.grid = Grid::new(cell_size, position);
        Ok(())
    }

    /// Finds entities by where they are now. It builds the index on this thread if they may have moved, and
    /// the next frame then uses that.
    pub fn neighbours(&mut self) -> Result<Neighbours<'_, S::Public>, Error> {
        let (stage, visible) = self.parts()?;
        stage.grid.refresh(&visible.roster.0, 1, usize::MAX);
        Ok(Neighbours::indexed(&stage.grid, &visible.roster.0))
    }

    /// Gives back the memory that buffers have kept from the busiest frame. They grow again as needed.
    pub fn shrink_to_fit(&mut self) -> Result<(), Error> {
        self.guarded(|stage, visible| stage.shrink_to_fit(&mut visible.roster.0))
    }

    /// The shared data.
    #[must_use]
    pub fn shared(&self) -> &S {
        &self.visible.shared
    }

    /// The shared data, for setting the next frame's time and input.
    pub fn shared_mut(&mut self) -> Result<&mut S, Error> {
        Ok(&mut self.parts()?.1.shared)
    }

    /// The shared data together with the roster, for working out something from all entities.
    pub fn shared_mut_and_roster(&mut self) -> Result<(&mut S, &Roster<S>), Error> {
        let Visible { shared, roster, .. } = self.parts()?.1;
        Ok((shared, roster))
    }

    /// Every entity's public state, as the last finished frame or the owner left it.
    #[must_use]
    pub fn roster(&self) -> &Roster<S> {
        &self.visible.roster
    }

    /// The number of finished frames.
    #[must_use]
    pub fn steps(&self) -> u64 {
        self.visible.steps
    }

    /// Adds an entity at once, at the lowest free index. Its machine is entered in the next frame.
    ///
    /// It fails with [`Error::TooManyEntities`] or [`Error::Constraint`].
    pub fn spawn<E: Entity<Shared = S, Machine: Default>, At>(
        &mut self,
        data: E,
    ) -> Result<EntityId, Error>
    where
        S::Kinds: HasKind<E, At>,
    {
        self.spawn_with(data, E::Machine::default())
    }

    /// Like [`spawn`](Self::spawn), with a machine of your own making.
    pub fn spawn_with<E: Entity<Shared = S>, At>(
        &mut self,
        data: E,
        machine: E::Machine,
    ) -> Result<EntityId, Error>
    where
        S::Kinds: HasKind<E, At>,
    {
        Ok(self.spawn_all_with([(data, machine)])?[0])
    }

    /// Spawns all of them or, on an error, none. Returns their ids.
    pub fn spawn_all<E: Entity<Shared = S, Machine: Default>, At>(
        &mut self,
        army: impl IntoIterator<Item = E>,
    ) -> Result<&[EntityId], Error>
    where
        S::Kinds: HasKind<E, At>,
    {
        self.spawn_all_with(army.into_iter().map(|data| (data, E::Machine::default())))
    }

    /// Like [`spawn_all`](Self::spawn_all), with machines of your own making.
    pub fn spawn_all_with<E: Entity<Shared = S>, At>(
        &mut self,
        army: impl IntoIterator<Item = (E, E::Machine)>,
    ) -> Result<&[EntityId], Error>
    where
        S::Kinds: HasKind<E, At>,
    {
        let limit = self.limits.clamped().entities;
        let (stage, Visible { roster: Roster(roster), .. }) = self.parts()?;
        let room = limit.saturating_sub(roster.len());
        let column = stage.column_mut::<E>()?;
        let (kind, first) = (column.kind, column.data.len());

        let mut draft = Draft { column, public: &mut roster.lists[kind].public, kept: first };
        for (number, (data, machine)) in army.into_iter().enumerate() {
            if number == room {
                return Err(Error::TooManyEntities(limit));
            }
            if !draft.column.allows(&data) {
                return Err(Error::Constraint(type_name::<E>()));
            }
            draft.public.push(data.public(&machine));
            draft.column.data.push(data);
            draft.column.machines.push(machine);
        }
        let end = draft.public.len();
        draft.kept = end;
        drop(draft);

        self.change(|stage, Visible { roster: Roster(storage), .. }| {
            for row in first..end {
                let id = storage.next_id(stage.vacancies.take());
                storage.enrol(id, kind);
                stage.post.waking.push(id);
                stage.conflicts.set(id, None, Some(&storage.lists[kind].public[row]));
            }
        })?;
        Ok(&self.roster().0.lists[kind].ids[first..])
    }

    /// Makes an entity's machine leave, and removes it at once. It fails with [`Error::Stale`].
    ///
    /// What it sends arrives in the next frame. What it spawns joins at once, like the owner's spawns.
    pub fn despawn(&mut self, id: EntityId) -> Result<(), Error> {
        self.remove(id, true)
    }

    /// Like [`despawn`](Self::despawn), with no call of `leave`.
    pub fn despawn_silently(&mut self, id: EntityId) -> Result<(), Error> {
        self.remove(id, false)
    }

    fn remove(&mut self, id: EntityId, leaves: bool) -> Result<(), Error> {
        let (limits, place) = (self.limits.clamped(), self.parts()?.1.roster.0.place(id)?);
        self.change(|stage, visible| stage.despawn((id, place), leaves, visible, limits))
    }

    /// Sends a message, which arrives in the next frame before those of entities.
    ///
    /// It fails with [`Error::Stale`] or [`Error::TooManyMessages`].
    pub fn send(&mut self, to: EntityId, message: S::Message) -> Result<(), Error> {
        let limit = self.limits.clamped().messages;
        let (stage, visible) = self.parts()?;
        visible.roster.0.place(to)?;
        stage.post.send_from_owner(Addressed { to, message }, limit)
    }

    /// An entity's private data and machine. It fails with [`Error::Stale`] or [`Error::WrongKind`].
    pub fn get<E: Entity<Shared = S>>(&self, id: EntityId) -> Result<(&E, &E::Machine), Error> {
        let (column, place) = (self.stage()?.column::<E>()?, self.roster().0.place(id)?);
        if place.kind() != column.kind {
            return Err(Error::WrongKind(id));
        }
        Ok((&column.data[place.row()], &column.machines[place.row()]))
    }

    /// Each entity of the kind `E`, in the order of [`Roster::of`].
    pub fn entities<E: Entity<Shared = S>>(
        &self,
    ) -> Result<impl Iterator<Item = (EntityId, &E, &E::Machine)>, Error> {
        let column = self.stage()?.column::<E>()?;
        let rows = iter::zip(&self.roster().0.lists[column.kind].ids, &column.data);
        Ok(rows.zip(&column.machines).map(|((&id, data), machine)| (id, data, machine)))
    }

    /// Changes an entity, and its public state, at once. Requests made of its machine are settled in
    /// the next frame, even if it is reactive, and in each one after that until no constraint undoes them.
    ///
    /// It fails as [`get`](Self::get) does, or with [`Error::Constraint`].
    pub fn edit<E: Entity<Shared = S>>(
        &mut self,
        id: EntityId,
        edit: impl FnOnce(&mut E, &mut E::Machine),
    ) -> Result<(), Error> {
        let (data, machine) = self.get::<E>(id)?;
        let (mut data, mut machine) = (data.clone(), machine.clone());
        edit(&mut data, &mut machine);
        let public = data.public(&machine);

        if !self.stage()?.column::<E>()?.allows(&data) {
            return Err(Error::Constraint(type_name::<E>()));
        }
        let place = self.roster().0.place(id)?;
        self.change(|stage, Visible { roster: Roster(storage), .. }| {
            stage.conflicts.set(id, Some(storage.public(place)), Some(&public));
            storage.lists[place.kind()].public[place.row()] = public;
            stage.post.waking.push(id);
            stage.columns[place.kind()].alarms().set(id, None);
            let column = stage.column_mut::<E>()?;
            (column.data[place.row()], column.machines[place.row()]) = (data, machine);
            Ok(())
        })?
    }

    /// Runs what cannot be left half done. A panic poisons the world.
    pub(super) fn guarded<T>(
        &mut self,
        run: impl FnOnce(&mut Stage<S>, &mut Visible<S>) -> T,
    ) -> Result<T, Error> {
        self.stage()?;
        let (stage, visible) = self
            .stage
            .as_deref_mut()
            .zip(Arc::get_mut(&mut self.visible))
            .ok_or(Error::Stepping)?;
        self.is_poisoned = true;
        let result = run(stage, visible);
        self.is_poisoned = false;
        Ok(result)
    }

    /// The same for a change of who is alive or of what they show.
    fn change<T>(
        &mut self,
        run: impl FnOnce(&mut Stage<S>, &mut Visible<S>) -> T,
    ) -> Result<T, Error> {
        self.guarded(|stage, visible| {
            stage.grid.is_stale = true;
            run(stage, visible)
        })
    }

    pub(super) fn stage(&self) -> Result<&Stage<S>, Error> {
        if self.is_poisoned {
            return Err(Error::Poisoned);
        }
        self.stage.as_deref().ok_or(Error::Stepping)
    }

    pub(super) fn parts(&mut self) -> Result<(&mut Stage<S>, &mut Visible<S>), Error> {
        self.stage()?;
        self.stage.as_deref_mut().zip(Arc::get_mut(&mut self.visible)).ok_or(Error::Stepping)
    }
}

/// Rows that have no ids yet. Those past `kept` go again, on an error or a panic.
struct Draft<'a, E: Entity> {
    column: &'a mut Column<E>,
    public: &'a mut Vec<<E::Shared as Shared>::Public>,
    kept: usize,
}

impl<E: Entity> Drop for Draft<'_, E> {
    fn drop(&mut self) {
        self.public.truncate(self.kept);
        self.column.data.truncate(self.kept);
        self.column.machines.truncate(self.kept);
    }
}

impl<S: Shared> fmt::Debug for World<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("entities", &self.roster().len())
            .field("steps", &self.steps())
            .finish_non_exhaustive()
    }
}
