//! Storage of fixed capacity. A machine with no use for it has `()` in its place: even an empty
//! array would raise the machine's alignment.

/// An array of optional values.
pub trait Slots<T> {
    /// No slot is taken.
    const EMPTY: Self;

    /// The slots.
    fn slots(&self) -> &[Option<T>];

    /// The slots.
    fn slots_mut(&mut self) -> &mut [Option<T>];
}

impl<T> Slots<T> for () {
    const EMPTY: Self = ();

    #[inline(always)]
    fn slots(&self) -> &[Option<T>] {
        &[]
    }

    #[inline(always)]
    fn slots_mut(&mut self) -> &mut [Option<T>] {
        &mut []
    }
}

impl<T, const N: usize> Slots<T> for [Option<T>; N] {
    const EMPTY: Self = [const { None }; N];

    #[inline(always)]
    fn slots(&self) -> &[Option<T>] {
        self
    }

    #[inline(always)]
    fn slots_mut(&mut self) -> &mut [Option<T>] {
        self
    }
}

/// The payload type of a machine that has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NoPayload {}

/// The events that states have raised and the machine has yet to handle.
pub trait FollowUps {
    /// The type of those events.
    type Event;
    /// No event is waiting.
    const EMPTY: Self;

    /// Adds an event at the back, or drops it and notes the overflow.
    fn push(&mut self, event: Self::Event);

    /// Takes the event at the front.
    fn pop(&mut self) -> Option<Self::Event>;

    /// Whether no event is waiting.
    fn is_empty(&self) -> bool;

    /// Drops all events, and tells whether the queue has overflowed since it was last reset.
    fn reset(&mut self) -> bool;
}

impl FollowUps for () {
    type Event = ();
    const EMPTY: Self = ();

    fn push(&mut self, (): ()) {}

    fn pop(&mut self) -> Option<()> {
        None
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        true
    }

    #[inline(always)]
    fn reset(&mut self) -> bool {
        false
    }
}

/// A ring of at most `N` events.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Queue<E, const N: usize> {
    events: [Option<E>; N],
    front: u16,
    length: u16,
    overflowed: bool,
}

impl<E, const N: usize> FollowUps for Queue<E, N> {
    type Event = E;
    const EMPTY: Self = Self { events: Slots::EMPTY, front: 0, length: 0, overflowed: false };

    fn push(&mut self, event: E) {
        if usize::from(self.length) == N {
            self.overflowed = true;
        } else {
            self.events[usize::from(self.front + self.length) % N] = Some(event);
            self.length += 1;
        }
    }

    fn pop(&mut self) -> Option<E> {
        let event = self.events[usize::from(self.front) % N].take()?;
        self.length -= 1;
        // An empty queue starts over, so that equal machines compare equal.
        let wraps = self.length == 0 || usize::from(self.front) + 1 == N;
        self.front = if wraps { 0 } else { self.front + 1 };
        Some(event)
    }

    #[inline]
    fn is_empty(&self) -> bool {
        self.length == 0
    }

    fn reset(&mut self) -> bool {
        while self.pop().is_some() {}
        core::mem::take(&mut self.overflowed)
    }
}
