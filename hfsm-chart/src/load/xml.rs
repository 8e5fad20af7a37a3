//! Parses the XML, and reads its elements and attributes.

use roxmltree::{Document, Error, Node, ParsingOptions};

use super::report::Span;
use crate::limits;

pub(super) const SCXML: &str = "http://www.w3.org/2005/07/scxml";
pub(super) const SPACES: [char; 4] = [' ', '\t', '\r', '\n'];

/// Editors keep their layout in these namespaces, even inside transitions.
const EDITORS: [&str; 2] = ["http://www.qt.io/2015/02/scxml-ext", "http://phrogz.net/visual-scxml"];

pub(super) type Element<'a> = Node<'a, 'a>;

#[derive(Clone)]
pub(super) struct Attribute<'a> {
    /// Trimmed.
    pub value: &'a str,
    pub span: Span,
}

pub(super) fn parse(text: &str) -> Result<Document<'_>, (Span, String)> {
    check_shape(text)?;
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|error| {
        let position = error.pos();
        let start = match error {
            Error::UnclosedRootNode | Error::UnexpectedEndOfStream => text.trim_end().len(),
            _ => offset_of(text, position.row as usize, position.col as usize),
        };
        let message = match &error {
            _ if text.contains('\0') => {
                "the file has zero bytes: UTF-16 needs its byte-order mark".into()
            }
            Error::UnexpectedCloseTag(open, found, _) => {
                format!("`</{found}>` found while `<{open}>` is open")
            }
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

/// Refuses what the parser cannot be told to: deep nesting and very many attributes, for which its time
/// grows faster than they do, entities, and the defaults of attributes, which it skips. What is not well formed is left for the parser to describe.
fn check_shape(text: &str) -> Result<(), (Span, String)> {
    const SKIPPED: [(&str, &str); 3] = [("<!--", "-->"), ("<![", "]]>"), ("<?", "?>")];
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
            quote.is_none() && (byte == b'>' || byte == b'[' && tag.starts_with("<!"))
        });
        let refuse = |message| Err((start..start + 1, message));
        if tag.starts_with("<!ENTITY") {
            return refuse("a chart may not declare an ENTITY".to_owned());
        }
        if tag.starts_with("<!ATTLIST") && attributes > 0 {
            return refuse(
                "the defaults of an ATTLIST are not supported; write the attributes out".into(),
            );
        }
        if attributes > limits::ATTRIBUTES {
            return refuse(format!("an element has more than {} attributes", limits::ATTRIBUTES));
        }
        let Some(end) = end else { break };
        if tag.starts_with("</") {
            depth = depth.saturating_sub(1);
        } else if depth == limits::NESTING && !tag.starts_with("<!") {
            return refuse(format!("elements nest more than {} deep", limits::NESTING));
        } else if !tag[..end].ends_with('/') && !tag.starts_with("<!") {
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

pub(super) fn is_layout(element: Element<'_>) -> bool {
    element.tag_name().namespace().is_some_and(|uri| EDITORS.contains(&uri))
}

pub(super) fn has_markup(element: Element<'_>) -> bool {
    element.children().any(|child| child.is_element() && !is_layout(child))
}

/// The text directly inside an element.
pub(super) fn own_text(element: Element<'_>) -> String {
    element.children().filter(Node::is_text).filter_map(|node| node.text()).collect()
}

/// The text inside an element, or the markup if it holds elements. It is trimmed.
pub(super) fn inner_text(element: Element<'_>) -> String {
    let Some(first) = element.first_child().filter(|_| has_markup(element)) else {
        return own_text(element).trim_matches(SPACES).to_owned();
    };
    let inside = &element.document().input_text()[first.range().start..element.range().end];
    inside[..inside.rfind("</").unwrap_or(inside.len())].trim_matches(SPACES).to_owned()
}
