//! Interned names. They are valid for one chart and for every chart reloaded from it.

macro_rules! keys {
    ($($(#[$doc:meta])+ $key:ident,)+) => {$(
        $(#[$doc])+
        ///
        /// It stays valid across [`Chart::reload`](crate::Chart::reload). With an unrelated chart
        /// it means something else or nothing.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $key(u32);

        impl $key {
            /// For generated constants. Not part of the API.
            #[doc(hidden)]
            #[must_use]
            #[expect(clippy::cast_possible_truncation, reason = "the file size bounds the count")]
            pub const fn at(index: usize) -> Self {
                Self(index as u32)
            }

            /// A small number that no other key of its kind in the chart has, for indexing a table.
            #[must_use]
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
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
