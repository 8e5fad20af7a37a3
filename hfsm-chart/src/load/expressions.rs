//! Declares data, and compiles expressions against the chart's names.

use super::Loader;
use super::report::Span;
use super::xml::{self, Attribute, Element, attribute};
use crate::Dialect;
use crate::expr::{self, Expr, Scope};
use crate::tables::Tables;

/// The chart's names, and those that one expression missed among them.
struct Lookup<'a> {
    tables: &'a mut Tables,
    missing_data: Vec<String>,
    missing_states: Vec<String>,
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
            self.missing_data.push(name.to_owned());
        }
        Expr::Undeclared(name.into())
    }

    fn is_declared(&self, name: &str) -> bool {
        self.dialect() == Dialect::Scxml && self.tables.properties.find(name).is_some()
    }

    fn is_active(&mut self, name: &str) -> Expr {
        let state = self.tables.find_by_any_name(name);
        if state.is_none() {
            self.missing_states.push(name.to_owned());
        }
        state.map_or(Expr::Constant(false.into()), Expr::IsActive)
    }
}

impl<'a> Loader<'a> {
    /// All data is global, so an expression may use a name that is declared after it.
    pub fn declare_data(&mut self, root: Element<'a>) {
        self.tables.uses_values = true;
        self.tables.binds_late = self.choice(root, "binding", ["early", "late"]);
        if let Some(Attribute { value, span }) = attribute(root, "datamodel")
            && !matches!(value, "ecmascript" | "null")
        {
            let message = format!("no data model `{value}`; expressions are read as ECMAScript");
            self.report.warn(span, message);
        }
        let own: Vec<_> = root.descendants().filter(|&element| self.is_own(element)).collect();
        for &data in own.iter().filter(|&&element| xml::name(element) == "data") {
            let Some(Attribute { value, span }) = attribute(data, "id") else { continue };
            if self.tables.properties.find(value).is_some() {
                self.report
                    .warn(span, format!("data `{value}` is declared twice; one value counts"));
            } else if !expr::is_variable_name(value) {
                self.report.warn(span, format!("no expression can use `{value}` as a name"));
            }
            self.tables.properties.intern(value);
        }
        for &foreach in own.iter().filter(|&&element| xml::name(element) == "foreach") {
            for name in ["item", "index"].into_iter().filter_map(|name| attribute(foreach, name)) {
                if expr::is_variable_name(name.value) {
                    self.tables.properties.intern(name.value);
                }
            }
        }
    }

    /// SCXML asks that a faulty expression fail when it is evaluated, and not before.
    fn report_expression(&mut self, span: Span, message: String) {
        if self.is_scxml() {
            self.report.doubt(span, message);
        } else {
            self.report.error(span, message);
        }
    }

    pub fn invalid(&mut self, span: Span, message: String) -> Expr {
        let expr = Expr::Invalid(message.as_str().into());
        self.report_expression(span, message);
        expr
    }

    pub fn expression(&mut self, source: &Attribute<'a>) -> Expr {
        let (missing_data, missing_states) = (Vec::new(), Vec::new());
        let mut names = Lookup { tables: &mut self.tables, missing_data, missing_states };
        let parsed = expr::parse(source.value, &mut names);
        let Lookup { mut missing_data, missing_states, .. } = names;
        let expr = match parsed {
            Ok(expr) => expr,
            Err(reason) => {
                let message = format!("the expression does not parse: {reason}");
                return self.invalid(source.span.clone(), message);
            }
        };
        missing_data.dedup();
        for name in missing_data {
            let hint = self.report.suggest(&name, self.tables.properties.words());
            self.report_expression(source.span.clone(), format!("no data `{name}`{hint}"));
        }
        for name in missing_states {
            let hint = self.report.suggest(&name, self.tables.states.words());
            self.report_expression(source.span.clone(), format!("no state `{name}`{hint}"));
        }
        self.tables.uses_values |= !expr.needs_only_truth();
        expr
    }

    /// Compiles something to assign to.
    pub fn location(&mut self, source: &Attribute<'a>) -> Expr {
        let expr = self.expression(source);
        let mut base = &expr;
        while let Expr::Member(parts) = base {
            base = &parts[0];
        }
        if matches!(base, Expr::Property(_) | Expr::Undeclared(_) | Expr::Invalid(_)) {
            return expr;
        }
        self.invalid(source.span.clone(), format!("`{}` cannot be assigned to", source.value))
    }
}
