//! The climb by which a state's request reaches the regions above its target.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Expansion, number};
use crate::model::Kind;

impl Expansion<'_> {
    /// The way in. Every request calls this one function, so the optimiser can merge those of a callback
    /// into one call, which keeps the callback small enough to be inlined.
    pub(super) fn route(&self) -> TokenStream {
        let arms = self.match_region(|region| match region {
            Some(region) if self.composites_above(region) > 0 => {
                self.choose(region, &quote!(choice))
            }
            _ => quote!({}),
        });
        // The number after the last region's stands for the root's.
        let bits = self.layout.regions.len().ilog2() as usize + 1;
        let (mask, bits) = (number((1 << bits) - 1), number(bits));
        let hint = self.route_hint();
        quote! {
            #hint
            fn route(
                regions: &mut __hfsm::Regions<Self>,
                request: ::core::primitive::u32,
            ) {
                let (region, choice) = (request & #mask, request >> #bits);
                #arms
            }
        }
    }

    /// A function for each region that can be asked to switch or be inactive.
    pub(super) fn climbs(&self) -> TokenStream {
        let regions = (0..self.layout.regions.len()).filter(|&at| self.composites_above(at) > 0);
        let functions = regions.map(|region| self.climb(region));
        quote!(#(#functions)*)
    }

    fn climb(&self, region: usize) -> TokenStream {
        let (ty, row, index) = (&self.ty, &self.layout.regions[region], number(region));
        let head = &self.layout.places[row.head];
        // A state runs in an entered machine, where a region with no composite above it is active.
        let above = head.region.filter(|&above| self.composites_above(above) > 0);
        let body = if let Some(above) = above {
            let child = number(head.child);
            let above = self.choose(above, &quote!(__hfsm::passed_up(choice, #child)));
            quote!(if regions.choose(#index, choice) { #above; })
        } else {
            quote!(regions.choose_in_active(#index, choice);)
        };
        let (name, hint) = (self.name("choose", Some(region)), self.climb_hint());
        quote! {
            #hint
            fn #name(regions: &mut __hfsm::Regions<#ty>, choice: ::core::primitive::u32) {
                #body
            }
        }
    }

    fn choose(&self, region: usize, choice: &TokenStream) -> TokenStream {
        let (walks, name) = (&self.walks, self.name("choose", Some(region)));
        quote!(#walks::#name(regions, #choice))
    }

    /// How many composites hold the sub-states of `region`, itself included.
    pub(super) fn composites_above(&self, region: usize) -> usize {
        let heads = self.machine.ancestors(self.layout.regions[region].children[0]);
        heads.filter(|&head| self.machine.nodes[head].kind == Kind::Composite).count()
    }
}
