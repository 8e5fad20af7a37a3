//! The constants that describe the tree: `Machine` for users, `Layout` for the engine.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};
use syn::parse_quote;

use super::{Expansion, number, with_lifetime};
use crate::layout::Place;
use crate::model::{Keyword, Kind};

impl Expansion<'_> {
    pub(super) fn machine_impl(&self) -> TokenStream {
        let Self { parameters, ty, bounds, context, observer, .. } = self;
        let context = if self.context_borrows() {
            quote!(__hfsm::NameTheContextAsSecondParameterOfState)
        } else {
            quote!(#context)
        };
        let event = with_lifetime(&self.event, "'__e");
        let query = self.machine.options.query.as_ref().map_or_else(
            || parse_quote!(__hfsm::AddTheQueryOptionToTheMachine),
            |query| with_lifetime(query, "'__q"),
        );
        quote! {
            impl #parameters __api::Machine for #ty #bounds {
                type Context = #context;
                type Event<'__e> = #event where Self: '__e;
                type Query<'__q> = #query where Self: '__q;
                type Observer = #observer;

                const TREE: __api::Tree<'static> = <Self as __hfsm::Layout>::NAMED_TREE;
            }
        }
    }

    pub(super) fn layout_impl(&self) -> TokenStream {
        let Self { parameters, ty, bounds, layout, machine, .. } = self;
        let (_, arguments, _) = machine.header.generics.split_for_impl();
        let (width, count) = (layout.widest().ilog2() as usize + 1, layout.regions.len());
        // A word of a cell holds two numbers of sub-states, and a choice holds one and four marks.
        let (pair, length) = (word_array(2 * width, 2), number(count));
        let cells = if width <= 2 { word_array(8, count) } else { quote!([#pair; #length]) };
        let choices = word_array(width + 4, count);
        let (flags, guards) = (bit_array(layout.flags()), bit_array(2 * machine.nodes.len() + 1));
        let max_substitutions = match machine.options.max_substitutions {
            Some(given) => Literal::u32_unsuffixed(given),
            None => number(machine.states().count().max(4)),
        };
        let has_branches = layout.has_branches();
        let (is_tiny, nests_branches) = (self.is_tiny(), layout.nests_branches());
        let route = self.route();
        let is_flat = self.is_flat();
        let (tree, tables) = (self.tree(), self.tables());
        let options = [self.option_layout(), self.payload_layout(), self.heads_layout()];
        quote! {
            impl #parameters __hfsm::Layout for #ty #bounds {
                type States = __States #arguments;
                type Cells = #cells;
                type Choices = #choices;
                type Flags = #flags;
                type Guards = #guards;

                const NAMED_TREE: __api::Tree<'static> = #tree;
                #tables
                const MAX_SUBSTITUTIONS: ::core::primitive::u32 = #max_substitutions;
                const HAS_BRANCHES: ::core::primitive::bool = #has_branches;
                const NESTS_BRANCHES: ::core::primitive::bool = #nests_branches;
                const IS_FLAT: ::core::primitive::bool = #is_flat;
                const IS_TINY: ::core::primitive::bool = #is_tiny;

                #(#options)*
            }

            impl #parameters __hfsm::Stored for #ty #bounds {
                #[inline]
                fn parts(&self) -> &__hfsm::Parts<Self> {
                    &self.parts
                }

                #[inline]
                fn parts_mut(&mut self) -> &mut __hfsm::Parts<Self> {
                    &mut self.parts
                }

                #route
            }
        }
    }

    fn tree(&self) -> TokenStream {
        let name = self.machine.header.name.to_string();
        let mut names = String::new();
        let nodes: Vec<_> = (self.machine.nodes.iter())
            .map(|node| {
                names.extend(node.state.as_ref().map(|state| state.label.as_str()));
                let numbers = [node.parent.unwrap_or(0), node.end, names.len()].map(number);
                let kind = kind(node.kind);
                quote!(__api::TreeRow::new(#kind, #(#numbers),*))
            })
            .collect();
        quote!(__api::Tree::new(#name, #names, &[#(#nodes),*]))
    }

    fn tables(&self) -> TokenStream {
        let (regions, places) = (&self.layout.regions, &self.layout.places);
        let nodes = places.iter().map(node);
        let rows = regions.iter().map(|region| {
            let head = &places[region.head];
            let (end, head) = (number(head.below.end), node(head));
            quote!(__hfsm::Region::new(#head, #end))
        });
        let strategies = regions.iter().map(|region| {
            let keyword = self.machine.nodes[region.head].keyword;
            format_ident!("{}", keyword.map_or("Initial", Keyword::strategy))
        });
        let sub_states = regions.iter().map(|region| {
            let ids = region.children.iter().map(|&id| number(id));
            quote!(&[#(#ids),*])
        });
        quote! {
            const NODES: &'static [__hfsm::Node] = &[#(#nodes),*];
            const REGIONS: &'static [__hfsm::Region] = &[#(#rows),*];
            const STRATEGIES: &'static [__hfsm::Strategy] = &[#(__hfsm::Strategy::#strategies),*];
            const SUB_STATES: &'static [&'static [::core::primitive::u16]] = &[#(#sub_states),*];
        }
    }
}

fn node(place: &Place) -> TokenStream {
    let (child, below) = (number(place.child), number(place.below.start));
    match place.region.map(number) {
        None => quote!(__hfsm::Node::ROOT),
        Some(region) if place.below.is_empty() => quote!(__hfsm::Node::leaf(#region, #child)),
        Some(region) => quote!(__hfsm::Node::head(#region, #child, #below)),
    }
}

fn kind(kind: Kind) -> TokenStream {
    match kind {
        Kind::Leaf => quote!(__api::Kind::Leaf),
        Kind::Composite => quote!(__api::Kind::Composite),
        Kind::Orthogonal => quote!(__api::Kind::Orthogonal),
    }
}

/// The width of the smallest word that holds `bits` bits, or else of the widest.
pub(super) fn word_width(bits: usize) -> usize {
    bits.next_power_of_two().clamp(8, 32)
}

/// The smallest array that holds `bits` bits.
pub(super) fn bit_array(bits: usize) -> TokenStream {
    word_array(bits, bits.div_ceil(word_width(bits)))
}

/// An array of `length` words of the [`word_width`] for `bits`.
pub(super) fn word_array(bits: usize, length: usize) -> TokenStream {
    // Even an empty array would raise the machine's alignment.
    let bits = if length == 0 { 0 } else { bits };
    let (word, length) = (format_ident!("u{}", word_width(bits)), number(length));
    quote!([::core::primitive::#word; #length])
}
