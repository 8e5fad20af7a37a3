//! Finds the outermost regions that switch, by nested tests of their flags, and walks each.

use std::ops::Range;

use proc_macro2::TokenStream;
use quote::quote;
use syn::LitInt;

use super::walks::Job;
use super::{Expansion, number};
use crate::layout::{At, Layout};

impl Expansion<'_> {
    pub(super) fn settle(&self) -> TokenStream {
        let Self { ty, named_context: context, .. } = self;
        let [ask_leave, ask_enter, switch] =
            [Job::AskLeave, Job::AskEnter, Job::Enter].map(|job| self.search(job, None));
        let every_region = Layout::switch_flags(0..self.layout.regions.len());
        let (root, others) = (self.any_flag(Layout::root_flag()), self.any_flag(every_region));
        let hint = self.is_flat().then(|| quote!(#[inline(always)]));
        quote! {
            #hint
            fn settle(m: &mut __hfsm::Parts<#ty>, context: &mut (#context)) -> __hfsm::Settled {
                __hfsm::settle(m, context, Self::ask, Self::switch)
            }

            #hint
            fn ask(
                m: &mut __hfsm::Parts<#ty>,
                asking: &mut __hfsm::Asking<#ty>,
                context: &mut (#context),
            ) -> ::core::primitive::bool {
                #ask_leave
                #ask_enter
                false
            }

            #hint
            fn switch(
                m: &mut __hfsm::Parts<#ty>,
                journey: &mut __hfsm::Journey<'_, #ty>,
                context: &mut (#context),
            ) -> ::core::primitive::bool {
                let changed = #root || #others;
                #switch
                changed
            }
        }
    }

    /// Does `job` for `region` if it switches, and else for those inside it that do.
    fn search(&self, job: Job, region: At) -> TokenStream {
        let (flag, children) = match region {
            None => (Layout::root_flag(), &[0][..]),
            Some(at) => (Layout::switch_flags(at..at + 1), &self.layout.regions[at].children[..]),
        };
        let mut switches = self.any_flag(flag);
        // The flag of a region that has yet to choose is set too. This is the first pass to meet it.
        if let (Some(region), Job::AskLeave, true) = (region, job, self.machine.chooses()) {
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
                    let search = self.search(job, Some(only));
                    quote!(else #search)
                }
                _ => {
                    let searches = place.regions.iter().map(|&at| self.search_among(job, at, head));
                    let test = self.any_flag(Layout::switch_flags(place.below.clone()));
                    let test = (index + 1 < heads.len()).then(|| quote!(if #test));
                    quote!(else #test { #(#searches)* })
                }
            }
        });
        let action = self.action(job, region);
        quote!(if #switches { #action } #(#inner)*)
    }

    /// The same for one of the regions of `head`. One test passes over a branch in which none switches.
    fn search_among(&self, job: Job, region: usize, head: usize) -> TokenStream {
        let (search, end) = (self.search(job, Some(region)), self.layout.regions[region].end);
        if self.layout.places[head].regions.len() == 1 || end == region + 1 {
            return search;
        }
        let test = self.any_flag(Layout::switch_flags(region..end));
        quote!(if #test { #search })
    }

    fn action(&self, job: Job, region: At) -> TokenStream {
        let index = self.index(region);
        let walk = |job| self.walk(job, region);
        // At the first entry there is no old root.
        let is_active = region.is_none().then(|| quote!(m.store.regions.is_entered()));
        match (job, is_active) {
            (Job::Enter, is_active) => {
                let (leave, enter) = (walk(Job::Leave), walk(Job::Enter));
                let leave = match is_active {
                    Some(is_active) => quote!(if #is_active { #leave; }),
                    None => quote!(#leave;),
                };
                quote! {
                    __hfsm::begin_switch(&mut m.store, journey, #index);
                    #leave
                    #enter;
                }
            }
            (Job::AskLeave, Some(is_active)) => {
                let ask = walk(job);
                quote!(if #is_active && #ask { return true; })
            }
            _ => {
                let ask = walk(job);
                quote!(if #ask { return true; })
            }
        }
    }

    /// Tests whether any of these flags is set.
    fn any_flag(&self, bits: Range<usize>) -> TokenStream {
        let width = self.layout.flags().next_power_of_two().clamp(8, 32);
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
