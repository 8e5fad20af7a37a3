//! Lends the shared heads to the states below them.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::parse_quote;

use super::{Expansion, at};
use crate::layout::At;

impl Expansion<'_> {
    /// The heads that are listed in `share`, and those that are scoped.
    fn shared(&self) -> Vec<usize> {
        let (listed, nodes) = (self.ids(self.machine.options.shared()), &self.machine.nodes);
        let scoped = (0..nodes.len())
            .filter(|&id| self.machine.is_scoped(id) && !nodes[id].children.is_empty());
        scoped.filter(|id| !listed.contains(id)).chain(listed.clone()).collect()
    }

    fn shares(&self) -> bool {
        !self.machine.options.shared().is_empty()
            || self.scope_slots.count > 0 && !self.shared().is_empty()
    }

    pub(super) fn heads_layout(&self) -> TokenStream {
        let ty = &self.ty;
        let heads = if self.shares() {
            let generics = self.heads_generics();
            let (_, arguments, _) = generics.split_for_impl();
            quote!(__Heads #arguments)
        } else {
            quote!(())
        };
        quote!(type Heads<'__h> = #heads where #ty: '__h;)
    }

    fn heads_generics(&self) -> syn::Generics {
        let mut generics = self.machine.header.generics.clone();
        generics.params.insert(0, parse_quote!('__h));
        generics
    }

    /// The heads that the sub-states of `region` can reach, borrowed from `m`.
    pub(super) fn borrow_heads(&self, region: At) -> TokenStream {
        self.heads_of(region, false)
    }

    /// The same for states that have yet to enter. A scoped head that has a new value waiting is left out, so
    /// that they reach that one.
    pub(super) fn borrow_pending_heads(&self, region: At) -> TokenStream {
        self.heads_of(region, true)
    }

    fn heads_of(&self, region: At, are_pending: bool) -> TokenStream {
        if !self.shares() {
            return quote!(());
        }
        let fields = self.shared().into_iter().map(|head| {
            let (field, value) =
                (self.field(head), self.value_in(head, &quote!(m.states), &quote!(&mut)));
            let (ty, state, first) = (&self.ty, self.state(head), self.layout.children(region)[0]);
            if head == first || !self.machine.contains(head, first) {
                quote!(#field: ::core::option::Option::None)
            } else if are_pending && self.machine.is_scoped(head) {
                quote!(#field: #value.filter(|_| !__hfsm::waits::<#ty, #state>(&m.store)))
            } else {
                quote!(#field: #value)
            }
        });
        let ty = &self.ty;
        quote!(__Heads { #(#fields,)* of: ::core::marker::PhantomData::<fn() -> #ty> })
    }

    pub(super) fn heads(&self) -> TokenStream {
        let Self { ty, bounds, .. } = self;
        let shared = self.shared();
        if shared.is_empty() {
            return TokenStream::new();
        }
        let generics = self.heads_generics();
        let (fields, heads) =
            (shared.iter().map(|&id| self.field(id)), shared.iter().map(|&id| self.state(id)));
        let impls = shared.iter().map(|&head| self.below_impls(head));
        quote! {
            pub struct __Heads #generics #bounds {
                #(#fields: ::core::option::Option<&'__h mut #heads>,)*
                of: ::core::marker::PhantomData<fn() -> #ty>,
            }

            #(#impls)*
        }
    }

    fn below_impls(&self, id: usize) -> TokenStream {
        let Self { parameters, ty, bounds, .. } = self;
        let (head, field) = (self.state(id), self.field(id));
        let [waiting, waiting_mut] = [quote!(__waiting(payloads)), quote!(__waiting_mut(payloads))]
            .map(|slot| {
                self.machine
                    .is_scoped(id)
                    .then(|| quote!(.or_else(|| <#ty as __api::HasPayload<#head>>::#slot)))
            });
        let below = (id + 1..self.machine.nodes[id].end).filter_map(|id| self.state(id));
        let impls = below.map(|state| {
            quote_spanned! {at(state)=>
                impl #parameters __api::Below<#ty, #head> for #state #bounds {
                    #[inline]
                    fn __head<'__a, '__h>(
                        heads: &'__a <#ty as __hfsm::Layout>::Heads<'__h>,
                        payloads: &'__a <#ty as __hfsm::Layout>::Payloads,
                    ) -> ::core::option::Option<&'__a #head> where #ty: '__h {
                        heads.#field.as_deref() #waiting
                    }

                    #[inline]
                    fn __head_mut<'__a, '__h>(
                        heads: &'__a mut <#ty as __hfsm::Layout>::Heads<'__h>,
                        payloads: &'__a mut <#ty as __hfsm::Layout>::Payloads,
                    ) -> ::core::option::Option<&'__a mut #head> where #ty: '__h {
                        heads.#field.as_deref_mut() #waiting_mut
                    }
                }
            }
        });
        quote!(#(#impls)*)
    }
}
