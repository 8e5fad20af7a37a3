use std::fmt;

use crate::control::ChartControl;
use crate::host::{Action, Host};

type Callback<C> = Box<dyn Fn(&mut ChartControl<'_>, &mut C) + Send + Sync>;

/// Closures subscribed to a chart's [`Action`]s. One table serves any number of instances, each
/// with its own context `C`.
///
/// ```
/// use hfsm_chart::{Action, Actions, Chart, Instance};
///
/// let chart = Chart::parse("fire.xml", r#"<state id="Burning"/>"#)?;
/// let mut actions = Actions::<u32>::new();
/// let burn = actions.subscribe(Action::Stay(chart.state("Burning")?), |_, fuel| *fuel -= 1);
///
/// let (mut fire, mut fuel) = (Instance::new(&chart), 10);
/// _ = fire.update(&mut actions.with(&mut fuel));
/// actions.unsubscribe(burn);
/// _ = fire.update(&mut actions.with(&mut fuel));
/// assert_eq!(fuel, 9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Actions<C: ?Sized = ()> {
    /// Sorted, so that an action's subscribers are together and oldest first.
    subscribers: Vec<(Subscription, Callback<C>)>,
    next_serial: u64,
}

/// Names one subscriber of the [`Actions`] that returned it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Subscription {
    action: Action,
    serial: u64,
}

impl<C: ?Sized> Actions<C> {
    /// A table with no subscribers.
    #[must_use]
    pub const fn new() -> Self {
        Self { subscribers: Vec::new(), next_serial: 0 }
    }

    /// Calls `callback` on each `action`, after those that subscribed to it earlier.
    pub fn subscribe(
        &mut self,
        action: Action,
        callback: impl Fn(&mut ChartControl<'_>, &mut C) + Send + Sync + 'static,
    ) -> Subscription {
        let subscription = Subscription { action, serial: self.next_serial };
        self.next_serial += 1;
        let place = self.subscribers.partition_point(|row| row.0 < subscription);
        self.subscribers.insert(place, (subscription, Box::new(callback)));
        subscription
    }

    /// Removes a subscriber. False if it was gone already.
    pub fn unsubscribe(&mut self, subscription: Subscription) -> bool {
        let place = self.subscribers.binary_search_by_key(&subscription, |row| row.0);
        place.map(|place| self.subscribers.remove(place)).is_ok()
    }

    /// Calls the subscribers of `action`. This is for a [`Host`] of your own that has a table.
    #[inline]
    pub fn call(&self, action: Action, control: &mut ChartControl<'_>, context: &mut C) {
        let first = self.subscribers.partition_point(|row| row.0.action < action);
        for row in self.subscribers[first..].iter().take_while(|row| row.0.action == action) {
            (row.1)(control, context);
        }
    }

    /// A host that lends `context` to the subscribers.
    pub fn with(&self, context: &mut C) -> impl Host {
        Bound { actions: self, context }
    }
}

struct Bound<'a, 'c, C: ?Sized> {
    actions: &'a Actions<C>,
    context: &'c mut C,
}

impl<C: ?Sized> Host for Bound<'_, '_, C> {
    #[inline]
    fn act(&mut self, action: Action, control: &mut ChartControl<'_>) {
        self.actions.call(action, control, self.context);
    }

    #[inline]
    fn wants_actions(&self) -> bool {
        !self.actions.subscribers.is_empty()
    }
}

impl<C: ?Sized> Default for Actions<C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C: ?Sized> fmt::Debug for Actions<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.subscribers.iter().map(|row| row.0)).finish()
    }
}
