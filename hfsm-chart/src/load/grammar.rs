//! Which attributes and children each element may have.

use super::loader::Loader;
use super::xml::{Element, name, span};
use crate::dialect::Dialect;

const EXECUTABLE: &str = "raise send cancel assign log if foreach script";

/// Attributes that decide something in SCXML, in its drafts or in its dialects. Any other that an
/// element does not have is taken for a remark.
const DECISIVE: &str = "action after anchor autoforward binding cond condition dataid default delay \
    destination entry event exit expr final guard hints history if initial initialstate internal location \
    namelist next onentry onexit parallel priority src srcexpr target targettype timeout when";

const XINCLUDE: [&str; 2] = ["http://www.w3.org/2001/XInclude", "http://www.w3.org/2003/XInclude"];

/// The attributes and the children, each separated by spaces. `None` for children means any.
fn rule(dialect: Dialect, element: &str) -> (&'static str, Option<&'static str>) {
    let (attributes, children) = match (dialect, element) {
        (Dialect::Synchronous, "state" | "parallel") => {
            ("id initial default", "state parallel pseudo history transition")
        }
        (Dialect::Synchronous, "transition") => {
            ("event cond condition target destination priority", "")
        }
        (_, "pseudo" | "initial") => ("id", "transition"),
        (_, "history") => ("id type", "transition"),
        (_, "scxml") => (
            "initial name version datamodel binding",
            "state parallel final initial datamodel script",
        ),
        (_, "state") => (
            "id initial",
            "state parallel final history initial transition onentry onexit datamodel invoke",
        ),
        (_, "parallel") => (
            "id initial",
            "state parallel final history transition onentry onexit datamodel invoke",
        ),
        (_, "final") => ("id", "onentry onexit donedata"),

        (_, "transition") => ("event cond condition target type", EXECUTABLE),
        (_, "invoke") => (
            "type typeexpr src srcexpr id idlocation namelist autoforward",
            "param finalize content",
        ),
        (_, "onentry" | "onexit" | "finalize") => ("", EXECUTABLE),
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
        (_, "if") => ("cond", "raise send cancel assign log if foreach script elseif else"),
        (_, "elseif") => ("cond", ""),
        (_, "foreach") => ("array item index", EXECUTABLE),
        (_, "script") => return ("src", None),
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
            if !attributes.split(' ').any(|known| known == attribute.name()) {
                self.report_unknown(element, &attribute, attributes);
            }
        }
        let Some(children) = children else { return };
        for child in element.children() {
            let found = name(child);
            if !self.is_own(child) {
                if child.tag_name().namespace().is_some_and(|uri| XINCLUDE.contains(&uri)) {
                    self.report.error(
                        span(child),
                        "an include is not supported; use <invoke>, or paste the text",
                    );
                }
            } else if is_allowed(dialect, child) {
                self.check_grammar(child);
            } else {
                let hint = self.report.suggest(found, children.split_whitespace());
                self.report.error(span(child), format!("<{found}> cannot stand in <{own}>{hint}"));
            }
        }
    }

    /// An attribute that may have been meant to decide something is an error.
    fn report_unknown(
        &mut self,
        element: Element<'a>,
        attribute: &roxmltree::Attribute<'a, 'a>,
        known: &str,
    ) {
        let (own, found) = (name(element), attribute.name());
        let mut unused = known.split_whitespace().filter(|&known| !element.has_attribute(known));
        let hint = match unused.clone().find(|known| known.len() > 2 && found.starts_with(known)) {
            Some(short) => format!("; did you mean `{short}`?"),
            None => self.report.suggest(found, &mut unused),
        };
        let is_decisive = DECISIVE.split(' ').any(|word| word.eq_ignore_ascii_case(found))
            || found == "type" && matches!(own, "state" | "parallel" | "transition")
            || (own, found) == ("assign", "type") && attribute.value() != "replacechildren";
        let is_flag = ["final", "internal", "parallel"].contains(&found);
        let is_idle =
            attribute.value().trim().is_empty() || is_flag && attribute.value() == "false";
        if (is_decisive || !hint.is_empty()) && !is_idle {
            self.report
                .error(attribute.range(), format!("<{own}> has no attribute `{found}`{hint}"));
        } else {
            let message = format!("<{own}> has no attribute `{found}`, so it is ignored{hint}");
            self.report.warn(attribute.range(), message);
        }
    }

    /// All the elements of this chart, but not of one that it invokes, in document order.
    pub fn descendants(&self, root: Element<'a>) -> Vec<Element<'a>> {
        let (mut all, mut rest) = (Vec::new(), vec![root]);
        while let Some(element) = rest.pop() {
            all.push(element);
            rest.extend(self.children(element).into_iter().rev());
        }
        all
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
