//! Notes the requests that a callback makes on its handle, with the arms and conditions around each.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{
    Expr, ExprIf, ExprMatch, ExprMethodCall, GenericArgument, Ident, ImplItemFn, Item, Macro, Pat,
    Path, Type,
};

use crate::label;

/// Each request, and what its arrow says of it.
const REQUESTS: [(&str, &str); 14] = [
    ("change_to", ""),
    ("change_to_with", ""),
    ("change_within", ""),
    ("reenter", ""),
    ("reenter_with", ""),
    ("reenter_at", "external"),
    ("resume", "resume"),
    ("resume_with", "resume"),
    ("resume_within", "resume"),
    ("resume_shallow", "resume_shallow"),
    ("restart", "restart"),
    ("utilize", "utilize"),
    ("randomize", "randomize"),
    ("force", "force"),
];

/// The methods that move by an id or a plan, or hand the handle back, so that no target can be read off.
const UNREADABLE: [&str; 3] = ["request", "plan", "because"];

/// The names under which a callback has its handle and its event.
#[derive(Default)]
pub struct Names {
    pub handle: Option<Ident>,
    pub event: Option<Ident>,
}

/// What has been noted of one `impl State`.
#[derive(Default)]
pub struct Arrows {
    /// Each target if there is one, whether the trigger is an event, and the texts.
    noted: Vec<(Option<Type>, bool, [String; 4])>,
    pub is_opaque: bool,
}

impl Arrows {
    pub fn read(&mut self, callback: &ImplItemFn, names: &Names) {
        let Some(handle) = &names.handle else { return };
        let name = callback.sig.ident.to_string();
        let trigger = match &*name {
            "react" => "_".to_owned(),
            "transition" => String::new(),
            _ => name.clone(),
        };
        let mut reader = Reader {
            found: Self::default(),
            handle,
            event: names.event.as_ref(),
            is_event: name == "react",
            trigger,
            conditions: Vec::new(),
            is_local: false,
        };
        reader.visit_block_mut(&mut callback.block.clone());
        // A name that the body declares, or code that may be left out, would not compile beside it.
        let is_local = reader.is_local || callback.attrs.iter().any(|it| it.path().is_ident("cfg"));
        self.is_opaque |= reader.found.is_opaque || is_local && !reader.found.noted.is_empty();
        self.noted.extend(reader.found.noted.into_iter().filter(|_| !is_local));
    }

    pub fn item(&self, machine: &Type, library: &Path) -> TokenStream {
        let arrows = self.noted.iter().map(|(target, is_event, texts)| {
            let target = target.as_ref().map_or(quote!(None), |target| {
                quote!(Some({ use #library::__private::lookup::*; <#library::__private::Target<#machine, #target>>::ID }))
            });
            quote!(notes.arrow(::core::option::Option::#target, #is_event, [#(#texts),*]);)
        });
        let is_opaque = self.is_opaque;
        quote! {
            fn __arrows(notes: &mut #library::__private::Notes<'_>) {
                #(#arrows)*
                notes.is_opaque |= #is_opaque;
            }
        }
    }
}

struct Reader<'a> {
    found: Arrows,
    handle: &'a Ident,
    event: Option<&'a Ident>,
    is_event: bool,
    trigger: String,
    conditions: Vec<String>,
    is_local: bool,
}

impl Reader<'_> {
    /// Reads `code`, which runs when `value` matches `pattern`.
    fn matching(&mut self, value: &Expr, pattern: &Pat, code: impl FnOnce(&mut Self)) {
        let (pattern, condition) = match pattern {
            Pat::Guard(guarded) => (&*guarded.pat, Some(label::of(&guarded.guard))),
            _ => (pattern, None),
        };
        let (value, pattern, kept) =
            (label::of(value), label::of(pattern), (self.trigger.clone(), self.conditions.len()));
        if self.event.is_some_and(|event| event == value.trim_start_matches(['*', '&'])) {
            self.trigger = pattern;
        } else {
            self.conditions.push(format!("{value} is {pattern}"));
        }
        self.conditions.extend(condition);
        code(self);
        self.trigger = kept.0;
        self.conditions.truncate(kept.1);
    }

    fn provided(&mut self, condition: String, code: impl FnOnce(&mut Self)) {
        self.conditions.push(condition);
        code(self);
        self.conditions.pop();
    }

    fn note(&mut self, target: Option<Type>, action: &str, kind: &str) {
        let texts = [&self.trigger, &self.conditions.join(", "), action, kind].map(str::to_owned);
        self.found.noted.push((target, self.is_event, texts));
    }
}

impl VisitMut for Reader<'_> {
    fn visit_expr_if_mut(&mut self, it: &mut ExprIf) {
        self.visit_expr_mut(&mut it.cond);
        let body = |reader: &mut Self| reader.visit_block_mut(&mut it.then_branch);
        match &*it.cond {
            Expr::Let(test) => self.matching(&test.expr, &test.pat, body),
            condition => self.provided(label::of(condition), body),
        }
        match it.else_branch.as_mut().map(|(_, other)| &mut **other) {
            Some(Expr::If(other)) => self.visit_expr_if_mut(other),
            Some(other) => self.provided("else".to_owned(), |reader| reader.visit_expr_mut(other)),
            None => {}
        }
    }

    fn visit_expr_match_mut(&mut self, it: &mut ExprMatch) {
        self.visit_expr_mut(&mut it.expr);
        for arm in &mut it.arms {
            self.is_local |= !arm.attrs.is_empty();
            self.matching(&it.expr, &arm.pat, |reader| reader.visit_expr_mut(&mut arm.body));
        }
    }

    fn visit_expr_method_call_mut(&mut self, call: &mut ExprMethodCall) {
        let receiver = match &*call.receiver {
            Expr::MethodCall(inner) if inner.method == "because" => &inner.receiver,
            _ => &call.receiver,
        };
        if !matches!(&**receiver, Expr::Path(it) if it.path.is_ident(self.handle)) {
            return visit_mut::visit_expr_method_call_mut(self, call);
        }
        call.args.iter_mut().for_each(|argument| self.visit_expr_mut(argument));
        let method = call.method.to_string();
        let kind = REQUESTS.iter().find(|(name, _)| *name == method).map(|(_, kind)| kind);
        match (kind, call.turbofish.as_ref().and_then(|list| list.args.last())) {
            (Some(kind), Some(GenericArgument::Type(target))) => {
                self.note(Some(target.clone()), "", kind);
            }
            _ if ["defer", "succeed", "fail", "cancel"].contains(&&*method) => {
                self.note(None, &method, "");
            }
            _ => self.found.is_opaque |= kind.is_some() || UNREADABLE.contains(&&*method),
        }
    }

    /// Any other use of the handle passes it on.
    fn visit_path_mut(&mut self, path: &mut Path) {
        self.found.is_opaque |= path.is_ident(self.handle);
    }

    fn visit_macro_mut(&mut self, it: &mut Macro) {
        self.found.is_opaque |=
            label::mention(it.tokens.to_token_stream(), &self.handle.to_string()).is_some();
    }

    fn visit_item_mut(&mut self, _: &mut Item) {
        self.is_local = true;
    }

    fn visit_attribute_mut(&mut self, attribute: &mut syn::Attribute) {
        self.is_local |= attribute.path().is_ident("cfg");
    }
}
