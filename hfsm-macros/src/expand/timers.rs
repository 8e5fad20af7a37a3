//! The two passes over the active states that concern time: their timers, and their deadlines.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Expansion, number, region_number};
use crate::layout::At;

impl Expansion<'_> {
    /// Their items of `Dispatch`. With `#[inline]` the second is compiled only if a program needs it.
    pub(super) fn timers(&self) -> TokenStream {
        let Self { named_context: context, walks, .. } = self;
        let bits = self.layout.all().map(|region| self.constant("mixins", region));
        let polls = self.layout.all().map(|region| self.poll(region));
        let deadlines = self.layout.all().map(|region| self.deadlines(region));
        quote! {
            const POLLS: ::core::primitive::bool = #(#walks::#bits)|* > 1;

            fn poll_regions(m: &mut __hfsm::Parts<Self>, round: &mut __hfsm::Round, context: &mut (#context)) {
                if <Self as __hfsm::Dispatch<#context>>::POLLS {
                    #(#polls)*
                }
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
        let (bits, mixins) = (self.constant("mixins", region), self.name("mixins", region));
        let child =
            if region.is_some() { quote!(cells.current(#index)) } else { quote!(active(#index)) };
        quote! {
            if #walks::#bits > 1 {
                let child = m.store.regions.#child;
                if child != 0 {
                    #walks::#mixins(m, child, __hfsm::PollTimers(round, #index), context);
                }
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
