//! Working room for a step. It belongs to the thread, so that instances stay small and steps do
//! not allocate.

use std::cell::Cell;
use std::thread::LocalKey;

/// A stack of rooms, since an action may step another instance, which needs one of its own.
pub(crate) struct Spare<T>(Cell<Option<Box<Room<T>>>>);

#[derive(Default)]
struct Room<T> {
    content: T,
    below: Option<Box<Self>>,
}

impl<T: Default> Spare<T> {
    pub const fn new() -> Self {
        Self(Cell::new(None))
    }

    /// The room has whatever the last step left in it. If `step` panics, it is dropped.
    #[inline]
    pub fn lend<R>(key: &'static LocalKey<Self>, step: impl FnOnce(&mut T) -> R) -> R {
        // These fail only while the thread ends, when the room is of no more use.
        let taken = key.try_with(|spare| {
            let mut room = spare.0.take()?;
            spare.0.set(room.below.take());
            Some(room)
        });
        let mut room = taken.ok().flatten().unwrap_or_default();
        let result = step(&mut room.content);
        let _ = key.try_with(|spare| {
            room.below = spare.0.take();
            spare.0.set(Some(room));
        });
        result
    }
}
