//! Reports of machines that cannot do their work.

use std::any::type_name;
use std::error::Error;
use std::fmt;

use bevy_ecs::prelude::*;

use crate::Behaviour;
use crate::behaviour::{ComponentsOf, ResourcesOf};

/// An entity's machine could not do something.
///
/// The plugin logs each as an error and triggers it as an entity event.
/// [`Machines::call`](crate::Machines::call) returns its own instead.
#[derive(EntityEvent, Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    entity: Entity,
    cause: Cause,
    text: String,
}

/// The kind of a [`Problem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// The entity lacks the machine, is disabled, or does not exist.
    NoMachine,
    /// The entity lacks one of its context's components.
    MissingComponent,
    /// The world lacks one of the context's resources.
    MissingResource,
    /// The app lacks Bevy's `TimePlugin`, so time stands still.
    MissingTime,
    /// A call reached a limit and dropped requests or events: see
    /// [`Outcome::looped`](hfsm::Outcome::looped) and [`overflowed`](hfsm::Outcome::overflowed).
    Limit,
    /// A marker names a state that the machine does not have.
    UnknownState,
    /// A chart cannot start, or its executable content failed.
    Chart,
}

impl Problem {
    pub(crate) fn new<M>(entity: Entity, cause: Cause, what: impl fmt::Display) -> Self {
        Self { entity, cause, text: format!("`{}` of entity {entity} {what}", type_name::<M>()) }
    }

    /// Says that the machine cannot do `verb`, for want of what `cause` names.
    pub(crate) fn lack<M: Behaviour>(entity: Entity, cause: Cause, verb: &str) -> Self {
        let reason = match cause {
            Cause::MissingComponent => {
                format!("the entity lacks a component of `{}`", type_name::<ComponentsOf<M>>())
            }
            Cause::MissingResource => {
                format!("the world lacks a resource of `{}`", type_name::<ResourcesOf<M>>())
            }
            Cause::MissingTime => "the app lacks Bevy's `TimePlugin`".to_owned(),
            _ => "the entity has no such machine, is disabled or does not exist".to_owned(),
        };
        Self::new::<M>(entity, cause, format_args!("cannot {verb}: {reason}"))
    }

    pub(crate) fn report(self, commands: &mut Commands) {
        log::error!("{self}");
        commands.trigger(self);
    }

    /// The entity, which may be gone by now.
    #[must_use]
    pub fn entity(&self) -> Entity {
        self.entity
    }

    /// What kind of thing went wrong.
    #[must_use]
    pub fn cause(&self) -> Cause {
        self.cause
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Error for Problem {}
