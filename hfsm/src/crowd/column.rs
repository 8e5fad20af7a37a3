//! The private arrays of one kind of entity.

use core::any::{Any, TypeId, type_name};
use core::{iter, mem};
use std::boxed::Box;
use std::sync::Mutex;
use std::vec::Vec;

use rayon::prelude::*;

use super::outbox::{AnyNursery, Nursery, Outbox};
use super::post::{Delivery, Street};
use super::roster::{Frame, List};
use super::runner::lock;
use super::turn::{LocalConstraint, Rows, Turns};
use super::{Entity, EntityId, Error, MessageOf, PublicOf, Roster, Shared, StepReport};

/// Its rows match those of the kind's list in the roster.
pub struct Column<E: Entity> {
    pub kind: usize,
    pub data: Vec<E>,
    pub machines: Vec<E::Machine>,
    pub constraints: Vec<LocalConstraint<E>>,
    /// During a step, the new public state of the rows that stepped. Other rows hold leftovers.
    proposed: Vec<PublicOf<E>>,
    /// Likewise, what they were before it.
    saved: Vec<Option<(E, E::Machine)>>,
    newborn: Nursery<E>,
    /// A snapshot only reads the world, so its behaviours get this copy of their entity's data.
    #[cfg(feature = "serde")]
    pub lent: Mutex<Option<E>>,
}

/// An entity that joins at the end of the step.
pub struct Birth<P> {
    pub id: EntityId,
    pub parent: EntityId,
    pub public: P,
    pub is_dropped: bool,
}

/// How to run one step of a column.
pub struct Shift<'a, S: Shared> {
    pub frame: &'a Frame<S>,
    pub delivery: &'a Delivery<S::Message>,
    pub batch: usize,
    /// The step may be rolled back.
    pub saves: bool,
}

/// A column, whatever its kind.
pub trait AnyColumn<S: Shared>: Send + Sync {
    fn entity_type(&self) -> TypeId;
    fn is_reactive(&self) -> bool;
    fn new_nursery(&self) -> Box<dyn AnyNursery>;
    fn as_any(&self) -> &dyn Any;
    fn as_any_mut(&mut self) -> &mut dyn Any;

    /// Steps the entities, with one thread for each outbox.
    fn step(&mut self, shift: &Shift<'_, S>, street: &mut Street, outboxes: &mut [Outbox<S>]);
    /// Gathers this kind's spawns, and offers each parent and public state to `admit`, in order.
    fn collect(
        &mut self,
        outboxes: &mut [Outbox<S>],
        report: &mut StepReport,
        admit: &mut Admit<'_, S>,
    );
    fn proposed(&self) -> &[S::Public];
    /// Restores a row that stepped.
    fn roll_back(&mut self, row: usize, public: &S::Public);
    fn publish(&mut self, street: &Street, list: &mut List<S::Public>);
    /// Adds the admitted spawns, taking one birth for each.
    fn add_newborn(
        &mut self,
        births: &mut dyn Iterator<Item = Birth<S::Public>>,
        roster: &mut Roster<S>,
    );
    fn swap_remove(&mut self, row: usize);
    /// Takes over from another column of the same kind, as the next two take one.
    fn take_constraints(&mut self, old: &mut dyn Any);
    /// Checks the entities of `other` against the constraints of this one.
    fn admit(&self, other: &dyn Any) -> Result<(), Error>;
    fn copy_entities(&mut self, other: &dyn Any);
}

/// Returns whether there is room.
pub type Admit<'a, S> = dyn FnMut(EntityId, <S as Shared>::Public) -> bool + 'a;

impl<E: Entity> Column<E> {
    pub fn new(kind: usize) -> Self {
        Self {
            kind,
            data: Vec::new(),
            machines: Vec::new(),
            constraints: Vec::new(),
            proposed: Vec::new(),
            saved: Vec::new(),
            newborn: Nursery::<E>::new(),
            #[cfg(feature = "serde")]
            lent: Mutex::new(None),
        }
    }

    pub fn allows(&self, data: &E) -> bool {
        self.constraints.iter().all(|holds| holds(data))
    }
}

impl<E: Entity> AnyColumn<E::Shared> for Column<E> {
    fn entity_type(&self) -> TypeId {
        TypeId::of::<E>()
    }

    fn is_reactive(&self) -> bool {
        E::REACTIVE
    }

    fn new_nursery(&self) -> Box<dyn AnyNursery> {
        Box::new(Nursery::<E>::new())
    }

    fn as_any(&self) -> &dyn Any {
        self
    }

    fn as_any_mut(&mut self) -> &mut dyn Any {
        self
    }

