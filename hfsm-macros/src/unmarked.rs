//! Makes a mixin in a field with no `#[mixin]` an error. `unmarked.rs` in `hfsm` says how.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Field, GenericParam, Generics, Path, Type};

use crate::types;

/// These hold what they name. Any other generic type may only name it, as a state names its target.
const CONTAINERS: [&str; 3] = ["Box", "Option", "Vec"];

/// Statements for a constant, which compile only if none of `fields` holds a mixin.
pub fn checks(library: &Path, fields: &[&Field]) -> TokenStream {
    let mut checks = Vec::new();
    for field in fields {
        // As for the compiler, a leading underscore says that a field is meant to be unused.
        let is_unused = field.ident.as_ref().is_some_and(|name| name.to_string().starts_with('_'));
        check(&field.ty, !is_unused, &mut checks);
    }
    if checks.is_empty() {
        return TokenStream::new();
    }
    quote! {
        use #library::__private::{self as __hfsm, lookup::*};
        let _ = || { #(#checks)* };
    }
}

/// With `any`, every mixin is refused, and otherwise only the library's own.
fn check(ty: &Type, any: bool, checks: &mut Vec<TokenStream>) {
    match types::ungroup(ty) {
        Type::Array(array) => check(&array.elem, any, checks),
        Type::Tuple(tuple) => tuple.elems.iter().for_each(|ty| check(ty, any, checks)),
        Type::Path(_) if types::name(ty).is_some_and(|name| name != "PhantomData") => {
            let method = format_ident!("{}", if any { "any_mixin" } else { "own_mixin" });
            checks.push(quote_spanned! {Span::call_site().located_at(ty.span())=>
                __hfsm::unmarked((&__hfsm::Field::<#ty>(::core::marker::PhantomData)).#method());
            });
            let holds = types::name(ty).is_some_and(|name| CONTAINERS.contains(&name.as_str()));
            for argument in types::arguments(ty).into_iter().flatten() {
                if !matches!(argument, Type::Path(_)) || types::is_surely_type(argument) {
                    check(argument, any && holds, checks);
                }
            }
        }
        _ => {}
    }
}

/// A bit for each generic parameter that an unmarked field holds, and no marked one. Only a
/// machine that gives it an argument can tell whether that has mixins.
pub fn hidden_parameters(generics: &Generics, marked: &[&Field], unmarked: &[&Field]) -> u64 {
    let parameters = generics.params.iter().filter(|it| !matches!(it, GenericParam::Lifetime(_)));
    let hidden = parameters.zip(0..u64::BITS).filter(|&(parameter, _)| {
        let alone =
            Generics { params: [parameter.clone()].into_iter().collect(), ..Generics::default() };
        let holds = |field: &&Field| {
            types::mentions(&field.ty, &alone)
                && types::name(&field.ty).is_none_or(|name| name != "PhantomData")
        };
        unmarked.iter().any(holds) && !marked.iter().any(holds)
    });
    hidden.map(|(_, index)| 1 << index).sum()
}
