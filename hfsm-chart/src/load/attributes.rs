//! Reads attributes, and reports those that are missing or wrong.

use super::loader::Loader;
use super::report::Span;
use super::xml::{Attribute, Element, SCXML, attribute, name, span};
use crate::errors::Place;
use crate::limits;

impl<'a> Loader<'a> {
    /// Whether it is part of the chart, and not an editor's or the host's. People leave out a prefix.
    pub fn is_own(&self, element: Element<'a>) -> bool {
        let namespace = element.tag_name().namespace();
        element.is_element()
            && (namespace == self.namespace || matches!(namespace, None | Some("" | SCXML)))
    }

    pub fn place(&self, element: Element<'a>, name: &'static str) -> Place {
        let (line, column) = self.report.position(element.range().start);
        Place { element: name, line, column }
    }

    pub fn required(&mut self, element: Element<'a>, wanted: &str) -> Option<Attribute<'a>> {
        let found = attribute(element, wanted);
        if found.is_none() {
            self.report.error(span(element), format!("<{}> needs `{wanted}`", name(element)));
        }
        found
    }

    /// Reads one of two attributes that exclude each other.
    pub fn either(&mut self, element: Element<'a>, names: [&str; 2]) -> [Option<Attribute<'a>>; 2] {
        let found = names.map(|name| attribute(element, name));
        if let [Some(_), Some(second)] = &found {
            let message = format!("`{}` and `{}` exclude each other", names[0], names[1]);
            self.report.error(second.span.clone(), message);
        }
        found
    }

    /// Reads an attribute with two legal values. True for the second; the first is the default.
    pub fn choice(&mut self, element: Element<'a>, name: &str, values: [&str; 2]) -> bool {
        let Some(Attribute { value, span }) = attribute(element, name) else { return false };
        if !values.contains(&value) {
            let [first, second] = values;
            self.report.error(span, format!("`{name}` is `{first}` or `{second}`, not `{value}`"));
        }
        value == values[1]
    }

    /// Whether a name is within the limit.
    pub fn check_length(&mut self, name: &str, span: &Span) -> bool {
        if name.len() > limits::NAME_BYTES {
            let message = format!("a name is longer than {} bytes", limits::NAME_BYTES);
            self.report.error(span.clone(), message);
        }
        name.len() <= limits::NAME_BYTES
    }
}
