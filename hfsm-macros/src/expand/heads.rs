//! Lends the shared heads to the states below them.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::parse_quote;

use super::{Expansion, at};
use crate::layout::At;

impl Expansion<'_> {
    fn shared(&self) -> Vec<usize> {
        self.ids(self.machine.options.shared())
    }

    pub(super) fn shares(&self) -> bool {
        !self.machine.options.shared().is_empty()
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
        if !self.shares() {
            return quote!(());
        }
        let fields = self.shared().into_iter().map(|head| {
            let field = self.field(head);
            if (head + 1..self.machine.nodes[head].end).contains(&self.layout.children(region)[0]) {
                quote!(#field: ::core::option::Option::Some(&mut m.states.#field))
            } else {
                quote!(#field: ::core::option::Option::None)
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
            (shared.iter().map(|&id| self.field(id)), self.machine.options.shared());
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
        let below = (id + 1..self.machine.nodes[id].end).filter_map(|id| self.state(id));
        let impls = below.map(|state| {
            quote_spanned! {at(state)=>
                impl #parameters __api::Below<#ty, #head> for #state #bounds {
                    #[inline]
                    fn __head<'__a, '__h>(
                        heads: &'__a <#ty as __hfsm::Layout>::Heads<'__h>,
                    ) -> ::core::option::Option<&'__a #head> where #ty: '__h {
                        heads.#field.as_deref()
                    }

                    #[inline]
                    fn __head_mut<'__a, '__h>(
                        heads: &'__a mut <#ty as __hfsm::Layout>::Heads<'__h>,
                    ) -> ::core::option::Option<&'__a mut #head> where #ty: '__h {
                        heads.#field.as_deref_mut()
                    }
                }
            }
        });
        quote!(#(#impls)*)
    }
}
