//! The two passes over the active states that concern time: their timers, and their deadlines.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Expansion, number, region_number};
use crate::layout::At;

impl Expansion<'_> {
    /// Their items of `Dispatch`. With `#[inline]` they are compiled only if a program needs them.
    pub(super) fn timers(&self) -> TokenStream {
        let Self { named_context: context, walks, .. } = self;
        let mixed = self.layout.all().map(|region| self.has_mixins(region));
        let polls = self.layout.all().map(|region| self.poll(region));
        let deadlines = self.layout.all().map(|region| self.deadlines(region));
        quote! {
            const MIXED: ::core::primitive::bool = #(#walks::#mixed)|*;

            #[inline]
            fn poll_regions(m: &mut __hfsm::Parts<Self>, round: &mut __hfsm::Round, context: &mut (#context)) {
                #(#polls)*
            }

            #[inline]
            fn earliest_deadline(m: &__hfsm::Parts<Self>, context: &(#context)) -> ::core::option::Option<::core::primitive::u128> {
                let (regions, states) = (&m.store.regions, &m.states);
                __hfsm::earliest::<#context>(|deadlines| { #(#deadlines)* })
            }
        }
    }

    fn poll(&self, region: At) -> TokenStream {
        let (walks, index) = (&self.walks, region_number(region));
        let (mixed, mixins) = (self.has_mixins(region), self.name("mixins", region));
        quote! {
            if #walks::#mixed && m.store.regions.active(#index) != 0 {
                #walks::#mixins(m, m.store.regions.active(#index), __hfsm::PollTimers(round, #index), context);
            }
        }
    }

    fn deadlines(&self, region: At) -> TokenStream {
        let Self { ty, named_context: context, .. } = self;
        let arms = self.layout.children(region).iter().filter_map(|&id| {
            let (state, as_state, field) = (self.state(id)?, &self.as_state[id], self.field(id));
            let (child, mixins) = (number(self.layout.places[id].child), quote!(<__hfsm::Tells<#state, #ty, #context>>::DEADLINES));
            Some(quote!(#child => #as_state::__deadlines(&states.#field, #mixins, deadlines, context),))
        });
        let index = region_number(region);
        quote!(match regions.active(#index) { #(#arms)* _ => {} })
    }
}
