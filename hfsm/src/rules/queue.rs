//! The events that states raise or defer.

use core::hash::{Hash, Hasher};

use super::words::Words;

/// The events that the machine has yet to handle: first those that are deferred, then those raised.
pub trait FollowUps {
    /// The type of those events.
    type Event;
    /// A bit for each region, if the machine defers and has branches.
    type Lanes: Words;
    /// Whether there is a queue at all.
    const EXISTS: bool = true;
    /// Whether events can be deferred.
    const DEFERS: bool;
    /// No event is waiting.
    const EMPTY: Self;

    /// Adds a raised event at the back, or drops it and notes the overflow.
    fn push(&mut self, event: Self::Event);

    /// Takes the next event to offer. One that was deferred comes with its place.
    fn pop(&mut self) -> Option<(Self::Event, Option<usize>)>;

    /// Puts the event that has just been offered aside: at its old `place`, or else last. Unless its turn
    /// has `changed` a state, it waits for the next that does. Tells whether there was room.
    fn put_aside(&mut self, event: Self::Event, place: Option<usize>, changed: bool) -> bool;

    /// Makes every deferred event due again.
    fn offer_again(&mut self);

    /// Forgets that `branch` has had any of the deferred events.
    fn forget_lane(&mut self, branch: usize);

    /// What the states have made of the event in hand.
    fn offer(&mut self) -> Option<&mut Offer<Self::Lanes>>;

    /// The number of deferred events.
    fn deferred(&self) -> usize;

    /// Drops them.
    fn drop_deferred(&mut self);

    /// The one at `place`, the branches that have had it, and whether it is due to be offered again.
    fn deferred_at(&self, place: usize) -> Option<(&Self::Event, Self::Lanes, bool)>;

    /// Whether no event is due.
    fn is_empty(&self) -> bool;

    /// Whether there is no room for another raised one.
    fn is_full(&self) -> bool;

    /// Drops the raised events, and tells whether any has found no room since the last reset.
    fn reset(&mut self) -> bool;
}

/// What the states have made of one event, in a machine that defers.
#[derive(Clone, Copy, Debug)]
pub struct Offer<Lanes> {
    /// The running callback has deferred it.
    pub is_deferring: bool,
    /// Some state has handled it.
    pub is_taken: bool,
    /// Some state has deferred it, in the branch that is being visited if there is one.
    pub is_deferred: bool,
    /// The branches that have had it, while another deferred it.
    pub had: Lanes,
}

impl<Lanes: Words> Offer<Lanes> {
    const NEW: Self =
        Self { is_deferring: false, is_taken: false, is_deferred: false, had: Lanes::ZERO };
}

impl FollowUps for () {
    type Event = ();
    type Lanes = [u8; 0];
    const EXISTS: bool = false;
    const DEFERS: bool = false;
    const EMPTY: Self = ();

    fn push(&mut self, (): ()) {}

    fn pop(&mut self) -> Option<((), Option<usize>)> {
        None
    }

    fn put_aside(&mut self, (): (), _: Option<usize>, _: bool) -> bool {
        false
    }

    fn offer_again(&mut self) {}

    fn forget_lane(&mut self, _: usize) {}

    fn offer(&mut self) -> Option<&mut Offer<[u8; 0]>> {
        None
    }

    fn deferred(&self) -> usize {
        0
    }

    fn drop_deferred(&mut self) {}

