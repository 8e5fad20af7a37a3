//! Scoped states: each lies in an enum with those that it excludes, and has a value only while it is active.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::calls::Callback;
use super::{Expansion, at, number, region_number};
use crate::model::{Kind, PlacedRow, Relation};
use crate::types;

impl Expansion<'_> {
    pub(super) fn scoped_ids(&self) -> impl Iterator<Item = usize> {
        (0..self.machine.nodes.len()).filter(|&id| self.machine.is_scoped(id))
    }

    /// The field that holds the scoped state `id`, and its variant there.
    pub(super) fn scope_of(&self, id: usize) -> Option<(Ident, TokenStream)> {
        let slot = Some(self.scope_slots.first[id]).filter(|_| self.machine.is_scoped(id))?;
        let (name, variant) = (format_ident!("__Scope{slot}"), format_ident!("Is{id}"));
        Some((format_ident!("scope{slot}"), quote!(#name::#variant)))
    }

    /// The fields of the struct of states, with their type and their first value.
    pub(super) fn scope_fields(&self) -> impl Iterator<Item = [TokenStream; 3]> {
        let (_, arguments, _) = self.machine.header.generics.split_for_impl();
        (0..self.scope_slots.count).map(move |slot| {
            let (field, name) = (format_ident!("scope{slot}"), format_ident!("__Scope{slot}"));
            [
                quote!(#field),
                quote!(#name #arguments),
                quote!(#name::Empty(::core::marker::PhantomData)),
            ]
        })
    }

    pub(super) fn scope_enums(&self) -> TokenStream {
        let Self { ty, bounds, .. } = self;
        let (generics, derives) =
            (&self.machine.header.generics, self.standard_derives().collect::<Vec<_>>());
        let enums = (0..self.scope_slots.count).map(|slot| {
            let ids = || self.scoped_ids().filter(move |&id| self.scope_slots.first[id] == slot);
            let (name, variants) =
                (format_ident!("__Scope{slot}"), ids().map(|id| format_ident!("Is{id}")));
            let states = ids().map(|id| self.state(id));
            quote! {
                #[derive(#(#derives),*)]
                enum #name #generics #bounds {
                    Empty(::core::marker::PhantomData<fn() -> #ty>),
                    #(#variants(#states),)*
                }
            }
        });
        quote!(#(#enums)*)
    }

    /// The value of the state `id` in `states`, by `&` or `&mut`, as an `Option`.
    pub(super) fn value_in(
        &self,
        id: usize,
        states: &TokenStream,
        borrow: &TokenStream,
    ) -> TokenStream {
        let field = self.field(id);
        self.scope_of(id).map_or(quote!(::core::option::Option::Some(#borrow #states.#field)), |(slot, variant)| {
            quote!(match #borrow #states.#slot { #variant(it) => ::core::option::Option::Some(it), _ => ::core::option::Option::None })
        })
    }

    /// The state `id` of the machine `m`, which is active.
    pub(super) fn state_mut(&self, id: usize) -> TokenStream {
        let (field, value) = (self.field(id), self.value_in(id, &quote!(m.states), &quote!(&mut)));
        if self.machine.is_scoped(id) {
            quote!(#value.expect("an active state has a value"))
        } else {
            quote!(&mut m.states.#field)
        }
    }

    /// `with` applied to the state `id` of `m`, or `idle` if that has no value.
    pub(super) fn with_state(
        &self,
        id: usize,
        with: impl Fn(TokenStream) -> TokenStream,
        idle: &TokenStream,
    ) -> TokenStream {
        let Some((slot, variant)) = self.scope_of(id) else { return with(self.state_mut(id)) };
        let call = with(quote!(it));
        quote!(if let #variant(it) = &mut m.states.#slot { #call } else { #idle })
    }

    /// The `Default` of the state `id`, as an `Option` of a function.
    pub(super) fn maker(&self, id: usize) -> TokenStream {
        let state = self.state(id);
        quote!({ use __hfsm::lookup::*; <__hfsm::Fresh<#state>>::MAKE })
    }

    /// Gives the state `id` its value, if it is scoped.
    pub(super) fn open_scope(&self, id: usize) -> Option<TokenStream> {
        let ((slot, variant), ty, make) = (self.scope_of(id)?, &self.ty, self.maker(id));
        Some(quote!(m.states.#slot = #variant(__hfsm::take_value::<#ty, _>(&mut m.store, #make));))
    }

    /// Drops what the machine holds for the state `id` while that is active.
    pub(super) fn close(&self, id: usize) -> Option<TokenStream> {
        let (scope, timers) = (self.close_scope(id), self.clear_timers(id));
        (scope.is_some() || timers.is_some()).then(|| quote!(#scope #timers))
    }

    fn close_scope(&self, id: usize) -> Option<TokenStream> {
        let ((slot, _), name) =
            (self.scope_of(id)?, format_ident!("__Scope{}", self.scope_slots.first[id]));
        Some(quote!(m.states.#slot = #name::Empty(::core::marker::PhantomData);))
    }

    /// `substitute`, `score` or `rank` of the scoped state `id`. It may be inactive, so they run on the value
    /// that waits for it.
    pub(super) fn call_pending(&self, callback: Callback, id: usize) -> TokenStream {
        let (ty, state, as_state, make) =
            (&self.ty, self.state(id), &self.as_state[id], self.maker(id));
        let region = self.layout.places[id].region;
        let (index, heads, announce) = (
            region_number(region),
            self.borrow_pending_heads(region),
            self.announce(callback, region),
        );
        let (supply, borrow) = (
            quote!(__hfsm::supply::<#ty, #state>(&mut m.store, #make)),
            quote!(__hfsm::borrow_value::<#ty, #state>(&mut m.store)),
        );
        if callback != Callback::Substitute {
            let (method, none) = if callback == Callback::Score {
                (quote!(score), quote!(0.0))
            } else {
                (quote!(rank), quote!(0))
            };
            let live = self.value_in(id, &quote!(m.states), &quote!(&));
            return quote! {{
                #announce
                let waiting = if #live.is_none() && #supply { #borrow } else { ::core::option::Option::None };
                let heads = #heads;
                let scope = &__hfsm::scope(&mut m.store, heads);
                let worth = #live.or(waiting.as_ref()).map_or(#none, |it| #as_state::#method(it, scope, context));
                if let ::core::option::Option::Some(value) = waiting { __hfsm::put_value::<#ty, #state>(&mut m.store, value); }
                worth
            }};
        }
        let first = number(self.layout.guards_before(region, false));
        quote! {
            if !#supply {
                asking.lacks_value(&mut m.store, #index, child)
            } else if let ::core::option::Option::Some(mut value) = asking.is_due(#first, child).then(|| #borrow).flatten() {
                #announce
                let heads = #heads;
                let answer = __hfsm::Visit(__hfsm::PreSubstitute(#index), &mut m.store, heads, context).of(&mut value, <#state>::__HFSM_MIXINS);
                let heads = #heads;
                let guard = &mut __hfsm::guard(&mut m.store, heads, #index, answer);
                #as_state::__ask_enter(&mut value, guard, context);
                __hfsm::give_back(guard, value);
                asking.hear::<false>(guard, #first, #index, child)
            } else {
                false
            }
        }
    }

    /// The constant of `Layout` that says whether each has a `Default`.
    pub(super) fn scope_layout(&self) -> Option<TokenStream> {
        let makers = self.scoped_ids().map(|id| self.maker(id));
        (self.scope_slots.count > 0).then(
            || quote!(const OPENS_UNAIDED: ::core::primitive::bool = true #(& #makers.is_some())*;),
        )
    }

    fn opened(&self) -> impl Iterator<Item = usize> {
        (0..self.machine.nodes.len())
            .filter(|&id| self.machine.is_scoped(id) || !self.timed_rows(id).is_empty())
    }

    /// The items of `Dispatch` for a silent restore.
    pub(super) fn open_and_close(&self) -> Option<TokenStream> {
        let context = &self.named_context;
        let ids: Vec<_> = self.opened().map(number).collect();
        let (opens, starts) = (
            self.opened().map(|id| self.open_scope(id)),
            self.opened().map(|id| self.start_timers(id)),
        );
        let closes = self.opened().map(|id| self.close(id));
        (!ids.is_empty()).then(|| {
            quote! {
                #[inline]
                fn open_state(m: &mut __hfsm::Parts<Self>, id: __api::StateId, context: &mut (#context)) {
                    match id.index() { #(#ids => { #opens #starts })* _ => {} }
                }

                #[inline]
                fn close_state(m: &mut __hfsm::Parts<Self>, id: __api::StateId) {
                    match id.index() { #(#ids => { #closes })* _ => {} }
                }
            }
        })
    }

    /// Statements that compile only if the first entry and each row give a value to every scoped state that
    /// they are sure to enter.
    pub(super) fn value_checks(&self) -> TokenStream {
        let first = self.entered_below(0, 0).into_iter().chain([0]).map(|id| (id, self.state(id)));
        let rows = self.machine.rows.iter().flat_map(|placed| {
            let target = placed.row.as_move().map(|to| &to.target);
            self.entered_unaided(placed).into_iter().map(move |id| (id, target))
        });
        let checks = first.chain(rows).filter(|&(id, _)| self.machine.is_scoped(id)).filter_map(
            |(id, place)| {
                let span = at(place?);
                let state = types::located_at(self.state(id)?, span);
                Some(quote_spanned!(span=> __hfsm::unaided::<#state>();))
            },
        );
        quote!(#(#checks)*)
    }

    fn entered_unaided(&self, placed: &PlacedRow) -> Vec<usize> {
        let (Some(to), Some((target, relation))) = (placed.row.as_move(), placed.target) else {
            return Vec::new();
        };
        let (machine, source) = (self.machine, placed.source);
        let top = match relation {
            Relation::Above | Relation::Below if to.external.is_none() => Some(source.min(target)),
            Relation::Apart => Some(machine.common_head(source, target)),
            // In another branch, what lies above the target may be active.
            Relation::Beside | Relation::Child => machine.nodes[target].parent,
            _ => machine.nodes[source.min(target)].parent,
        };
        let way: Vec<_> = [target]
            .into_iter()
            .chain(machine.ancestors(target))
            .take_while(|&id| Some(id) != top)
            .collect();
        let starts = way.last().copied().unwrap_or(target);
        let below =
            if to.resume.is_some() { Vec::new() } else { self.entered_below(starts, target) };
        let mut entered: Vec<_> =
            way.into_iter().chain(below).filter(|&id| id != target || to.value.is_none()).collect();
        entered.sort_unstable();
        entered.dedup();
        entered
    }

    /// The states below `id` that are sure to enter with it, on the way to `target`.
    fn entered_below(&self, id: usize, target: usize) -> Vec<usize> {
        let node = &self.machine.nodes[id];
        let on_the_way =
            node.children.iter().position(|&child| self.machine.contains(child, target));
        let children = match on_the_way {
            _ if node.kind == Kind::Orthogonal => &node.children[..],
            Some(at) => &node.children[at..=at],
            // If guards loop at the first entry, every region takes its first sub-state.
            None if node.is("Composite") || target == 0 => {
                &node.children[..node.children.len().min(1)]
            }
            None => &[],
        };
        children
            .iter()
            .flat_map(|&child| self.entered_below(child, target).into_iter().chain([child]))
            .collect()
    }
}
