//! Refuses a state such as `Logged<Idle>` if `Idle` has mixins that the wrapper passes no hook to.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Type;

use super::{Expansion, at, with_lifetime};
use crate::types;

impl Expansion<'_> {
    /// The checks of a machine with no parameters, which `cargo check` evaluates.
    pub(super) fn wrapper_checks(&self) -> TokenStream {
        let checks = self.checks().filter(|_| !self.is_generic());
        quote!(#(const _: () = #checks;)*)
    }

    /// Those of a generic one, for its constructor. They are evaluated for each set of arguments.
    pub(super) fn generic_wrapper_checks(&self) -> TokenStream {
        let checks = self.checks().filter(|_| self.is_generic());
        quote!(#(const #checks)*)
    }

    fn checks(&self) -> impl Iterator<Item = TokenStream> {
        self.machine.states().flat_map(move |(_, state)| {
            let wrapper = &state.ty;
            let arguments = types::arguments(wrapper).into_iter().zip(0_u32..);
            arguments.filter_map(move |(argument, index)| {
                let holds = self.has_mixins_in(argument?, wrapper)?;
                let (name, inner) = (&state.name, types::spell(argument?));
                let message = format!(
                    "the mixins of `{inner}` would never run in `{name}`: derive `Mixins` on the wrapper and \
                     mark that field `#[mixin]`, or `#[mixin(skip)]` if that is meant"
                );
                Some(quote_spanned! {at(wrapper)=> {
                    use __hfsm::lookup::*;
                    if <#wrapper>::__HFSM_MIXINS.hides(#index) & #holds {
                        ::core::panic!("{}", #message);
                    }
                }})
            })
        })
    }

    /// A condition: `argument`, or one of its own, is a mixin that lies in `wrapper`.
    fn has_mixins_in(&self, argument: &Type, wrapper: &Type) -> Option<TokenStream> {
        if !types::is_surely_type(argument) || self.machine.find(argument).is_some() {
            return None;
        }
        let (ty, context) = (&self.ty, with_lifetime(&self.context, "'static"));
        let probe = quote!(<__hfsm::Argument<#argument, #ty, #context>>);
        let inner = types::arguments(argument).into_iter().flatten();
        let inner = inner.filter_map(|inner| self.has_mixins_in(inner, wrapper));
        Some(
            quote!((!#probe::IS_STATE & (__hfsm::can_hold::<#wrapper>(#probe::MIXIN_SIZE) #(| #inner)*))),
        )
    }
}
