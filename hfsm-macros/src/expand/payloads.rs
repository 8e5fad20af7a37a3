//! A slot of its own type for each payload, and one enum of them all for the steps of plans.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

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

    pub(super) fn payloads(&self) -> TokenStream {
        let Self { parameters, ty, bounds, machine, .. } = self;
        let payloads = machine.options.payloads();
        if payloads.is_empty() {
            return TokenStream::new();
        }
        let generics = &machine.header.generics;
        let (_, arguments, _) = generics.split_for_impl();
        let ids = self.ids(payloads.iter().map(|payload| &payload.target));
        let fields: Vec<_> = ids.iter().map(|&id| self.field(id)).collect();
        let variants: Vec<_> = ids.iter().map(|&id| variant(id)).collect();
        let values: Vec<_> = payloads.iter().map(|payload| &payload.value).collect();
        let impls = payloads.iter().zip(&ids).map(|(payload, &id)| self.has_payload(payload, id));
        let ids: Vec<_> = ids.iter().map(|&id| number(id)).collect();
        // A machine's `Debug` does not show payloads.
        let derives: Vec<_> = (self.standard_derives())
            .filter(|path| path.segments.last().is_some_and(|last| last.ident != "Debug"))
            .collect();
        let marker = quote!(::core::marker::PhantomData<fn() -> #ty>);
        quote! {
            #[derive(#(#derives),*)]
            pub struct __Payload #generics (__Any #arguments) #bounds;

            // It is private, since a payload's type may be.
            #[derive(#(#derives),*)]
            enum __Any #generics #bounds {
                #(#variants(#values),)*
                Of(__hfsm::NoPayload, #marker),
            }

            #[derive(#(#derives),*)]
            pub struct __Payloads #generics #bounds {
                #(#fields: ::core::option::Option<#values>,)*
                of: #marker,
            }

            impl #parameters __hfsm::Payloads<__Payload #arguments> for __Payloads #arguments #bounds {
                const EMPTY: Self = Self {
                    #(#fields: ::core::option::Option::None,)*
                    of: ::core::marker::PhantomData,
                };

                #[inline]
                fn holds(&self, target: __api::StateId) -> ::core::primitive::bool {
                    match target.index() {
                        #(#ids => self.#fields.is_some(),)*
                        _ => false,
                    }
                }

                #[inline]
                fn take(&mut self, target: __api::StateId) -> ::core::option::Option<__Payload #arguments> {
                    match target.index() {
                        #(#ids => self.#fields.take().map(__Any::#variants).map(__Payload),)*
                        _ => ::core::option::Option::None,
                    }
                }

                fn put(&mut self, payload: __Payload #arguments) {
                    match payload.0 {
                        #(__Any::#variants(value) => self.#fields = ::core::option::Option::Some(value),)*
                        __Any::Of(never, _) => match never {},
                    }
                }
            }

            #(#impls)*
        }
    }

    fn has_payload(&self, Payload { target, value }: &Payload, id: usize) -> TokenStream {
        let Self { parameters, ty, bounds, .. } = self;
        let (field, variant) = (self.field(id), variant(id));
        quote! {
            impl #parameters __api::HasPayload<#target> for #ty #bounds {
                type Value = #value;

                #[inline]
                fn __slot(payloads: &Self::Payloads) -> &::core::option::Option<Self::Value> {
                    &payloads.#field
                }

                #[inline]
                fn __slot_mut(payloads: &mut Self::Payloads) -> &mut ::core::option::Option<Self::Value> {
                    &mut payloads.#field
                }

                #[inline]
                fn __wrap(value: #value) -> Self::Payload {
                    __Payload(__Any::#variant(value))
                }

                #[inline]
                fn __peek(payload: &Self::Payload) -> ::core::option::Option<&Self::Value> {
                    match &payload.0 {
                        __Any::#variant(value) => ::core::option::Option::Some(value),
                        _ => ::core::option::Option::None,
                    }
                }
            }
        }
    }
}

fn variant(id: usize) -> Ident {
    format_ident!("For{id}")
}
