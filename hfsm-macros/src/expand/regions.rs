//! A marker type for each region, and the two `match`es that reach its sub-states.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::{Expansion, at, number, region};
use crate::layout::Row;
use crate::model::Kind;

impl Expansion<'_> {
    pub(super) fn regions(&self) -> TokenStream {
        let regions = self.layout.regions().map(|(id, row)| self.region_impls(id, row));
        quote! {
            pub struct __Region<const ROW: ::core::primitive::usize>;

            #(#regions)*
        }
    }

    fn region_impls(&self, id: usize, row: &Row) -> TokenStream {
        let Self { parameters, ty, bounds, named_context, .. } = self;
        let (context_parameters, ..) = self.context_generics.split_for_impl();
        let (marker, parent, index) = (region(id), region(row.parent), number(id));
        let schedulable =
            self.is_under_composite(id).then(|| quote!(impl __hfsm::UnderComposite for #marker {}));
        let (call, descend) = (self.call(id, row), self.descend(row));
        quote! {
            impl #parameters __hfsm::Region<#ty> for #marker #bounds {
                type Parent = #parent;
                const ROW: ::core::primitive::usize = #index;
            }

            #schedulable

            impl #context_parameters __hfsm::Branches<#ty, #named_context> for #marker #bounds {
                #call
                #descend
            }
        }
    }

    fn is_under_composite(&self, row: usize) -> bool {
        let is_composite = |id: usize| self.machine.nodes[id].kind == Kind::Composite;
        row != self.layout.top()
            && (is_composite(row) || self.machine.ancestors(row).any(is_composite))
    }

    /// Each state is named in this one place, so a missing impl gives one error.
    fn call(&self, id: usize, row: &Row) -> TokenStream {
        let Self { ty, named_context, .. } = self;
        let lend =
            self.shares().then(|| self.borrow_heads(id)).map(|heads| quote!(hook.lend(#heads);));
        let arms = arms(row).map(|(pattern, id)| {
            let Some(state) = self.state(id) else {
                return quote!(#pattern => {});
            };
            let field = self.field(id);
            quote_spanned! {at(state)=>
                #pattern => hook.run::<#state, _, #named_context>(
                    &mut states.#field, <#state>::__HFSM_MIXINS, context,
                ),
            }
        });
        // Forcing it in a large machine would copy the empty callbacks before they are found empty.
        let inline = if self.layout.is_small() { quote!(inline(always)) } else { quote!(inline) };
        quote! {
            #[#inline]
            #[allow(unused_variables)]
            fn call<'__a, __H: __hfsm::Hook<'__a, #ty>>(
                states: &'__a mut <#ty as __hfsm::Layout>::States,
                child: ::core::primitive::usize,
                hook: &mut __H,
                context: &mut (#named_context),
            ) where #ty: '__a {
                #lend
                match child {
                    #(#arms)*
                }
            }
        }
    }

    fn descend(&self, row: &Row) -> Option<TokenStream> {
        let Self { ty, named_context, .. } = self;
        let is_region = |id: usize| self.machine.nodes[id].kind != Kind::Leaf;
        let arms = arms(row).map(|(pattern, id)| {
            let marker = region(id);
            if is_region(id) {
                quote!(#pattern => __hfsm::descend::<_, _, #marker, _>(walk),)
            } else {
                quote!(#pattern => false,)
            }
        });
        row.children.iter().any(|&id| is_region(id)).then(|| {
            quote! {
                #[inline(always)]
                fn descend<__W: __hfsm::Walk<#ty, #named_context>>(
                    child: ::core::primitive::usize,
                    walk: __W,
                ) -> ::core::primitive::bool {
                    match child {
                        #(#arms)*
                    }
                }
            }
        })
    }
}

/// The pattern and id of each sub-state. The first goes last, as the catch-all that spares a test.
fn arms(row: &Row) -> impl Iterator<Item = (TokenStream, usize)> {
    let later = row.children.iter().enumerate().skip(1).map(|(index, &id)| {
        let place = number(index + 1);
        (quote!(#place), id)
    });
    later.chain([(quote!(_), row.children[0])])
}
