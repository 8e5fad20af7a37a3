//! `#[derive(Mixins)]`: forwards each hook to the fields marked `#[mixin]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Data, DeriveInput, Error, Field, Member, Meta, Path, Result, parse_quote};

use crate::{library, unmarked};

pub fn derive(item: &DeriveInput) -> Result<TokenStream> {
    let (library, Fields { marked: fields, unmarked }) = (library_of(item)?, fields_of(item)?);
    let name = &item.ident;
    let (own_parameters, arguments, own_bounds) = item.generics.split_for_impl();

    let mut generics = item.generics.clone();
    generics.params.push(parse_quote!(__M: #library::Machine));
    generics.params.push(parse_quote!(__C: ?::core::marker::Sized));
    for (_, Field { ty, .. }) in &fields {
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
    let checks = unmarked::checks(&library, &unmarked);
    let marked: Vec<_> = fields.iter().map(|&(_, field)| field).collect();
    let types: Vec<_> = marked.iter().map(|field| &field.ty).collect();
    let (any, names) = (
        !marked.is_empty(),
        marked
            .iter()
            .map(|field| field.ident.as_ref().map(ToString::to_string).unwrap_or_default()),
    );
    let hidden = unmarked::hidden_parameters(&item.generics, &marked, &unmarked);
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

            #[inline]
            fn pre_deadlines(&self, deadlines: &mut #library::Deadlines<__C>, context: &__C) {
                #(#library::Mixin::<__M, __C>::pre_deadlines(&self.#forwards, deadlines, context);)*
            }

            #[inline]
            fn poll_timers(&mut self, poll: &mut #library::TimerPoll<'_, __M>, context: &__C) {
                #(#library::Mixin::<__M, __C>::poll_timers(&mut self.#forwards, poll, context);)*
            }

            fn __note_arrows(notes: &mut #library::__private::Notes<'_>) {
                #(notes.note_field(#names, <#types as #library::Mixin<__M, __C>>::__note_arrows);)*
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
            pub const __HFSM_MIXINS: #library::__private::Mixed = {
                #checks
                #library::__private::Mixed { hidden: #hidden, any: #any, polls: Self::__HFSM_POLLS }
            };

            #[doc(hidden)]
            pub const __HFSM_POLLS: ::core::primitive::bool = {
                use #library::__private::NoMixins as _;
                // The first term uses the import, if no other does.
                !<()>::__HFSM_POLLS #(| <#types>::__HFSM_POLLS)*
            };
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

/// All fields but those that are skipped.
#[derive(Default)]
struct Fields<'a> {
    marked: Vec<(Member, &'a Field)>,
    unmarked: Vec<&'a Field>,
}

fn fields_of(item: &DeriveInput) -> Result<Fields<'_>> {
    let Data::Struct(data) = &item.data else {
        let message = "only a struct can have mixins: make the state a struct with this as a field";
        return Err(Error::new_spanned(&item.ident, message));
    };
    let mut fields = Fields::default();
    for (field, member) in data.fields.iter().zip(data.fields.members()) {
        let mut marks = marks(&field.attrs);
        let Some(mark) = marks.next() else {
            fields.unmarked.push(field);
            continue;
        };
        if let Some(second) = marks.next() {
            return Err(Error::new_spanned(second, "this field is marked twice: remove one"));
        }
        match &mark.meta {
            Meta::Path(_) => fields.marked.push((member, field)),
            Meta::List(list) if list.tokens.to_string() == "skip" => {}
            _ => return Err(Error::new_spanned(mark, "write `#[mixin]` or `#[mixin(skip)]`")),
        }
    }
    Ok(fields)
}

fn marks(attributes: &[Attribute]) -> impl Iterator<Item = &Attribute> {
    attributes.iter().filter(|attribute| attribute.path().is_ident("mixin"))
}
