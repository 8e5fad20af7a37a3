//! Compiles SCXML's executable content.

use std::sync::Arc;
use std::time::Duration;

use super::Loader;
use super::grammar::is_allowed;
use super::xml::{self, Attribute, Element, attribute};
use crate::content::{Block, Given, Located, Payload, Send, StateContent, Statement, parse_delay};
use crate::expr::{self, Expr};
use crate::{CustomAction, Dialect, PropertyKey, Value, limits};

/// Editors keep their layout in these namespaces, even inside transitions.
const EDITORS: [&str; 2] = ["http://www.qt.io/2015/02/scxml-ext", "http://phrogz.net/visual-scxml"];

impl<'a> Loader<'a> {
    pub fn add_content(&mut self, node: usize) {
        let element = self.elements[node];
        let mut content = StateContent::default();
        for child in self.children(element) {
            match xml::name(child) {
                "onentry" => content.on_entry.push(self.block(child)),
                "onexit" => content.on_exit.push(self.block(child)),
                "datamodel" => {
                    let declared = self.children(child).into_iter();
                    content.data.extend(declared.filter_map(|data| self.data(data)));
                }
                _ => {}
            }
        }
        if let Some(done_data) = self.only_child(element, "donedata") {
            content.done_data = self.payload(done_data);
        }
        self.tables.contents.push(content);
    }

    fn data(&mut self, element: Element<'a>) -> Option<(PropertyKey, Located<Expr>)> {
        let id = self.required(element, "id")?;
        let item = match attribute(element, "src") {
            Some(src) => self.invalid(src.span, "`src` is never read; let the host set it".into()),
            None => self.value(element),
        };
        let key = self.tables.properties.intern(id.value);
        Some((key, Located { place: self.place(element, "data"), item }))
    }

    /// The `expr` of an element, or else what it holds: JSON, or text with its spaces evened out.
    fn value(&mut self, element: Element<'a>) -> Expr {
        if let Some(source) = attribute(element, "expr") {
            return self.expression(&source);
        }
        let text = xml::inner_text(element);
        Expr::Constant(match expr::parse_literal(&text) {
            Some(value) => value,
            None if text.is_empty() => Value::Undefined,
            None => text.split_whitespace().collect::<Vec<_>>().join(" ").into(),
        })
    }

    pub fn block(&mut self, element: Element<'a>) -> Block {
        element.children().filter_map(|child| self.statement(child)).collect()
    }

    fn statement(&mut self, element: Element<'a>) -> Option<Located<Statement>> {
        if !self.is_own(element) {
            let item = Statement::Custom(self.custom(element)?);
            return Some(Located { place: self.place(element, "custom"), item });
        }
        let (name, item) = match xml::name(element) {
            _ if !is_allowed(Dialect::Scxml, element) => return None,
            "raise" => {
                let event = self.required(element, "event")?;
                let key = self.event_key(event.value, &event);
                self.own_events.push((key, event.span));
                ("raise", Statement::Raise(key))
            }
            "send" => ("send", Statement::Send(Box::new(self.send(element)?))),
            "cancel" => {
                let id = self.text_or_expression(element, ["sendid", "sendidexpr"]);
                ("cancel", Statement::Cancel(id.or_else(|| self.missing(element, "sendid"))?))
            }
            "assign" => {
                let location = self.required(element, "location")?;
                let location = self.location(&location);
                ("assign", Statement::Assign { location, value: self.value(element) })
            }
            "log" => {
                let label = attribute(element, "label").map_or("", |label| label.value).into();
                let value = attribute(element, "expr").map(|source| self.expression(&source));
                ("log", Statement::Log { label, value })
            }
            "if" => ("if", self.branches(element)),
            "foreach" => ("foreach", self.foreach(element)?),
            _ => return None,
        };
        Some(Located { place: self.place(element, name), item })
    }

    fn missing<T>(&mut self, element: Element<'a>, name: &str) -> Option<T> {
        self.required(element, name).and(None)
    }

    fn custom(&mut self, element: Element<'a>) -> Option<CustomAction> {
        let uri = element.tag_name().namespace().unwrap_or_default();
        if !element.is_element() || EDITORS.contains(&uri) {
            return None;
        }
        let namespace = self.namespaces.get(uri).cloned().unwrap_or_else(|| uri.into());
        self.namespaces.insert(namespace.clone());
        let attributes = element.attributes().map(|one| (one.name().into(), one.value().into()));
        Some(CustomAction {
            namespace,
            name: xml::name(element).into(),
            attributes: attributes.collect(),
            text: xml::inner_text(element).into(),
        })
    }

