//! One enum for all payload types, and the way in and out of it for each target.

use proc_macro2::TokenStream;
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
        let (count, targets) = (number(targets.len()), targets.into_iter().map(state_id));
        quote! {
            type Payload = __Payload #arguments;
            type Payloads = [::core::option::Option<Self::Payload>; #count];

            const PAYLOAD_TARGETS: &'static [::hfsm::StateId] = &[#(#targets),*];
        }
    }

    pub(super) fn payloads(&self) -> TokenStream {
        let Self { parameters, ty, bounds, machine, .. } = self;
        let payloads = machine.options.payloads();
        if payloads.is_empty() {
            return TokenStream::new();
        }
        let variants: Vec<_> =
            (0..payloads.len()).map(|slot| format_ident!("Slot{slot}")).collect();
        let impls = payloads.iter().zip(&variants).enumerate().map(|(slot, (payload, variant))| {
            let Payload { target, value } = payload;
            let open = quote! {
                match payload {
                    __Payload::#variant(value) => ::core::option::Option::Some(value),
                    _ => ::core::option::Option::None,
                }
            };
            quote! {
                #[allow(unreachable_patterns)]
                impl #parameters ::hfsm::HasPayload<#target> for #ty #bounds {
                    type Value = #value;

                    const SLOT: ::core::primitive::usize = #slot;

                    #[inline]
                    fn __wrap(value: #value) -> Self::Payload {
                        __Payload::#variant(value)
                    }

                    #[inline]
                    fn __peek(payload: &Self::Payload) -> ::core::option::Option<&Self::Value> {
                        #open
                    }

                    #[inline]
                    fn __unwrap(payload: Self::Payload) -> ::core::option::Option<#value> {
                        #open
                    }
                }
            }
        });
        let generics = &machine.header.generics;
        let values = payloads.iter().map(|payload| &payload.value);
        // A machine's `Debug` does not show payloads.
        let derives = (self.standard_derives())
            .filter(|path| path.segments.last().is_some_and(|last| last.ident != "Debug"));
        let marker = (self.is_generic())
            .then(|| quote!(Of(__hfsm::NoPayload, ::core::marker::PhantomData<fn() -> #ty>)));
        quote! {
            #[derive(#(#derives),*)]
            pub enum __Payload #generics #bounds {
                #(#variants(#values),)*
                #marker
            }

            #(#impls)*
        }
    }
}
