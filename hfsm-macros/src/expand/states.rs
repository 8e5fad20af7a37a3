//! The storage of the states, and access to each by its type.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Path;

use super::{Expansion, at, state_id};
use crate::model::State;

/// The derives that reach the states. Any other applies to the machine's own struct alone.
const STANDARD_DERIVES: [&str; 6] = ["Clone", "Copy", "Debug", "PartialEq", "Eq", "Hash"];

impl Expansion<'_> {
    pub(super) fn states_struct(&self) -> TokenStream {
        let Self { ty, bounds, .. } = self;
        let generics = &self.machine.header.generics;
        let derives = self.standard_derives();
        let own =
            self.timer_fields().chain(self.scope_fields()).map(|[name, ty, _]| quote!(#name: #ty));
        let fields = self.lasting_states().map(|(id, state)| {
            let (mut field, state) = (self.field(id).clone(), &state.ty);
            // A derive that a state lacks is reported at its field.
            field.set_span(at(state));
            quote_spanned!(at(state)=> #field: #state)
        });
        let marker =
            self.is_generic().then(|| quote!(of: ::core::marker::PhantomData<fn() -> #ty>));
        quote! {
            #[derive(#(#derives),*)]
            pub struct __States #generics #bounds {
                #(#own,)*
                #(#fields,)*
                #marker
            }
        }
    }

    /// The states that are not scoped, and so have a field.
    pub(super) fn lasting_states(&self) -> impl Iterator<Item = (usize, &State)> {
        self.machine.states().filter(|(_, state)| !state.is_scoped)
    }

    pub(super) fn is_generic(&self) -> bool {
        !self.machine.header.generics.params.is_empty()
    }

    pub(super) fn standard_derives(&self) -> impl Iterator<Item = Path> {
        let is_standard = |path: &Path| {
            let last = path.segments.last();
            last.is_some_and(|last| STANDARD_DERIVES.iter().any(|name| last.ident == name))
        };
        self.machine.header.derives().filter(is_standard)
    }

    pub(super) fn has_impls(&self) -> TokenStream {
        let Self { parameters, ty, bounds, .. } = self;
        let (_, arguments, _) = self.machine.header.generics.split_for_impl();
        let impls = self.machine.states().map(|(id, state)| {
            let (field, state) = (self.field(id), &state.ty);
            let region = self.layout.places[id].region;
            let schedulable = region.is_some_and(|region| self.composites_above(region) > 0);
            let place = if schedulable { quote!(__hfsm::InComposite) } else { quote!(()) };
            let (of, of_mut, value) = if self.machine.is_scoped(id) {
                let [value, value_mut] = [quote!(&), quote!(&mut)].map(|borrow| self.value_in(id, &quote!(states), &borrow));
                let missing = "a scoped state has no value while it is inactive";
                let signature = quote!(fn value<'__s>(states: &'__s __States #arguments) -> ::core::option::Option<&'__s Self>);
                (quote!(#value.expect(#missing)), quote!(#value_mut.expect(#missing)), quote!(#[inline] #signature { #value }))
            } else {
                (quote!(&states.#field), quote!(&mut states.#field), quote!())
            };
            let id = state_id(id);
            quote_spanned! {at(state)=>
                impl #parameters __hfsm::StateOf<#ty> for #state #bounds {
                    const ID: __api::StateId = #id;
                    type Place = #place;

                    #[inline]
                    fn of<'__s>(states: &'__s __States #arguments) -> &'__s Self {
                        #of
                    }

                    #[inline]
                    fn of_mut<'__s>(states: &'__s mut __States #arguments) -> &'__s mut Self {
                        #of_mut
                    }

                    #value
                }
            }
        });
        quote!(#(#impls)*)
    }
}