    fn branches(&mut self, element: Element<'a>) -> Statement {
        let mut branches = vec![(self.condition(element, "if"), Vec::new())];
        let mut has_else = false;
        for child in element.children() {
            let name = xml::name(child);
            if self.is_own(child) && matches!(name, "elseif" | "else") {
                if has_else {
                    self.report.error(xml::span(child), format!("<{name}> comes after <else>"));
                }
                has_else = name == "else";
                let condition = self.condition(child, if has_else { "else" } else { "elseif" });
                branches.push((condition, Vec::new()));
            } else if let Some((_, block)) = branches.last_mut() {
                block.extend(self.statement(child));
            }
        }
        Statement::If(branches.into_iter().map(|(test, block)| (test, block.into())).collect())
    }

    fn condition(&mut self, element: Element<'a>, name: &'static str) -> Located<Expr> {
        let source = if name == "else" { None } else { self.required(element, "cond") };
        let item = source.map_or(Expr::Constant(true.into()), |source| self.expression(&source));
        Located { place: self.place(element, name), item }
    }

    fn foreach(&mut self, element: Element<'a>) -> Option<Statement> {
        let array = self.required(element, "array").map(|source| self.expression(&source));
        let item = self.required(element, "item").map(|source| self.location(&source));
        let index = attribute(element, "index").map(|source| self.location(&source));
        let body = self.block(element);
        Some(Statement::Foreach { array: array?, item: item?, index, body })
    }

    fn text_or_expression(&mut self, element: Element<'a>, names: [&str; 2]) -> Option<Expr> {
        match self.either(element, names) {
            [Some(text), _] => Some(Expr::Constant(text.value.into())),
            [None, source] => Some(self.expression(&source?)),
        }
    }

    fn send(&mut self, element: Element<'a>) -> Option<Send> {
        let processor = self.text_or_expression(element, ["type", "typeexpr"]);
        let target = self.text_or_expression(element, ["target", "targetexpr"]);
        let event = match self.either(element, ["event", "eventexpr"]) {
            [Some(name), _] => {
                let key = self.event_key(name.value, &name);
                if processor.is_none() && target.is_none() {
                    self.own_events.push((key, name.span));
                }
                Some(Given::Fixed(key))
            }
            [None, Some(source)] => Some(Given::Computed(self.expression(&source))),
            // Other processors need no event, and using one is an error only at run time.
            [None, None] if processor.is_some() => {
                Some(Given::Computed(self.invalid(xml::span(element), "no `event` to send".into())))
            }
            [None, None] => self.missing(element, "event"),
        };
        let delay = match self.either(element, ["delay", "delayexpr"]) {
            [Some(delay), _] => Given::Fixed(self.delay(delay)),
            [None, Some(source)] => Given::Computed(self.expression(&source)),
            [None, None] => Given::Fixed(Duration::ZERO),
        };
        let [id, id_location] = self.either(element, ["id", "idlocation"]);
        Some(Send {
            target,
            processor,
            id: id.map(|id| id.value.into()),
            id_location: id_location.map(|source| self.location(&source)),
            delay,
            payload: self.payload(element),
            event: event?,
        })
    }

    fn delay(&mut self, Attribute { value, span }: Attribute<'a>) -> Duration {
        let Some(delay) = parse_delay(value) else {
            self.report.error(span, format!("`{value}` is not a time such as `2s` or `150ms`"));
            return Duration::ZERO;
        };
        if !delay.is_zero() && value.ends_with(|last: char| last.is_ascii_digit()) {
            self.report.warn(span, format!("the delay has no unit, so it is read as `{value}ms`"));
        }
        delay
    }

    fn payload(&mut self, element: Element<'a>) -> Payload {
        let mut fields: Vec<(Arc<str>, Located<Expr>)> = Vec::new();
        if let Some(list) = attribute(element, "namelist") {
            for value in list.value.split_whitespace() {
                let item = self.location(&Attribute { value, span: list.span.clone() });
                fields.push((value.into(), Located { place: self.place(element, "send"), item }));
            }
        }
        for param in self.children_named(element, "param") {
            let name = self.required(param, "name");
            let item = match self.either(param, ["expr", "location"]) {
                [None, None] => self.missing(param, "expr"),
                [expr, location] => expr.or(location).map(|source| self.expression(&source)),
            };
            if let (Some(name), Some(item)) = (name, item) {
                fields
                    .push((name.value.into(), Located { place: self.place(param, "param"), item }));
            }
        }
        if fields.len() > limits::FIELDS {
            let message = format!("an event has more than {} fields", limits::FIELDS);
            self.report.error(xml::span(element), message);
        }
        let Some(content) = self.only_child(element, "content") else {
            return if fields.is_empty() { Payload::None } else { Payload::Fields(fields.into()) };
        };
        if !fields.is_empty() {
            self.report.error(xml::span(content), "<content> excludes <param> and `namelist`");
        }
        Payload::Content(Located {
            place: self.place(content, "content"),
            item: self.value(content),
        })
    }
}