    fn deferred_at(&self, _: usize) -> Option<(&(), [u8; 0], bool)> {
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

/// A ring of at most `N` events, of which `RAISED` can be raised and the rest deferred. `D` is 1 if there is
/// such a rest, and else 0.
#[derive(Clone, Copy, Debug)]
pub struct Queue<E, Lanes, const N: usize, const RAISED: usize, const D: usize> {
    events: [Option<(E, Lanes)>; N],
    front: u16,
    length: u16,
    overflowed: bool,
    /// How many are deferred, and how many of those have been offered since a state last changed.
    counts: [[u16; 2]; D],
    offer: [Offer<Lanes>; D],
}

impl<E: Eq, Lanes: Words, const N: usize, const RAISED: usize, const D: usize> Eq
    for Queue<E, Lanes, N, RAISED, D>
{
}

impl<E: PartialEq, Lanes: Words, const N: usize, const RAISED: usize, const D: usize> PartialEq
    for Queue<E, Lanes, N, RAISED, D>
{
    fn eq(&self, other: &Self) -> bool {
        self.in_order().eq(other.in_order()) && self.counts == other.counts
    }
}

impl<E: Hash, Lanes: Words, const N: usize, const RAISED: usize, const D: usize> Hash
    for Queue<E, Lanes, N, RAISED, D>
{
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.in_order().for_each(|event| event.hash(hasher));
        self.counts.hash(hasher);
    }
}

impl<E, Lanes: Words, const N: usize, const RAISED: usize, const D: usize>
    Queue<E, Lanes, N, RAISED, D>
{
    #[inline]
    fn offered(&self) -> usize {
        self.counts.first().map_or(0, |&[_, offered]| offered.into())
    }

    #[allow(clippy::cast_possible_truncation, reason = "at most 1,024 events are deferred")]
    fn count(&mut self, deferred: usize, offered: usize) {
        self.counts = [[deferred as u16, offered as u16]; D];
    }

    /// Where the ring starts is no part of a machine's state.
    fn in_order(&self) -> impl Iterator<Item = &Option<(E, Lanes)>> {
        (0..self.length.into()).map(|place| &self.events[self.index(place)])
    }

    fn index(&self, place: usize) -> usize {
        // A small processor has no division.
        let index = usize::from(self.front) + place;
        (if index < N { index } else { index - N }).min(N - 1)
    }

    /// Takes the event at `place`. Those before it, which only a machine that defers has, move up.
    fn remove(&mut self, place: usize) -> Option<(E, Lanes)> {
        let removed = self.events[self.index(place)].take()?;
        for place in (0..place).rev() {
            self.events[self.index(place + 1)] = self.events[self.index(place)].take();
        }
        self.length -= 1;
        self.front = if usize::from(self.front) + 1 == N { 0 } else { self.front + 1 };
        Some(removed)
    }
}

impl<E, Lanes: Words, const N: usize, const RAISED: usize, const D: usize> FollowUps
    for Queue<E, Lanes, N, RAISED, D>
{
    type Event = E;
    type Lanes = Lanes;
    const DEFERS: bool = D > 0;
    const EMPTY: Self = Self {
        events: [const { None }; N],
        front: 0,
        length: 0,
        overflowed: false,
        counts: [[0; 2]; D],
        offer: [Offer::NEW; D],
    };

    fn push(&mut self, event: E) {
        if self.is_full() {
            self.overflowed = true;
        } else {
            self.events[self.index(self.length.into())] = Some((event, Lanes::ZERO));
            self.length += 1;
        }
    }

    fn pop(&mut self) -> Option<(E, Option<usize>)> {
        let (deferred, offered) = (self.deferred(), self.offered());
        let (event, had) = if self.is_empty() { None } else { self.remove(offered) }?;
        self.offer = [Offer { had, ..Offer::NEW }; D];
        let place = (offered < deferred).then_some(offered);
        self.count(deferred - usize::from(place.is_some()), offered);
        Some((event, place))
    }

    fn put_aside(&mut self, event: E, place: Option<usize>, changed: bool) -> bool {
        let (deferred, offered) = (self.deferred(), self.offered());
        if deferred == N - RAISED {
            return false;
        }
        let place = place.unwrap_or(deferred);
        for later in (place..self.length.into()).rev() {
            self.events[self.index(later + 1)] = self.events[self.index(later)].take();
        }
        let had = self.offer().map_or(Lanes::ZERO, |offer| offer.had);
        self.events[self.index(place)] = Some((event, had));
        self.length += 1;
        self.count(deferred + 1, offered + usize::from(!changed));
        true
    }

    #[inline]
    fn offer_again(&mut self) {
        self.count(self.deferred(), 0);
    }

    fn forget_lane(&mut self, branch: usize) {
        let waiting = self.events.iter_mut().flatten().map(|(_, had)| had);
        waiting
            .chain(self.offer.iter_mut().map(|offer| &mut offer.had))
            .for_each(|had| had.remove(branch));
    }

    #[inline]
    fn offer(&mut self) -> Option<&mut Offer<Lanes>> {
        self.offer.first_mut()
    }

    #[inline]
    fn deferred(&self) -> usize {
        self.counts.first().map_or(0, |&[deferred, _]| deferred.into())
    }

    fn drop_deferred(&mut self) {
        (0..self.deferred()).for_each(|_| drop(self.remove(0)));
        self.count(0, 0);
    }

    fn deferred_at(&self, place: usize) -> Option<(&E, Lanes, bool)> {
        let (event, had) =
            self.events[self.index(place)].as_ref().filter(|_| place < self.deferred())?;
        Some((event, *had, place >= self.offered()))
    }

    #[inline]
    fn is_empty(&self) -> bool {
        usize::from(self.length) == self.offered()
    }

    #[inline]
    fn is_full(&self) -> bool {
        usize::from(self.length) - self.deferred() == RAISED
    }

    fn reset(&mut self) -> bool {
        let deferred = self.deferred();
        if deferred == 0 {
            self.events.fill_with(|| None);
            (self.front, self.length) = (0, 0);
        }
        while usize::from(self.length) > deferred {
            self.length -= 1;
            self.events[self.index(self.length.into())] = None;
        }
        self.count(deferred, deferred);
        core::mem::take(&mut self.overflowed)
    }
}

#[cfg(test)]
mod tests {
    use super::{FollowUps, Queue};

    type Raised<const N: usize> = Queue<u8, [u8; 0], N, N, 0>;

    #[test]
    fn events_come_in_order_round_the_ring() {
        let mut queue = Raised::<2>::EMPTY;
        queue.push(1);
        queue.push(2);
        assert_eq!(queue.pop(), Some((1, None)));
        queue.push(3);
        assert_eq!(
            [queue.pop(), queue.pop(), queue.pop()],
            [Some((2, None)), Some((3, None)), None]
        );
        assert_eq!(queue, Queue::EMPTY);
    }

    #[test]
    fn an_overflow_is_told_once() {
        let mut queue = Raised::<1>::EMPTY;
        queue.push(1);
        queue.push(2);
        assert_eq!([queue.reset(), queue.reset(), queue.is_empty()], [true, false, true]);
    }

    #[test]
    fn deferred_events_keep_their_places_ahead_of_raised_ones() {
        let mut queue = Queue::<u8, [u8; 0], 3, 1, 1>::EMPTY;
        queue.push(9);
        assert_eq!([1, 2, 3].map(|event| queue.put_aside(event, None, false)), [true, true, false]);
        queue.offer_again();
        assert_eq!(queue.pop(), Some((1, Some(0))));
        assert!(queue.put_aside(1, Some(0), false));
        assert_eq!(
            [queue.pop(), queue.pop(), queue.pop()],
            [Some((2, Some(1))), Some((9, None)), None]
        );
        assert!(!queue.reset() && queue.deferred() == 1);
    }
}
