//! Writes the code that depends on the tree. The rules themselves are in `hfsm`.

mod abilities;
mod actions;
mod after;
mod calls;
mod component;
mod constructor;
mod direct;
mod dispatch;
mod graph;
mod heads;
mod hints;
mod methods;
mod payloads;
mod routes;
mod rows;
mod scoped;
mod settle;
mod snapshot;
mod states;
mod tables;
mod timers;
mod walks;
mod wrappers;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::{Generics, Lifetime, Type, parse_quote};

use crate::layout::{At, Layout};
use crate::model::Machine;
use crate::slots::Slots;
use crate::table::Trigger;
use crate::types;

pub fn machine(machine: &Machine) -> TokenStream {
    let expansion = Expansion::new(machine);
    let crate::header::Header { attributes, visibility, name, generics } = &machine.header;
    let bounds = &generics.where_clause;
    let library = machine.options.library();
    let component = expansion.component_attributes();
    let items = [
        expansion.states_struct(),
        expansion.scope_enums(),
        expansion.machine_impl(),
        expansion.layout_impl(),
        expansion.has_impls(),
        expansion.payloads(),
        expansion.heads(),
        expansion.abilities(),
        expansion.dispatch(),
        expansion.constructor(),
        expansion.methods(),
        expansion.snapshot(),
        expansion.wrapper_checks(),
    ];
    quote! {
        #(#attributes)*
        #component
        #visibility struct #name #generics #bounds {
            parts: #library::__private::Parts<Self>,
        }

        const _: () = {
            use #library as __api;
            use #library::__private::{self as __hfsm, Cells as _, NoMixins as _, NoHooks as _};
            #(#items)*
        };
    }
}

/// What all parts of the output share.
struct Expansion<'a> {
    machine: &'a Machine,
    layout: Layout,
    /// `impl<..>`, the machine's type, and its `where` clause.
    parameters: TokenStream,
    ty: TokenStream,
    bounds: TokenStream,
    /// As the user wrote them, for signatures.
    context: Type,
    event: Type,
    observer: Type,
    /// The context with its lifetimes named, and the generics that declare those too.
    named_context: Type,
    context_generics: Generics,
    /// The type whose functions are the walks.
    walks: TokenStream,
    /// For each id, its field in the struct of states.
    fields: Vec<Ident>,
    /// For each id that is a state, `<Name as State<..>>`. Every call names it so, which makes a missing
    /// impl one error.
    as_state: Vec<Option<TokenStream>>,
    /// For each id, the indices of its rows.
    rows_of: Vec<Vec<usize>>,
    timer_slots: Slots,
    scope_slots: Slots,
    /// The regions that have a word for a row whose action waits.
    action_slots: Vec<At>,
    /// Whether some rows move in place.
    is_direct: bool,
}

impl<'a> Expansion<'a> {
    fn new(machine: &'a Machine) -> Self {
        let (name, generics) = (&machine.header.name, &machine.header.generics);
        let (parameters, arguments, bounds) = generics.split_for_impl();
        let or_unit = |ty: &Option<Type>| ty.clone().unwrap_or_else(|| parse_quote!(()));
        let context = or_unit(&machine.options.context);
        let mut context_generics = generics.clone();
        let named_context = types::name_lifetimes(&context, || {
            let name = format!("'__c{}", context_generics.params.len());
            let lifetime = Lifetime::new(&name, Span::call_site());
            context_generics.params.insert(0, parse_quote!(#lifetime));
            lifetime
        });
        let as_state = machine.nodes.iter().map(|node| {
            let state = &node.state.as_ref()?.ty;
            Some(quote_spanned!(at(state)=> <#state as __api::State<#name #arguments, #named_context>>))
        });
        let turbofish = arguments.as_turbofish();
        let (layout, mut rows_of) = (Layout::of(machine), vec![Vec::new(); machine.nodes.len()]);
        machine
            .rows
            .iter()
            .enumerate()
            .for_each(|(index, placed)| rows_of[placed.source].push(index));
        let is_timed =
            |&&index: &&usize| matches!(machine.rows[index].row.trigger, Trigger::After(_));
        Self {
            timer_slots: Slots::of(machine, &|id| rows_of[id].iter().filter(is_timed).count()),
            scope_slots: Slots::of(machine, &|id| machine.is_scoped(id).into()),
            action_slots: actions::slots(machine, |id| layout.places[id].region),
            is_direct: direct::applies(machine),
            rows_of,
            walks: quote!(__States #turbofish),
            fields: (0..machine.nodes.len()).map(|id| field(machine, id)).collect(),
            as_state: as_state.collect(),
            machine,
            layout,
            parameters: quote!(#parameters),
            ty: quote!(#name #arguments),
            bounds: quote!(#bounds),
            context,
            event: or_unit(&machine.options.event),
            observer: or_unit(&machine.options.observer),
            named_context,
            context_generics,
        }
    }

    fn context_borrows(&self) -> bool {
        self.context_generics.params.len() > self.machine.header.generics.params.len()
    }

    /// The ids of the states that an option lists, which validation has checked.
    fn ids<'t>(&self, states: impl IntoIterator<Item = &'t Type>) -> Vec<usize> {
        states.into_iter().filter_map(|state| self.machine.find(state)).collect()
    }

    /// The type of the state `id`, unless that is a region with no head.
    fn state(&self, id: usize) -> Option<&'a Type> {
        Some(&self.machine.nodes.get(id)?.state.as_ref()?.ty)
    }

    fn field(&self, id: usize) -> &Ident {
        &self.fields[id]
    }
}

/// The number of `region`, as the library knows it.
fn region_number(region: At) -> TokenStream {
    let index = region.map(number);
    if index.is_some() { quote!(#index) } else { quote!(__hfsm::TOP) }
}

/// The field that holds the state `id`, named after it for the debugger's sake.
fn field(machine: &Machine, id: usize) -> Ident {
    let headless = if id == 0 { "root" } else { "region" };
    let name = machine.nodes[id].state.as_ref().map_or(headless, |state| &state.name);
    let path = name.split('<').next().unwrap_or(name);
    let last = path.rsplit(':').next().unwrap_or(path).to_ascii_lowercase();
    let word: String = last.chars().filter(char::is_ascii_alphanumeric).collect();
    let word = word.trim_start_matches(|first: char| first.is_ascii_digit());
    format_ident!("{word}_{id}")
}

fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

/// A span that shows errors at `ty` and still resolves names such as `self` as the macro's own.
fn at(ty: &Type) -> Span {
    Span::call_site().located_at(syn::spanned::Spanned::span(ty))
}

/// `ty` with `lifetime` for each of its borrows.
fn with_lifetime(ty: &Type, lifetime: &str) -> Type {
    types::name_lifetimes(ty, || Lifetime::new(lifetime, Span::call_site()))
}

fn state_id(id: usize) -> TokenStream {
    let id = number(id);
    quote!(__api::StateId::new(#id))
}
