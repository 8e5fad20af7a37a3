//! The timers of `after` rows, which the machine holds. Rows of states that exclude each other share one.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::calls::Callback;
use super::{Expansion, number, region_number, state_id, with_lifetime};
use crate::layout::At;
use crate::model::{PlacedRow, Relation};
use crate::table::Trigger;
use crate::types;

impl Expansion<'_> {
    /// The `after` rows of the state `id`, each with its index.
    pub(super) fn timed_rows(&self, id: usize) -> Vec<(usize, &PlacedRow)> {
        let mut rows = self.rows_in(Callback::Transition, id);
        rows.retain(|(_, placed)| matches!(placed.row.trigger, Trigger::After(_)));
        rows
    }

    /// The code of timers, with all its errors at the first `after`, where the compiler makes one of them. A
    /// context with no `Clock` would otherwise give dozens.
    pub(super) fn at_first_timer(&self, code: impl ToTokens) -> TokenStream {
        let first = self.machine.rows.iter().find(|it| matches!(it.row.trigger, Trigger::After(_)));
        first.map_or_else(
            || code.to_token_stream(),
            |placed| types::located_at(&code, placed.row.span),
        )
    }

    /// Which of the shared timers the row has.
    pub(super) fn timer_slot(&self, index: usize) -> usize {
        let source = self.machine.rows[index].source;
        let place = self.timed_rows(source).iter().take_while(|(other, _)| *other != index).count();
        self.timer_slots.first[source] + place
    }

    fn timer(&self, index: usize) -> Ident {
        format_ident!("timer{}", self.timer_slot(index))
    }

    /// The fields of the struct of states, with their type and their first value.
    pub(super) fn timer_fields(&self) -> impl Iterator<Item = [TokenStream; 3]> {
        let context = with_lifetime(&self.context, "'static");
        let [ty, idle] = [
            quote!(__hfsm::RowTimer<<#context as __api::Clock>::Instant>),
            quote!(__hfsm::RowTimer::IDLE),
        ]
        .map(|it| self.at_first_timer(it));
        (0..self.timer_slots.count).map(move |slot| {
            [self.at_first_timer(format_ident!("timer{slot}")), ty.clone(), idle.clone()]
        })
    }

    /// Starts the timers of the state `id`, which has just had `enter`.
    pub(super) fn start_timers(&self, id: usize) -> Option<TokenStream> {
        let rows = Some(self.timed_rows(id)).filter(|rows| !rows.is_empty())?;
        Some(rows.into_iter().map(|(index, _)| self.start_timer(index)).collect())
    }

    pub(super) fn start_timer(&self, index: usize) -> TokenStream {
        let (walks, name) = (&self.walks, format_ident!("start_{index}"));
        quote!(#walks::#name(m, context);)
    }

    /// Clears them as the state leaves. No snapshot holds them then, and a restored machine must equal the saved one.
    pub(super) fn clear_timers(&self, id: usize) -> Option<TokenStream> {
        let rows = self.machine.options.snapshot.and(Some(self.timed_rows(id)))?;
        let timers: Vec<_> = rows.into_iter().map(|(index, _)| self.timer(index)).collect();
        (!timers.is_empty())
            .then(|| self.at_first_timer(quote!(#(m.states.#timers = __hfsm::RowTimer::IDLE;)*)))
    }

    /// The target of a row that a `Timeout` could stand for, whose timer makes the request itself.
    fn plain_target(placed: &PlacedRow) -> Option<TokenStream> {
        let (to, (target, relation)) = (placed.row.as_move()?, placed.target?);
        let is_local =
            relation == Relation::Below || relation == Relation::Above && to.external.is_none();
        let has_more =
            placed.row.condition.is_some() || placed.row.action.is_some() || to.value.is_some();
        (!is_local && !has_more && to.force.or(to.resume).is_none()).then(|| state_id(target))
    }

    fn holds(&self, placed: &PlacedRow) -> TokenStream {
        self.condition(placed).unwrap_or_else(|| quote!({ true }))
    }

    /// The row's part in its state's `transition`, which gives whether it has requested a move.
    pub(super) fn time_out(&self, index: usize) -> TokenStream {
        let (placed, timer) = (&self.machine.rows[index], self.timer(index));
        if let Some(target) = Self::plain_target(placed) {
            return self.at_first_timer(quote!(__hfsm::time_out(&mut __m.store, &mut __m.states.#timer, #target, __context)));
        }
        let (walks, [holds, fire], has_target) =
            (&self.walks, names(index), placed.target.is_some());
        self.at_first_timer(quote! {
            #walks::#holds(__m, __context) && __m.states.#timer.fires(#has_target, __context) && {
                #walks::#fire(__m, __context);
                #has_target
            }
        })
    }

    /// The part of the rows of the active state of `region` in a pass over the timers.
    pub(super) fn poll_rows(&self, region: At) -> Option<TokenStream> {
        let (walks, index) = (&self.walks, region_number(region));
        self.match_timed(region, |row, placed| {
            let (timer, poll) = (self.timer(row), quote!(&mut __hfsm::timer_poll(&mut m.store, round, #index)));
            if let Some(target) = Self::plain_target(placed) {
                return quote!(m.states.#timer.poll(#poll, #target, context););
            }
            let target = placed.target.zip(placed.row.as_move()).map_or(quote!(None), |((target, relation), to)| {
                let (target, enters) = (state_id(target), relation != Relation::Above || to.external.is_some());
                quote!(Some((#target, #enters)))
            });
            let (source, [holds, fire]) = (state_id(placed.source), names(row));
            quote! {
                let holds = #walks::#holds(m, context);
                if m.states.#timer.fires_in(#poll, ::core::option::Option::#target, holds, context) {
                    __hfsm::calls_as(&mut m.store, #source);
                    #walks::#fire(m, context);
                }
            }
        })
    }

    /// The item of `Dispatch` that gives their deadlines.
    pub(super) fn row_deadlines(&self) -> Option<TokenStream> {
        let context = &self.named_context;
        let regions = self.layout.all().map(|region| {
            self.match_timed(region, |row, _| {
                let timer = self.timer(row);
                quote!(m.states.#timer.tell(deadlines, context);)
            })
        });
        (self.timer_slots.count > 0).then(|| {
            self.at_first_timer(quote! {
                #[inline]
                fn row_deadlines(m: &__hfsm::Parts<Self>, deadlines: &mut __hfsm::Deadlines<#context>, context: &(#context)) {
                    #(#regions)*
                }
            })
        })
    }

    /// A `match` that does `each` for the `after` rows of the active state of `region`, if any state has one.
    fn match_timed(
        &self,
        region: At,
        each: impl Fn(usize, &PlacedRow) -> TokenStream,
    ) -> Option<TokenStream> {
        let timed =
            self.layout.children(region).iter().filter(|&&id| !self.timed_rows(id).is_empty());
        let arms: Vec<_> = timed
            .map(|&id| {
                let child = number(self.layout.places[id].child);
                let rows =
                    self.timed_rows(id).into_iter().map(|(index, placed)| each(index, placed));
                quote!(#child => { #(#rows)* })
            })
            .collect();
        let index = region_number(region);
        (!arms.is_empty()).then(|| {
            self.at_first_timer(quote!(match m.store.regions.active(#index) { #(#arms)* _ => {} }))
        })
    }

    pub(super) fn timer_functions(&self) -> TokenStream {
        let Self { ty, named_context: context, .. } = self;
        let parameters = quote!(__m: &mut __hfsm::Parts<#ty>, __context: &mut (#context));
        let ids = (0..self.machine.nodes.len()).filter(|&id| !self.timed_rows(id).is_empty());
        let functions = ids.map(|id| {
            let rows = self.timed_rows(id);
            let starts = rows.iter().filter_map(|&(index, placed)| {
                let Trigger::After(limit) = &placed.row.trigger else { return None };
                let (timer, limit) = (self.timer(index), self.users(placed, limit));
                let [bind, start] = [
                    quote!(let __limit: __api::Span<#context> =),
                    quote!(__m.states.#timer.start(__limit, __context);),
                ]
                .map(|it| self.at_first_timer(it));
                let name = format_ident!("start_{index}");
                Some(quote!(#[inline] fn #name(#parameters) { #bind #limit; #start }))
            });
            let others = rows
                .iter()
                .filter(|(_, placed)| Self::plain_target(placed).is_none())
                .map(|&(index, placed)| {
                    let ([holds, fire], condition, apply) =
                        (names(index), self.holds(placed), self.apply_row(index));
                    quote! {
                        #[inline]
                        fn #holds(#parameters) -> ::core::primitive::bool #condition
                        fn #fire(#parameters) { #apply }
                    }
                });
            quote!(#(#starts)* #(#others)*)
        });
        quote!(#(#functions)*)
    }
}

/// The functions that test the condition of the row, and that apply it.
fn names(index: usize) -> [Ident; 2] {
    [format_ident!("holds_{index}"), format_ident!("fire_{index}")]
}
