//! A marker type for each region, with the climb by which a state's request reaches the regions above.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Expansion, number};
use crate::layout::At;
use crate::model::Kind;

impl Expansion<'_> {
    pub(super) fn routes(&self) -> TokenStream {
        let routes = self.layout.all().map(|region| self.route(region));
        quote! {
            pub struct __Region<const INDEX: ::core::primitive::usize>;

            #(#routes)*
        }
    }

    pub(super) fn marker(&self, region: At) -> TokenStream {
        let index = number(region.unwrap_or(self.layout.regions.len()));
        quote!(__Region<#index>)
    }

    fn route(&self, region: At) -> TokenStream {
        let Self { parameters, ty, bounds, machine, layout, .. } = self;
        let (marker, index) = (self.marker(region), self.index(region));
        let is_composite = |id: usize| machine.nodes[id].kind == Kind::Composite;
        let heads: Vec<_> = machine.ancestors(layout.children(region)[0]).collect();
        let composites = heads.iter().filter(|&&head| is_composite(head)).count();
        // A state runs in an entered machine, where what has no composite above it is active.
        let body = match heads.first() {
            Some(&head) if composites > usize::from(is_composite(head)) => {
                let place = &layout.places[head];
                let (above, child) = (self.marker(place.region), number(place.child));
                quote! {
                    if regions.choose(#index, choice) {
                        <#above>::choose(regions, __hfsm::passed_up(choice, #child));
                    }
                }
            }
            _ if composites > 0 => quote!(regions.choose_in_active(#index, choice);),
            _ => quote!(),
        };
        let schedulable = (composites > 0).then(|| quote!(impl __hfsm::UnderComposite for #marker {}));
        let hint = self.request_hint();
        quote! {
            impl #parameters __hfsm::Route<#ty> for #marker #bounds {
                #hint
                fn choose(regions: &mut __hfsm::Regions<#ty>, choice: ::core::primitive::u32) {
                    #body
                }
            }

            #schedulable
        }
    }
}
