//! Hands the walks to the library, and reaches a region by its number for the rare walks there.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::calls::{Among, Callback};
use super::walks::Job;
use super::{Expansion, at, number};
use crate::layout::At;

impl Expansion<'_> {
    pub(super) fn dispatch(&self) -> TokenStream {
        let Self { ty, bounds, named_context: context, machine, .. } = self;
        let (parameters, ..) = self.context_generics.split_for_impl();
        let (_, arguments, _) = machine.header.generics.split_for_impl();
        let walks = &self.walks;
        let roll = machine.rolls().map(|span| {
            quote_spanned! {Span::call_site().located_at(span)=>
                fn roll_dice(context: &mut (#context)) -> ::core::primitive::u32 {
                    __api::Dice::roll(context)
                }
            }
        });
        let follow_up = self.follow_ups();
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
        let (by_region, select) = (self.by_region(), self.select());
        let (hint, timers, component) =
            (self.turn_hint(), self.timers(), self.component_dispatch());
        let update_hint = self.update_hint();
        let (settle, region_walks) = (self.settle(), [self.walks(), self.climbs()]);
        let rows = [self.row_functions(), self.timer_functions(), self.direct_functions()];
        let (actions, graph, restore) = (self.actions(), self.graph(), self.open_and_close());
        let (cause, no_cause) = (self.cause(true), self.cause(false));
        let react = if self.is_direct { quote!(react_directly) } else { quote!(react_turn) };
        let explain = machine.options.observer.as_ref().map(|_| {
            quote!({
                use __hfsm::lookup::*;
                __hfsm::Shown(event).__explain(&mut m.store);
            })
        });
        quote! {
            impl #parameters __hfsm::Dispatch<#context> for #ty #bounds {
                #update_hint
                fn take_update(m: &mut __hfsm::Parts<Self>, context: &mut (#context)) -> __api::Outcome {
                    __hfsm::update_turn(m, #no_cause, context, #walks::step_root, #walks::settle)
                }

                #hint
                fn take_event<'__e>(
                    m: &mut __hfsm::Parts<Self>,
                    event: &Self::Event<'__e>,
                    context: &mut (#context),
                ) -> __api::Outcome where Self: '__e {
                    #explain
                    __hfsm::#react(m, event, #cause, context, #walks::react_root, #walks::settle)
                }

                fn settle_requests(m: &mut __hfsm::Parts<Self>, context: &mut (#context)) -> __api::Outcome {
                    #walks::settle(m, #no_cause, context).outcome
                }

                #component
                #timers
                #graph
                #restore
                #by_region
                #select
                #roll
                #follow_up
                #query
            }

            impl #parameters __States #arguments #bounds {
                #settle
                #(#region_walks)*
                #(#rows)*
                #actions
            }
        }
    }

    fn follow_ups(&self) -> Option<TokenStream> {
        let Self { named_context: context, event, machine, .. } = self;
        machine.options.queue.or(machine.options.defer)?;
        let defer = machine.options.defer.map(|_| {
            let clone = quote_spanned!(at(event)=> <#event as ::core::clone::Clone>::clone(event));
            quote! {
                #[inline]
                fn defer_event<'__e>(m: &mut __hfsm::Parts<Self>, event: &Self::Event<'__e>, outcome: __api::Outcome) -> __api::Outcome where Self: '__e {
                    __hfsm::put_aside(m, || #clone, ::core::option::Option::None, outcome)
                }
            }
        });
        Some(quote! {
            #[inline]
            fn take_follow_up(m: &mut __hfsm::Parts<Self>, context: &mut (#context)) -> ::core::option::Option<__api::Outcome> {
                __hfsm::next_follow_up(m, |m, event| <Self as __hfsm::Dispatch<#context>>::take_event(m, event, context))
            }

            #defer
        })
    }

    fn by_region(&self) -> TokenStream {
        let Self { named_context: context, machine, walks, .. } = self;
        let usize = quote!(::core::primitive::usize);
        let place = quote!(m: &mut __hfsm::Parts<Self>, region: #usize);
        let [leave, enter] =
            [Job::Leave, Job::Enter].map(|job| self.match_region(|region| self.walk(job, region)));
        let hook = self.match_region(|region| {
            let name = self.name("mixins", region);
            quote!(#walks::#name(m, child, hook, context))
        });
        let callbacks = [
            (Callback::Transition, "bool", true),
            (Callback::Succeeded, "bool", machine.completes()),
            (Callback::Failed, "bool", machine.completes()),
            (Callback::Score, "f32", machine.scores()),
            (Callback::Rank, "i32", machine.rolls().is_some()),
        ];
        let calls = callbacks.into_iter().filter(|&(.., is_used)| is_used).map(|(callback, output, _)| {
            let name = format_ident!("call_{}", format!("{callback:?}").to_lowercase());
            let output = format_ident!("{output}");
            let updates = (callback == Callback::Transition).then(|| quote!(let updates = false;));
            let body = self.match_region(|region| self.call(callback, Among { region, ids: self.layout.children(region) }));
            quote! {
                #[inline]
                fn #name(#place, child: #usize, context: &mut (#context)) -> ::core::primitive::#output {
                    #updates
                    #body
                }
            }
        });
        quote! {
            fn leave_region(#place, journey: &__hfsm::Journey<'_, Self>, context: &mut (#context)) {
                #leave
            }

            fn enter_region(#place, journey: &__hfsm::Journey<'_, Self>, context: &mut (#context)) {
                #enter
            }

            fn run_hook<__H: __hfsm::Hook<Self>>(
                #place,
                child: #usize,
                hook: __H,
                context: &mut (#context),
            ) -> __H::Output {
                #hook
            }

            #(#calls)*
        }
    }

    pub(super) fn match_region(&self, arm: impl Fn(At) -> TokenStream) -> TokenStream {
        let regions = 0..self.layout.regions.len();
        let (patterns, arms) =
            (regions.clone().map(number), regions.map(|region| arm(Some(region))));
        let root = arm(None);
        quote!(match region { #(#patterns => #arms,)* _ => #root })
    }

    fn select(&self) -> Option<TokenStream> {
        let context = &self.named_context;
        let arms: Vec<_> = (self.machine.states())
            .filter(|&(id, _)| self.machine.nodes[id].is("Selectable"))
            .map(|(id, head)| {
                let (mut field, place) = (self.field(id).clone(), &self.layout.places[id]);
                // A missing `Select` is reported at the field.
                field.set_span(at(&head.ty));
                let (heads, id) = (self.borrow_pending_heads(place.region), number(place.below.start));
                quote_spanned! {at(&head.ty)=>
                    #id => { let heads = #heads; __hfsm::select(#id, &mut m.store, heads, &mut m.states.#field, context) }
                }
            })
            .collect();
        (!arms.is_empty()).then(|| {
            quote! {
                fn select_child(
                    m: &mut __hfsm::Parts<Self>,
                    region: ::core::primitive::usize,
                    context: &mut (#context),
                ) -> ::core::primitive::usize {
                    match region {
                        #(#arms)*
                        _ => 1,
                    }
                }
            }
        })
    }
}
