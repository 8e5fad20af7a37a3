//! Gives each callback of an `impl State` its full signature, and binds the parameters that it has asked for.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{
    Error, FnArg, Ident, ImplItem, ImplItemFn, ItemImpl, Pat, PatType, PathArguments, Result, Type,
    parse_quote,
};

use super::Options;
use super::notes::{self, Names};
use crate::types;

/// What a callback is given.
struct Signature {
    /// `Scope`, `Control` or `Guard`.
    handle: Option<&'static str>,
    /// The associated type of `Machine` that comes before the handle, if any.
    first: Option<&'static str>,
    /// The state, the handle and the context are lent to be read only.
    reads: bool,
}

fn signature(name: &str) -> Option<Signature> {
    let (handle, first, reads) = match name {
        "enter" | "update" | "leave" => (Some("Scope"), None, false),
        "transition" | "succeeded" | "failed" => (Some("Control"), None, false),
        "substitute" | "leave_guard" => (Some("Guard"), None, false),
        "react" => (Some("Control"), Some("Event"), false),
        "score" | "rank" => (Some("Scope"), None, true),
        "query" => (None, Some("Query"), true),
        "deadlines" => (None, Some("Deadlines"), true),
        _ => return None,
    };
    Some(Signature { handle, first, reads })
}

pub fn complete(item: &mut ItemImpl, options: &Options) {
    let mut arrows = notes::Arrows::default();
    let is_no_guard = |member: &ImplItem| matches!(member, ImplItem::Fn(it) if it.sig.ident != "substitute" && it.sig.ident != "leave_guard");
    let unguarded = item.items.iter().all(is_no_guard).then(no_guards);
    for member in &mut item.items {
        let ImplItem::Fn(callback) = member else {
            arrows.is_opaque = true;
            continue;
        };
        // The compiler names a function that the trait lacks.
        let Some(signature) = signature(&callback.sig.ident.to_string()) else { continue };
        match lets(callback, &signature, options) {
            Ok((lets, names)) => {
                arrows.read(callback, &names);
                rewrite(callback, &signature, &lets, options);
            }
            Err(error) => *member = ImplItem::Verbatim(error.into_compile_error()),
        }
    }
    item.items.push(ImplItem::Verbatim(arrows.item(&options.machine, &options.library())));
    item.items.extend(unguarded.map(ImplItem::Verbatim));
    if let Some((path, ..)) = &mut item.trait_ {
        let bound = options.bound(path);
        *path = parse_quote!(#bound);
    }
}

/// The item by which a state says that it has neither guard.
pub fn no_guards() -> TokenStream {
    quote!(
        #[inline(always)]
        fn __may_have_guards() -> ::core::primitive::bool {
            false
        }
    )
}

/// A `let` for each parameter that is written. Each is known by its type, so they can come in any order.
fn lets(
    callback: &ImplItemFn,
    signature: &Signature,
    options: &Options,
) -> Result<(Vec<TokenStream>, Names)> {
    let typed = callback
        .sig
        .inputs
        .iter()
        .filter_map(|input| if let FnArg::Typed(it) = input { Some(it) } else { None });
    let (mut lets, mut names, mut seen) = (Vec::new(), Names::default(), Vec::new());
    for parameter @ PatType { pat, ty, .. } in typed {
        let (name, mut ty) = (&callback.sig.ident, (**ty).clone());
        let Type::Reference(reference) = &mut ty else {
            let message = format!(
                "`{name}` is only lent its parameters: write `&` or `&mut` before this type"
            );
            return Err(Error::new_spanned(ty, message));
        };
        let lent = types::name(&reference.elem).unwrap_or_default();
        let is_context =
            options.context.as_ref().and_then(types::name).is_some_and(|context| context == lent);
        let may_be_first = reference.mutability.is_some() == signature.reads
            && !is_context
            && !seen.contains(&"first");
        let role = match &*lent {
            "Scope" if signature.handle.is_some() => "handle",
            "Control" | "Guard" if signature.handle == Some(&lent) => "handle",
            "Scope" | "Control" | "Guard" if !is_context => {
                let has = signature
                    .handle
                    .map_or("no handle".to_owned(), |handle| format!("a `{handle}`"));
                return Err(Error::new_spanned(
                    &reference.elem,
                    format!("`{name}` gets {has}, and not a `{lent}`"),
                ));
            }
            _ if signature.first.is_some() && may_be_first => "first",
            _ => "context",
        };
        if seen.contains(&role) {
            return Err(Error::new_spanned(
                parameter,
                format!("`{name}` has no other parameter of this kind: remove this one"),
            ));
        }
        seen.push(role);
        if role == "handle" {
            name_argument(&mut reference.elem, &options.machine);
        } else if lent == "Deadlines" {
            name_argument(&mut reference.elem, &parse_quote!(_));
        }
        let variable = if let Pat::Ident(it) = &**pat { Some(it.ident.clone()) } else { None };
        match role {
            "handle" if lent != "Scope" => names.handle = variable,
            "first" => names.event = variable,
            _ => {}
        }
        let given = Ident::new(&format!("__{role}"), Span::call_site().located_at(ty.span()));
        lets.push(quote!(let #pat: #ty = #given;));
    }
    Ok((lets, names))
}

/// Gives a bare `Control` its machine.
fn name_argument(ty: &mut Type, argument: &Type) {
    let Type::Path(path) = ty else { return };
    if let Some(last) = path.path.segments.last_mut().filter(|last| last.arguments.is_none()) {
        last.arguments = PathArguments::AngleBracketed(parse_quote!(<#argument>));
    }
}

fn rewrite(
    callback: &mut ImplItemFn,
    signature: &Signature,
    lets: &[TokenStream],
    options: &Options,
) {
    let (machine, library) = (&options.machine, options.library());
    let context = options
        .context
        .as_ref()
        .map_or_else(|| quote!(<#machine as #library::Machine>::Context), |it| quote!(#it));
    let borrow = if signature.reads { quote!(&) } else { quote!(&mut) };
    // The user's own `self` keeps its span, which matters inside a `macro_rules!`.
    let this =
        callback.sig.receiver().map_or_else(Span::call_site, |receiver| receiver.self_token.span);
    let this = quote_spanned!(this=> self);
    let first = signature.first.map(|first| match first {
        "Event" => quote!(__first: &<#machine as #library::Machine>::Event<'_>,),
        "Query" => quote!(__first: &mut <#machine as #library::Machine>::Query<'_>,),
        _ => quote!(__first: &mut #library::Deadlines<#context>,),
    });
    let handle = signature.handle.map(|handle| {
        let handle = Ident::new(handle, Span::call_site());
        quote!(__handle: #borrow #library::#handle<'_, #machine>,)
    });
    callback.sig.inputs = parse_quote!(#borrow #this, #first #handle __context: #borrow (#context));
    let lets: syn::Block = parse_quote!({ #(#lets)* });
    callback.block.stmts.splice(0..0, lets.stmts);
}
