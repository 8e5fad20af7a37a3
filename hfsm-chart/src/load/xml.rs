//! Parses the XML, and reads its elements and attributes.

use roxmltree::{Document, Error, Node, ParsingOptions};

use super::Loader;
use super::report::Span;
use crate::content::Place;
use crate::limits;

pub(super) type Element<'a> = Node<'a, 'a>;

#[derive(Clone)]
pub(super) struct Attribute<'a> {
    /// Trimmed.
    pub value: &'a str,
    pub span: Span,
}

pub(super) fn parse(text: &str) -> Result<Document<'_>, (Span, String)> {
    check_shape(text)?;
    // A DTD that declares no entity can only be skipped.
    let options =
        ParsingOptions { allow_dtd: !text.contains("<!ENTITY"), ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|error| {
        let position = error.pos();
        let start = match error {
            Error::UnclosedRootNode | Error::UnexpectedEndOfStream => text.trim_end().len(),
            Error::DtdDetected => text.find("<!DOCTYPE").unwrap_or(0),
            _ => offset_of(text, position.row as usize, position.col as usize),
        };
        let message = match &error {
            Error::UnexpectedCloseTag(open, found, _) => {
                format!("`</{found}>` found while `<{open}>` is open")
            }
            Error::DtdDetected => "a chart may not declare entities".to_owned(),
            Error::UnknownToken(_) => "not valid XML: a tag was expected here".to_owned(),
            Error::NoRootNode => "the file has no element".to_owned(),
            Error::UnclosedRootNode => "the file ends while an element is open".to_owned(),
            Error::MalformedEntityReference(_) => "write `&` as `&amp;` in XML".to_owned(),
            Error::InvalidAttributeValue(_) | Error::InvalidChar(b'"' | b'\'', b'<', _) => {
                "write `<` as `&lt;` in an attribute, or close its quotes".to_owned()
            }
            _ => format!("not valid XML: {error}").replace(&format!(" at {position}"), ""),
        };
        (start..start + text[start..].chars().next().map_or(0, char::len_utf8), message)
    })
}

fn offset_of(text: &str, line: usize, column: usize) -> usize {
    let start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    let within = text[start..].char_indices().nth(column.saturating_sub(1));
    within.map_or(text.len(), |(at, _)| start + at)
}

/// Refuses deep nesting and very many attributes before the parser, whose time grows faster than
/// they do, sees them. What is not well formed is left for the parser to describe.
fn check_shape(text: &str) -> Result<(), (Span, String)> {
    const SKIPPED: [(&str, &str); 4] = [("<!--", "-->"), ("<![", "]]>"), ("<?", "?>"), ("<!", ">")];
    let (mut depth, mut at) = (0_usize, 0);
    while let Some(start) = text[at..].find('<').map(|found| at + found) {
        let tag = &text[start..];
        if let Some((_, close)) = SKIPPED.iter().find(|(open, _)| tag.starts_with(open)) {
            at = tag.find(close).map_or(text.len(), |end| start + end);
            continue;
        }
        let (mut quote, mut attributes) = (None, 0);
        let end = tag.bytes().position(|byte| {
            match (quote, byte) {
                (None, b'"' | b'\'') => (quote, attributes) = (Some(byte), attributes + 1),
                (Some(open), _) if open == byte => quote = None,
                _ => {}
            }
            quote.is_none() && byte == b'>'
        });
        let refuse = |message| Err((start..start + 1, message));
        if attributes > limits::ATTRIBUTES {
            return refuse(format!("an element has more than {} attributes", limits::ATTRIBUTES));
        }
        let Some(end) = end else { break };
        if tag.starts_with("</") {
            depth = depth.saturating_sub(1);
        } else if depth == limits::NESTING {
            return refuse(format!("elements nest more than {} deep", limits::NESTING));
        } else if !tag[..end].ends_with('/') {
            depth += 1;
        }
        at = start + end;
    }
    Ok(())
}

pub(super) fn name(element: Element<'_>) -> &str {
    element.tag_name().name()
}

/// The `<` and the name.
pub(super) fn span(element: Element<'_>) -> Span {
    let start = element.range().start;
    let tag = &element.document().input_text()[element.range()];
    start..start + tag.find([' ', '\t', '\r', '\n', '/', '>']).unwrap_or(1)
}

/// An attribute that is empty counts as missing, which is how editors use it.
pub(super) fn attribute<'a>(element: Element<'a>, name: &str) -> Option<Attribute<'a>> {
    let found = element.attributes().find(|one| one.name() == name && one.namespace().is_none())?;
    Some(Attribute { value: found.value().trim(), span: found.range() })
        .filter(|attribute| !attribute.value.is_empty())
}

/// The text inside an element, or the markup if it holds elements.
pub(super) fn inner_text(element: Element<'_>) -> String {
    if let (Some(first), Some(last)) = (element.first_element_child(), element.last_element_child())
    {
        return element.document().input_text()[first.range().start..last.range().end].to_owned();
    }
    let text: String = element.children().filter(Node::is_text).filter_map(|n| n.text()).collect();
    text.trim().to_owned()
}

impl<'a> Loader<'a> {
    /// Whether it is in the chart's namespace, and not an editor's or the host's.
    pub fn is_own(&self, element: Element<'a>) -> bool {
        element.is_element() && element.tag_name().namespace() == self.namespace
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
