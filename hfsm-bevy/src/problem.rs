//! Reports of machines that cannot do their work.

use std::any::type_name;
use std::error::Error;
use std::fmt;
use std::sync::Arc;

use bevy_ecs::prelude::*;

use crate::behaviour::{Behaviour, ComponentsOf, ResourcesOf};

/// An entity's machine could not do something.
///
/// The plugin logs each as an error and triggers it as an entity event.
/// [`Machines::call`](crate::Machines::call) returns its own instead. That of a chart or a snapshot
/// has their error as its [`source`](Error::source).
#[derive(EntityEvent, Clone, Debug)]
pub struct Problem {
    /// The entity, which may be gone by now. It is `Entity::PLACEHOLDER` for a problem of the whole app.
    pub entity: Entity,
    kind: ProblemKind,
    text: String,
    source: Option<Arc<dyn Error + Send + Sync>>,
}

/// The kind of a [`Problem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ProblemKind {
    /// The entity lacks the machine, is disabled, or does not exist.
    NoMachine,
    /// The entity lacks one of its context's components.
    MissingComponent,
    /// The world lacks one of the context's resources, or the entity of a `Single`.
    MissingResource,
    /// The app lacks Bevy's `TimePlugin`, so time stands still.
    MissingTime,
    /// A call reached a limit and dropped requests or events: see
    /// [`Outcome::looped`](hfsm::Outcome::looped) and [`overflowed`](hfsm::Outcome::overflowed).
    Limit,
    /// A move would have entered a scoped state that has no `Default`, and gave it no value.
    MissingValue,
    /// A marker names a state that the machine does not have.
    UnknownState,
    /// A chart cannot load or start, or one of its expressions or actions failed.
    Chart,
    /// A query names an [`Active`](crate::Active) that no plugin keeps.
    MissingMarker,
    /// The app has a machine and no [`MachinePlugin`](crate::MachinePlugin) for it.
    MissingPlugin,
    /// A machine cannot be saved or restored, or is restored without something.
    Snapshot,
    /// An entity is cloned without its chart, since the chart's host cannot be cloned.
    HostNotCloned,
}

impl Problem {
    pub(crate) fn new<M>(entity: Entity, kind: ProblemKind, what: impl fmt::Display) -> Self {
        Self::named(type_name::<M>(), entity, kind, what)
    }

    pub(crate) fn named(
        machine: &str,
        entity: Entity,
        kind: ProblemKind,
        what: impl fmt::Display,
    ) -> Self {
        Self { entity, ..Self::of_app(kind, format!("`{machine}` of entity {entity} {what}")) }
    }

    pub(crate) fn of_app(kind: ProblemKind, text: String) -> Self {
        Self { entity: Entity::PLACEHOLDER, kind, text, source: None }
    }

    #[cfg(any(feature = "chart", feature = "serde"))]
    pub(crate) fn caused_by(self, error: impl Error + Send + Sync + 'static) -> Self {
        Self { text: format!("{}: {error}", self.text), source: Some(Arc::new(error)), ..self }
    }

    /// Says that the machine cannot do `verb`, for want of what `kind` names.
    pub(crate) fn lack<M: Behaviour>(entity: Entity, kind: ProblemKind, verb: &str) -> Self {
        let reason = match kind {
            ProblemKind::MissingComponent => {
                format!("the entity lacks a component of `{}`", type_name::<ComponentsOf<M>>())
            }
            ProblemKind::MissingResource => {
                format!("the world lacks a part of `{}`", type_name::<ResourcesOf<M>>())
            }
            ProblemKind::MissingTime => "the app lacks Bevy's `TimePlugin`".to_owned(),
            _ => "the entity has no such machine, is disabled or does not exist".to_owned(),
        };
        Self::new::<M>(entity, kind, format_args!("cannot {verb}: {reason}"))
    }

    pub(crate) fn report(self, commands: &mut Commands) {
        log::error!("{self}");
        commands.trigger(self);
    }

    /// What kind of thing went wrong.
    #[must_use]
    pub fn kind(&self) -> ProblemKind {
        self.kind
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Error for Problem {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        Some(self.source.as_deref()?)
    }
}
