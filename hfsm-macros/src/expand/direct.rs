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
    /// The initial states below that, unless it is resumed.
    initial: Vec<usize>,
}

/// Whether any row of the machine moves in place. The options listed here take part in every settling.
pub(super) fn applies(machine: &Machine) -> bool {
    let options = &machine.options;
    let has_timers =
        machine.rows.iter().any(|placed| matches!(placed.row.trigger, Trigger::After(_)));
    let has_options = options.observer.is_some()
        || options.defer.is_some()
        || options.activities.is_some()
        || options.max_substitutions == Some(0)
        || !options.payloads().is_empty();
    !(has_timers || has_options || machine.completes() || machine.chooses() || machine.forces())
        && machine.rows.iter().any(|placed| path(machine, placed).is_some())
}

/// `None` unless the row takes an event, in the only lane, to a state apart or to its own leaf.
fn path(machine: &Machine, placed: &PlacedRow) -> Option<Path> {
    let (source, (target, relation), nodes) = (placed.source, placed.target?, &machine.nodes);
    let top = match relation {
        Relation::Apart => machine.common_head(source, target),
        Relation::Same if nodes[source].children.is_empty() => nodes[source].parent?,
        _ => return None,
    };
    let mut around =
        machine.ancestors(source).chain(machine.ancestors(target)).chain(target..nodes[target].end);
    if placed.row.pattern().is_none() || around.any(|id| nodes[id].kind == Kind::Orthogonal) {
        return None;
    }
    let below_top = |id| {
        [id].into_iter()
            .chain(machine.ancestors(id))
            .take_while(move |&id| id != top)
            .collect::<Vec<_>>()
    };
    let first = |&id: &usize| nodes[id].children.first().copied();
    let initial = std::iter::successors(
        first(&target).filter(|_| placed.row.as_move().is_some_and(|to| to.resume.is_none())),
        first,
    );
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
            (quote!(asking: &mut __hfsm::Asking<#ty>), quote!(journey: &__hfsm::Journey<'_, #ty>));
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

    /// The calls of one job: by name along the path, and by the usual walks below an end that is a head.
    fn calls_along(&self, job: Job, path: &Path) -> Vec<TokenStream> {
        let (walks, argument) = (
            &self.walks,
            if matches!(job, Job::Leave | Job::Enter) { quote!(journey) } else { quote!(asking) },
        );
        let by_name = |&id: &usize| {
            let name = self.own_name(job, id);
            quote!(#walks::#name(m, #argument, context))
        };
        let below = |id: Option<&usize>| {
            let regions = id.map(|&id| &self.layout.places[id].regions).into_iter().flatten();
            regions.map(|&region| self.walk(job, Some(region))).collect::<Vec<_>>()
        };
        let entering = path.named.iter().chain(&path.initial);
        if matches!(job, Job::AskLeave | Job::Leave) {
            below(path.leaving.first())
                .into_iter()
                .chain(path.leaving.iter().map(by_name))
                .collect()
        } else {
            entering.clone().map(by_name).chain(below(entering.last())).collect()
        }
    }

    fn direct_move(&self, index: usize, path: &Path) -> TokenStream {
        let Self { ty, named_context: context, walks, .. } = self;
        let placed = &self.machine.rows[index];
        let way: Vec<_> = path.named.iter().map(|&id| &self.layout.places[id]).collect();
        let regions: Vec<_> = way.iter().map(|place| region_number(place.region)).collect();
        let (children, at) =
            (way.iter().map(|place| number(place.child)), (0..way.len()).map(number));
        let switches: Vec<_> = (0..way.len()).map(|at| at == 0).collect();
        // History is read as the states enter, so a `resume` stays in the regions until they have.
        let (request, unmark, finish) = if placed
            .row
            .as_move()
            .is_some_and(|to| to.resume.is_some())
        {
            let (heads, request) =
                (self.borrow_heads(self.layout.places[placed.source].region), self.request(placed));
            let request = quote!({ let control = &mut __hfsm::control(&mut m.store, #heads, __hfsm::Said::NOTHING); #request });
            (request, quote!(), quote!(m.store.regions.finish();))
        } else {
            (
                quote!(let old = [#(m.store.regions.mark(#regions, #children, #switches)),*];),
                quote!(#(m.store.regions.unmark(#regions, old[#at], #switches);)*),
                quote!(),
            )
        };
        let [ask_leave, ask_enter, leave, enter] =
            [Job::AskLeave, Job::AskEnter, Job::Leave, Job::Enter]
                .map(|job| self.calls_along(job, path));
        let (name, region, cause) = (format_ident!("move_{index}"), &regions[0], self.cause(true));
        let (hold, action, hint) =
            (self.hold_action(index, &quote!(m)), self.call_action(index), self.rows_hint());
        quote! {
            #hint
            fn #name<'__e>(m: &mut __hfsm::Parts<#ty>, event: &<#ty as __api::Machine>::Event<'__e>, context: &mut (#context)) -> __api::Outcome where #ty: '__e {
                #request
                let asking = &mut __hfsm::no_answers();
                if #(#ask_leave ||)* #(#ask_enter)||* {
                    #hold
                    return __api::Outcome::HANDLED | #walks::settle_after(m, #cause, asking, context).outcome;
                }
                let before = m.store.regions;
                let journey = &__hfsm::journey_of(&before, #region);
                #unmark
                let guarded = __hfsm::switching(m);
                let m = &mut *guarded.0;
                #(#leave;)*
                #action
                #(#enter;)*
                #finish
                guarded.disarm();
                __api::Outcome::HANDLED | __api::Outcome::CHANGED
            }
        }
    }
}
