//! The callbacks of a state that has rows: they are tried in order, and then its own code runs.
//!
//! Here the macro's own names start with `__`, since the user's patterns and expressions share their scope.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Pat, PatIdent};

use super::calls::Callback;
use super::{Expansion, at, number, region_number, state_id};
use crate::label;
use crate::model::{PlacedRow, Relation};
use crate::table::{Goal, Trigger};

impl Expansion<'_> {
    /// The rows of the state `id` that `callback` tries, each with its index.
    pub(super) fn rows_in(&self, callback: Callback, id: usize) -> Vec<(usize, &PlacedRow)> {
        let is_tried = |row: &PlacedRow| match callback {
            Callback::React => row.row.pattern().is_some(),
            Callback::Transition => row.row.pattern().is_none(),
            _ => false,
        };
        self.rows_of[id]
            .iter()
            .map(|&index| (index, &self.machine.rows[index]))
            .filter(|(_, row)| is_tried(row))
            .collect()
    }

    /// Calls the function that stands for `callback` of the state `id`.
    pub(super) fn call_rows(&self, callback: Callback, id: usize) -> TokenStream {
        let (walks, name) = (&self.walks, self.rows_name(callback, id));
        let argument = if callback == Callback::React { quote!(event) } else { quote!(updates) };
        quote!(#walks::#name(m, #argument, context))
    }

    fn rows_name(&self, callback: Callback, id: usize) -> Ident {
        format_ident!(
            "{}_{}",
            if callback == Callback::React { "react_by_rows" } else { "poll_rows" },
            self.field(id)
        )
    }

    pub(super) fn row_functions(&self) -> TokenStream {
        let ids = 0..self.machine.nodes.len();
        let functions = ids.flat_map(|id| [self.event_rows(id), self.polled_rows(id)]);
        quote!(#(#functions)*)
    }

    fn event_rows(&self, id: usize) -> Option<TokenStream> {
        let Self { ty, named_context: context, .. } = self;
        let rows = Some(self.rows_in(Callback::React, id)).filter(|rows| !rows.is_empty())?;
        let arms = rows.into_iter().map(|(index, placed)| {
            let (pattern, used) = (placed.row.pattern(), uses_bindings(placed.row.pattern()));
            let condition = self.condition(placed).map(|condition| quote!(if #condition));
            let (in_place, apply) = (self.move_in_place(index), self.apply_row(index));
            quote!(#pattern #condition => { #used #in_place #apply __hfsm::moved(&mut __said); true })
        });
        let (name, output) = (self.rows_name(Callback::React, id), self.react_output());
        let [begin, end] = self.around_rows(Callback::React, id);
        let (end, hint) = (self.as_reaction(&end), self.rows_hint());
        Some(quote! {
            #hint
            fn #name<'__e>(
                __m: &mut __hfsm::Parts<#ty>,
                __event: &<#ty as __api::Machine>::Event<'__e>,
                __context: &mut (#context),
            ) -> #output where #ty: '__e {
                let mut __said = { let (m, event, context) = (&mut *__m, __event, &mut *__context); #begin };
                #[deny(unreachable_patterns)]
                let __applies = match __event { #(#arms)* _ => false };
                let (m, event, context) = (__m, __event, __context);
                #end
            }
        })
    }

    fn polled_rows(&self, id: usize) -> Option<TokenStream> {
        let Self { ty, named_context: context, .. } = self;
        let rows = Some(self.rows_in(Callback::Transition, id)).filter(|rows| !rows.is_empty())?;
        let (timed, polled): (Vec<_>, Vec<_>) = rows
            .into_iter()
            .partition(|(_, placed)| matches!(placed.row.trigger, Trigger::After(_)));
        let timed: Vec<_> = timed.into_iter().map(|(index, _)| self.time_out(index)).collect();
        let timed = (!timed.is_empty())
            .then(|| quote!(if #((#timed))|* { __hfsm::moved(&mut __said); true } else));
        let polled = polled.into_iter().map(|(index, placed)| {
            let waits = placed.target.map(|(target, _)| state_id(target));
            let waits = waits.map(|target| quote!(!__m.store.regions.holds(const { __hfsm::in_composite::<#ty>(#target) })));
            let tests: Vec<_> = waits.into_iter().chain(self.condition(placed)).collect();
            let tests = if tests.is_empty() { vec![quote!(true)] } else { tests };
            let moved = placed.target.map(|_| quote!(__hfsm::moved(&mut __said);));
            let apply = self.apply_row(index);
            quote!(if #((#tests))&&* { #apply #moved true } else)
        });
        let heads = self.borrow_heads(self.layout.places[id].region);
        let update = self.call_state(
            id,
            "update",
            &quote!(&mut __hfsm::scope(&mut m.store, #heads)),
            &quote!({}),
        );
        let (name, hint) = (self.rows_name(Callback::Transition, id), self.rows_hint());
        let [begin, end] = self.around_rows(Callback::Transition, id);
        Some(quote! {
            #hint
            fn #name(__m: &mut __hfsm::Parts<#ty>, __updates: ::core::primitive::bool, __context: &mut (#context)) -> ::core::primitive::bool {
                let mut __said = {
                    let (m, context) = (&mut *__m, &mut *__context);
                    if __updates { #update; }
                    #begin
                };
                let __applies = #timed #(#polled)* { false };
                let (m, context) = (__m, __context);
                #end
            }
        })
    }

    /// A block that tests a row's condition, if it has one. An observer is told the result.
    pub(super) fn condition(&self, placed: &PlacedRow) -> Option<TokenStream> {
        let condition = placed.row.condition.as_ref()?;
        let holds = self.users(placed, condition);
        if self.machine.options.observer.is_none() {
            return Some(holds);
        }
        let (from, text) = (state_id(placed.source), label::of(condition));
        let arguments = quote!(#holds, &mut __m.store, #from, #text);
        let call = quote_spanned!(condition.span()=> __hfsm::tried(#arguments));
        Some(quote!({ #call }))
    }

    /// What comes before the rows, which gives what the mixins have said, and what comes after them.
    fn around_rows(&self, callback: Callback, id: usize) -> [TokenStream; 2] {
        let place = &self.layout.places[id];
        let (child, index, heads) =
            (number(place.child), region_number(place.region), self.borrow_heads(place.region));
        let (hook, method, arguments) = match callback {
            Callback::React => (quote!(PreReact(event)), "react", quote!(event, control)),
            _ => (quote!(PreTransition), "transition", quote!(control)),
        };
        let (announce, mixins) =
            (self.announce(callback, place.region), self.run_mixins(place.region, &hook));
        let own = self.call_state(id, method, &arguments, &quote!({}));
        [
            quote!(let child = #child; #announce #mixins else { __hfsm::Said::NOTHING }),
            quote! {{
                let control = &mut __hfsm::control(&mut m.store, #heads, __said);
                if !__applies { #own; }
                __hfsm::stops(control, #index, #child)
            }},
        ]
    }

    /// Statements that do what the row says, once it applies. An action that goes with a move waits for that.
    pub(super) fn apply_row(&self, index: usize) -> TokenStream {
        let placed = &self.machine.rows[index];
        let heads = self.borrow_heads(self.layout.places[placed.source].region);
        let with_control = |calls: TokenStream| quote!({ let m = &mut *__m; let control = &mut __hfsm::control(&mut m.store, #heads, __hfsm::Said::NOTHING); #calls });
        let action = placed.row.action.as_ref().map(|action| self.users(placed, &quote!(#action;)));
        match &placed.row.goal {
            None => quote!(#action),
            Some(Goal::Defer(_)) => {
                [with_control(quote!(control.defer();)), quote!(#action)].into_iter().collect()
            }
            Some(Goal::Raise(span, event)) => {
                let (event, raise) = (
                    self.users(placed, event),
                    with_control(quote_spanned!(*span=> control.raise(__value);)),
                );
                quote!(let __value = #event; #raise #action)
            }
            Some(Goal::Move(to)) => {
                let value = to.value.as_ref().map(|value| self.users(placed, value));
                let value = value.map(|value| {
                    let (ty, target) = (&self.ty, &to.target);
                    quote!(let __value: <#ty as __api::HasPayload<#target>>::Value = #value;)
                });
                let (request, hold) =
                    (with_control(self.request(placed)), self.hold_action(index, &quote!(__m)));
                quote!(#value #request #hold)
            }
        }
    }

    /// The requests on `control` that a row which moves stands for.
    pub(super) fn request(&self, placed: &PlacedRow) -> TokenStream {
        let (Some(to), Some((_, relation))) = (placed.row.as_move(), placed.target) else {
            return TokenStream::new();
        };
        let (source, target) = (self.state(placed.source), &to.target);
        // A call that the macro owns would tell the observer the line of the attribute.
        let span = if self.machine.tells_requests() { target.span() } else { at(target) };
        let call = |method: &str, states: TokenStream, value: TokenStream| {
            let method = Ident::new(method, span);
            let call = quote_spanned!(span=> #method::<#states>(#value));
            quote!(control.#call;)
        };
        let plain = |method| call(method, quote!(#target), quote!());
        let value = (to.value.as_ref()).map(|_| {
            call(
                if to.resume.is_some() { "resume_with" } else { "change_to_with" },
                quote!(#target),
                quote!(__value),
            )
        });
        let request = match (relation, to.external.is_some(), to.resume.is_some()) {
            (Relation::Below, true, _) => call("reenter_at", quote!(#source, #target), quote!()),
            (Relation::Below, _, true) => call("resume_within", quote!(#source, #target), quote!()),
            (Relation::Below, ..) => call("change_within", quote!(#source, #target), quote!()),
            (Relation::Above, false, _) => {
                call("change_within", quote!(#target, #target), quote!())
            }
            _ if value.is_some() => quote!(),
            (_, _, true) => plain("resume"),
            (Relation::Apart, ..) => plain("change_to"),
            _ => plain("reenter"),
        };
        let force = to.force.map(|_| plain("force"));
        quote!(use __hfsm::lookup::*; #value #request #force)
    }

    /// A block with the user's `code`, and those of `cx`, `state` and `scope` that it names.
    pub(super) fn users(&self, placed: &PlacedRow, code: &impl ToTokens) -> TokenStream {
        let (id, bound) = (placed.source, bindings(placed.row.pattern()));
        let used = |name| {
            label::mention(code.to_token_stream(), name)
                .filter(|_| !bound.iter().any(|it| it == name))
        };
        let heads = self.borrow_heads(self.layout.places[id].region);
        let names = [used("cx"), used("state"), used("scope")];
        let values = [
            quote!(&mut *__context),
            self.state_mut(id),
            quote!(__hfsm::scope(&mut m.store, #heads)),
        ];
        let (names, values): (Vec<_>, Vec<_>) =
            names.into_iter().zip(values).filter_map(|(name, value)| Some((name?, value))).unzip();
        if names.is_empty() {
            return quote!({ #code });
        }
        let lent = names.iter().zip(0..).map(|(name, at)| {
            let at = syn::Index::from(at);
            if name == "scope" { quote!(&mut __lent.#at) } else { quote!(&mut *__lent.#at) }
        });
        quote! {{
            let __lent = &mut { let m = &mut *__m; let _ = &m; (#(#values,)*) };
            let (#(#names,)*) = (#(#lent,)*);
            let _ = (#(&#names,)*);
            #code
        }}
    }
}

/// The variables that a pattern binds. A name in capitals is a constant or a unit struct.
fn bindings(pattern: Option<&Pat>) -> Vec<Ident> {
    struct Finder(Vec<Ident>);

    impl VisitMut for Finder {
        fn visit_pat_ident_mut(&mut self, pattern: &mut PatIdent) {
            let name = pattern.ident.to_string();
            self.0.extend(
                Some(pattern.ident.clone()).filter(|_| !name.starts_with(char::is_uppercase)),
            );
            visit_mut::visit_pat_ident_mut(self, pattern);
        }
    }

    let mut finder = Finder(Vec::new());
    if let Some(pattern) = pattern {
        finder.visit_pat_mut(&mut pattern.clone());
    }
    finder.0
}

/// A row's pattern is matched again for its action, and each match may need only some of its variables.
pub(super) fn uses_bindings(pattern: Option<&Pat>) -> TokenStream {
    let names = bindings(pattern).into_iter().filter(|name| !name.to_string().starts_with('_'));
    quote!(#(let _ = &#names;)*)
}
