//! Gives a chart the built-in evaluator if that is sure to do as ECMAScript does, and else the engine.

use std::collections::HashSet;
use std::mem;
use std::sync::Arc;

use super::loader::Loader;
use super::report::Span;
use super::xml::{Element, attribute};
use crate::content::Data;
use crate::script::{Closures, Program, WHY_ABSENT};

impl<'a> Loader<'a> {
    pub(super) fn need_engine(&mut self, span: Span, reason: String) {
        if self.notes.engine_need.as_ref().is_none_or(|first| span.start < first.0.start) {
            self.notes.engine_need = Some((span, reason));
        }
    }

    pub(super) fn choose_evaluator(&mut self, root: Element<'a>) {
        let sharing = mem::take(&mut self.notes.sharing);
        for (span, reason) in sharing.differences(&self.tables.properties) {
            self.need_engine(span, reason);
        }
        let is_in_script =
            |property| self.notes.script_words.contains(&**self.tables.properties.name(property));
        let advice = "`==` and its like tell there whether two arrays or objects are the same one: compare their parts";
        let comparisons: Vec<_> =
            sharing.comparisons(is_in_script).map(|span| (span, advice.to_owned())).collect();
        self.notes.extensions.extend(comparisons);
        if self.notes.engine_need.is_none() && self.notes.extensions.is_empty() {
            self.notes.engine_need = self.notes.engine_wish.take();
        }
        self.check_data_model(root);

        let Some((span, reason)) = self.notes.engine_need.clone() else { return };
        if let Some(why) = WHY_ABSENT {
            return self
                .report
                .error(span, format!("the chart needs the script engine, as {reason}, but {why}"));
        }
        let (line, _) = self.report.position(span.start);
        for (span, advice) in mem::take(&mut self.notes.extensions) {
            self.report.error(
                span,
                format!("the chart needs the script engine for line {line}, and {advice}"),
            );
        }
        self.tables.program = Some(Arc::new(self.program()));
    }

    fn check_data_model(&mut self, root: Element<'a>) {
        let Some(model) = attribute(root, "datamodel") else { return };
        let name = model.value;
        if ["ecmascript", "javascript", "null"].iter().any(|known| known.eq_ignore_ascii_case(name))
        {
            return;
        }
        if name == "xpath" && self.tables.properties.iter().next().is_some() {
            self.report
                .error(model.span, "no data model `xpath`, and it is nothing like ECMAScript");
        } else if self.notes.script_texts.values().all(|text| text.trim().is_empty()) {
            self.report.warn(
                model.span,
                format!("no data model `{name}`; expressions are read as ECMAScript"),
            );
        } else {
            self.report
                .error(model.span, format!("no data model `{name}`, so its scripts cannot run"));
        }
    }

    fn program(&mut self) -> Program {
        let tables = &self.tables;
        let bound_at_start =
            if tables.binds_late { &tables.contents[..1] } else { &tables.contents };
        let mut seen = HashSet::new();
        let first =
            bound_at_start.iter().flat_map(|it| &it.data).filter(|data| seen.insert(data.property));
        let named =
            |data: &Data| (tables.properties.name(data.property).clone(), data.value.clone());
        let top_level = self.notes.top_level_scripts.iter().map(|script| script.item.clone());
        let closures = Closures::new(top_level, mem::take(&mut self.notes.other_sources)).into();
        Program {
            name: tables.name.as_str().into(),
            states: Arc::new(
                tables.all().skip(1).map(|node| (tables.id(node).into(), node)).collect(),
            ),
            data: tables.properties.words().map(Arc::from).collect(),
            first_values: first.map(named).collect(),
            scripts: mem::take(&mut self.notes.top_level_scripts),
            closures,
        }
    }
}
