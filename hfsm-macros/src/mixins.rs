//! `#[derive(Mixins)]`: forwards each hook to the fields marked `#[mixin]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Data, DeriveInput, Error, Member, Meta, Path, Result, Type, parse_quote};

use crate::library;

/// Adding a name here would reject programs that compile today.
const OWN_MIXINS: [&str; 4] = ["MinDuration", "Timed", "Timeout", "Tracked"];

pub fn derive(item: &DeriveInput) -> Result<TokenStream> {
    let (library, fields) = (library_of(item)?, marked_fields(item)?);
    let name = &item.ident;
    let (own_parameters, arguments, own_bounds) = item.generics.split_for_impl();

    let mut generics = item.generics.clone();
    generics.params.push(parse_quote!(__M: #library::Machine));
    generics.params.push(parse_quote!(__C: ?::core::marker::Sized));
    for (_, ty) in &fields {
        generics.make_where_clause().predicates.push(parse_quote!(#ty: #library::Mixin<__M, __C>));
    }
    let (parameters, _, bounds) = generics.split_for_impl();

    let forwards: Vec<_> = fields.iter().map(|(member, _)| member).collect();
    let backwards: Vec<_> = forwards.iter().rev().copied().collect();
    let hooks = [
        forward(&library, &quote!(pre_substitute), &quote!(Guard), &forwards),
        forward(&library, &quote!(__ask_enter), &quote!(Guard), &forwards),
        forward(&library, &quote!(pre_enter), &quote!(Scope), &forwards),
        forward(&library, &quote!(pre_update), &quote!(Scope), &forwards),
        forward(&library, &quote!(pre_transition), &quote!(Control), &forwards),
        forward(&library, &quote!(pre_leave_guard), &quote!(Guard), &forwards),
        forward(&library, &quote!(__ask_leave), &quote!(Guard), &forwards),
        forward(&library, &quote!(post_leave), &quote!(Scope), &backwards),
    ];
    Ok(quote! {
        #[automatically_derived]
        impl #parameters #library::Mixin<__M, __C> for #name #arguments #bounds {
            #(#hooks)*

            #[inline]
            fn pre_react(
                &mut self,
                event: &<__M as #library::Machine>::Event<'_>,
                handle: &mut #library::Control<'_, __M>,
                context: &mut __C,
            ) {
                #(#library::Mixin::<__M, __C>::pre_react(&mut self.#forwards, event, handle, context);)*
            }

            fn save_timers(&self, timers: &mut #library::TimerWriter<'_, '_>, context: &__C) {
                #(#library::Mixin::<__M, __C>::save_timers(&self.#forwards, timers, context);)*
            }

            fn restore_timers(&mut self, timers: &mut #library::TimerReader<'_>, context: &__C) {
                #(#library::Mixin::<__M, __C>::restore_timers(&mut self.#forwards, timers, context);)*
            }
        }

        impl #own_parameters #name #arguments #own_bounds {
            #[doc(hidden)]
            pub const __HFSM_MIXINS: #library::__private::Mixed = #library::__private::Mixed;
        }
    })
}

fn forward(
    library: &Path,
    hook: &TokenStream,
    handle: &TokenStream,
    fields: &[&Member],
) -> TokenStream {
    quote! {
        #[inline]
        fn #hook(&mut self, handle: &mut #library::#handle<'_, __M>, context: &mut __C) {
            #(#library::Mixin::<__M, __C>::#hook(&mut self.#fields, handle, context);)*
        }
    }
}

/// Reads `#[mixin(crate = path)]` on the struct.
fn library_of(item: &DeriveInput) -> Result<Path> {
    let mut given = None;
    for mark in marks(&item.attrs) {
        let path = match &mark.meta {
            Meta::List(list) if list.tokens.to_string().starts_with("crate") => {
                list.parse_args_with(library::alone)?
            }
            _ => None,
        };
        let message = match path.map(|path| given.replace(path)) {
            Some(None) => continue,
            Some(Some(_)) => "`crate` is given twice: remove one",
            None => "`#[mixin]` belongs on a field: move it to the field that holds the mixin",
        };
        return Err(Error::new_spanned(mark, message));
    }
    Ok(library::or_default(given))
}

fn marked_fields(item: &DeriveInput) -> Result<Vec<(Member, &Type)>> {
    let Data::Struct(data) = &item.data else {
        let message = "only a struct can have mixins: make the state a struct with this as a field";
        return Err(Error::new_spanned(&item.ident, message));
    };
    let mut fields = Vec::new();
    for (field, member) in data.fields.iter().zip(data.fields.members()) {
        let mut marks = marks(&field.attrs);
        let Some(mark) = marks.next() else {
            reject_forgotten_mark(&field.ty)?;
            continue;
        };
        if let Some(second) = marks.next() {
            return Err(Error::new_spanned(second, "this field is marked twice: remove one"));
        }
        match &mark.meta {
            Meta::Path(_) => fields.push((member, &field.ty)),
            Meta::List(list) if list.tokens.to_string() == "skip" => {}
            _ => return Err(Error::new_spanned(mark, "write `#[mixin]` or `#[mixin(skip)]`")),
        }
    }
    Ok(fields)
}

/// An unmarked timer would never run. A macro sees only names, so `skip` is the way out.
fn reject_forgotten_mark(ty: &Type) -> Result<()> {
    let name = match ty {
        Type::Group(group) => return reject_forgotten_mark(&group.elem),
        Type::Path(path) => path.path.segments.last().map(|last| &last.ident),
        _ => None,
    };
    match name.filter(|name| OWN_MIXINS.iter().any(|mixin| name == mixin)) {
        Some(name) => {
            let message = format!(
                "this `{name}` would never run: mark the field `#[mixin]`, or `#[mixin(skip)]` if that is meant"
            );
            Err(Error::new_spanned(ty, message))
        }
        None => Ok(()),
    }
}

fn marks(attributes: &[Attribute]) -> impl Iterator<Item = &Attribute> {
    attributes.iter().filter(|attribute| attribute.path().is_ident("mixin"))
}
