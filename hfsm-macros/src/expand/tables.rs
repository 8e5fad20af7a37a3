//! The constants that describe the tree: `Machine` for users, `Layout` for the engine.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};
use syn::parse_quote;

use super::{Expansion, number, with_lifetime};
use crate::known::Known;
use crate::layout::Row;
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
        let name = self.machine.header.name.to_string();
        let mut names = String::new();
        let nodes: Vec<_> = (self.machine.nodes.iter())
            .map(|node| {
                names.extend(node.state.as_ref().map(|state| state.name.as_str()));
                let numbers = [node.parent.unwrap_or(0), node.end, names.len()].map(number);
                let kind = kind(node.kind);
                quote!(__hfsm::node(#kind, #(#numbers),*))
            })
            .collect();
        quote! {
            impl #parameters ::hfsm::Machine for #ty #bounds {
                type Context = #context;
                type Event<'__e> = #event where Self: '__e;
                type Query<'__q> = #query where Self: '__q;
                type Observer = #observer;

                const TREE: ::hfsm::Tree<'static> = __hfsm::tree(#name, #names, &[#(#nodes),*]);
            }
        }
    }

    pub(super) fn layout_impl(&self) -> TokenStream {
        let Self { parameters, ty, bounds, layout, machine, .. } = self;
        let (_, arguments, _) = machine.header.generics.split_for_impl();
        let (bits, set) = (bit_array(layout.bits), bit_array(layout.top()));
        let widest = layout.rows.iter().map(|row| row.width).max().unwrap_or(0);
        let history = word_array(widest, layout.composites);
        let shapes = layout.rows.iter().enumerate().map(|(id, row)| self.shape(id, row));
        let children = layout.rows.iter().flat_map(|row| &row.children).map(|&id| number(id));
        let [low, high] =
            [layout.plane(|row| row.start), layout.plane(|row| row.start + row.width - 1)]
                .map(|words| words.into_iter().map(Literal::u64_unsuffixed));
        let max_substitutions = match machine.options.max_substitutions {
            Some(given) => Literal::u32_unsuffixed(given),
            None => number(machine.states().count().max(4)),
        };
        let options = [self.option_layout(), self.payload_layout(), self.heads_layout()];
        let small = layout.is_small();
        let specialise = Known::of(layout).map(|known| specialise(&known));
        quote! {
            impl #parameters __hfsm::Layout for #ty #bounds {
                type States = __States #arguments;
                type Bits = #bits;
                type History = #history;
                type Set = #set;

                const SHAPES: &'static [__hfsm::Row] = &[#(#shapes),*];
                const CHILDREN: &'static [::core::primitive::u16] = &[#(#children),*];
                const LOW_BITS: Self::Bits = [#(#low),*];
                const HIGH_BITS: Self::Bits = [#(#high),*];
                const MAX_SUBSTITUTIONS: ::core::primitive::u32 = #max_substitutions;
                const DEBUG: ::core::primitive::bool = ::core::cfg!(debug_assertions);
                const SMALL: ::core::primitive::bool = #small;

                #[inline(always)]
                fn parts(&self) -> &__hfsm::Parts<Self> {
                    &self.parts
                }

                #[inline(always)]
                fn parts_mut(&mut self) -> &mut __hfsm::Parts<Self> {
                    &mut self.parts
                }

                #specialise
                #(#options)*
            }
        }
    }

    fn shape(&self, id: usize, row: &Row) -> TokenStream {
        let kind = kind(self.machine.nodes.get(id).map_or(Kind::Composite, |node| node.kind));
        let links = [id, row.parent, row.place, row.children.len(), row.first_child, row.history];
        let (links, bits) = (links.map(number), [row.width, row.start, row.end].map(number));
        let keyword = self.machine.nodes.get(id).and_then(|node| node.keyword);
        let strategy = keyword.and_then(Keyword::strategy).map(|strategy| {
            let strategy = format_ident!("{strategy}");
            quote!(.choosing(__hfsm::Strategy::#strategy))
        });
        quote!(__hfsm::shape(#kind, [#(#links),*], #(#bits),*) #strategy)
    }
}

fn specialise(known: &Known) -> TokenStream {
    let mut values = known.values.clone();
    values.sort_unstable();
    let copies = values.len();
    let mask = Literal::u64_unsuffixed(known.mask);
    let search = search(&mask, &values, values.len() <= MOST_TO_COMPARE);
    quote! {
        const COPIES: ::core::primitive::usize = #copies;

        #[inline(always)]
        fn specialise<__S: __hfsm::Specialised>(
            active: ::core::primitive::u64,
            step: __S,
        ) -> __S::Output {
            let active = active & #mask;
            #search
            step.otherwise()
        }
    }
}

/// Up to this many configurations, comparisons beat a jump table, which is harder to predict.
const MOST_TO_COMPARE: usize = 8;

/// LLVM makes a jump table of a `match` with more arms than this.
const MOST_ARMS_WITHOUT_TABLE: usize = 3;

/// Returns from the step of whichever of the sorted `values` is active.
fn search(mask: &Literal, values: &[u64], compares: bool) -> TokenStream {
    if compares && values.len() > MOST_ARMS_WITHOUT_TABLE {
        let (low, high) = values.split_at(values.len().div_ceil(2));
        let pivot = Literal::u64_unsuffixed(high[0]);
        let (low, high) = (search(mask, low, true), search(mask, high, true));
        return quote!(if active < #pivot { #low } else { #high });
    }
    let values = values.iter().copied().map(Literal::u64_unsuffixed);
    quote! {
        match active {
            #(#values => return step.known(#mask, #values),)*
            _ => {}
        }
    }
}

fn kind(kind: Kind) -> TokenStream {
    match kind {
        Kind::Leaf => quote!(::hfsm::Kind::Leaf),
        Kind::Composite => quote!(::hfsm::Kind::Composite),
        Kind::Orthogonal => quote!(::hfsm::Kind::Orthogonal),
    }
}

/// The smallest array that holds `bits` bits.
pub(super) fn bit_array(bits: usize) -> TokenStream {
    word_array(bits.min(64), bits.div_ceil(64))
}

/// An array of `length` words of at least `bits` bits.
pub(super) fn word_array(bits: usize, length: usize) -> TokenStream {
    let (word, length) = (format_ident!("u{}", bits.next_power_of_two().max(8)), number(length));
    quote!([::core::primitive::#word; #length])
}
