//! `#[hfsm::states]`: writes out the short forms in a module as the structs and impls that they stand for.

mod callbacks;
mod data;
mod notes;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{
    Error, Generics, Ident, Item, ItemImpl, ItemMod, Path, Result, Token, Type, parenthesized,
};

use crate::{library, types};

/// The arguments of the attribute.
pub struct Options {
    machine: Type,
    context: Option<Type>,
    derives: Vec<Path>,
    /// `crate = path`
    library: Option<Path>,
    /// A mistake after the machine's name, which leaves the states their machine.
    error: Option<Error>,
}

impl Parse for Options {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let needs_machine = "name the machine first, as in `#[hfsm::states(Enemy)]`";
        if input.is_empty() || input.peek2(Token![=]) {
            return Err(input.error(needs_machine));
        }
        let mut options = Self::of(input.parse()?);
        options.error = options.parse_rest(input).err();
        input.parse::<TokenStream>().map(|_| options)
    }
}

impl Options {
    fn of(machine: Type) -> Self {
        Self { machine, context: None, derives: Vec::new(), library: None, error: None }
    }

    fn parse_rest(&mut self, input: ParseStream<'_>) -> Result<()> {
        while input.parse::<Option<Token![,]>>()?.is_some() && !input.is_empty() {
            let name = input.call(Ident::parse_any)?;
            match name.to_string().as_str() {
                "context" => {
                    self.context = Some(input.parse::<Token![=]>().and_then(|_| input.parse())?);
                }
                "crate" => self.library = Some(library::value(input, &name)?),
                "derive" => {
                    let inside;
                    parenthesized!(inside in input);
                    self.derives.extend(Punctuated::<Path, Token![,]>::parse_terminated(&inside)?);
                }
                _ => {
                    let message = format!(
                        "unknown option `{name}`: the options are `context`, `derive` and `crate`"
                    );
                    return Err(Error::new(name.span(), message));
                }
            }
        }
        if input.is_empty() { Ok(()) } else { Err(input.error("options are separated by commas")) }
    }

    fn library(&self) -> Path {
        library::or_default(self.library.clone())
    }

    /// `State<Machine, Context>`, with `name` for the trait.
    fn bound(&self, name: &impl ToTokens) -> TokenStream {
        let (machine, context) = (&self.machine, self.context.iter());
        quote!(#name<#machine #(, #context)*>)
    }
}

pub fn expand(options: TokenStream, item: &TokenStream) -> TokenStream {
    let written =
        syn::parse2::<ItemMod>(item.clone()).ok().filter(|module| module.content.is_some());
    let Some(mut module) = written else {
        let message =
            "`#[hfsm::states]` goes on a module with its items in place: `mod states { .. }`";
        let error = Error::new(proc_macro2::Span::call_site(), message).into_compile_error();
        return quote!(#error #item);
    };
    // An alias that holds the error stands for the machine, and keeps the compiler silent about the rest.
    let options = syn::parse2(options).unwrap_or_else(|error: Error| {
        let error = error.into_compile_error();
        Options::of(syn::parse_quote!([(); #error]))
    });
    if let Some((_, items)) = &mut module.content {
        let extra = rewrite(items, &options);
        items.push(Item::Verbatim(extra));
    }
    let error = options.error.map(Error::into_compile_error);
    quote!(#error #module)
}

/// Completes the items in place, and gives those that are to be added.
fn rewrite(items: &mut [Item], options: &Options) -> TokenStream {
    let implemented = |name: &str| -> Vec<String> {
        let impls =
            items.iter().filter_map(|item| if let Item::Impl(it) = item { Some(it) } else { None });
        impls
            .filter(|it| trait_of(it).is_some_and(|last| last.ident == name))
            .filter_map(|it| types::name(&it.self_ty))
            .collect()
    };
    let (has_default, has_state, is_mixin) =
        (implemented("Default"), implemented("State"), implemented("Mixin"));
    let mut extra = TokenStream::new();
    for item in items {
        match item {
            Item::Struct(state) => {
                let name = state.ident.to_string();
                if data::take_flag(&mut state.attrs, "helper") || is_mixin.contains(&name) {
                    continue;
                }
                extra.extend(data::complete(state, options, has_default.contains(&name)));
                if !has_state.contains(&name) {
                    let conditions = state.attrs.iter().filter(|it| it.path().is_ident("cfg"));
                    extra.extend(conditions.map(ToTokens::to_token_stream));
                    extra.extend(empty_impl(&state.ident, &state.generics, options));
                }
            }
            Item::Impl(it)
                if trait_of(it)
                    .is_some_and(|last| last.ident == "State" && last.arguments.is_none()) =>
            {
                callbacks::complete(it, options);
            }
            _ => {}
        }
    }
    extra
}

fn trait_of(item: &ItemImpl) -> Option<&syn::PathSegment> {
    item.trait_.as_ref()?.0.segments.last()
}

fn empty_impl(name: &Ident, generics: &Generics, options: &Options) -> TokenStream {
    let ((parameters, arguments, bounds), library) = (generics.split_for_impl(), options.library());
    let (state, no_guards) = (options.bound(&quote!(#library::State)), callbacks::no_guards());
    quote! {
        impl #parameters #state for #name #arguments #bounds {
            fn __arrows(_: &mut #library::__private::Notes<'_>) {}
            #no_guards
        }
    }
}
