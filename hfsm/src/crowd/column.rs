//! The private arrays of one kind of entity.

use core::any::{Any, TypeId, type_name};
use core::mem;
use core::time::Duration;
use std::boxed::Box;
use std::vec::Vec;

use super::alarms::Alarms;
use super::conflicts::Conflicts;
use super::entity::{Behaviour, Entity, KindVisitor, Me, MessageOf, PublicOf, Shared, View};
use super::error::Error;
use super::id::{EntityId, narrow};
use super::letter::{Delivery, Mail};
use super::losses::Losses;
use super::outbox::{Death, Outbox, Spawns};
use super::parallel;
use super::post::Mailboxes;
use super::queue::{Authored, Queue};
use super::report::{Loss, StepReport};
use super::storage::{List, Storage};
use super::turn::{LocalConstraint, Rows, Turns};

/// Its rows match those of the kind's list in the roster.
pub struct Column<E: Entity> {
    pub kind: usize,
    pub data: Vec<E>,
    pub machines: Vec<E::Machine>,
    pub constraints: Vec<LocalConstraint<E>>,
    alarms: Alarms,
    /// During a frame, the new public state of the rows that stepped. Other rows hold leftovers.
    proposed: Vec<PublicOf<E>>,
    /// Likewise, what they were before it.
    old_data: Vec<E>,
    old_machines: Vec<E::Machine>,
    old_mail: Vec<Mail>,
    spawns: Queue<(E, E::Machine)>,
    /// The spawns that have an id, in order.
    admitted: Vec<Authored<(E, E::Machine)>>,
    /// The copy of a sleeper that is asked for its deadline.
    sleeper: Option<(E, E::Machine)>,
    /// A snapshot only reads the world, so its behaviours get this copy of their entity's data.
    #[cfg(feature = "serde")]
    pub lent: std::sync::Mutex<Option<E>>,
}

/// An entity that joins at the end of the frame.
pub struct Birth<P> {
    pub id: EntityId,
    pub parent: EntityId,
    pub public: P,
    pub is_dropped: bool,
}

/// What the turns of all columns read.
pub struct Round<'a, S: Shared> {
    pub view: &'a View<'a, S>,
    pub delivery: &'a Delivery<S::Message>,
    pub conflicts: &'a Conflicts<S::Public>,
    pub batch: usize,
}

/// What a call outside the entity's turn needs.
pub struct Aside<'a, S: Shared> {
    pub view: View<'a, S>,
    pub outbox: &'a mut Outbox<S::Message>,
}

/// A column, whatever its kind.
pub trait AnyColumn<S: Shared>: Send + Sync {
    fn entity_type(&self) -> TypeId;
    fn is_reactive(&self) -> bool;
    fn producer(&self) -> Box<dyn Spawns>;
    fn as_any(&self) -> &dyn Any;
    fn as_any_mut(&mut self) -> &mut dyn Any;

