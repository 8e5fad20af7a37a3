//! A state's struct: its derives, its `Mixins` and its `Default`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::punctuated::Punctuated;
use syn::{Attribute, Error, Expr, ItemStruct, Path, Token, parse_quote};

use super::Options;

/// Removes `#[name]`, and tells whether it was there.
pub fn take_flag(attributes: &mut Vec<Attribute>, name: &str) -> bool {
    let count = attributes.len();
    attributes.retain(|attribute| !attribute.path().is_ident(name));
    attributes.len() < count
}

/// Adds the derives that the struct lacks, and gives its `Default` unless it `has_default`.
pub fn complete(state: &mut ItemStruct, options: &Options, has_default: bool) -> TokenStream {
    let library = options.library();
    let last =
        |path: &Path| path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default();
    let derives = state.attrs.iter().filter(|attribute| attribute.path().is_ident("derive"));
    let derives = derives
        .filter_map(|it| it.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated).ok());
    let names: Vec<_> = derives.flatten().map(|path| last(&path)).collect();

    // With the derive, a mixin that is not marked is an error.
    let mixins = (!state.fields.is_empty()).then(|| parse_quote!(#library::Mixins));
    let is_new = |path: &&Path| !names.contains(&last(path)) && last(path) != "Default";
    if mixins.iter().any(|path| is_new(&path)) && options.library.is_some() {
        state.attrs.push(parse_quote!(#[mixin(crate = #library)]));
    }
    let missing = options.derives.iter().chain(&mixins).filter(is_new);
    state.attrs.insert(0, parse_quote!(#[derive(#(#missing),*)]));

    let is_given = take_flag(&mut state.attrs, "no_default")
        | has_default
        | names.iter().any(|name| name == "Default");
    default(state, is_given)
}

/// The impl holds only if each field that is given no value has a `Default` of its own.
fn default(state: &mut ItemStruct, is_given: bool) -> TokenStream {
    let (mut generics, mut values, mut errors) =
        (state.generics.clone(), Vec::new(), TokenStream::new());
    for field in &mut state.fields {
        let conditions: Vec<_> =
            field.attrs.iter().filter(|it| it.path().is_ident("cfg")).cloned().collect();
        let given = field.attrs.iter().find(|attribute| attribute.path().is_ident("default"));
        let value = match given.map(|attribute| (attribute, attribute.parse_args::<Expr>())) {
            Some((attribute, _)) if is_given => {
                let message = "this state's `Default` is not written for it, so this value is never used: remove one of the two";
                errors.extend(Error::new_spanned(attribute, message).into_compile_error());
                quote!()
            }
            Some((_, Ok(value))) => quote!(#value),
            Some((attribute, Err(_))) => {
                Error::new_spanned(attribute, "write the field's first value: `#[default(value)]`")
                    .into_compile_error()
            }
            None => {
                // With no `for`, a bound that fails on a type with no parameters would be an error.
                let ty = Some(&field.ty).filter(|_| conditions.is_empty()).into_iter();
                generics.make_where_clause().predicates.extend(ty.map(
                    |ty| -> syn::WherePredicate {
                        parse_quote!(for<'__any> #ty: ::core::default::Default)
                    },
                ));
                quote!(::core::default::Default::default())
            }
        };
        take_flag(&mut field.attrs, "default");
        values.push((conditions, value));
    }
    if is_given {
        return errors;
    }
    let fields = state
        .fields
        .members()
        .zip(values)
        .map(|(member, (conditions, value))| quote!(#(#conditions)* #member: #value));
    let (name, (parameters, arguments, bounds)) = (&state.ident, generics.split_for_impl());
    let conditions = state.attrs.iter().filter(|it| it.path().is_ident("cfg"));
    quote! {
        #(#conditions)*
        #[automatically_derived]
        impl #parameters ::core::default::Default for #name #arguments #bounds {
            #[inline]
            fn default() -> Self {
                Self { #(#fields),* }
            }
        }
    }
}
