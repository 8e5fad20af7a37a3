//! The machine's inherent methods, each one call into the library.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::Expansion;

/// The method, its `Request`, and its documentation.
const MOVES: [(&str, &str, &str); 4] = [
    ("change_to", "ChangeTo", "Requests a state and its initial sub-states."),
    ("reenter", "Reenter", "Like `change_to`, but an active state leaves and enters again."),
    ("resume", "Resume", "Requests a state and its remembered sub-states, all the way down."),
    ("resume_shallow", "ResumeShallow", "Requests a state and its remembered sub-state."),
];

impl Expansion<'_> {
    pub(super) fn methods(&self) -> TokenStream {
        let Self { parameters, ty, bounds, .. } = self;
        let (calls, requests, queries) = (self.calls(), requests(), queries());
        quote! {
            impl #parameters #ty #bounds {
                #calls
                #requests
                #queries
            }

            impl #parameters ::core::fmt::Display for #ty #bounds {
                fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    ::core::fmt::Display::fmt(&self.parts.store, formatter)
                }
            }
        }
    }

    fn calls(&self) -> TokenStream {
        let Self { context, event, .. } = self;
        let drops_events = self.machine.options.queue.or(self.machine.options.defer).map (|_| {
            quote!(#[must_use = "only `overflowed` and `looped` tell that events were dropped"])
        })
        .unwrap_or_default();
        quote! {
            /// Enters the machine, at the requested states if there are any. Does nothing if it is
            /// already entered.
            #[inline]
            #drops_events
            pub fn enter(&mut self, context: &mut (#context)) -> __api::Outcome {
                __api::Runs::enter(self, context)
            }

            /// Enters the machine if need be, and settles the owner's requests.
            #[inline]
            #drops_events
            pub fn apply(&mut self, context: &mut (#context)) -> __api::Outcome {
                __api::Runs::apply(self, context)
            }

            /// Runs one step: `apply`, then `update` and `transition` of each active state,
            /// outermost first, then the moves that they requested.
            #[inline(always)]
            #drops_events
            pub fn update(&mut self, context: &mut (#context)) -> __api::Outcome {
                __hfsm::update(&mut self.parts, context)
            }

            /// Runs `apply`, fires the timers that are overdue, gives the event to the states that are
            /// active then, and makes the moves that they requested.
            #[inline(always)]
            #drops_events
            pub fn react(&mut self, event: &(#event), context: &mut (#context)) -> __api::Outcome {
                __hfsm::react(&mut self.parts, event, context)
            }

            /// Leaves every active state and drops pending requests. History stays.
            #[inline]
            pub fn leave(&mut self, context: &mut (#context)) {
                __api::Runs::leave(self, context);
            }
        }
    }
}

fn requests() -> TokenStream {
    let moves = MOVES.map(|(method, request, documentation)| {
        let alias = (method == "change_to").then(|| quote!(#[doc(alias = "changeTo")]));
        let (method, request) = (format_ident!("{method}"), format_ident!("{request}"));
        quote! {
            #[doc = #documentation]
            /// The move is made at the start of the next `apply`, `update` or `react`.
            #alias
            #[inline]
            #[track_caller]
            pub fn #method<__S>(&mut self) where Self: __api::Has<__S> {
                __hfsm::owner_request::<Self, __S, { __api::Request::#request as ::core::primitive::u8 }>(self);
            }
        }
    });
    quote! {
        #(#moves)*

        /// Moves nothing: the nearest composite above the state now remembers the sub-state that is or holds it.
        #[inline]
        #[track_caller]
        pub fn schedule<__S>(&mut self) where Self: __api::CanSchedule<__S> {
            __hfsm::owner_schedule::<Self, __S>(self);
        }
    }
}

fn queries() -> TokenStream {
    quote! {
        /// Whether the state is active.
        #[inline]
        #[must_use]
        pub fn is_active<__S>(&self) -> ::core::primitive::bool where Self: __api::Has<__S> {
            __hfsm::is_active::<Self, __S>(self)
        }

        /// Whether the state is inactive and the nearest composite above it remembers the sub-state that is or holds it.
        #[inline]
        #[must_use]
        pub fn is_resumable<__S>(&self) -> ::core::primitive::bool where Self: __api::Has<__S> {
            __hfsm::is_resumable::<Self, __S>(self)
        }

        /// The state's data, whether or not it is active.
        ///
        /// # Panics
        /// If the state is scoped and inactive. `Machine::active_state` does not.
        #[inline]
        #[must_use]
        pub fn state<__S>(&self) -> &__S where Self: __api::Has<__S> {
            __hfsm::state(self)
        }

        /// The state's data, whether or not it is active.
        ///
        /// # Panics
        /// If the state is scoped and inactive. `Machine::active_state` does not.
        #[inline]
        #[must_use]
        pub fn state_mut<__S>(&mut self) -> &mut __S where Self: __api::Has<__S> {
            __hfsm::state_mut(self)
        }
    }
}
