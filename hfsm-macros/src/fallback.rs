//! What a wrong declaration expands to, so that one mistake gives one error.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::parse::{ParseStream, Parser};

use crate::parse::Header;

/// Makes the machine's name an alias of the error itself. The compiler then stays silent about
/// every later use of that name.
pub fn machine(item: TokenStream, error: syn::Error) -> TokenStream {
    let header = |input: ParseStream<'_>| {
        let header = input.parse::<Header>()?;
        input.parse::<TokenStream>().map(|_| header)
    };
    let Ok(Header { visibility, name, generics, .. }) = header.parse2(item.clone()) else {
        let error = error.into_compile_error();
        return quote!(#error #item);
    };
    let mut errors = error.into_iter();
    let first = errors.next().map(|error| {
        let message = error.to_string();
        quote_spanned!(error.span()=> ::core::compile_error!(#message))
    });
    let others = errors.map(syn::Error::into_compile_error);
    quote! {
        #[allow(type_alias_bounds)]
        #visibility type #name #generics = #first;
        #(#others)*
    }
}
