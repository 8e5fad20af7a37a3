//! Declares a sub-tree.
//!
//! A macro cannot look through an alias, so the alias becomes a `macro_rules!` that hands its own
//! definition to [`splice`](crate::splice).

use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro2::{Group, Span, TokenStream, TokenTree};
use quote::{format_ident, quote};
use syn::{Error, Result, Type, Visibility};

use crate::parse::{self, Header};
use crate::types;

pub fn declare(options: TokenStream, item: TokenStream) -> Result<TokenStream> {
    let (Header { attributes, visibility, name, generics }, tree) = parse::alias(item)?;
    // The macro is defined all the same, so that its uses add no second error.
    let error = check(options, &tree).err().map(Error::into_compile_error);
    let definition = with_dollar_crate(quote!(type #name #generics = #tree;));

    // Exported macros share the crate's root, and others may not shadow each other.
    let mut place = DefaultHasher::new();
    format!("{:?} {definition}", Span::call_site()).hash(&mut place);
    let unique = format_ident!("__{name}_{:x}", place.finish());
    let export = matches!(visibility, Visibility::Public(_)).then(|| quote!(#[macro_export]));
    let misuse = format!("`{name}!` is a sub-tree: use it in the tree of an `#[hfsm::machine]`");
    Ok(quote! {
        #error

        #[doc(hidden)]
        #[allow(non_local_definitions)]
        #export
        macro_rules! #unique {
            (@hfsm $($work:tt)*) => {
                ::hfsm::__private::splice! { $($work)* #unique { #definition } }
            };
            ($($other:tt)*) => { ::core::compile_error!(#misuse) };
        }

        #(#attributes)*
        #[doc(inline)]
        #visibility use #unique as #name;
    })
}

fn check(options: TokenStream, tree: &Type) -> Result<()> {
    if !options.is_empty() {
        let message = "a sub-tree has no options: give them to the machine that uses it";
        return Err(Error::new_spanned(options, message));
    }
    if parse::region(tree)?.is_none() && !matches!(types::ungroup(tree), Type::Macro(_)) {
        let message = "a sub-tree must be a region: write `Composite<Head, A, B>`";
        return Err(Error::new_spanned(tree, message));
    }
    Ok(())
}

/// Makes each `crate::` path mean the declaring crate wherever the sub-tree is used.
fn with_dollar_crate(tokens: TokenStream) -> TokenStream {
    let rewrite = |token| match token {
        TokenTree::Ident(word) if word == "crate" => quote!($#word),
        TokenTree::Group(group) => {
            let mut inner = Group::new(group.delimiter(), with_dollar_crate(group.stream()));
            inner.set_span(group.span());
            quote!(#inner)
        }
        other => other.into(),
    };
    tokens.into_iter().map(rewrite).collect()
}
