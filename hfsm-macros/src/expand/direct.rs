//! Rows that move in place: the macro knows both ends, and so writes the calls as a programmer would.
//! `engine/direct.rs` in `hfsm` has the other half.

use std::collections::BTreeSet;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::calls::{Among, Callback};
use super::walks::Job;
use super::{Expansion, number, region_number};
use crate::model::{Kind, Machine, PlacedRow, Relation};
use crate::table::Trigger;

/// The states that one such move calls by name.
struct Path {
    /// From the source outwards.
    leaving: Vec<usize>,
    /// From the outside in, down to the target.
    named: Vec<usize>,
    /// The initial states below that.
    initial: Vec<usize>,
}

/// Whether any row of the machine moves in place. The options listed here take part in every settling.
pub(super) fn applies(machine: &Machine) -> bool {
    let options = &machine.options;
    let has_timers =
        machine.rows.iter().any(|placed| matches!(placed.row.trigger, Trigger::After(_)));
    let has_options = machine.tells_requests()
        || options.defer.is_some()
        || options.activities.is_some()
        || options.max_substitutions == Some(0)
        || !options.payloads().is_empty();
    !(has_timers || has_options || machine.completes() || machine.chooses() || machine.forces())
        && machine.rows.iter().any(|placed| path(machine, placed).is_some())
}

/// `None` unless the row takes an event, in the only lane, afresh to a state apart or to its own leaf.
fn path(machine: &Machine, placed: &PlacedRow) -> Option<Path> {
    let (source, (target, relation), nodes) = (placed.source, placed.target?, &machine.nodes);
    let top = match relation {
        Relation::Apart => machine.common_head(source, target),
        Relation::Same if nodes[source].children.is_empty() => nodes[source].parent?,
        _ => return None,
    };
    let mut around = [source, target]
        .into_iter()
        .flat_map(|end| machine.ancestors(end).chain(end..nodes[end].end));
    let is_plain = placed.row.pattern().is_some() && placed.row.as_move()?.resume.is_none();
    if !is_plain || around.any(|id| nodes[id].kind == Kind::Orthogonal) {
        return None;
    }
    let below_top = |id| {
        [id].into_iter()
            .chain(machine.ancestors(id))
            .take_while(move |&id| id != top)
            .collect::<Vec<_>>()
    };
    let first = |&id: &usize| nodes[id].children.first().copied();
    let initial = std::iter::successors(first(&target), first);
    Some(Path {
        leaving: below_top(source),
        named: below_top(target).into_iter().rev().collect(),
        initial: initial.collect(),
    })
}

