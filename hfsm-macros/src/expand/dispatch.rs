//! The calls that need the machine's own context, event or query type.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

use super::{Expansion, at, number, region};

impl Expansion<'_> {
    pub(super) fn dispatch(&self) -> TokenStream {
        let Self { ty, bounds, named_context: context, machine, .. } = self;
        let (parameters, ..) = self.context_generics.split_for_impl();
        let top = region(self.layout.top());
        let roll = machine.rolls().map(|span| {
            quote_spanned! {Span::call_site().located_at(span)=>
                #[inline]
                fn roll(context: &mut (#context)) -> ::core::primitive::u32 {
                    ::hfsm::Dice::roll(context)
                }
            }
        });
        let follow_up = machine.options.queue.map(|_| {
            quote! {
                #[inline]
                fn react_to_follow_up(
                    parts: &mut __hfsm::Parts<Self>,
                    context: &mut (#context),
                ) -> ::core::option::Option<::hfsm::Outcome> {
                    let event = __hfsm::next_follow_up(parts)?;
                    ::core::option::Option::Some(__hfsm::react_once(parts, &event, context))
                }
            }
        });
        let query = machine.options.query.as_ref().map(|_| self.query());
        let (call_in, select) = (self.call_in(), self.select());
        quote! {
            impl #parameters __hfsm::Dispatch<#context> for #ty #bounds {
                type Top = #top;

                #call_in
                #select
                #roll
                #follow_up
                #query
            }
        }
    }

    fn call_in(&self) -> TokenStream {
        let context = &self.named_context;
        let rows =
            self.layout.regions().map(|(row, _)| row).filter(|&row| row != self.layout.top());
        let arms = rows.map(|row| {
            let (marker, row) = (region(row), number(row));
            quote! {
                #row => <#marker as __hfsm::Branches<Self, #context>>::call(states, child, hook, context),
            }
        });
        quote! {
            fn call_in<'__a, __H: __hfsm::Hook<'__a, Self>>(
                row: ::core::primitive::usize,
                states: &'__a mut Self::States,
                child: ::core::primitive::usize,
                hook: &mut __H,
                context: &mut (#context),
            ) where Self: '__a {
                match row {
                    #(#arms)*
                    _ => {}
                }
            }
        }
    }

    fn select(&self) -> Option<TokenStream> {
        let context = &self.named_context;
        let arms: Vec<_> = (self.machine.states())
            .filter(|&(id, _)| self.machine.nodes[id].is("Selectable"))
            .map(|(id, head)| {
                let (field, heads) =
                    (self.field(id), self.borrow_heads(self.layout.rows[id].parent));
                let (id, head) = (number(id), &head.ty);
                quote_spanned! {at(head)=>
                    #id => setting.select::<#head, #context>(&mut states.#field, #heads, context),
                }
            })
            .collect();
        (!arms.is_empty()).then(|| {
            quote! {
                #[inline]
                fn select<'__a>(
                    head: ::hfsm::StateId,
                    states: &'__a mut Self::States,
                    setting: __hfsm::Setting<'__a, Self>,
                    context: &mut (#context),
                ) -> ::core::primitive::usize {
                    match head.index() {
                        #(#arms)*
                        _ => 1,
                    }
                }
            }
        })
    }

    fn query(&self) -> TokenStream {
        let context = &self.named_context;
        let arms = self.machine.states().map(|(id, state)| {
            let (field, id, state) = (self.field(id), number(id), &state.ty);
            quote_spanned! {at(state)=>
                #id => __hfsm::query::<Self, #state, #context>(&states.#field, query, context),
            }
        });
        quote! {
            fn query_state<'__q>(
                states: &Self::States,
                id: ::hfsm::StateId,
                query: &mut Self::Query<'__q>,
                context: &(#context),
            ) where Self: '__q {
                match id.index() {
                    #(#arms)*
                    _ => {}
                }
            }
        }
    }
}
