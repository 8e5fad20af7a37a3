//! Compiles SCXML's executable content.

use std::time::Duration;

use super::grammar::is_allowed;
use super::loader::Loader;
use super::xml::{self, Attribute, Element, attribute};
use crate::content::{
    Block, Code, CustomAction, Given, Located, Param, Payload, Send, StateContent, Statement,
    parse_delay,
};
use crate::dialect::Dialect;
use crate::expr::{self, Expr};
use crate::limits;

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
                "script" => {
                    let script =
                        Located { place: self.place(child, "script"), item: self.script(child) };
                    self.notes.top_level_scripts.push(script);
                }
                _ => {}
            }
        }
        if let Some(done_data) = self.only_child(element, "donedata") {
            content.done_data = self.payload(done_data);
        }
        self.tables.contents.push(content);
        self.add_invokes(node);
    }

    /// Compiles a location that is to be given `value`.
    pub fn assigned(&mut self, source: &Attribute<'a>, value: &Expr) -> Code {
        let location = self.location(source);
        self.notes.sharing.note_assignment(&location.expr, value, &source.span);
        location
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
                self.notes.own_events.push((key, event.span));
                ("raise", Statement::Raise(key))
            }
            "send" => ("send", Statement::Send(Box::new(self.send(element)?))),
            "cancel" => {
                self.tables.send_ids.extend(attribute(element, "sendid").map(|id| id.value.into()));
                let id = self.text_or_expression(element, ["sendid", "sendidexpr"]);
                ("cancel", Statement::Cancel(id.or_else(|| self.missing(element, "sendid"))?))
            }
            "assign" => {
                let location = self.required(element, "location")?;
                let value = self.value(element);
                (
                    "assign",
                    Statement::Assign { location: self.assigned(&location, &value.expr), value },
                )
            }
            "script" => {
                self.notes.other_sources.push(self.script(element));
                ("script", Statement::Script(self.script(element)))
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
        if !element.is_element() || xml::is_layout(element) {
            return None;
        }
        let namespace = self.notes.namespaces.get(uri).cloned().unwrap_or_else(|| uri.into());
        self.notes.namespaces.insert(namespace.clone());
        element.attributes().for_each(|one| self.note_custom_attribute(one.value(), one.range()));
        let attributes = element.attributes().map(|one| (one.name().into(), one.value().into()));
        Some(CustomAction {
            namespace,
            name: xml::name(element).into(),
            attributes: attributes.collect(),
            text: xml::inner_text(element).into(),
        })
    }

    fn branches(&mut self, element: Element<'a>) -> Statement {
        let mut branches = vec![(self.test(element, "if"), Vec::new())];
        let mut has_else = false;
        for child in element.children() {
            let name = xml::name(child);
            if self.is_own(child) && matches!(name, "elseif" | "else") {
                if has_else {
                    self.report.error(xml::span(child), format!("<{name}> comes after <else>"));
                }
                has_else = name == "else";
                let condition = self.test(child, if has_else { "else" } else { "elseif" });
                branches.push((condition, Vec::new()));
            } else if let Some((_, block)) = branches.last_mut() {
                block.extend(self.statement(child));
            }
        }
        Statement::If(branches.into_iter().map(|(test, block)| (test, block.into())).collect())
    }

    fn test(&mut self, element: Element<'a>, name: &'static str) -> Located<Code> {
        let source = if name == "else" { None } else { self.required(element, "cond") };
        let item = source.map_or(Code::constant(true), |source| self.condition(&source));
        Located { place: self.place(element, name), item }
    }

    fn foreach(&mut self, element: Element<'a>) -> Option<Statement> {
        let array = self.required(element, "array").map(|source| self.expression(&source));
        let (item, index) = (self.required(element, "item"), attribute(element, "index"));
        let (body, array, item) = (self.block(element), array?, item?);
        if let Some(name) =
            [&item].into_iter().chain(&index).find(|it| !expr::is_variable_name(it.value))
        {
            let message = format!("`{}` is not the name of a variable", name.value);
            self.report_expression(name.span.clone(), message.clone());
            return Some(Statement::Invalid(message));
        }
        let [key, index] =
            [Some(&item), index.as_ref()].map(|it| self.tables.properties.find(it?.value));
        self.notes.sharing.note_loop(key?, &array.expr, &item.span);
        Some(Statement::Foreach { array, item: key?, index, body })
    }

    pub fn text_or_expression(&mut self, element: Element<'a>, names: [&str; 2]) -> Option<Code> {
        match self.either(element, names) {
            [Some(text), _] => Some(Code::constant(text.value)),
            [None, source] => Some(self.expression(&source?)),
        }
    }

    fn send(&mut self, element: Element<'a>) -> Option<Send> {
        let processor = self.text_or_expression(element, ["type", "typeexpr"]);
        let target = self.text_or_expression(element, ["target", "targetexpr"]);
        let payload = self.payload(element);
        let event = match self.either(element, ["event", "eventexpr"]) {
            [Some(name), _] => {
                let key = self.event_key(name.value, &name);
                // One with data is more likely for the host.
                if processor.is_none() && target.is_none() && matches!(payload, Payload::None) {
                    self.notes.own_events.push((key, name.span));
                }
                Some(Given::Fixed(key))
            }
            [None, Some(source)] => Some(Given::Computed(self.expression(&source))),
            // Other processors need no event.
            [None, None] if processor.is_some() => Some(Given::Computed(Code::constant(""))),
            [None, None] => self.missing(element, "event"),
        };
        let delay = match self.either(element, ["delay", "delayexpr"]) {
            [Some(delay), _] => Given::Fixed(self.delay(delay)),
            [None, Some(source)] => Given::Computed(self.expression(&source)),
            [None, None] => Given::Fixed(Duration::ZERO),
        };
        let [id, id_location] = self.either(element, ["id", "idlocation"]);
        self.tables.send_ids.extend(id.as_ref().map(|id| id.value.into()));
        Some(Send {
            target,
            processor,
            id: id.map(|id| id.value.into()),
            id_location: id_location
                .map(|source| self.assigned(&source, &Expr::Constant("".into()))),
            delay,
            payload,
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

    /// The element's `namelist` and `<param>`s.
    pub fn params(&mut self, element: Element<'a>, name: &'static str) -> Box<[Param]> {
        let mut params = Vec::new();
        if let Some(list) = attribute(element, "namelist") {
            for value in list.value.split_whitespace() {
                let item = self.location(&Attribute { value, span: list.span.clone() });
                let (name, value) =
                    (value.into(), Located { place: self.place(element, name), item });
                params.push(Param { name, value, is_location: true });
            }
        }
        for param in self.children_named(element, "param") {
            let name = self.required(param, "name");
            let (item, is_location) = match self.either(param, ["expr", "location"]) {
                [None, None] => (self.missing(param, "expr"), false),
                [Some(source), _] => (Some(self.expression(&source)), false),
                [None, Some(source)] => (Some(self.location(&source)), true),
            };
            if let (Some(name), Some(item)) = (name, item) {
                let value = Located { place: self.place(param, "param"), item };
                params.push(Param { name: name.value.into(), value, is_location });
            }
        }
        if params.len() > limits::FIELDS {
            self.report.error(
                xml::span(element),
                format!("<{name}> has more than {} fields", limits::FIELDS),
            );
        }
        params.into()
    }

    fn payload(&mut self, element: Element<'a>) -> Payload {
        let params =
            self.params(element, if xml::name(element) == "send" { "send" } else { "donedata" });
        let Some(content) = self.only_child(element, "content") else {
            return if params.is_empty() { Payload::None } else { Payload::Fields(params) };
        };
        if !params.is_empty() {
            self.report.error(xml::span(content), "<content> excludes <param> and `namelist`");
        }
        Payload::Content(Located {
            place: self.place(content, "content"),
            item: self.value(content),
        })
    }
}
