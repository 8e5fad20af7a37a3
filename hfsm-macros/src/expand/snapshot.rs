//! For the option `snapshot`: the way to each state and payload by id, and room to decode them.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::parse_quote;

use super::{Expansion, at, number};
use crate::options::Payload;
use crate::types;

impl Expansion<'_> {
    pub(super) fn snapshot(&self) -> TokenStream {
        let Self { ty, bounds, machine, named_context: context, .. } = self;
        if machine.options.snapshot.is_none() {
            return TokenStream::new();
        }
        let generics = &machine.header.generics;
        let (_, arguments, _) = generics.split_for_impl();
        let (fields, states): (Vec<_>, Vec<_>) =
            self.lasting_states().map(|(id, state)| (self.field(id), &state.ty)).unzip();

        // A generic machine has snapshots for those parameters that make its data serialisable.
        let mut saving = self.context_generics.clone();
        let values = self.saved_payloads().map(|payload| &payload.value);
        for data in states.iter().copied().chain(values).filter(|ty| types::mentions(ty, generics))
        {
            saving.make_where_clause().predicates.push(parse_quote!(#data: __hfsm::Data));
        }
        let (parameters, _, savable) = saving.split_for_impl();
        let ids = number(machine.nodes.len());
        let (for_state, for_payload) = (self.for_state(), self.for_payload());
        quote! {
            pub struct __Staged #generics #bounds {
                #(#fields: ::core::option::Option<#states>,)*
                of: ::core::marker::PhantomData<fn() -> #ty>,
            }

            impl #parameters __hfsm::SavedData<#context> for #ty #savable {
                type Staged = __Staged #arguments;
                type Links = [__hfsm::Link; #ids];
                type Marks = [::core::primitive::bool; #ids];

                const STAGED: Self::Staged = __Staged {
                    #(#fields: ::core::option::Option::None,)*
                    of: ::core::marker::PhantomData,
                };
                const LINKS: Self::Links = [__hfsm::Link::NONE; #ids];
                const MARKS: Self::Marks = [false; #ids];

                #for_state
                #for_payload
            }
        }
    }

    /// The format cannot hold a scoped state's value, so that needs no serde.
    fn saved_payloads(&self) -> impl Iterator<Item = &Payload> {
        let is_scoped = |payload: &Payload| {
            self.machine.find(&payload.target).is_some_and(|id| self.machine.is_scoped(id))
        };
        self.machine.options.payloads().iter().filter(move |payload| !is_scoped(payload))
    }

    fn for_state(&self) -> TokenStream {
        let context = &self.named_context;
        let arms = self.lasting_states().map(|(id, state)| {
            let (field, id, state) = (self.field(id), number(id), &state.ty);
            quote_spanned! {at(state)=>
                #id => errand.run::<#state, _>(<#state>::__HFSM_MIXINS, |staged| &mut staged.#field),
            }
        });
        quote! {
            fn for_state(
                id: __api::StateId,
                errand: impl __hfsm::StateErrand<Self, #context>,
            ) -> ::core::primitive::bool {
                match id.index() {
                    #(#arms)*
                    _ => true,
                }
            }
        }
    }

    fn for_payload(&self) -> TokenStream {
        let arms = self.saved_payloads().filter_map(|Payload { target, value }| {
            let id = number(self.machine.find(target)?);
            Some(quote_spanned! {at(value)=>
                #id => ::core::option::Option::Some(errand.run::<#target, #value>()),
            })
        });
        quote! {
            fn for_payload(
                target: __api::StateId,
                errand: impl __hfsm::PayloadErrand<Self>,
            ) -> ::core::option::Option<::core::primitive::bool> {
                match target.index() {
                    #(#arms)*
                    _ => ::core::option::Option::None,
                }
            }
        }
    }
}
