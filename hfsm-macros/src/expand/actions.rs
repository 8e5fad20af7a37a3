//! The `then` of a row that moves, which runs between the last `leave` and the first `enter`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::rows::uses_bindings;
use super::{Expansion, number, state_id};
use crate::layout::At;
use crate::model::{Machine, PlacedRow, Relation};

fn waits(placed: &PlacedRow) -> bool {
    placed.target.is_some() && placed.row.action.is_some()
}

/// The regions whose states have such rows. Each has a word for the one that waits.
pub(super) fn slots(machine: &Machine, region_of: impl Fn(usize) -> At) -> Vec<At> {
    let mut slots: Vec<_> =
        machine.rows.iter().filter(|row| waits(row)).map(|row| region_of(row.source)).collect();
    slots.sort_unstable();
    slots.dedup();
    slots
}

impl Expansion<'_> {
    /// Whether a settling has to be given the event, for the actions that use its pattern.
    fn passes_event(&self) -> bool {
        self.machine.rows.iter().any(|placed| waits(placed) && placed.row.pattern().is_some())
    }

    /// The lifetime, the type and the bound of a function's parameter `cause`.
    pub(super) fn cause_parameter(&self) -> [TokenStream; 3] {
        let ty = &self.ty;
        if self.passes_event() {
            [
                quote!(<'__e>),
                quote!(::core::option::Option<&<#ty as __api::Machine>::Event<'__e>>),
                quote!(where #ty: '__e),
            ]
        } else {
            [quote!(), quote!(()), quote!()]
        }
    }

    /// Its argument where `event` is at hand, or where there is none.
    pub(super) fn cause(&self, has_event: bool) -> TokenStream {
        match (self.passes_event(), has_event) {
            (false, _) => quote!(()),
            (true, true) => quote!(::core::option::Option::Some(event)),
            (true, false) => quote!(::core::option::Option::None),
        }
    }

    fn slot(&self, placed: &PlacedRow) -> TokenStream {
        let region = self.layout.places[placed.source].region;
        let slot = number(self.action_slots.binary_search(&region).unwrap_or_default());
        quote!(#slot)
    }

    /// Notes in the machine `m` that the row's action waits, if it has one.
    pub(super) fn hold_action(&self, index: usize, m: &TokenStream) -> Option<TokenStream> {
        let placed = Some(&self.machine.rows[index]).filter(|placed| waits(placed))?;
        let (slot, row) = (self.slot(placed), number(index + 1));
        Some(quote!(__hfsm::hold_action(&mut #m.store, #slot, #row);))
    }

    /// Runs the row's action, if it has one. An event row's needs `event`.
    pub(super) fn call_action(&self, index: usize) -> Option<TokenStream> {
        let placed = Some(&self.machine.rows[index]).filter(|placed| waits(placed))?;
        let (walks, name) = (&self.walks, format_ident!("action_{index}"));
        let event = placed.row.pattern().map(|_| quote!(event,));
        Some(quote!(#walks::#name(m, #event context);))
    }

    /// In a switch, runs the actions whose move it is.
    pub(super) fn call_actions(&self) -> Option<TokenStream> {
        let walks = &self.walks;
        (!self.action_slots.is_empty()).then(|| quote!(#walks::act(m, journey, cause, context);))
    }

    pub(super) fn actions(&self) -> Option<TokenStream> {
        let Self { ty, named_context: context, .. } = self;
        let rows = || self.machine.rows.iter().enumerate().filter(|(_, placed)| waits(placed));
        let slots = self.action_slots.iter().zip(0..).map(|(&region, slot)| {
            let own =
                rows().filter(|(_, placed)| self.layout.places[placed.source].region == region);
            let (arms, slot) =
                (own.map(|(index, placed)| self.action_arm(index, placed)), number(slot));
            quote!(match __hfsm::held_action(&m.store, #slot) { #(#arms)* _ => {} })
        });
        let functions = rows().map(|(index, placed)| self.action_function(index, placed));
        let (hint, [lifetime, cause, bound]) = (self.settle_hint(), self.cause_parameter());
        (!self.action_slots.is_empty()).then(|| {
            quote! {
                #hint
                fn act #lifetime(m: &mut __hfsm::Parts<#ty>, journey: &__hfsm::Journey<'_, #ty>, cause: #cause, context: &mut (#context)) #bound {
                    #(#slots)*
                }

                #(#functions)*
            }
        })
    }

    fn action_arm(&self, index: usize, placed: &PlacedRow) -> Option<TokenStream> {
        let (target, relation) = placed.target?;
        let stays = relation == Relation::Above && placed.row.as_move()?.external.is_none();
        let (row, slot, ends) =
            (number(index + 1), self.slot(placed), [placed.source, target].map(state_id));
        let call = self.call_action(index);
        let call = if placed.row.pattern().is_some() {
            quote!(if let ::core::option::Option::Some(event) = cause { #call })
        } else {
            quote!(#call)
        };
        Some(
            quote!(#row if __hfsm::takes_action(&mut m.store, journey, #slot, [#(#ends),*], #stays) => { #call }),
        )
    }

    fn action_function(&self, index: usize, placed: &PlacedRow) -> TokenStream {
        let Self { ty, named_context: context, .. } = self;
        let (name, action) = (format_ident!("action_{index}"), &placed.row.action);
        let body = self.users(placed, &quote!(#action;));
        let Some(pattern) = placed.row.pattern() else {
            return quote!(#[inline] fn #name(__m: &mut __hfsm::Parts<#ty>, __context: &mut (#context)) #body);
        };
        let used = uses_bindings(Some(pattern));
        quote! {
            #[inline]
            fn #name<'__e>(__m: &mut __hfsm::Parts<#ty>, __event: &<#ty as __api::Machine>::Event<'__e>, __context: &mut (#context)) where #ty: '__e {
                match __event { #pattern => { #used #body } _ => {} }
            }
        }
    }
}
