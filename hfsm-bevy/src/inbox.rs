//! Messages that every machine gets to read.

use std::fmt;

use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;
use bevy_ecs::system::{SystemChangeTick, SystemParam};

use crate::resources::{Resources, SharedResources};

/// A system parameter like `MessageReader`, whose messages each machine reads for itself.
///
/// With a `MessageReader`, as in any system, the first entity to read a message takes it from the rest.
#[derive(SystemParam)]
pub struct Inbox<'w, 's, T: Message> {
    messages: Res<'w, Messages<T>>,
    ticks: SystemChangeTick,
    /// How many messages had ever been written at some earlier runs, for as long as any of them is kept.
    counts: Local<'s, Vec<(Tick, usize)>>,
}

impl<T: Message> Inbox<'_, '_, T> {
    /// The messages since the machine's last step, however often it asks. Bevy keeps each for two frames or a
    /// fixed tick, so a machine that steps less often misses some.
    pub fn read(&self) -> impl Iterator<Item = &T> {
        let (oldest, now) = (self.messages.oldest_message_count(), self.ticks.this_run());
        let end = oldest + self.messages.len();
        let seen =
            self.counts.iter().rfind(|(tick, _)| !tick.is_newer_than(self.ticks.last_run(), now));
        let start = seen.map_or(oldest, |&(_, count)| count.max(oldest));
        (start..end).filter_map(|id| Some(self.messages.get_message(id)?.0))
    }
}

/// A step counts even if no state reads in it. Otherwise what a machine gets would depend on what others do.
impl<T: Message> Drop for Inbox<'_, '_, T> {
    fn drop(&mut self) {
        let oldest = self.messages.oldest_message_count();
        let (end, counts) = (oldest + self.messages.len(), &mut *self.counts);
        counts.retain(|&(_, count)| count > oldest);
        if counts.last().map_or(oldest, |&(_, count)| count) < end {
            counts.push((self.ticks.this_run(), end));
        }
    }
}

impl<T: Message> Resources for Inbox<'static, 'static, T> {
    type Lent<'a> = &'a Inbox<'a, 'a, T>;

    #[inline]
    fn lend<'a>(param: &'a mut Inbox<'_, '_, T>) -> Self::Lent<'a> {
        param
    }
}

impl<T: Message> SharedResources for Inbox<'static, 'static, T> {
    #[inline]
    fn share<'a>(param: &'a Inbox<'_, '_, T>) -> Self::Lent<'a> {
        param
    }
}

impl<T: Message> fmt::Debug for Inbox<'_, '_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Inbox").finish_non_exhaustive()
    }
}
