//! The storage of the states, and access to each by its type.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::punctuated::Punctuated;
use syn::{Path, Token};

use super::{Expansion, at, state_id};
use crate::model::Kind;

/// The derives that reach the states. Any other applies to the machine's own struct alone.
const STANDARD_DERIVES: [&str; 6] = ["Clone", "Copy", "Debug", "PartialEq", "Eq", "Hash"];

impl Expansion<'_> {
    pub(super) fn states_struct(&self) -> TokenStream {
        let Self { ty, bounds, .. } = self;
        let generics = &self.machine.header.generics;
        let derives = self.standard_derives();
        let fields = self.machine.states().map(|(id, state)| {
            let (mut field, state) = (self.field(id), &state.ty);
            // A derive that a state lacks is reported at its field.
            field.set_span(at(state));
            quote_spanned!(at(state)=> #field: #state)
        });
        let marker =
            self.is_generic().then(|| quote!(of: ::core::marker::PhantomData<fn() -> #ty>));
        quote! {
            #[derive(#(#derives),*)]
            pub struct __States #generics #bounds {
                #(#fields,)*
                #marker
            }
        }
    }

    pub(super) fn is_generic(&self) -> bool {
        !self.machine.header.generics.params.is_empty()
    }

    pub(super) fn standard_derives(&self) -> impl Iterator<Item = Path> {
        let is_standard = |path: &Path| {
            let last = path.segments.last();
            last.is_some_and(|last| STANDARD_DERIVES.iter().any(|name| last.ident == name))
        };
        (self.machine.header.attributes.iter())
            .filter(|attribute| attribute.path().is_ident("derive"))
            .filter_map(|derive| {
                derive.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated).ok()
            })
            .flatten()
            .filter(is_standard)
    }

    pub(super) fn has_impls(&self) -> TokenStream {
        let Self { parameters, ty, bounds, .. } = self;
        let impls = self.machine.states().map(|(id, state)| {
            let (field, state) = (self.field(id), &state.ty);
            let is_composite = |above: usize| self.machine.nodes[above].kind == Kind::Composite;
            let schedulable = self.machine.ancestors(id).any(is_composite);
            let under = if schedulable { quote!(__hfsm::Schedulable) } else { quote!(()) };
            let id = state_id(id);
            quote_spanned! {at(state)=>
                impl #parameters __api::Has<#state> for #ty #bounds {
                    const ID: __api::StateId = #id;
                    type Under = #under;

                    #[inline]
                    fn __state(states: &Self::States) -> &#state {
                        &states.#field
                    }

                    #[inline]
                    fn __state_mut(states: &mut Self::States) -> &mut #state {
                        &mut states.#field
                    }
                }
            }
        });
        quote!(#(#impls)*)
    }
}
