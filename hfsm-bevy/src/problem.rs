//! Reports of machines that cannot do their work.

use std::any::type_name;
use std::error::Error;
use std::fmt;
use std::sync::Arc;

use bevy_ecs::prelude::*;

use crate::Behaviour;
use crate::behaviour::{ComponentsOf, ResourcesOf};

/// An entity's machine could not do something.
///
/// The plugin logs each as an error and triggers it as an entity event.
/// [`Machines::call`](crate::Machines::call) returns its own instead. That of a chart has the chart's
/// error as its [`source`](Error::source).
#[derive(EntityEvent, Clone, Debug)]
pub struct Problem {
    /// The entity, which may be gone by now.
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
    /// The world lacks one of the context's resources.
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
    /// A chart cannot start, or one of its expressions or actions failed.
    Chart,
}

impl Problem {
    pub(crate) fn new<M>(entity: Entity, kind: ProblemKind, what: impl fmt::Display) -> Self {
        let text = format!("`{}` of entity {entity} {what}", type_name::<M>());
        Self { entity, kind, text, source: None }
    }

    #[cfg(feature = "chart")]
    pub(crate) fn of_chart<M>(entity: Entity, error: impl Error + Send + Sync + 'static) -> Self {
        let problem = Self::new::<M>(entity, ProblemKind::Chart, format_args!("failed: {error}"));
        Self { source: Some(Arc::new(error)), ..problem }
    }

    /// Says that the machine cannot do `verb`, for want of what `kind` names.
    pub(crate) fn lack<M: Behaviour>(entity: Entity, kind: ProblemKind, verb: &str) -> Self {
        let reason = match kind {
            ProblemKind::MissingComponent => {
                format!("the entity lacks a component of `{}`", type_name::<ComponentsOf<M>>())
            }
            ProblemKind::MissingResource => {
                format!("the world lacks a resource of `{}`", type_name::<ResourcesOf<M>>())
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
