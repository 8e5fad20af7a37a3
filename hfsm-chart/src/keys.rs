//! Interned names. They are valid for one chart and for every chart reloaded from it.

use std::fmt;

/// What [`Names`](crate::names::Names) needs of each kind of key.
pub(crate) trait Key: Copy + Eq + fmt::Debug {
    fn new(index: usize, name: &str) -> Self;
    fn index(self) -> usize;
}

/// FNV-1a.
const fn hash(name: &str) -> u32 {
    let (mut hash, mut rest) = (0x811C_9DC5_u32, name.as_bytes());
    while let [first, others @ ..] = rest {
        (hash, rest) = ((hash ^ *first as u32).wrapping_mul(0x0100_0193), others);
    }
    hash
}

macro_rules! keys {
    ($($(#[$doc:meta])+ $key:ident,)+) => {$(
        $(#[$doc])+
        ///
        /// It stays valid across [`Chart::reload`](crate::Chart::reload). It is not for saving:
        /// it may differ when an edited file is loaded anew.
        ///
        /// An instance of an unrelated chart takes it to name nothing. A debug build panics instead,
        /// if that chart has another name at this [`index`](Self::index).
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $key {
            index: u32,
            name_hash: u32,
        }

        impl Key for $key {
            fn new(index: usize, name: &str) -> Self {
                Self::at(index, name)
            }

            #[inline]
            fn index(self) -> usize {
                self.index()
            }
        }

        impl fmt::Debug for $key {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($key)).field(&self.index).finish()
            }
        }

        impl $key {
            /// For generated constants. Not part of the API.
            #[doc(hidden)]
            #[must_use]
            #[expect(clippy::cast_possible_truncation, reason = "the file size bounds the count")]
            pub const fn at(index: usize, name: &str) -> Self {
                Self { index: index as u32, name_hash: hash(name) }
            }

            /// A small number that no other key of its kind in the chart has, for indexing a table.
            #[must_use]
            #[inline]
            pub const fn index(self) -> usize {
                self.index as usize
            }
        }
    )+};
}

keys! {
    /// Names a state or pseudo-state. See [`Chart::state`](crate::Chart::state).
    StateKey,
    /// Names an event. See [`Chart::event`](crate::Chart::event).
    EventKey,
    /// Names a property, or an SCXML `<data>`. See [`Chart::property`](crate::Chart::property).
    PropertyKey,
    /// Names a transition by its source, events and targets. See
    /// [`Chart::transitions`](crate::Chart::transitions).
    TransitionKey,
}
