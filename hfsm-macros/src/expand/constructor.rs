//! `Default`, or the `new` that the options ask for.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::{Type, parse_quote};

use super::{Expansion, at};
use crate::options::Constructor;
use crate::types;

impl Expansion<'_> {
    pub(super) fn constructor(&self) -> TokenStream {
        let Self { parameters, ty, machine, .. } = self;
        let (is_const, listed) = match &machine.options.constructor {
            Some(Constructor { is_const, states }) => (*is_const, states.as_slice()),
            None => (false, [].as_slice()),
        };
        let argument = |ty: &Type| match machine.find(ty) {
            Some(id) => self.field(id).clone(),
            None => format_ident!("observer"),
        };
        let names: Vec<_> = listed.iter().map(argument).collect();

        let mut generics = machine.header.generics.clone();
        let mut value = |name: Ident, ty: &Type| {
            if names.contains(&name) {
                quote!(#name)
            } else if is_const {
                // With braces, a state that has fields is told which; a bare path gets advice that
                // would break the declaration.
                let path = types::as_expression(ty);
                quote_spanned!(at(ty)=> #path {})
            } else {
                if types::mentions(ty, &machine.header.generics) {
                    let bound = parse_quote!(#ty: __hfsm::DefaultState);
                    generics.make_where_clause().predicates.push(bound);
                }
                quote_spanned!(at(ty)=> <#ty as __hfsm::DefaultState>::default_state())
            }
        };
        let (fields, values): (Vec<_>, Vec<_>) = (self.lasting_states())
            .map(|(id, state)| (self.field(id), value(self.field(id).clone(), &state.ty)))
            .unzip();
        let observer = (machine.options.observer.as_ref())
            .map_or_else(|| quote!(()), |ty| value(format_ident!("observer"), ty));
        let marker = self.is_generic().then(|| quote!(of: ::core::marker::PhantomData));
        let own = self
            .scope_fields()
            .chain(self.timer_fields())
            .map(|[name, _, value]| quote!(#name: #value));
        let states = quote!(__States { #(#fields: #values,)* #(#own,)* #marker });
        let checks = [self.generic_wrapper_checks(), self.value_checks()];
        let body = quote!(#(#checks)* Self { parts: __hfsm::Parts::new(#states, #observer) });
        let buildable = &generics.where_clause;

        if machine.options.constructor.is_none() {
            return quote! {
                impl #parameters ::core::default::Default for #ty #buildable {
                    #[inline]
                    fn default() -> Self {
                        #body
                    }
                }
            };
        }
        let constness = is_const.then(|| quote!(const));
        let visibility = &machine.header.visibility;
        quote! {
            impl #parameters #ty #buildable {
                /// Builds the machine from these states. It is not entered yet.
                #[inline]
                #[must_use]
                #visibility #constness fn new(#(#names: #listed),*) -> Self {
                    #body
                }
            }
        }
    }
}
