//! Small operations on the user's types.

use proc_macro2::{Group, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{Error, GenericArgument, Generics, Lifetime, PathArguments, Result, Type};

/// Brackets nested deeper than this would overflow the parser's stack.
const MAX_BRACKET_DEPTH: usize = 64;

/// Looks through the invisible group that `macro_rules!` puts round a `$ty`.
pub fn ungroup(mut ty: &Type) -> &Type {
    while let Type::Group(group) = ty {
        ty = &group.elem;
    }
    ty
}

/// The type as people write it, the same with every compiler: `walking::Idle`, `Pair<A, 3>`.
pub fn spell(ty: &impl ToTokens) -> String {
    fn write(tokens: TokenStream, text: &mut String) {
        use proc_macro2::Delimiter::{Brace, Bracket, None, Parenthesis};
        for token in tokens {
            match token {
                TokenTree::Group(group) => {
                    let (open, close) = match group.delimiter() {
                        Parenthesis => ("(", ")"),
                        Bracket => ("[", "]"),
                        Brace => ("{", "}"),
                        None => ("", ""),
                    };
                    text.push_str(open);
                    write(group.stream(), text);
                    text.push_str(close);
                }
                TokenTree::Punct(punct) => {
                    text.push(punct.as_char());
                    if matches!(punct.as_char(), ',' | ';') {
                        text.push(' ');
                    }
                }
                word => {
                    if text.ends_with(|last: char| last.is_alphanumeric() || last == '_') {
                        text.push(' ');
                    }
                    text.push_str(word.to_string().trim_start_matches('$'));
                }
            }
        }
    }
    let mut text = String::new();
    write(ty.to_token_stream(), &mut text);
    text
}

/// Whether `ty` names one of the parameters in `generics`.
pub fn mentions(ty: &Type, generics: &Generics) -> bool {
    fn search(tokens: TokenStream, generics: &Generics) -> bool {
        tokens.into_iter().any(|token| match token {
            TokenTree::Group(group) => search(group.stream(), generics),
            TokenTree::Ident(ident) => {
                generics.type_params().any(|parameter| parameter.ident == ident)
                    || generics.const_params().any(|parameter| parameter.ident == ident)
                    || generics.lifetimes().any(|parameter| parameter.lifetime.ident == ident)
            }
            _ => false,
        })
    }
    search(ty.to_token_stream(), generics)
}

/// The generic arguments of the last part of a path, without the lifetimes. A constant with a bare name
/// parses as a type.
pub fn arguments(ty: &Type) -> Vec<Option<&Type>> {
    let Type::Path(path) = ungroup(ty) else { return Vec::new() };
    let Some(PathArguments::AngleBracketed(list)) =
        path.path.segments.last().map(|last| &last.arguments)
    else {
        return Vec::new();
    };
    let arguments = list.args.iter().filter_map(|argument| match argument {
        GenericArgument::Lifetime(_) => None,
        GenericArgument::Type(ty) => Some(Some(ungroup(ty))),
        _ => Some(None),
    });
    arguments.collect()
}

/// The last name in a path, without its arguments.
pub fn name(ty: &Type) -> Option<String> {
    let Type::Path(path) = ungroup(ty) else { return None };
    Some(path.path.segments.last()?.ident.to_string())
}

/// Whether a generic argument is spelt as a type is, and not in capitals as a constant is.
pub fn is_surely_type(argument: &Type) -> bool {
    let is_camel =
        |name: String| name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
    name(argument).is_some_and(is_camel) || !arguments(argument).is_empty()
}

/// A struct's path as an expression writes it, with a turbofish where it has arguments.
pub fn as_expression(state: &Type) -> Type {
    let mut state = state.clone();
    if let Type::Path(path) = &mut state {
        for segment in &mut path.path.segments {
            if let PathArguments::AngleBracketed(arguments) = &mut segment.arguments {
                arguments.colon2_token.get_or_insert_default();
            }
        }
    }
    state
}

/// The tokens of `ty`, with errors in them shown at `span`.
pub fn located_at(ty: &impl ToTokens, span: Span) -> TokenStream {
    let moved = ty.to_token_stream().into_iter().map(|mut token| {
        let moved = token.span().located_at(span);
        if let TokenTree::Group(group) = &token {
            token = Group::new(group.delimiter(), located_at(&group.stream(), span)).into();
        }
        token.set_span(moved);
        token
    });
    moved.collect()
}

/// Replaces each `'_` and each bare `&` by what `fresh` gives.
pub fn name_lifetimes(ty: &Type, fresh: impl FnMut() -> Lifetime) -> Type {
    struct Namer<F>(F);

    impl<F: FnMut() -> Lifetime> VisitMut for Namer<F> {
        fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
            if lifetime.ident == "_" {
                *lifetime = (self.0)();
            }
        }

        fn visit_type_reference_mut(&mut self, reference: &mut syn::TypeReference) {
            reference.lifetime.get_or_insert_with(|| Lifetime::new("'_", Span::call_site()));
            visit_mut::visit_type_reference_mut(self, reference);
        }

        // Lifetimes left out of a function's signature belong to that function.
        fn visit_type_fn_ptr_mut(&mut self, _: &mut syn::TypeFnPtr) {}

        fn visit_parenthesized_generic_arguments_mut(
            &mut self,
            _: &mut syn::ParenthesizedGenericArguments,
        ) {
        }
    }

    let mut ty = ty.clone();
    Namer(fresh).visit_type_mut(&mut ty);
    ty
}

pub fn refuse_runaway_nesting(tokens: TokenStream) -> Result<()> {
    let mut depth = 0_usize;
    for token in tokens {
        let TokenTree::Punct(punct) = token else { continue };
        match punct.as_char() {
            '<' => depth += 1,
            '>' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MAX_BRACKET_DEPTH {
            let message =
                format!("types can be nested at most {MAX_BRACKET_DEPTH} deep: flatten this one");
            return Err(Error::new(punct.span(), message));
        }
    }
    Ok(())
}
