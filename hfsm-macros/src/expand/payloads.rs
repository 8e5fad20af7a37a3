//! The slots in which payloads wait, and one enum of them all for the steps of plans.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::Type;

use super::{Expansion, number, state_id};
use crate::options::Payload;

impl Expansion<'_> {
    pub(super) fn payload_layout(&self) -> TokenStream {
        let payloads = self.machine.options.payloads();
        if payloads.is_empty() {
            return quote! {
                type Payload = __hfsm::NoPayload;
                type Payloads = ();
            };
        }
        let (_, arguments, _) = self.machine.header.generics.split_for_impl();
        let targets = self.ids(payloads.iter().map(|payload| &payload.target));
        let targets = targets.into_iter().map(state_id);
        quote! {
            type Payload = __Payload #arguments;
            type Payloads = __Payloads #arguments;

            const PAYLOAD_TARGETS: &'static [__api::StateId] = &[#(#targets),*];
        }
    }

    /// The first target of the slot of `id`. The scoped sub-states of a region share one, since a request for
    /// one of them replaces that for another.
    fn slot_owner(&self, id: usize) -> usize {
        let siblings = self.layout.children(self.layout.places[id].region);
        let shares = |&&other: &&usize| self.machine.is_scoped(id) && self.machine.is_scoped(other);
        siblings.iter().find(shares).copied().unwrap_or(id)
    }

    pub(super) fn payloads(&self) -> TokenStream {
        let Self { parameters, ty, bounds, machine, .. } = self;
        let payloads = machine.options.payloads();
        if payloads.is_empty() {
            return TokenStream::new();
        }
        let generics = &machine.header.generics;
        let (_, arguments, _) = generics.split_for_impl();
        let ids = self.ids(payloads.iter().map(|payload| &payload.target));
        let variants: Vec<_> = ids.iter().map(|&id| variant(id)).collect();
        let values: Vec<_> = payloads.iter().map(|payload| &payload.value).collect();
        let impls = payloads.iter().zip(&ids).map(|(payload, &id)| self.has_payload(payload, id));
        let access: Vec<_> = (payloads.iter())
            .map(|Payload { target, .. }| quote!(<#ty as __api::HasPayload<#target>>))
            .collect();
        // A machine's `Debug` does not show payloads.
        let derives = (self.standard_derives())
            .filter(|path| path.segments.last().is_some_and(|last| last.ident != "Debug"));
        let (derive, marker) =
            (quote!(#[derive(#(#derives),*)]), quote!(::core::marker::PhantomData<fn() -> #ty>));
        let owners = || ids.iter().copied().filter(|&id| self.slot_owner(id) == id);
        let (fields, slots): (Vec<_>, Vec<_>) =
            owners().map(|id| (self.field(id), slot(id))).unzip();
        let contents = owners().map(|owner| {
            let held = ids.iter().zip(&values).filter(|&(&id, _)| self.slot_owner(id) == owner);
            let (variants, values): (Vec<_>, Vec<&&Type>) =
                held.map(|(&id, it)| (variant(id), it)).unzip();
            quote!(Empty(#marker), #(#variants(#values),)*)
        });
        let ids: Vec<_> = ids.iter().map(|&id| number(id)).collect();
        quote! {
            #derive
            pub struct __Payload #generics (__Any #arguments) #bounds;

            // The enums are private, since a payload's type may be.
            #derive
            enum __Any #generics #bounds {
                #(#variants(#values),)*
                Of(__hfsm::NoPayload, #marker),
            }

            #(#derive enum #slots #generics #bounds { #contents })*

            #derive
            pub struct __Payloads #generics #bounds {
                #(#fields: #slots #arguments,)*
            }

            impl #parameters __hfsm::Payloads<__Payload #arguments> for __Payloads #arguments #bounds {
                const EMPTY: Self = Self { #(#fields: #slots::Empty(::core::marker::PhantomData),)* };

                #[inline]
                fn holds(&self, target: __api::StateId) -> ::core::primitive::bool {
                    match target.index() {
                        #(#ids => #access::__waiting(self).is_some(),)*
                        _ => false,
                    }
                }

                #[inline]
                fn take(&mut self, target: __api::StateId) -> ::core::option::Option<__Payload #arguments> {
                    match target.index() {
                        #(#ids => #access::__take(self).map(#access::__wrap),)*
                        _ => ::core::option::Option::None,
                    }
                }

                fn put(&mut self, payload: __Payload #arguments) {
                    match payload.0 {
                        #(__Any::#variants(value) => #access::__put(self, value),)*
                        __Any::Of(never, _) => match never {},
                    }
                }
            }

            #(#impls)*
        }
    }

    fn has_payload(&self, Payload { target, value }: &Payload, id: usize) -> TokenStream {
        let Self { parameters, ty, bounds, .. } = self;
        let (owner, variant) = (self.slot_owner(id), variant(id));
        let (field, slot) = (self.field(owner), slot(owner));
        let found = |of: TokenStream, name: &Ident| quote!(match #of { #name::#variant(value) => ::core::option::Option::Some(value), _ => ::core::option::Option::None });
        let empty = quote!(#slot::Empty(::core::marker::PhantomData));
        let [waiting, waiting_mut, taken] = [
            quote!(&payloads.#field),
            quote!(&mut payloads.#field),
            quote!(::core::mem::replace(&mut payloads.#field, #empty)),
        ]
        .map(|of| found(of, &slot));
        let peeked = found(quote!(&payload.0), &format_ident!("__Any"));
        quote! {
            impl #parameters __api::HasPayload<#target> for #ty #bounds {
                type Value = #value;

                #[inline]
                fn __waiting(payloads: &Self::Payloads) -> ::core::option::Option<&Self::Value> {
                    #waiting
                }

                #[inline]
                fn __waiting_mut(payloads: &mut Self::Payloads) -> ::core::option::Option<&mut Self::Value> {
                    #waiting_mut
                }

                #[inline]
                fn __take(payloads: &mut Self::Payloads) -> ::core::option::Option<Self::Value> {
                    <Self as __api::HasPayload<#target>>::__waiting(payloads)?;
                    #taken
                }

                #[inline]
                fn __put(payloads: &mut Self::Payloads, value: #value) {
                    payloads.#field = #slot::#variant(value);
                }

                #[inline]
                fn __wrap(value: #value) -> Self::Payload {
                    __Payload(__Any::#variant(value))
                }

                #[inline]
                fn __peek(payload: &Self::Payload) -> ::core::option::Option<&Self::Value> {
                    #peeked
                }
            }
        }
    }
}

fn slot(owner: usize) -> Ident {
    format_ident!("__Slot{owner}")
}

fn variant(id: usize) -> Ident {
    format_ident!("For{id}")
}
