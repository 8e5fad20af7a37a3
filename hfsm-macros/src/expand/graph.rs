//! What reads a machine without running it: the way to each state by its place, and the rows as text.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Expansion, number, state_id};
use crate::label;
use crate::layout::At;
use crate::model::PlacedRow;
use crate::table::{Goal, Trigger};

impl Expansion<'_> {
    /// Their items of `Dispatch`, which are compiled only for a program that asks.
    pub(super) fn graph(&self) -> TokenStream {
        let context = &self.named_context;
        let regions = self.match_region(|region| self.inspect(region));
        let arms = self.rows_of.iter().enumerate().filter(|(_, rows)| !rows.is_empty()).map(
            |(id, rows)| {
                let (id, arrows) =
                    (number(id), rows.iter().map(|&index| arrow(&self.machine.rows[index])));
                quote!(#id => { #(#arrows)* })
            },
        );
        let rows = (!self.machine.rows.is_empty()).then(|| {
            quote! {
                #[inline]
                fn note_rows(id: __api::StateId, notes: &mut __hfsm::Notes<'_>) {
                    match id.index() { #(#arms)* _ => {} }
                }
            }
        });
        quote! {
            fn inspect<const __ARROWS: ::core::primitive::bool>(
                region: ::core::primitive::usize,
                child: ::core::primitive::usize,
                inspector: &mut __hfsm::Inspector<'_, '_, Self, #context>,
            ) {
                #regions
            }

            #rows
        }
    }

    fn inspect(&self, region: At) -> TokenStream {
        let Self { ty, named_context: context, .. } = self;
        self.match_child(self.layout.children(region), |id| {
            let (Some(state), Some(as_state)) = (self.state(id), &self.as_state[id]) else {
                return quote!({});
            };
            quote!(#as_state::__inspect::<__ARROWS>(<__hfsm::HooksOf<#state, #ty, #context>>::HOOKS, inspector))
        })
    }
}

fn arrow(placed: &PlacedRow) -> TokenStream {
    let row = &placed.row;
    let trigger = match &row.trigger {
        Trigger::Event(pattern) => label::of(pattern),
        Trigger::After(limit) => format!("after({})", label::of(limit)),
        Trigger::Polled => String::new(),
    };
    let (goal, kind) = match &row.goal {
        Some(Goal::Defer(_)) => (Some("defer".to_owned()), Vec::new()),
        Some(Goal::Raise(_, event)) => (Some(format!("raise({})", label::of(event))), Vec::new()),
        Some(Goal::Move(to)) => {
            let flags = [(to.force, "force"), (to.external, "external"), (to.resume, "resume")];
            (None, flags.into_iter().filter_map(|(flag, word)| flag.map(|_| word)).collect())
        }
        None => (None, Vec::new()),
    };
    let action =
        goal.into_iter().chain(row.action.as_ref().map(label::of)).collect::<Vec<_>>().join("; ");
    let (condition, kind) =
        (row.condition.as_ref().map(label::of).unwrap_or_default(), kind.join(" "));
    let to = placed
        .target
        .map(|(target, _)| state_id(target))
        .map_or(quote!(None), |target| quote!(Some(#target)));
    let is_event = row.pattern().is_some();
    quote!(notes.arrow(::core::option::Option::#to, #is_event, [#trigger, #condition, #action, #kind]);)
}
