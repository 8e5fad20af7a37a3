//! `#[derive(Mixins)]`: forwards each hook to the fields marked `#[mixin]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Data, DeriveInput, Error, Member, Meta, Result, Type, parse_quote};

pub fn derive(item: &DeriveInput) -> Result<TokenStream> {
    let fields = marked_fields(item)?;
    let name = &item.ident;
    let (own_parameters, arguments, own_bounds) = item.generics.split_for_impl();

    let mut generics = item.generics.clone();
    generics.params.push(parse_quote!(__M: ::hfsm::Machine));
    generics.params.push(parse_quote!(__C: ?::core::marker::Sized));
    for (_, ty) in &fields {
        generics.make_where_clause().predicates.push(parse_quote!(#ty: ::hfsm::Mixin<__M, __C>));
    }
    let (parameters, _, bounds) = generics.split_for_impl();

    let forwards: Vec<_> = fields.iter().map(|(member, _)| member).collect();
    let backwards: Vec<_> = forwards.iter().rev().copied().collect();
    let hooks = [
        forward(&quote!(pre_substitute), &quote!(Guard), &forwards),
        forward(&quote!(pre_enter), &quote!(Scope), &forwards),
        forward(&quote!(pre_update), &quote!(Scope), &forwards),
        forward(&quote!(pre_transition), &quote!(Control), &forwards),
        forward(&quote!(pre_leave_guard), &quote!(Guard), &forwards),
        forward(&quote!(post_leave), &quote!(Scope), &backwards),
    ];
    Ok(quote! {
        #[automatically_derived]
        #[allow(unused_variables)]
        impl #parameters ::hfsm::Mixin<__M, __C> for #name #arguments #bounds {
            #(#hooks)*

            #[inline]
            fn pre_react(
                &mut self,
                event: &<__M as ::hfsm::Machine>::Event<'_>,
                handle: &mut ::hfsm::Control<'_, __M>,
                context: &mut __C,
            ) {
                #(::hfsm::Mixin::<__M, __C>::pre_react(&mut self.#forwards, event, handle, context);)*
            }

            fn save_timers(&self, timers: &mut ::hfsm::TimerWriter<'_, '_>, context: &__C) {
                #(::hfsm::Mixin::<__M, __C>::save_timers(&self.#forwards, timers, context);)*
            }

            fn restore_timers(&mut self, timers: &mut ::hfsm::TimerReader<'_>, context: &__C) {
                #(::hfsm::Mixin::<__M, __C>::restore_timers(&mut self.#forwards, timers, context);)*
            }
        }

        impl #own_parameters #name #arguments #own_bounds {
            #[doc(hidden)]
            pub const __HFSM_MIXINS: ::hfsm::__private::Mixed = ::hfsm::__private::Mixed;
        }
    })
}

fn forward(hook: &TokenStream, handle: &TokenStream, fields: &[&Member]) -> TokenStream {
    quote! {
        #[inline]
        fn #hook(&mut self, handle: &mut ::hfsm::#handle<'_, __M>, context: &mut __C) {
            #(::hfsm::Mixin::<__M, __C>::#hook(&mut self.#fields, handle, context);)*
        }
    }
}

fn marked_fields(item: &DeriveInput) -> Result<Vec<(Member, &Type)>> {
    if let Some(mark) = marks(&item.attrs).next() {
        let message = "`#[mixin]` belongs on a field: move it to the field that holds the mixin";
        return Err(Error::new_spanned(mark, message));
    }
    let Data::Struct(data) = &item.data else {
        let message = "only a struct can have mixins: make the state a struct with this as a field";
        return Err(Error::new_spanned(&item.ident, message));
    };
    let mut fields = Vec::new();
    for (field, member) in data.fields.iter().zip(data.fields.members()) {
        let mut marks = marks(&field.attrs);
        let Some(mark) = marks.next() else { continue };
        if !matches!(mark.meta, Meta::Path(_)) {
            return Err(Error::new_spanned(mark, "`#[mixin]` takes no arguments: remove them"));
        }
        if let Some(second) = marks.next() {
            return Err(Error::new_spanned(second, "this field is marked twice: remove one"));
        }
        fields.push((member, &field.ty));
    }
    Ok(fields)
}

fn marks(attributes: &[Attribute]) -> impl Iterator<Item = &Attribute> {
    attributes.iter().filter(|attribute| attribute.path().is_ident("mixin"))
}
