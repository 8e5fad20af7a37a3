//! Names that have been looked up. A key stands for its name, in every version of its chart.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use crate::digest::Digest;

/// What every kind of key holds. Only the name counts when two are compared.
#[derive(Clone, Copy)]
pub(crate) struct Name {
    pub digest: u64,
    /// Where the name is in the chart that gave the key. Another version may have it elsewhere.
    pub index: u32,
    /// Tells a name that an edit has removed from one of an unrelated chart.
    pub family: u32,
}

impl Name {
    #[expect(clippy::cast_possible_truncation, reason = "the file size bounds the count")]
    pub fn new(index: usize, name: &str, family: u32) -> Self {
        Self { digest: Digest::of(name).0, index: index as u32, family }
    }
}

impl PartialEq for Name {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

impl Eq for Name {}

impl PartialOrd for Name {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Name {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.digest.cmp(&other.digest)
    }
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest.hash(state);
    }
}

/// What a table of names needs of each kind of key.
pub(crate) trait Key: Copy + fmt::Debug {
    fn new(name: Name) -> Self;
    fn name(self) -> Name;
}

macro_rules! keys {
    ($($(#[$doc:meta])+ $key:ident,)+) => {$(
        $(#[$doc])+
        ///
        /// It stands for the name, so it holds for every version of the chart, however that was
        /// loaded. If an edit removes the name, it names nothing. To save one, save the name.
        ///
        /// A key from a chart with another file name makes an instance panic, unless its own chart
        /// has the key's name too.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $key(Name);

        impl Key for $key {
            fn new(name: Name) -> Self {
                Self(name)
            }

            #[inline]
            fn name(self) -> Name {
                self.0
            }
        }

        impl fmt::Debug for $key {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($key)).field(&self.0.index).finish()
            }
        }

        impl $key {
            /// For generated constants. Not part of the API.
            #[doc(hidden)]
            #[must_use]
            pub const fn at(index: u32, digest: u64, family: u32) -> Self {
                Self(Name { digest, index, family })
            }

            /// A small number that no other key of its kind in the chart has, for indexing a table.
            /// It stays the same across [`Chart::reload`](crate::Chart::reload), but not when an
            /// edited file is loaded anew.
            #[must_use]
            #[inline]
            pub const fn index(self) -> usize {
                self.0.index as usize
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
