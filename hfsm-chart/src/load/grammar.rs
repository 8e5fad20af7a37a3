//! Which attributes and children each element may have.

use super::Loader;
use super::xml::{Element, name, span};
use crate::Dialect;

const EXECUTABLE: &str = "raise send cancel assign log if foreach";

/// The attributes and the children, each separated by spaces. `None` for children means any.
fn rule(dialect: Dialect, element: &str) -> (&'static str, Option<&'static str>) {
    let (attributes, children) = match (dialect, element) {
        (Dialect::Synchronous, "state" | "parallel") => {
            ("id initial default", "state parallel pseudo history transition")
        }
        (Dialect::Synchronous, "transition") => ("event cond target destination priority", ""),
        (_, "pseudo" | "initial") => ("id", "transition"),
        (_, "history") => ("id type", "transition"),
        (_, "scxml") => {
            ("initial name version datamodel binding", "state parallel final initial datamodel")
        }
        (_, "state") => (
            "id initial",
            "state parallel final history initial transition onentry onexit datamodel",
        ),
        (_, "parallel") => {
            ("id", "state parallel final history transition onentry onexit datamodel")
        }
        (_, "final") => ("id", "onentry onexit donedata"),

        (_, "transition") => ("event cond target type", EXECUTABLE),
        (_, "onentry" | "onexit") => ("", EXECUTABLE),
        (_, "datamodel") => ("", "data"),
        (_, "donedata") => ("", "param content"),
        (_, "param") => ("name expr location", ""),
        (_, "raise") => ("event", ""),
        (_, "send") => (
            "event eventexpr target targetexpr type typeexpr id idlocation delay delayexpr namelist",
            "param content",
        ),
        (_, "cancel") => ("sendid sendidexpr", ""),
        (_, "log") => ("label expr", ""),
        (_, "if") => ("cond", "raise send cancel assign log if foreach elseif else"),
        (_, "elseif") => ("cond", ""),
        (_, "foreach") => ("array item index", EXECUTABLE),
        (_, "data") => return ("id expr src", None),
        (_, "assign") => return ("location expr", None),
        (_, "content") => return ("expr", None),
        _ => ("", ""),
    };
    (attributes, Some(children))
}

/// Whether the grammar lets `child` stand in its parent. Later passes skip it if not.
pub(super) fn is_allowed(dialect: Dialect, child: Element<'_>) -> bool {
    let children = child.parent_element().and_then(|parent| rule(dialect, name(parent)).1);
    children.is_some_and(|children| children.split(' ').any(|allowed| allowed == name(child)))
}

impl<'a> Loader<'a> {
    /// Reports unknown attributes and misplaced elements, here and below.
    pub fn check_grammar(&mut self, element: Element<'a>) {
        let (dialect, own) = (self.tables.dialect, name(element));
        let (attributes, children) = rule(dialect, own);
        for attribute in element.attributes().filter(|one| one.namespace().is_none()) {
            let found = attribute.name();
            if !attributes.split(' ').any(|known| known == found) {
                let mut known = attributes.split_whitespace();
                let hint = match known.clone().find(|known| found.starts_with(known)) {
                    Some(short) => format!("; did you mean `{short}`?"),
                    None => self.report.suggest(found, &mut known),
                };
                let message = format!("<{own}> has no attribute `{found}`, so it is ignored{hint}");
                self.report.warn(attribute.range(), message);
            }
        }
        let Some(children) = children else { return };
        for child in element.children() {
            let found = name(child);
            if !self.is_own(child) {
                // A missing prefix would otherwise drop a state without a word.
                if child.is_element() && child.tag_name().namespace().is_none() {
                    self.report
                        .warn(span(child), format!("<{found}> is not in the chart's namespace"));
                }
            } else if is_allowed(dialect, child) {
                self.check_grammar(child);
            } else if matches!(found, "script" | "invoke") {
                let message = format!("<{found}> is not supported; let the host do its work");
                self.report.error(span(child), message);
            } else {
                let hint = self.report.suggest(found, children.split_whitespace());
                self.report.error(span(child), format!("<{found}> cannot stand in <{own}>{hint}"));
            }
        }
    }

    /// The children that the grammar allows.
    pub fn children(&self, element: Element<'a>) -> Vec<Element<'a>> {
        let is_wanted = |&child: &_| self.is_own(child) && is_allowed(self.tables.dialect, child);
        element.children().filter(is_wanted).collect()
    }

    pub fn children_named(&self, element: Element<'a>, wanted: &str) -> Vec<Element<'a>> {
        let is_wanted = |&child: &_| {
            name(child) == wanted && self.is_own(child) && is_allowed(self.tables.dialect, child)
        };
        element.children().filter(is_wanted).collect()
    }

    /// The child of which there may be only one.
    pub fn only_child(&mut self, element: Element<'a>, wanted: &str) -> Option<Element<'a>> {
        let found = self.children_named(element, wanted);
        if let Some(&second) = found.get(1) {
            self.report.error(span(second), format!("<{}> has a second <{wanted}>", name(element)));
        }
        found.first().copied()
    }
}
