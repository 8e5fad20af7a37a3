//! For the option `snapshot`: the way to each state, payload and timer by number, and room to decode them.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::{Expr, parse_quote};

use super::{Expansion, at, number, state_id, with_lifetime};
use crate::options::{Name, Payload};
use crate::table::Trigger;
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
            machine.states().map(|(id, state)| (self.field(id), &state.ty)).unzip();
        let event = machine.options.defer.map(|_| with_lifetime(&self.event, "'static"));

        // A generic machine has snapshots for those parameters that make its data serialisable.
        let mut saving = self.context_generics.clone();
        let values = machine.options.payloads().iter().map(|payload| &payload.value);
        for data in states.iter().copied().chain(values).chain(&event) {
            if types::mentions(data, generics) {
                saving.make_where_clause().predicates.push(parse_quote!(#data: __hfsm::Data));
            }
        }
        let (parameters, _, savable) = saving.split_for_impl();
        let events = event.map(|event| {
            quote_spanned! {at(&event)=>
                const EVENTS: ::core::option::Option<__hfsm::Codec<#event>> =
                    ::core::option::Option::Some(__hfsm::codec::<#event>());
            }
        });
        let former_names =
            machine.options.former_names().iter().filter_map(|Name { state, text }| {
                let id = state_id(machine.find(state)?);
                Some(quote!((#id, #text)))
            });
        let (ids, timers) = (number(machine.nodes.len()), number(self.timer_slots.count));
        let scoped = self.scoped_ids().map(state_id);
        let items = [self.visit_state(), self.visit_payload(), self.saved_rows()];
        quote! {
            pub struct __Staged #generics #bounds {
                #(#fields: ::core::option::Option<#states>,)*
                of: ::core::marker::PhantomData<fn() -> #ty>,
            }

            impl #parameters __hfsm::SavedData<#context> for #ty #savable {
                type Staged = __Staged #arguments;
                type Links = [__hfsm::Link; #ids];
                type StagedRows = [::core::option::Option<__hfsm::Reading>; #timers];

                const STAGED: Self::Staged = __Staged {
                    #(#fields: ::core::option::Option::None,)*
                    of: ::core::marker::PhantomData,
                };
                const LINKS: Self::Links = [__hfsm::Link::NONE; #ids];
                const STAGED_ROWS: Self::StagedRows = [::core::option::Option::None; #timers];
                const FORMER_NAMES: &'static [(__api::StateId, &'static ::core::primitive::str)] = &[#(#former_names),*];
                const SCOPED: &'static [__api::StateId] = &[#(#scoped),*];
                #events

                #[inline]
                fn clock() -> ::core::option::Option<__hfsm::ContextClock<#context>> {
                    use __hfsm::lookup::*;
                    <__hfsm::ClockOf<#context>>::CLOCK
                }

                #(#items)*
            }
        }
    }

    fn visit_state(&self) -> TokenStream {
        let Self { ty, machine, named_context: context, .. } = self;
        let given = machine.options.constructor.iter().flat_map(|constructor| &constructor.states);
        let given: Vec<_> = given.filter_map(|state| machine.find(state)).collect();
        let none = quote!(::core::option::Option::None);
        let arms = machine.states().map(|(id, state)| {
            let (field, state) = (self.field(id), &state.ty);
            let make = if given.contains(&id) { none.clone() } else { self.maker(id) };
            let scoped = self.scope_of(id).map_or(none.clone(), |(slot, variant)| {
                quote!(::core::option::Option::Some(__hfsm::Scoped::<#ty, #state> {
                    open: |states, value| states.#slot = #variant(value),
                    supply: __hfsm::put_value::<#ty, #state>,
                }))
            });
            let codec = quote_spanned!(at(state)=> __hfsm::codec::<#state>());
            let access = quote!(__hfsm::Access { codec: #codec, staged: |staged: &mut Self::Staged| &mut staged.#field, make: #make, scoped: #scoped });
            let id = number(id);
            quote_spanned!(at(state)=> #id => ::core::option::Option::Some(visitor.visit::<#state, _>(<#state>::__HFSM_MIXINS, #access)),)
        });
        quote! {
            fn visit_state<__V: __hfsm::StateVisitor<Self, #context>>(id: __api::StateId, visitor: __V) -> ::core::option::Option<__V::Output> {
                match id.index() { #(#arms)* _ => #none }
            }
        }
    }

    fn visit_payload(&self) -> TokenStream {
        let arms = self.machine.options.payloads().iter().filter_map(|Payload { target, value }| {
            let id = number(self.machine.find(target)?);
            Some(quote_spanned!(at(value)=> #id => ::core::option::Option::Some(visitor.visit::<#target, #value>(__hfsm::codec::<#value>())),))
        });
        quote! {
            fn visit_payload<__V: __hfsm::PayloadVisitor<Self>>(target: __api::StateId, visitor: __V) -> ::core::option::Option<__V::Output> {
                match target.index() { #(#arms)* _ => ::core::option::Option::None }
            }
        }
    }

    /// The table of `after` rows, and the ways to their timers.
    fn saved_rows(&self) -> TokenStream {
        let context = &self.named_context;
        let rows: Vec<_> =
            (0..self.machine.nodes.len()).flat_map(|id| self.timed_rows(id)).collect();
        let afters = rows.iter().map(|&(index, placed)| {
            let (state, slot) = (state_id(placed.source), number(self.timer_slot(index)));
            let target = placed.target.map(|(target, _)| state_id(target)).map_or(quote!(None), |id| quote!(Some(#id)));
            let is_constant = matches!(&placed.row.trigger, Trigger::After(limit) if is_constant(limit));
            quote!(__hfsm::After { state: #state, target: ::core::option::Option::#target, slot: #slot, is_constant: #is_constant })
        });
        let (places, starts) =
            ((0..rows.len()).map(number), rows.iter().map(|&(index, _)| self.start_timer(index)));
        let (slots, timers): (Vec<_>, Vec<_>) = (0..self.timer_slots.count)
            .map(|slot| (number(slot), format_ident!("timer{slot}")))
            .unzip();
        let functions = (!rows.is_empty()).then(|| {
            self.at_first_timer(quote! {
                fn row_timer(states: &Self::States, slot: ::core::primitive::usize) -> ::core::option::Option<&dyn __hfsm::SavedRow<#context>> {
                    match slot { #(#slots => ::core::option::Option::Some(&states.#timers),)* _ => ::core::option::Option::None }
                }

                fn row_timer_mut(states: &mut Self::States, slot: ::core::primitive::usize) -> ::core::option::Option<&mut dyn __hfsm::SavedRow<#context>> {
                    match slot { #(#slots => ::core::option::Option::Some(&mut states.#timers),)* _ => ::core::option::Option::None }
                }

                fn start_row(m: &mut __hfsm::Parts<Self>, index: ::core::primitive::usize, context: &mut (#context)) {
                    match index { #(#places => { #starts })* _ => {} }
                }
            })
        });
        quote!(const AFTERS: &'static [__hfsm::After] = &[#(#afters),*]; #functions)
    }
}

/// Whether a limit is made of literals and constants alone, as `2 * GRACE` and `Duration::from_secs(5)` are.
fn is_constant(limit: &Expr) -> bool {
    let is_capitalised =
        |segment: &syn::PathSegment| segment.ident.to_string().starts_with(char::is_uppercase);
    match limit {
        Expr::Lit(_) | Expr::Const(_) => true,
        Expr::Path(it) => it.path.segments.iter().any(is_capitalised),
        Expr::Binary(it) => is_constant(&it.left) && is_constant(&it.right),
        Expr::Call(it) => {
            !it.args.is_empty() && is_constant(&it.func) && it.args.iter().all(is_constant)
        }
        Expr::MethodCall(it) => is_constant(&it.receiver) && it.args.iter().all(is_constant),
        Expr::Cast(syn::ExprCast { expr, .. })
        | Expr::Field(syn::ExprField { base: expr, .. })
        | Expr::Group(syn::ExprGroup { expr, .. })
        | Expr::Paren(syn::ExprParen { expr, .. }) => is_constant(expr),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_limit_is_constant_unless_it_can_differ_between_entries() {
        let limits =
            ["300", "2 * limits::GRACE", "Duration::from_secs(5)", "(TUNING.slow as u32).max(1)"];
        let others =
            ["cx.patience", "state.0 + 1", "rand::random()", "Duration::from_secs(roll(6))"];
        let is_constant = |text| super::is_constant(&syn::parse_str(text).unwrap());
        assert_eq!((limits.map(is_constant), others.map(is_constant)), ([true; 4], [false; 4]));
    }
}
