//! Declares a sub-tree.
//!
//! A macro cannot look through an alias, so the alias becomes a `macro_rules!` that hands its own
//! definition to [`splice`](crate::splice).

use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro2::{Group, Span, TokenStream, TokenTree};
use quote::{format_ident, quote};
use syn::{Error, Result, Type, Visibility};

use crate::header::Header;
use crate::options::Options;
use crate::parse;
use crate::types;

pub fn declare(options: TokenStream, item: TokenStream) -> Result<TokenStream> {
    let (Header { attributes, visibility, name, generics }, mut tree) = parse::alias(item)?;
    // The macro is defined all the same, so that its uses add no second error.
    let (options, error) = match prepare(options, &mut tree) {
        Ok(options) => (options, None),
        Err(error) => (TokenStream::new(), Some(error.into_compile_error())),
    };
    let definition = with_dollar_crate(quote!({ #options } { type #name #generics = #tree; }));

    // Exported macros share the crate's root, and others may not shadow each other.
    let mut place = DefaultHasher::new();
    format!("{:?} {definition}", Span::call_site()).hash(&mut place);
    let unique = format_ident!("__{name}_{:x}", place.finish());
    let export = matches!(visibility, Visibility::Public(_)).then(|| quote!(#[macro_export]));
    let misuse = format!("`{name}!` is a sub-tree: use it in the tree of an `#[hfsm::machine]`");
    Ok(quote! {
        #error

        #[doc(hidden)]
        #export
        macro_rules! #unique {
            (@hfsm [$($library:tt)*] $($work:tt)*) => {
                $($library)*::__private::splice! { $($work)* #unique #definition }
            };
            ($($other:tt)*) => { ::core::compile_error!(#misuse) };
        }

        #(#attributes)*
        #[doc(inline)]
        #visibility use #unique as #name;
    })
}

/// Checks the options and the tree, and gives the options that go on to the machine.
fn prepare(options: TokenStream, tree: &mut Type) -> Result<TokenStream> {
    let tokens: Vec<_> = options.clone().into_iter().collect();
    let mut passed = TokenStream::new();
    for option in
        tokens.split_inclusive(|token| matches!(token, TokenTree::Punct(it) if it.as_char() == ','))
    {
        match option[0].to_string().as_str() {
            "crate" => {}
            "transitions" | "scoped" | "names" | "formerly" => {
                passed.extend(option.iter().cloned());
            }
            _ => {
                let message = "a sub-tree's options are `transitions`, `scoped`, `names`, `formerly` and `crate`: give any other to the machine";
                return Err(Error::new(option[0].span(), message));
            }
        }
    }
    if let Some(library) = syn::parse2::<Options>(options)?.library {
        parse::shorten_regions(tree, &library);
    }
    if parse::region(tree)?.is_none() && !matches!(types::ungroup(tree), Type::Macro(_)) {
        let message =
            "a sub-tree must be a composite or an orthogonal: write `Composite<Head, A, B>`";
        return Err(Error::new_spanned(tree, message));
    }
    Ok(passed)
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
