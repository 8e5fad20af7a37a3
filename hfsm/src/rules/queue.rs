//! The events that states raise.

/// The events that states have raised and the machine has yet to handle.
pub trait FollowUps {
    /// The type of those events.
    type Event;
    /// Whether there is a queue at all.
    const EXISTS: bool = true;
    /// No event is waiting.
    const EMPTY: Self;

    /// Adds an event at the back, or drops it and notes the overflow.
    fn push(&mut self, event: Self::Event);

    /// Takes the event at the front.
    fn pop(&mut self) -> Option<Self::Event>;

    /// Whether no event is waiting.
    fn is_empty(&self) -> bool;

    /// Whether there is no room for another.
    fn is_full(&self) -> bool;

    /// Drops all events, and tells whether the queue has overflowed since it was last reset.
    fn reset(&mut self) -> bool;
}

impl FollowUps for () {
    type Event = ();
    const EXISTS: bool = false;
    const EMPTY: Self = ();

    fn push(&mut self, (): ()) {}

    fn pop(&mut self) -> Option<()> {
        None
    }

    #[inline]
    fn is_empty(&self) -> bool {
        true
    }

    fn is_full(&self) -> bool {
        true
    }

    #[inline]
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
    const EMPTY: Self =
        Self { events: [const { None }; N], front: 0, length: 0, overflowed: false };

    fn push(&mut self, event: E) {
        if self.is_full() {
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

    #[inline]
    fn is_full(&self) -> bool {
        usize::from(self.length) == N
    }

    fn reset(&mut self) -> bool {
        self.events.fill_with(|| None);
        (self.front, self.length) = (0, 0);
        core::mem::take(&mut self.overflowed)
    }
}

#[cfg(test)]
mod tests {
    use super::{FollowUps, Queue};

    #[test]
    fn events_come_in_order_round_the_ring() {
        let mut queue = Queue::<u8, 2>::EMPTY;
        queue.push(1);
        queue.push(2);
        assert_eq!(queue.pop(), Some(1));
        queue.push(3);
        assert_eq!([queue.pop(), queue.pop(), queue.pop()], [Some(2), Some(3), None]);
        assert_eq!(queue, Queue::EMPTY);
    }

    #[test]
    fn an_overflow_is_told_once() {
        let mut queue = Queue::<u8, 1>::EMPTY;
        queue.push(1);
        queue.push(2);
        assert_eq!([queue.reset(), queue.reset(), queue.is_empty()], [true, false, true]);
    }
}
