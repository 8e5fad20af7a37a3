//! Hands the walks to the library, and reaches a state by its id for the rare walks there.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

use super::{Expansion, at, number};

impl Expansion<'_> {
    pub(super) fn dispatch(&self) -> TokenStream {
        let Self { ty, bounds, named_context: context, machine, .. } = self;
        let (parameters, ..) = self.context_generics.split_for_impl();
        let (_, arguments, _) = machine.header.generics.split_for_impl();
        let walks = quote!(<__States #arguments>);
        let roll = machine.rolls().map(|span| {
            quote_spanned! {Span::call_site().located_at(span)=>
                fn roll_dice(context: &mut (#context)) -> ::core::primitive::u32 {
                    __api::Dice::roll(context)
                }
            }
        });
        let follow_up = machine.options.queue.map(|_| {
            quote! {
                #[inline]
                fn take_follow_up(
                    m: &mut __hfsm::Parts<Self>,
                    context: &mut (#context),
                ) -> ::core::option::Option<__api::Outcome> {
                    let event = __hfsm::next_follow_up(m)?;
                    let outcome = <Self as __hfsm::Dispatch<#context>>::take_event(m, &event, context);
                    ::core::option::Option::Some(outcome)
                }
            }
        });
        let query = machine.options.query.as_ref().map(|_| {
            quote! {
                fn query_states<'__q>(
                    m: &__hfsm::Parts<Self>,
                    query: &mut Self::Query<'__q>,
                    context: &(#context),
                ) where Self: '__q {
                    #walks::query_root(m, query, context);
                }
            }
        });
        let (call_state, select) = (self.call_state(), self.select());
        let (settle, region_walks) = (self.settle(), self.walks());
        quote! {
            impl #parameters __hfsm::Dispatch<#context> for #ty #bounds {
                fn take_update(m: &mut __hfsm::Parts<Self>, context: &mut (#context)) -> __api::Outcome {
                    __hfsm::update_turn(m, context, #walks::step_root, #walks::settle)
                }

                fn take_event<'__e>(
                    m: &mut __hfsm::Parts<Self>,
                    event: &Self::Event<'__e>,
                    context: &mut (#context),
                ) -> __api::Outcome where Self: '__e {
                    __hfsm::react_turn(m, event, context, #walks::react_root, #walks::settle)
                }

                fn settle_requests(m: &mut __hfsm::Parts<Self>, context: &mut (#context)) -> __api::Outcome {
                    #walks::settle(m, context).outcome
                }

                fn leave_states(m: &mut __hfsm::Parts<Self>, context: &mut (#context)) {
                    __hfsm::leave_all(m, context, #walks::leave_root);
                }

                #call_state
                #select
                #roll
                #follow_up
                #query
            }

            impl #parameters __States #arguments #bounds {
                #settle
                #region_walks
            }
        }
    }

    fn call_state(&self) -> TokenStream {
        let context = &self.named_context;
        let arms = self.machine.states().map(|(id, _)| {
            let (call, id) = (self.call(id, &quote!(hook)), number(id));
            quote!(#id => #call,)
        });
        quote! {
            fn call_state<__H: __hfsm::Hook<Self>>(
                m: &mut __hfsm::Parts<Self>,
                id: __api::StateId,
                hook: __H,
                context: &mut (#context),
            ) -> ::core::option::Option<__H::Output> {
                ::core::option::Option::Some(match id.index() {
                    #(#arms)*
                    _ => return ::core::option::Option::None,
                })
            }
        }
    }

    fn select(&self) -> Option<TokenStream> {
        let context = &self.named_context;
        let arms: Vec<_> = (self.machine.states())
            .filter(|&(id, _)| self.machine.nodes[id].is("Selectable"))
            .map(|(id, head)| {
                let (field, heads, id) = (self.field(id), self.borrow_heads(id), number(id));
                quote_spanned! {at(&head.ty)=>
                    #id => __hfsm::select(#id, &mut m.store, #heads, &mut m.states.#field, context),
                }
            })
            .collect();
        (!arms.is_empty()).then(|| {
            quote! {
                fn select_child(
                    m: &mut __hfsm::Parts<Self>,
                    head: __api::StateId,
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
}
