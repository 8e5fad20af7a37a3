//! What a wrong declaration expands to, so that one mistake gives one error.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Error, Generics, Ident, Result, Token, Visibility};

/// Makes the machine's name an alias of a type that holds the error. The compiler then stays silent
/// about every later use of that name.
pub fn machine(item: &TokenStream, error: Error) -> TokenStream {
    let Ok((visibility, name, mut generics)) = declared_type.parse2(item.clone()) else {
        let error = error.into_compile_error();
        return quote!(#error #item);
    };
    let mut errors = error.into_iter().map(Error::into_compile_error);
    let first = errors.next();
    // An alias ignores bounds, and a lint says so.
    generics.type_params_mut().for_each(|parameter| parameter.bounds.clear());
    generics.lifetimes_mut().for_each(|parameter| parameter.bounds.clear());
    let parameters = generics.type_params().map(|parameter| &parameter.ident);
    // The error is an array's length because in the place of a type it would turn into `()`.
    quote! {
        #visibility type #name #generics = [(#(*const #parameters,)*); #first];
        #(#errors)*
    }
}

/// Reads as far as the name of an alias, or of a struct or enum that was meant to be one.
fn declared_type(input: ParseStream<'_>) -> Result<(Visibility, Ident, Generics)> {
    input.call(Attribute::parse_outer)?;
    let visibility = input.parse()?;
    if input.parse::<Option<Token![struct]>>()?.is_none()
        && input.parse::<Option<Token![enum]>>()?.is_none()
    {
        input.parse::<Token![type]>()?;
    }
    let declared = (visibility, input.parse()?, input.parse()?);
    input.parse::<TokenStream>().map(|_| declared)
}
