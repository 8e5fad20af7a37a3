//! The pass over the timers of the active states.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Expansion, region_number};
use crate::layout::At;

impl Expansion<'_> {
    /// Its items of `Dispatch`.
    pub(super) fn timers(&self) -> TokenStream {
        let Self { named_context: context, walks, .. } = self;
        let bits = self.layout.all().map(|region| self.constant("mixins", region));
        let polls = self.layout.all().map(|region| self.poll(region));
        let (earliest, has_rows) = (self.row_deadlines(), self.timer_slots.count > 0);
        quote! {
            const POLLS: ::core::primitive::bool = #has_rows | (#(#walks::#bits)|* > 1);

            fn poll_regions(m: &mut __hfsm::Parts<Self>, round: &mut __hfsm::Round, context: &mut (#context)) {
                if <Self as __hfsm::Dispatch<#context>>::POLLS {
                    #(#polls)*
                }
            }

            #earliest
        }
    }

    fn poll(&self, region: At) -> TokenStream {
        let (walks, index) = (&self.walks, region_number(region));
        let (bits, mixins) = (self.constant("mixins", region), self.name("mixins", region));
        let child =
            if region.is_some() { quote!(cells.current(#index)) } else { quote!(active(#index)) };
        let rows = self.poll_rows(region);
        quote! {
            if #walks::#bits > 1 {
                let child = m.store.regions.#child;
                if child != 0 {
                    #walks::#mixins(m, child, __hfsm::PollTimers(round, #index), context);
                }
            }
            #rows
        }
    }
}
