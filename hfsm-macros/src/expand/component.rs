//! What a machine gains as a Bevy component. `hooks.rs` in `hfsm-bevy` is the other side.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Expansion, with_lifetime};

impl Expansion<'_> {
    /// Options for Bevy's derive, except those that the user has set.
    pub(super) fn component_attributes(&self) -> Option<TokenStream> {
        let (machine, me) = (self.machine, with_lifetime(&self.context, "'static"));
        let is_free = |option| !machine.header.has_option("component", option);
        let added = is_free("on_add").then(|| quote!(#[component(on_add = <#me>::__added)]));
        let cloned = (machine.header.has_derive("Clone") && is_free("clone_behavior"))
            .then(|| quote!(#[component(clone_behavior = Custom(<#me>::__cloned))]));
        machine.is_component().then(|| quote!(#added #cloned))
    }

    /// Its part of `Layout`.
    pub(super) fn component_layout(&self) -> Option<TokenStream> {
        let me = with_lifetime(&self.context, "'static");
        self.machine.is_component().then(|| {
            quote! {
                const IS_COMPONENT: ::core::primitive::bool = true;

                #[inline(always)]
                fn notify_context(notice: impl ::core::ops::FnOnce() -> __api::Notice) {
                    <#me>::__noticed(notice);
                }
            }
        })
    }

    /// Its part of `Dispatch`.
    pub(super) fn component_dispatch(&self) -> Option<TokenStream> {
        let context = &self.named_context;
        self.machine.is_component().then(|| {
            quote! {
                #[inline(always)]
                fn tell_outcome(context: &mut #context, outcome: __api::Outcome) {
                    context.__returned(outcome);
                }
            }
        })
    }
}
