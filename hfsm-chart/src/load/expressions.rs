//! Compiles expressions against the chart's names.

use super::loader::Loader;
use super::report::Span;
use super::xml::Attribute;
use crate::content::Code;
use crate::dialect::Dialect;
use crate::expr::{self, Expr, Fault, Scope};
use crate::script::Form;
use crate::tables::Tables;

/// The chart's names, and those that one expression missed among them.
struct Lookup<'a> {
    tables: &'a mut Tables,
    missing: Missing,
}

#[derive(Default)]
struct Missing {
    data: Vec<String>,
    states: Vec<String>,
}

impl Scope for Lookup<'_> {
    fn dialect(&self) -> Dialect {
        self.tables.dialect
    }

    fn variable(&mut self, name: &str, may_be_undeclared: bool) -> Expr {
        if self.dialect() == Dialect::Synchronous || self.is_declared(name) {
            return Expr::Property(self.tables.properties.intern(name));
        }
        if !may_be_undeclared {
            self.missing.data.push(name.to_owned());
        }
        Expr::Undeclared(name.into())
    }

    fn is_declared(&self, name: &str) -> bool {
        self.dialect() == Dialect::Scxml && self.tables.properties.find(name).is_some()
    }

    fn is_active(&mut self, name: &str) -> Expr {
        let state = self.tables.find_by_any_name(name).filter(|_| !name.is_empty());
        if state.is_none() {
            self.missing.states.push(name.to_owned());
        }
        state.map_or(Expr::Constant(false.into()), Expr::IsActive)
    }
}

impl<'a> Loader<'a> {
    /// SCXML asks that a faulty expression fail when it is evaluated, and not before.
    pub(super) fn report_expression(&mut self, span: Span, message: String) {
        if self.is_scxml() {
            self.report.doubt(span, message);
        } else {
            self.report.error(span, message);
        }
    }

    fn invalid(&mut self, span: Span, message: String) -> Code {
        let expr = Expr::Invalid(message.as_str().into());
        self.report_expression(span, message);
        Code { expr, text: None }
    }

    pub(super) fn expression(&mut self, source: &Attribute<'a>) -> Code {
        self.code(source, Form::Expression)
    }

    pub(super) fn condition(&mut self, source: &Attribute<'a>) -> Code {
        if !expr::has_assignment(source.value) {
            return self.expression(source);
        }
        self.report_expression(
            source.span.clone(),
            "the condition assigns with `=`; compare with `==`".into(),
        );
        if self.is_scxml() { self.expression(source) } else { Code::constant(false) }
    }

    /// Compiles something to assign to.
    pub(super) fn location(&mut self, source: &Attribute<'a>) -> Code {
        let code = self.code(source, Form::Location);
        if matches!(code.expr.base(), Expr::Property(_) | Expr::Undeclared(_) | Expr::Invalid(_)) {
            return code;
        }
        self.invalid(source.span.clone(), format!("`{}` cannot be assigned to", source.value))
    }

    fn parse(&mut self, text: &str) -> (Result<Expr, Fault>, Missing) {
        let mut names = Lookup { tables: &mut self.tables, missing: Missing::default() };
        (expr::parse(text, &mut names), names.missing)
    }

    fn code(&mut self, source: &Attribute<'a>, form: Form) -> Code {
        let is_state = |name: &str| {
            let is_data = self.is_scxml() && self.tables.properties.find(name).is_some();
            let is_known = self.tables.find_by_any_name(name).is_some() && !name.is_empty();
            !is_data
                && !self.notes.script_words.contains(name)
                && (is_known || expr::is_variable_name(name))
        };
        let text = expr::with_quoted_states(source.value, is_state);
        let text = text.strip_suffix(';').unwrap_or(&text);
        let (expr, mut missing) = match self.parse(text) {
            (Ok(expr), missing) => (expr, missing),
            (Err(fault), _) => return self.unparsed(&source.span, text, form, &fault),
        };
        missing.data.dedup();
        for name in missing.data.iter().filter(|&name| !self.notes.script_words.contains(name)) {
            let hint = self.report.suggest(name, self.tables.properties.words());
            self.report.doubt(source.span.clone(), format!("no data `{name}`{hint}"));
        }
        for name in missing.states {
            let hint = self.report.suggest(&name, self.tables.states.words());
            self.report_expression(source.span.clone(), format!("no state `{name}`{hint}"));
        }
        self.tables.uses_values |= !expr.needs_only_truth();
        if self.is_scxml() {
            self.note_word_operator(&source.span, text);
            self.notes.sharing.note_expression(&expr, &source.span);
        }
        Code { expr, text: self.is_scxml().then(|| text.into()) }
    }

    /// The engine, if there is one, has the last word on what is ECMAScript.
    fn unparsed(&mut self, span: &Span, text: &str, form: Form, fault: &Fault) -> Code {
        let check = |text: &str| self.family.checker.check(form, text);
        let verdict = if self.is_scxml() { check(text) } else { Some(Err(fault.reason())) };
        let has_words =
            || expr::with_symbols(text).is_some_and(|(_, text)| check(&text) == Some(Ok(())));
        let reason = match (verdict, fault) {
            (Some(Ok(())), _) | (None, Fault::Unknown(_)) => None,
            (Some(Err(_)), _) if self.is_scxml() && has_words() => None,
            (_, Fault::Syntax(reason)) => Some(reason.clone()),
            (Some(Err(reason)), Fault::Unknown(_)) => Some(reason),
        };
        if let Some(reason) = reason {
            return self.invalid(span.clone(), format!("the expression does not parse: {reason}"));
        }
        self.note_word_operator(span, text);
        self.need_engine(span.clone(), fault.reason());
        self.notes.other_sources.push(text.into());
        Code { expr: Expr::Invalid(fault.reason().into()), text: Some(text.into()) }
    }

    fn note_word_operator(&mut self, span: &Span, text: &str) {
        let Some((word, symbols)) = expr::with_symbols(text) else { return };
        let scripts = self.notes.script_texts.values();
        let mut definitions =
            scripts.flat_map(|it| ["function not(", "not ="].map(|start| it.contains(start)));
        if !(word == "not" && definitions.any(|is_defined| is_defined)) {
            let message = format!("the word `{word}` is no operator there: write `{symbols}`");
            self.notes.extensions.push((span.clone(), message));
        }
    }

    /// A custom action's attribute may be plain text, so it gets no warning. It counts only if it calls
    /// something, on the chart's data or a library, that the engine alone has.
    pub(super) fn note_custom_attribute(&mut self, text: &str, span: Span) {
        let is_name = |word| {
            self.tables.properties.find(word).is_some()
                || matches!(word, "_event" | "Math" | "JSON")
        };
        if self.notes.engine_wish.is_none()
            && text.contains('(')
            && expr::words(text).any(is_name)
            && let (Err(fault), _) = self.parse(text)
            && self.family.checker.check(Form::Expression, text) == Some(Ok(()))
        {
            self.notes.engine_wish = Some((span, fault.reason()));
        }
    }
}
