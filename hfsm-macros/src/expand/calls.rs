//! One callback of whichever sub-state of a region is `child`: the observer, the mixins, the handle,
//! and a `match` whose arms call the states.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::{Expansion, at, number, region_number};
use crate::layout::At;

/// A callback of `State`, named as the observer's `Callback` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Callback {
    Substitute,
    Enter,
    Update,
    Transition,
    React,
    LeaveGuard,
    Leave,
    Succeeded,
    Failed,
    Score,
    Rank,
}

/// Some sub-states of one region, of which `child` is one.
#[derive(Clone, Copy)]
pub(super) struct Among<'a> {
    pub region: At,
    pub ids: &'a [usize],
}

impl Expansion<'_> {
    /// Runs `callback`. A block with a value, if the callback has one or has a handle that answers:
    /// whether the state stopped the walk, its score or its rank.
    pub(super) fn call(&self, callback: Callback, among: Among<'_>) -> TokenStream {
        use Callback::{Rank, React, Score, Substitute};
        let is_pending =
            |id| matches!(callback, Substitute | Score | Rank) && self.machine.is_scoped(id);
        // Rows, or a value that has yet to be in place, take a state out of the arm that the others share.
        let (apart, others): (Vec<_>, Vec<_>) = among
            .ids
            .iter()
            .partition(|&&id| is_pending(id) || !self.rows_in(callback, id).is_empty());
        let arms: Vec<_> = apart.iter().chain(others.first()).copied().collect();
        let call = self.match_child(&arms, |id| {
            if is_pending(id) {
                self.call_pending(callback, id)
            } else if apart.contains(&id) {
                self.call_rows(callback, id)
            } else {
                let call = self.call_together(callback, Among { ids: &others, ..among });
                if callback == React { self.as_reaction(&call) } else { call }
            }
        });
        if apart.is_empty() { call } else { quote!((#call)) }
    }

    /// Tells the observer of `callback`, if there is one.
    pub(super) fn announce(&self, callback: Callback, region: At) -> Option<TokenStream> {
        let (index, name) = (region_number(region), format_ident!("{callback:?}"));
        self.machine.options.observer.as_ref()?;
        Some(quote!(__hfsm::announce(&mut m.store, #index, child, __api::Callback::#name);))
    }

    fn call_together(&self, callback: Callback, among: Among<'_>) -> TokenStream {
        use Callback::{Enter, Failed, Leave, LeaveGuard, Rank, React, Score, Substitute};
        use Callback::{Succeeded, Transition, Update};
        if among.ids.iter().all(|&id| self.state(id).is_none()) {
            return idle(callback);
        }
        let region = among.region;
        let (index, announce) = (region_number(region), self.announce(callback, region));
        let (bind_heads, heads) =
            if matches!(callback, Substitute | Score | Rank) && self.scope_slots.count > 0 {
                let heads = self.borrow_pending_heads(region);
                (quote!(let heads = #heads;), quote!(heads))
            } else {
                (quote!(), self.borrow_heads(region))
            };
        let each = |code: &dyn Fn(usize) -> Option<TokenStream>| self.for_child(among.ids, code);
        let store = quote!(&mut m.store, #heads);
        let states = |method, arguments| self.states_match(callback, among, method, &arguments);
        let mixins = |hook| self.run_mixins(region, &hook);
        let controlled = |hook: Option<TokenStream>, states: TokenStream| {
            let nothing = quote!(__hfsm::Said::NOTHING);
            let said =
                hook.map(mixins).map_or(nothing.clone(), |run| quote!(#run else { #nothing }));
            quote! {
                let said = #said;
                let control = &mut __hfsm::control(#store, said);
                #states;
                __hfsm::stops(control, #index, child)
            }
        };
        let body = match callback {
            Substitute | LeaveGuard => {
                let leaves = callback == LeaveGuard;
                let (hook, entering, method) = if leaves {
                    (quote!(PreLeaveGuard), quote!(__hfsm::NOWHERE), "__ask_leave")
                } else {
                    (quote!(PreSubstitute(#index)), index.clone(), "__ask_enter")
                };
                let (run, states) = (mixins(hook), states(method, quote!(guard)));
                let first = number(self.layout.guards_before(region, leaves));
                return quote! {
                    (asking.is_due(#first, child) && {
                        #announce
                        let answer = #run else { __hfsm::Answer::NOTHING };
                        #bind_heads
                        let guard = &mut __hfsm::guard(#store, #entering, answer);
                        #states;
                        asking.hear::<#leaves>(guard, #first, #index, child)
                    })
                };
            }
            Enter => {
                let (run, states) =
                    (mixins(quote!(PreEnter(entry))), states("enter", quote!(scope)));
                let (open, after) =
                    (each(&|id| self.open_scope(id)), each(&|id| self.after_enter(id)));
                quote!(#open #run let scope = &mut __hfsm::moving(#store, entry); #states; #after)
            }
            Leave => {
                let (states, run) =
                    (states("leave", quote!(scope)), mixins(quote!(PostLeave(journey))));
                let close = each(&|id| self.close(id));
                quote!(let scope = &mut __hfsm::moving(#store, journey); #states; #run #close)
            }
            Update => {
                let (run, states) = (mixins(quote!(PreUpdate)), states("update", quote!(scope)));
                quote!(#run let scope = &mut __hfsm::scope(#store); #states;)
            }
            Transition => {
                controlled(Some(quote!(PreTransition)), states("__step", quote!(updates, control)))
            }
            React => {
                controlled(Some(quote!(PreReact(event))), states("react", quote!(event, control)))
            }
            Succeeded => controlled(None, states("succeeded", quote!(control))),
            Failed => controlled(None, states("failed", quote!(control))),
            Score | Rank => {
                let states =
                    states(if callback == Score { "score" } else { "rank" }, quote!(scope));
                quote!(#bind_heads let scope = &__hfsm::scope(#store); #states)
            }
        };
        quote!({ #announce #body })
    }

    fn states_match(
        &self,
        callback: Callback,
        among: Among<'_>,
        method: &str,
        arguments: &TokenStream,
    ) -> TokenStream {
        let has_value = matches!(callback, Callback::Score | Callback::Rank);
        let idle = if has_value { idle(callback) } else { quote!({}) };
        self.match_child(among.ids, |id| self.call_state(id, method, arguments, &idle))
    }

    /// Calls `method` of the state `id`, or gives `idle` if there is none.
    pub(super) fn call_state(
        &self,
        id: usize,
        method: &str,
        arguments: &TokenStream,
        idle: &TokenStream,
    ) -> TokenStream {
        let (Some(state), method) = (&self.as_state[id], format_ident!("{method}")) else {
            return idle.clone();
        };
        self.with_state(id, |value| quote!(#state::#method(#value, #arguments, context)), idle)
    }

    /// What the machine starts for the state `id`, once that has had `enter`.
    fn after_enter(&self, id: usize) -> Option<TokenStream> {
        let activity = self
            .ids(self.machine.options.activities())
            .into_iter()
            .position(|it| it == id)
            .map(number);
        let (activity, timers) =
            (activity.map(|at| quote!(m.store.note_entry(#at);)), self.start_timers(id));
        (activity.is_some() || timers.is_some()).then(|| quote!(#timers #activity))
    }

    /// The statements that `code` has for whichever of `ids` is `child`.
    fn for_child(
        &self,
        ids: &[usize],
        code: &dyn Fn(usize) -> Option<TokenStream>,
    ) -> Option<TokenStream> {
        let arm = |&id: &usize| Some((number(self.layout.places[id].child), code(id)?));
        let (children, codes): (Vec<_>, Vec<_>) = ids.iter().filter_map(arm).unzip();
        match &codes[..] {
            [] => None,
            [only] if ids.len() == 1 => Some(only.clone()),
            _ => Some(quote!(match child { #(#children => { #codes })* _ => {} })),
        }
    }

    /// A `match` on `child`, which is one of `ids`. The last arm is the catch-all, which spares a test.
    pub(super) fn match_child(
        &self,
        ids: &[usize],
        arm: impl Fn(usize) -> TokenStream,
    ) -> TokenStream {
        let (&last, others) = ids.split_last().expect("a region has sub-states");
        let (patterns, arms) =
            (others.iter().map(|&id| self.pattern(id)), others.iter().map(|&id| arm(id)));
        let last = arm(last);
        if let Some(mask) = self.child_mask().filter(|_| ids.len() > 3) {
            let is_named = |child| {
                others.iter().any(|&id| self.layout.places[id].child == usize::max(child, 1))
            };
            let (rest, mask) =
                ((0..=mask).filter(|&child| !is_named(child)).map(number), number(mask));
            return quote!(match child & #mask { #(#patterns => #arms,)* #(#rest)|* => #last, _ => ::core::unreachable!() });
        }
        if others.is_empty() {
            last
        } else {
            quote!(match child { #(#patterns => #arms,)* _ => #last })
        }
    }

    /// Which sub-state of its region `id` is.
    ///
    /// The first takes zero too, which is what `current_of_two` gives for it, and which spares a table of
    /// jumps a subtraction. A flat machine of three has no table, and its redirects fold only without it.
    fn pattern(&self, id: usize) -> TokenStream {
        let place = &self.layout.places[id];
        let child = number(place.child);
        let takes_zero = place.child == 1 && !(self.is_one_region() && self.layout.widest() == 3);
        if takes_zero { quote!(0 | 1) } else { quote!(#child) }
    }

    /// An `if` that runs `hook`, and is not even compiled unless some state of the region has mixins.
    pub(super) fn run_mixins(&self, region: At, hook: &TokenStream) -> TokenStream {
        let (any, run) = (self.has_mixins(region), self.name("mixins", region));
        let walks = &self.walks;
        quote!(if #walks::#any { #walks::#run(m, child, __hfsm::#hook, context) })
    }

    pub(super) fn has_mixins(&self, region: At) -> Ident {
        self.constant("mixed", region)
    }

    pub(super) fn constant(&self, name: &str, region: At) -> Ident {
        format_ident!("{}", self.name(name, region).to_string().to_ascii_uppercase())
    }

    /// The one `match` of a region that reaches its states' mixins, for all their hooks.
    pub(super) fn mixins(&self, region: At) -> TokenStream {
        let Self { ty, named_context: context, .. } = self;
        let (any, name) = (self.has_mixins(region), self.name("mixins", region));
        let bits = self.constant("mixins", region);
        let states = self.layout.children(region).iter().filter_map(|&id| self.state(id));
        let heads = self.borrow_heads(region);
        let arms = self.match_child(self.layout.children(region), |id| {
            let Some(state) = self.state(id) else { return quote!(__H::IDLE) };
            let visit =
                |value| quote_spanned!(at(state)=> visit.of(#value, <#state>::__HFSM_MIXINS));
            self.with_state(id, visit, &quote!(__H::IDLE))
        });
        quote! {
            const #bits: ::core::primitive::u8 = 0 #(| <#states>::__HFSM_MIXINS.bits())*;
            const #any: ::core::primitive::bool = Self::#bits != 0;

            fn #name<__H: __hfsm::Hook<#ty>>(
                m: &mut __hfsm::Parts<#ty>,
                child: ::core::primitive::usize,
                hook: __H,
                context: &mut (#context),
            ) -> __H::Output {
                let visit = __hfsm::Visit(hook, &mut m.store, #heads, context);
                #arms
            }
        }
    }
}

/// What a region with no head answers.
fn idle(callback: Callback) -> TokenStream {
    match callback {
        Callback::Enter | Callback::Update | Callback::Leave => quote!({}),
        Callback::Score => quote!(1.0),
        Callback::Rank => quote!(0),
        _ => quote!(false),
    }
}