impl Expansion<'_> {
    /// What the walk of `react` gives.
    pub(super) fn react_output(&self) -> TokenStream {
        if self.is_direct { quote!(__api::Outcome) } else { quote!(::core::primitive::bool) }
    }

    /// That, from whether a callback has stopped the event.
    pub(super) fn as_reaction(&self, stops: &TokenStream) -> TokenStream {
        if self.is_direct { quote!(__api::Outcome::HANDLED.when(#stops)) } else { stops.clone() }
    }

    /// `second` has the event unless `first` has stopped it.
    pub(super) fn or_react(&self, first: &TokenStream, second: &TokenStream) -> TokenStream {
        if self.is_direct {
            quote!(match #first { __api::Outcome::NONE => #second, taken => taken })
        } else {
            quote!((#first) || #second)
        }
    }

    /// In a row's arm, returns after its move if that can be made in place.
    pub(super) fn move_in_place(&self, index: usize) -> Option<TokenStream> {
        path(self.machine, &self.machine.rows[index]).filter(|_| self.is_direct)?;
        let (walks, name) = (&self.walks, format_ident!("move_{index}"));
        Some(
            quote!(if __hfsm::is_clear(__m, __context) { return #walks::#name(__m, __event, __context); }),
        )
    }

    pub(super) fn direct_functions(&self) -> TokenStream {
        let rows = self.machine.rows.iter().enumerate().filter(|_| self.is_direct);
        let paths: Vec<_> =
            rows.filter_map(|(index, placed)| Some((index, path(self.machine, placed)?))).collect();
        let leaving: BTreeSet<_> = paths.iter().flat_map(|(_, path)| &path.leaving).collect();
        let entering: BTreeSet<_> =
            paths.iter().flat_map(|(_, path)| path.named.iter().chain(&path.initial)).collect();
        let leaving = leaving
            .into_iter()
            .flat_map(|&id| [Job::AskLeave, Job::Leave].map(|job| self.own_function(job, id)));
        let entering = entering
            .into_iter()
            .flat_map(|&id| [Job::AskEnter, Job::Enter].map(|job| self.own_function(job, id)));
        let moves = paths.iter().map(|(index, path)| self.direct_move(*index, path));
        quote!(#(#leaving)* #(#entering)* #(#moves)*)
    }

    fn own_name(&self, job: Job, id: usize) -> Ident {
        format_ident!("{}_only_{}", job.verb(), self.field(id))
    }

    /// Does `job` for the state `id` alone.
    fn own_function(&self, job: Job, id: usize) -> TokenStream {
        let Self { ty, named_context: context, .. } = self;
        let (place, name) = (&self.layout.places[id], self.own_name(job, id));
        let (index, child) = (region_number(place.region), number(place.child));
        let call = |callback| self.call(callback, Among { region: place.region, ids: &[id] });
        let (asks, moves) =
            (quote!(asking: &mut __hfsm::InPlace<#ty>), quote!(journey: &__hfsm::Journey<'_, #ty>));
        let (parameter, output, body) = match job {
            Job::AskLeave => (asks, quote!(-> ::core::primitive::bool), call(Callback::LeaveGuard)),
            Job::AskEnter => (asks, quote!(-> ::core::primitive::bool), call(Callback::Substitute)),
            Job::Leave => {
                let leave = call(Callback::Leave);
                (moves, quote!(), quote!(#leave m.store.regions.leave(#index);))
            }
            _ => {
                let enter = call(Callback::Enter);
                (
                    moves,
                    quote!(),
                    quote!(m.store.regions.cells.enter(#index, child); let entry = &journey.entering(#index); #enter),
                )
            }
        };
        quote! {
            #[inline]
            fn #name(m: &mut __hfsm::Parts<#ty>, #parameter, context: &mut (#context)) #output {
                let child: ::core::primitive::usize = #child;
                #body
            }
        }
    }

    fn calls_by_name<'p>(
        &self,
        job: Job,
        ids: impl IntoIterator<Item = &'p usize>,
    ) -> Vec<TokenStream> {
        let walks = &self.walks;
        let argument = if matches!(job, Job::Leave | Job::Enter) {
            quote!(journey)
        } else {
            quote!(&mut acted)
        };
        let names = ids.into_iter().map(|&id| self.own_name(job, id));
        names.map(|name| quote!(#walks::#name(m, #argument, context))).collect()
    }

    /// A condition: some state on the way may have a guard. Only a guard has to see the request in the regions.
    fn is_guarded(&self, path: &Path) -> TokenStream {
        let (walks, is_head) =
            (&self.walks, !self.machine.nodes[path.leaving[0]].children.is_empty());
        let ids = path.leaving.iter().chain(&path.named).chain(&path.initial);
        let tests = ids.filter_map(|&id| {
            let (state, mixed) =
                (self.as_state[id].as_ref()?, self.has_mixins(self.layout.places[id].region));
            Some(quote!(#walks::#mixed | #state::__may_have_guards()))
        });
        quote!(#is_head #(| #tests)*)
    }

    fn direct_move(&self, index: usize, path: &Path) -> TokenStream {
        let Self { ty, named_context: context, walks, .. } = self;
        let way: Vec<_> = path.named.iter().map(|&id| &self.layout.places[id]).collect();
        let marks = way.iter().zip(0..).map(|(place, depth)| {
            let (region, child, switches) =
                (region_number(place.region), number(place.child), depth == 0);
            quote!(mark(#region, #child, #switches))
        });
        let (marks, is_guarded) = (marks.collect::<Vec<_>>(), self.is_guarded(path));
        let entering = || path.named.iter().chain(&path.initial);
        let [ask_leave, leave] =
            [Job::AskLeave, Job::Leave].map(|job| self.calls_by_name(job, &path.leaving));
        let [ask_enter, enter] =
            [Job::AskEnter, Job::Enter].map(|job| self.calls_by_name(job, entering()));
        let (name, top, cause) =
            (format_ident!("move_{index}"), region_number(way[0].region), self.cause(true));
        let (hold, action, hint) =
            (self.hold_action(index, &quote!(m)), self.call_action(index), self.move_hint());
        let settle = quote!(#hold return __api::Outcome::HANDLED | #walks::settle_after(m, #cause, asking, context).outcome;);
        // What is active below a head is not known, so the usual walks go there.
        let below = self.layout.places[path.leaving[0]].regions.first();
        let (ask_below, leave_below) = below
            .map(|&region| {
                let [ask, leave] =
                    [Job::AskLeave, Job::Leave].map(|job| self.walk(job, Some(region)));
                (
                    quote!(let asking = &mut __hfsm::no_answers(); if #ask { #settle }),
                    quote!(#leave;),
                )
            })
            .unzip();
        quote! {
            #hint
            fn #name<'__e>(m: &mut __hfsm::Parts<#ty>, event: &<#ty as __api::Machine>::Event<'__e>, context: &mut (#context)) -> __api::Outcome where #ty: '__e {
                let mut before = m.store.regions;
                #(before.#marks;)*
                if #is_guarded {
                    #(m.store.regions.#marks;)*
                    #ask_below
                    let mut acted = __hfsm::InPlace::NEW;
                    if #(#ask_leave ||)* #(#ask_enter)||* {
                        if acted.only_cancels() {
                            m.store.regions.finish();
                            return __api::Outcome::HANDLED | __api::Outcome::CANCELLED;
                        }
                        let asking = &acted.hand_over(&mut m.store, #top);
                        #settle
                    }
                    m.store.regions.finish();
                }
                let journey = &__hfsm::journey_of(&before, #top);
                let guarded = __hfsm::switching(m);
                let m = &mut *guarded.0;
                #leave_below
                #(#leave;)*
                #action
                #(#enter;)*
                __hfsm::end_in_place(guarded)
            }
        }
    }
}
