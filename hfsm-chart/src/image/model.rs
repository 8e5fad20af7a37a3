//! What an image holds. Its lists of states are in document order.

use std::sync::Arc;
use std::time::Duration;

use crate::event::{Event, Origin};
use crate::script::SavedScript;
use crate::service::Service;
use crate::value::Value;

/// In the order of their numbers in a snapshot.
pub(super) const ORIGINS: [Origin; 5] =
    [Origin::Host, Origin::Sent, Origin::Delayed, Origin::Raised, Origin::Platform];

pub(super) type Text = Arc<str>;

#[derive(Default)]
pub(super) struct Image {
    pub active: Vec<Text>,
    /// Each state with a history, and what it remembers.
    pub history: Vec<(Text, Vec<Text>)>,
    pub properties: Vec<Property>,
    /// The pending events of a synchronous chart.
    pub events: Vec<Text>,
    pub session: Option<SessionImage>,
}

pub(super) struct Property {
    pub name: Text,
    /// Its truth in a synchronous chart, and whether it is bound in SCXML.
    pub bit: bool,
    pub value: Value,
    /// The digest of its `<data>`, if it still has the value that this gave it.
    pub first_value: Option<u64>,
}

/// Its events have names and no keys.
#[derive(Default)]
pub(super) struct SessionImage {
    pub id: u64,
    pub generated_ids: u64,
    pub clock: Duration,
    pub now: Duration,
    pub has_new_data: bool,
    pub has_overflowed: bool,
    pub queue: Vec<Waiting>,
    pub event: Option<Event>,
    pub result: Option<Value>,
    /// `None` in version 1.
    pub details: Option<Details>,
}

pub(super) struct Waiting {
    pub due: Duration,
    pub event: Event,
    /// Whether some transition named it.
    pub is_awaited: bool,
}

#[derive(Default)]
pub(super) struct Details {
    /// That of the chart.
    pub digest: u64,
    pub seed: u64,
    /// The states with no `id` that the image names, each with its clues.
    pub unnamed: Vec<(Text, Vec<u64>)>,
    /// The compound and parallel states that have finished.
    pub finished: Vec<Text>,
    pub script: Option<SavedScript>,
    pub invocations: Vec<InvocationImage>,
}

pub(super) struct InvocationImage {
    pub state: Text,
    /// That of its `<invoke>`, within the state.
    pub name: Text,
    pub id: Text,
    pub invoked: InvokedImage,
}

pub(super) enum InvokedImage {
    Ended,
    Service(Service),
    /// With its source.
    Chart(Text, Box<Image>),
}

impl Image {
    /// The host's services in it, at any depth.
    pub fn services(&self) -> Vec<Service> {
        let details = self.session.iter().filter_map(|session| session.details.as_ref());
        details
            .flat_map(|details| &details.invocations)
            .flat_map(InvocationImage::services)
            .collect()
    }
}

impl InvocationImage {
    pub fn services(&self) -> Vec<Service> {
        match &self.invoked {
            InvokedImage::Ended => Vec::new(),
            InvokedImage::Service(service) => vec![service.clone()],
            InvokedImage::Chart(_, image) => image.services(),
        }
    }
}
