//! The macros of `hfsm`. Use them through that crate, which documents them.
//!
//! A machine goes through `parse`, `splice`, `model`, `validate`, `layout` and `expand`, or ends in
//! `fallback`.

mod expand;
mod fallback;
mod layout;
mod library;
mod mixins;
mod model;
mod options;
mod parse;
mod splice;
mod subtree;
mod types;
mod validate;

use proc_macro::TokenStream;

use splice::{Halt, Work};

#[allow(missing_docs, reason = "documented where `hfsm` re-exports it")]
#[proc_macro_attribute]
pub fn machine(options: TokenStream, item: TokenStream) -> TokenStream {
    build(&Work { options: options.into(), item: item.into(), definitions: Vec::new() })
}

#[allow(missing_docs, reason = "documented where `hfsm` re-exports it")]
#[proc_macro_attribute]
pub fn subtree(options: TokenStream, item: TokenStream) -> TokenStream {
    subtree::declare(options.into(), item.into())
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}

/// Goes on with a machine, once a sub-tree has added its definition.
#[doc(hidden)]
#[proc_macro]
pub fn splice(work: TokenStream) -> TokenStream {
    build(&syn::parse_macro_input!(work))
}

fn build(work: &Work) -> TokenStream {
    let built = parse::machine(work).and_then(|machine| {
        validate::machine(&machine)?;
        Ok(expand::machine(&machine))
    });
    match built {
        Ok(tokens) | Err(Halt::Fetch(tokens)) => tokens.into(),
        Err(Halt::Fault(error)) => fallback::machine(&work.item, error).into(),
    }
}

#[allow(missing_docs, reason = "documented where `hfsm` re-exports it")]
#[proc_macro_derive(Mixins, attributes(mixin))]
pub fn derive_mixins(item: TokenStream) -> TokenStream {
    syn::parse(item)
        .and_then(|item| mixins::derive(&item))
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}
