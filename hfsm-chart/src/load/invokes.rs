//! Compiles `<invoke>`.

use super::clues;
use super::loader::Loader;
use super::xml::{self, Element, attribute};
use crate::content::{Code, Invoke, InvokeName, Source, is_chart_type};
use crate::digest::Digest;
use crate::expr::Expr;
use crate::sources;

impl<'a> Loader<'a> {
    pub(super) fn add_invokes(&mut self, state: usize) {
        let mut earlier = Vec::new();
        for element in self.children_named(self.elements[state], "invoke") {
            let [id, id_location] = self.either(element, ["id", "idlocation"]);
            // An edit to what it runs, but for the text of a chart, makes it another invocation.
            let texts =
                ["id", "type", "typeexpr", "src", "srcexpr"].map(|name| attribute(element, name));
            let name = texts.map(|text| text.map_or("", |text| text.value)).join("\0");
            let twins = earlier.iter().filter(|&other| *other == name).count();
            earlier.push(name.clone());

            let id_location =
                id_location.map(|source| self.assigned(&source, &Expr::Constant("".into())));
            let finalize =
                self.only_child(element, "finalize").map(|finalize| self.block(finalize));
            let params = self.params(element, "invoke");
            if finalize.as_ref().is_some_and(|block| block.is_empty()) {
                for param in params.iter().filter(|param| param.is_location) {
                    let fresh = Expr::Constant("".into());
                    self.notes.sharing.note_assignment(
                        &param.value.item.expr,
                        &fresh,
                        &xml::span(element),
                    );
                }
            }
            let invoke = Invoke {
                place: self.place(element, "invoke"),
                state,
                name: InvokeName {
                    runs: name.into(),
                    twins,
                    content: Some(clues::content(Digest::of(""), element).0),
                },
                kind: self.text_or_expression(element, ["type", "typeexpr"]),
                source: self.source(element),
                id: id.map(|id| id.value.into()),
                id_location,
                params,
                forwards: self.choice(element, "autoforward", ["false", "true"]),
                finalize,
            };
            self.tables.invokes.push(invoke);
        }
    }

    fn source(&mut self, element: Element<'a>) -> Source {
        let kind = attribute(element, "type");
        let may_be_chart = kind.as_ref().is_none_or(|kind| is_chart_type(kind.value));
        let is_chart = may_be_chart && attribute(element, "typeexpr").is_none();
        let content = self.only_child(element, "content");
        let [src, src_expr] = self.either(element, ["src", "srcexpr"]);
        if let (Some(content), true) = (content, src.is_some() || src_expr.is_some()) {
            self.report.error(xml::span(content), "<content> excludes `src` and `srcexpr`");
        }
        if let Some(src) = src {
            let path = sources::join(&self.tables.path, src.value);
            match is_chart.then(|| self.family.library.read(&path)) {
                Some(Ok(_)) => self.family.invoked.borrow_mut().push(path),
                Some(Err(reason)) => self.report.error(src.span, reason),
                None => {}
            }
            return Source::Src(Code::constant(src.value));
        }
        if let Some(source) = src_expr {
            return Source::Src(self.expression(&source));
        }
        let Some(content) = content else {
            if is_chart {
                self.report.doubt(xml::span(element), "<invoke> needs `src` or <content>");
            }
            return Source::None;
        };
        match content.children().find(|&child| child.is_element() && xml::name(child) == "scxml") {
            Some(root) if may_be_chart && attribute(content, "expr").is_none() => {
                Source::Inline(self.add_child(root))
            }
            _ => Source::Content(self.value(content)),
        }
    }
}
