//! The macros of `hfsm`. Use them through that crate, which documents them.
//!
//! A machine goes through `parse`, `model`, `validate`, `layout` and `expand`, or ends in `fallback`.

mod expand;
mod fallback;
mod known;
mod layout;
mod mixins;
mod model;
mod options;
mod parse;
mod types;
mod validate;

use proc_macro::TokenStream;

#[allow(missing_docs, reason = "documented where `hfsm` re-exports it")]
#[proc_macro_attribute]
pub fn machine(options: TokenStream, item: TokenStream) -> TokenStream {
    let item = proc_macro2::TokenStream::from(item);
    parse::machine(options.into(), item.clone())
        .and_then(|machine| validate::machine(&machine).map(|()| expand::machine(&machine)))
        .unwrap_or_else(|error| fallback::machine(&item, error))
        .into()
}

#[allow(missing_docs, reason = "documented where `hfsm` re-exports it")]
#[proc_macro_derive(Mixins, attributes(mixin))]
pub fn derive_mixins(item: TokenStream) -> TokenStream {
    syn::parse(item)
        .and_then(|item| mixins::derive(&item))
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}
