//! Finds the outermost regions that switch, by nested tests of their flags, and walks each.

use std::ops::Range;

use proc_macro2::TokenStream;
use quote::quote;
use syn::LitInt;

use super::tables::word_width;
use super::walks::Job;
use super::{Expansion, number, region_number};
use crate::layout::{At, Layout};

impl Expansion<'_> {
    pub(super) fn settle(&self) -> TokenStream {
        let Self { ty, named_context: context, .. } = self;
        let search = |jobs: &[Job]| self.search(jobs, None);
        // All leave guards come before any `substitute`. With no branches, only one region switches.
        let ask = if self.layout.has_branches() {
            [search(&[Job::AskLeave]), search(&[Job::AskEnter])].into_iter().collect()
        } else {
            search(&[Job::AskLeave, Job::AskEnter])
        };
        let switch = search(&[Job::Leave, Job::Enter]);
        let (hint, [lifetime, cause, bound]) = (self.settle_hint(), self.cause_parameter());
        let (parts, rest) =
            (quote!(m: &mut __hfsm::Parts<#ty>, cause: #cause), quote!(context: &mut (#context)));
        let after = self.is_direct.then(|| {
            quote! {
                #[inline(never)]
                fn settle_after #lifetime(#parts, asked: &__hfsm::Asking<#ty>, #rest) -> __hfsm::Settled #bound {
                    __hfsm::settle(m, cause, asked, context, Self::ask, Self::switch)
                }
            }
        });
        quote! {
            #hint
            fn settle #lifetime(#parts, #rest) -> __hfsm::Settled #bound {
                __hfsm::settle(m, cause, (), context, Self::ask, Self::switch)
            }

            #after

            #hint
            fn ask(
                m: &mut __hfsm::Parts<#ty>,
                asking: &mut __hfsm::Asking<#ty>,
                context: &mut (#context),
            ) -> ::core::primitive::bool {
                #ask
                false
            }

            #hint
            fn switch #lifetime(
                m: &mut __hfsm::Parts<#ty>,
                journey: &mut __hfsm::Journey<'_, #ty>,
                cause: #cause,
                context: &mut (#context),
            ) -> ::core::primitive::bool #bound {
                let mut changed = false;
                // Without the braces, one of clippy's lints would fire in the user's crate.
                { #switch }
                changed
            }
        }
    }

    /// Does `jobs` for `region` if it switches, and else for those inside it that do.
    fn search(&self, jobs: &[Job], region: At) -> TokenStream {
        let (mut switches, children) = (self.switches(region), self.layout.children(region));
        // The flag of a region that has yet to choose is set too. This is the first pass to meet it.
        if let (Some(region), Job::AskLeave, true) = (region, jobs[0], self.machine.chooses()) {
            let region = number(region);
            switches =
                quote!(#switches && { __hfsm::choose(m, #region, false, context); #switches });
        }
        let heads: Vec<_> =
            children.iter().filter(|&&id| !self.layout.places[id].regions.is_empty()).collect();
        let inner = heads.iter().enumerate().map(|(index, &&head)| {
            let place = &self.layout.places[head];
            match place.regions[..] {
                [only] if self.layout.regions[only].end == only + 1 => {
                    let search = self.search(jobs, Some(only));
                    quote!(else #search)
                }
                _ => {
                    let searches =
                        place.regions.iter().map(|&at| self.search_among(jobs, at, head));
                    let test = self.any_flag(Layout::switch_flags(place.below.clone()));
                    let test = (index + 1 < heads.len()).then(|| quote!(if #test));
                    quote!(else #test { #(#searches)* })
                }
            }
        });
        let action = self.action(jobs, region);
        quote!(if #switches { #action } #(#inner)*)
    }

    /// The same for one of the regions of `head`. One test passes over a branch in which none switches.
    fn search_among(&self, jobs: &[Job], region: usize, head: usize) -> TokenStream {
        let (search, end) = (self.search(jobs, Some(region)), self.layout.regions[region].end);
        if self.layout.places[head].regions.len() == 1 || end == region + 1 {
            return search;
        }
        let test = self.any_flag(Layout::switch_flags(region..end));
        quote!(if #test { #search })
    }

    fn action(&self, jobs: &[Job], region: At) -> TokenStream {
        let steps = jobs.iter().map(|&job| {
            let (walk, index) = (self.walk(job, region), region_number(region));
            let step = match job {
                Job::Leave => quote!(#walk;),
                Job::Enter => {
                    let actions = self.call_actions();
                    quote!(#actions #walk; changed = true;)
                }
                _ => quote!(if #walk { return true; }),
            };
            // At the first entry there is no old root.
            let is_for_old = region.is_none() && matches!(job, Job::AskLeave | Job::Leave);
            let step =
                if is_for_old { quote!(if m.store.regions.is_entered() { #step }) } else { step };
            let step = if job == Job::AskLeave && self.machine.forces() {
                quote!(if !m.store.is_forced(#index, asking.any_refused()) { #step })
            } else {
                step
            };
            let begin = (job == Job::Leave)
                .then(|| quote!(__hfsm::begin_switch(&mut m.store, journey, #index);));
            quote!(#begin #step)
        });
        quote!(#(#steps)*)
    }

    fn switches(&self, region: At) -> TokenStream {
        match region {
            None => quote!(m.store.regions.root_switches()),
            Some(region) => self.any_flag(Layout::switch_flags(region..region + 1)),
        }
    }

    /// Tests whether any of these flags is set.
    fn any_flag(&self, bits: Range<usize>) -> TokenStream {
        let width = word_width(self.layout.flags());
        let words = (bits.start / width..bits.end.div_ceil(width)).map(|word| {
            let own = bits.clone().filter(|bit| bit / width == word);
            let mask: u32 = own.map(|bit| 1 << (bit % width)).sum();
            let mask = LitInt::new(&format!("{mask:#x}"), proc_macro2::Span::call_site());
            let word = number(word);
            quote!(m.store.regions.flags[#word] & #mask)
        });
        quote!(#(#words)|* != 0)
    }
}