    fn alarms(&mut self) -> &mut Alarms;
    /// Sets a reactive entity's alarm by asking it.
    fn set_alarm(&mut self, row: usize, aside: &mut Aside<'_, S>);
    /// Adds the rows that are due.
    fn ring(&mut self, woken: &mut Vec<u32>, aside: &mut Aside<'_, S>);

    /// Steps the entities, with one thread for each outbox.
    fn step(
        &mut self,
        round: &Round<'_, S>,
        mailboxes: &Mailboxes,
        outboxes: &mut [Outbox<S::Message>],
    );
    /// Gathers this kind's spawns, and offers each parent and public state to `admit`, in order.
    fn collect(
        &mut self,
        limit: usize,
        report: &mut StepReport,
        losses: &mut Losses<S>,
        admit: &mut Admit<'_, S>,
    );
    fn proposed(&self) -> &[S::Public];
    /// Restores a row that stepped, and returns the mail that it had.
    fn roll_back(&mut self, row: usize, public: &S::Public) -> Mail;
    fn publish(&mut self, woken: Option<&[u32]>, list: &mut List<S::Public>);
    /// Adds the admitted spawns, taking one birth for each.
    fn add_admitted(
        &mut self,
        births: &mut dyn Iterator<Item = Birth<S::Public>>,
        storage: &mut Storage<S::Public>,
        losses: &mut Losses<S>,
    );
    fn leave(&mut self, row: usize, aside: &mut Aside<'_, S>);
    fn swap_remove(&mut self, id: EntityId, row: usize);
    fn shrink_to_fit(&mut self);

    /// Takes over from another column of the same kind, as the next two take one.
    fn take_constraints(&mut self, old: &mut dyn Any);
    /// Checks the entities of `other` against the constraints of this one.
    fn admit(&self, other: &dyn Any) -> Result<(), Error>;
    fn copy_entities(&mut self, other: &dyn Any);
}

/// Returns whether there is room.
pub type Admit<'a, S> = dyn FnMut(EntityId, <S as Shared>::Public) -> bool + 'a;

impl<S: Shared> KindVisitor<S> for Vec<Box<dyn AnyColumn<S>>> {
    fn kind<E: Entity<Shared = S>>(&mut self) {
        self.push(Box::new(Column::<E> {
            kind: self.len(),
            data: Vec::new(),
            machines: Vec::new(),
            constraints: Vec::new(),
            alarms: Alarms::new(),
            proposed: Vec::new(),
            old_data: Vec::new(),
            old_machines: Vec::new(),
            old_mail: Vec::new(),
            spawns: Queue::new(),
            admitted: Vec::new(),
            sleeper: None,
            #[cfg(feature = "serde")]
            lent: std::sync::Mutex::new(None),
        }));
    }
}

impl<E: Entity> Column<E> {
    pub fn allows(&self, data: &E) -> bool {
        self.constraints.iter().all(|holds| holds(data))
    }

    /// Asks a copy, so that it makes no difference who is asked and when.
    fn next_due(&mut self, row: usize, aside: &mut Aside<'_, E::Shared>) -> Option<Duration> {
        let (data, machine) = (&self.data[row], &self.machines[row]);
        let copy = self.sleeper.get_or_insert_with(|| (data.clone(), machine.clone()));
        copy.0.clone_from(data);
        copy.1.clone_from(machine);
        let Aside { view, outbox } = aside;
        let id = view.roster.0.lists[self.kind].ids[row];
        outbox.mark();
        let wait = copy.1.next_due(&mut Me { data: &mut copy.0, id, sender: None, view, outbox });
        outbox.undo();
        wait
    }
}

/// Gives `spare` as many rows as `rows`. What they hold does not matter.
fn match_length<T: Clone>(spare: &mut Vec<T>, rows: &[T]) {
    spare.truncate(rows.len());
    spare.extend_from_slice(&rows[spare.len()..]);
}

impl<E: Entity> AnyColumn<E::Shared> for Column<E> {
    fn entity_type(&self) -> TypeId {
        TypeId::of::<E>()
    }

    fn is_reactive(&self) -> bool {
        E::REACTIVE
    }

    fn producer(&self) -> Box<dyn Spawns> {
        Box::new(self.spawns.producer())
    }

    fn as_any(&self) -> &dyn Any {
        self
    }

    fn as_any_mut(&mut self) -> &mut dyn Any {
        self
    }

    fn alarms(&mut self) -> &mut Alarms {
        &mut self.alarms
    }

    fn set_alarm(&mut self, row: usize, aside: &mut Aside<'_, E::Shared>) {
        if E::REACTIVE {
            let wait = self.next_due(row, aside);
            self.alarms.set(aside.view.roster.0.lists[self.kind].ids[row], wait);
        }
    }

    fn ring(&mut self, woken: &mut Vec<u32>, aside: &mut Aside<'_, E::Shared>) {
        if E::REACTIVE {
            let (mut alarms, storage) =
                (mem::replace(&mut self.alarms, Alarms::new()), &aside.view.roster.0);
            alarms.ring(
                |id| storage.place(id).map(|place| self.next_due(place.row(), aside)),
                |id| woken.extend(storage.place(id).map(|place| narrow(place.row()))),
            );
            self.alarms = alarms;
        }
    }

    fn step(
        &mut self,
        round: &Round<'_, E::Shared>,
        mailboxes: &Mailboxes,
        outboxes: &mut [Outbox<MessageOf<E>>],
    ) {
        let &Round { view, delivery, conflicts, batch } = round;
        let List { ids, public, .. } = &view.roster.0.lists[self.kind];
        match_length(&mut self.proposed, public);
        if conflicts.constraints() > 0 {
            match_length(&mut self.old_data, &self.data);
            match_length(&mut self.old_machines, &self.machines);
            self.old_mail.resize(ids.len(), Mail::default());
        }
        let mut rows = Rows {
            first: 0,
            woken: mailboxes.woken.as_deref(),
            ids,
            data: &mut self.data,
            machines: &mut self.machines,
            mailboxes: &mailboxes.rows,
            public,
            proposed: &mut self.proposed,
            old_data: &mut self.old_data,
            old_machines: &mut self.old_machines,
            old_mail: &mut self.old_mail,
        };
        let count = rows.turns().div_ceil(batch);
        let turns = Turns {
            view,
            delivery,
            conflicts,
            constraints: &self.constraints,
            alarms: &self.alarms,
        };
        let batches = (0..count).map(|_| rows.next_batch(batch));
        parallel::for_each_with(outboxes, batches, |outbox, rows| turns.take(rows, outbox));
    }

    fn collect(
        &mut self,
        limit: usize,
        report: &mut StepReport,
        losses: &mut Losses<E::Shared>,
        admit: &mut Admit<'_, E::Shared>,
    ) {
        let mut admitted = mem::take(&mut self.admitted);
        let mut over_limit = self.spawns.drain(limit, |spawn| admitted.push(spawn));
        admitted.sort_unstable_by_key(Authored::order);
        admitted.retain(|Authored { author, item: (data, machine), .. }| {
            let parent = author.expect("the owner's spawns are not queued");
            let loss = if !self.allows(data) {
                report.dropped_spawns += 1;
                Loss::Rejected
            } else if admit(parent, data.public(machine)) {
                return true;
            } else {
                over_limit = over_limit.saturating_add(1);
                Loss::Full
            };
            losses.spawn(parent, data.unspawned(loss));
            false
        });
        report.spawns_over_limit = report.spawns_over_limit.saturating_add(over_limit);
        self.admitted = admitted;
    }

    fn proposed(&self) -> &[PublicOf<E>] {
        &self.proposed
    }

    fn roll_back(&mut self, row: usize, public: &PublicOf<E>) -> Mail {
        mem::swap(&mut self.data[row], &mut self.old_data[row]);
        mem::swap(&mut self.machines[row], &mut self.old_machines[row]);
        self.proposed[row].clone_from(public);
        self.old_mail[row]
    }

    fn publish(&mut self, woken: Option<&[u32]>, list: &mut List<PublicOf<E>>) {
        let Some(woken) = woken else {
            return mem::swap(&mut self.proposed, &mut list.public);
        };
        for &row in woken {
            mem::swap(&mut self.proposed[row as usize], &mut list.public[row as usize]);
        }
    }

    fn add_admitted(
        &mut self,
        births: &mut dyn Iterator<Item = Birth<PublicOf<E>>>,
        storage: &mut Storage<PublicOf<E>>,
        losses: &mut Losses<E::Shared>,
    ) {
        for (Authored { item: (data, machine), .. }, birth) in self.admitted.drain(..).zip(births) {
            if birth.is_dropped {
                losses.spawn(birth.parent, data.unspawned(Loss::RolledBack));
            } else {
                storage.push(birth.id, self.kind, birth.public);
                self.data.push(data);
                self.machines.push(machine);
            }
        }
    }

    fn leave(&mut self, row: usize, Aside { view, outbox }: &mut Aside<'_, E::Shared>) {
        let (data, id) = (&mut self.data[row], view.roster.0.lists[self.kind].ids[row]);
        outbox.death = Some(Death::Leaving);
        self.machines[row].leave(&mut Me { data, id, sender: None, view, outbox });
        outbox.death = None;
    }

    fn swap_remove(&mut self, id: EntityId, row: usize) {
        if E::REACTIVE {
            self.alarms.set(id, None);
        }
        self.data.swap_remove(row);
        self.machines.swap_remove(row);
    }

    fn shrink_to_fit(&mut self) {
        self.data.shrink_to_fit();
        self.machines.shrink_to_fit();
        self.spawns.shrink_to_fit();
        (self.proposed, self.admitted, self.sleeper) = Default::default();
        (self.old_data, self.old_machines, self.old_mail) = Default::default();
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
            self.alarms.copy_from(&other.alarms);
        }
    }

    fn take_constraints(&mut self, old: &mut dyn Any) {
        if let Some(old) = old.downcast_mut::<Self>() {
            self.constraints = mem::take(&mut old.constraints);
        }
    }
}