    fn step(
        &mut self,
        shift: &Shift<'_, E::Shared>,
        street: &mut Street,
        outboxes: &mut [Outbox<E::Shared>],
    ) {
        let &Shift { frame, batch, saves, .. } = shift;
        let delivery: &Delivery<MessageOf<E>> = shift.delivery;
        let List { ids, public, .. } = &frame.roster.lists[self.kind];
        self.proposed.truncate(ids.len());
        self.proposed.extend_from_slice(&public[self.proposed.len()..]);
        self.saved.resize_with(if saves { ids.len() } else { 0 }, || None);

        let batches = street.woken.as_ref().map_or(ids.len(), Vec::len).div_ceil(batch);
        let rows = Mutex::new(Rows {
            first: 0,
            woken: street.woken.as_deref(),
            ids,
            data: &mut self.data,
            machines: &mut self.machines,
            mailboxes: &mut street.mailboxes,
            proposed: &mut self.proposed,
            saved: &mut self.saved,
        });
        let turns = Turns { frame, delivery, constraints: &self.constraints };
        let work = |outbox: &mut Outbox<E::Shared>| {
            iter::from_fn(|| lock(&rows).next_batch(batch))
                .for_each(|rows| turns.take(rows, outbox));
        };
        let threads = batches.min(outboxes.len());
        match &mut outboxes[..threads] {
            [] => {}
            [outbox] => work(outbox),
            outboxes => outboxes.par_iter_mut().with_max_len(1).for_each(work),
        }
    }

    fn collect(
        &mut self,
        outboxes: &mut [Outbox<E::Shared>],
        report: &mut StepReport,
        admit: &mut Admit<'_, E::Shared>,
    ) {
        for outbox in &mut *outboxes {
            let limit = outbox.limits.spawns;
            let lost = self.newborn.absorb(outbox.nursery::<E>(), limit);
            report.spawns_over_limit = report.spawns_over_limit.saturating_add(lost);
        }
        for nursery in outboxes.iter_mut().map(Outbox::nursery::<E>) {
            nursery.items.reserve(self.newborn.items.len());
        }
        self.newborn.sort();
        let mut newborn = mem::take(&mut self.newborn.items);
        newborn.retain(|spawn| {
            let (data, machine) = &spawn.item;
            if !self.allows(data) {
                report.dropped_spawns += 1;
                return false;
            }
            spawn.author.is_some_and(|parent| admit(parent, data.public(machine))) || {
                report.spawns_over_limit = report.spawns_over_limit.saturating_add(1);
                false
            }
        });
        self.newborn.items = newborn;
    }

    fn proposed(&self) -> &[PublicOf<E>] {
        &self.proposed
    }

    fn roll_back(&mut self, row: usize, public: &PublicOf<E>) {
        if let Some(saved) = self.saved[row].take() {
            (self.data[row], self.machines[row]) = saved;
            self.proposed[row].clone_from(public);
        }
    }

    fn publish(&mut self, street: &Street, list: &mut List<PublicOf<E>>) {
        let Some(woken) = &street.woken else {
            return mem::swap(&mut self.proposed, &mut list.public);
        };
        for &row in woken {
            mem::swap(&mut self.proposed[row as usize], &mut list.public[row as usize]);
        }
    }

    fn add_newborn(
        &mut self,
        births: &mut dyn Iterator<Item = Birth<PublicOf<E>>>,
        roster: &mut Roster<E::Shared>,
    ) {
        for (spawn, birth) in self.newborn.items.drain(..).zip(births) {
            if !birth.is_dropped {
                roster.push(birth.id, self.kind, birth.public);
                self.data.push(spawn.item.0);
                self.machines.push(spawn.item.1);
            }
        }
    }

    fn swap_remove(&mut self, row: usize) {
        self.data.swap_remove(row);
        self.machines.swap_remove(row);
    }

    fn admit(&self, other: &dyn Any) -> Result<(), Error> {
        let other = other.downcast_ref::<Self>().filter(|_| !self.constraints.is_empty());
        let holds = other.is_none_or(|other| other.data.iter().all(|data| self.allows(data)));
        holds.then_some(()).ok_or(Error::Constraint(type_name::<E>()))
    }

    fn copy_entities(&mut self, other: &dyn Any) {
        if let Some(other) = other.downcast_ref::<Self>() {
            self.data.clone_from(&other.data);
            self.machines.clone_from(&other.machines);
        }
    }

    fn take_constraints(&mut self, old: &mut dyn Any) {
        if let Some(old) = old.downcast_mut::<Self>() {
            self.constraints = mem::take(&mut old.constraints);
        }
    }
}
