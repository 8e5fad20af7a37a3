//! Runs the passes, over a file and over each chart that is written inside it.

use std::mem;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::loader::{Family, Loader, Notes};
use super::report::Report;
use super::xml::{self, Element};
use crate::chart::{Chart, Compiled};
use crate::diagnostic::LoadError;
use crate::dialect::Dialect;
use crate::digest::Digest;
use crate::limits;
use crate::names::Names;
use crate::tables::Tables;

/// With a `previous` version, each name that it knows keeps its index.
pub(super) fn compile(
    family: &Family<'_>,
    [file, path, text]: [&str; 3],
    previous: Option<&Tables>,
) -> Result<Compiled, LoadError> {
    let mut report = Report::new(file.into(), text);
    let document = match xml::parse(text) {
        Ok(document) => document,
        Err((span, message)) => return Err(report.fail(span, message)),
    };
    let root = document.root_element();
    let mut tables = empty_tables(family, file.into(), path, root);
    tables.dialect = match xml::name(root) {
        "scxml" => Dialect::Scxml,
        "state" | "parallel" => Dialect::Synchronous,
        other => {
            let message =
                format!("a chart starts with <scxml>, <state> or <parallel>, not <{other}>");
            return Err(report.fail(xml::span(root), message));
        }
    };
    if let Some(previous) = previous {
        if previous.dialect != tables.dialect {
            return Err(report.fail(xml::span(root), "a reload cannot change the dialect"));
        }
        tables.states = previous.states.inherit();
        tables.events = previous.events.inherit();
        tables.properties = previous.properties.inherit();
        tables.transition_names = previous.transition_names.inherit();
    }
    let mut compiled = compile_element(family, tables, &mut report, root);
    compiled.tables.warnings = report.finish()?;
    Ok(compiled)
}

fn empty_tables(family: &Family<'_>, file: Arc<str>, path: &str, root: Element<'_>) -> Tables {
    Tables {
        file,
        path: path.to_owned(),
        digest: Digest::of(&root.document().input_text()[root.range()]).0,
        states: Names::of_file(family.file),
        events: Names::of_file(family.file),
        properties: Names::of_file(family.file),
        transition_names: Names::of_file(family.file),
        ..Tables::default()
    }
}

/// What it gives is whole only if the report has no errors.
fn compile_element<'a>(
    family: &'a Family<'a>,
    tables: Tables,
    report: &mut Report<'a>,
    root: Element<'a>,
) -> Compiled {
    let mut loader = Loader {
        tables,
        report: mem::take(report),
        family,
        namespace: root.tag_name().namespace(),
        elements: Vec::new(),
        children: Vec::new(),
        notes: Notes::default(),
    };
    loader.run_passes(root);
    let own_reason =
        loader.notes.engine_need.take().map(|(span, why)| loader.report.note(span, why));
    let engine_reason =
        own_reason.or_else(|| loader.children.iter().find_map(Chart::needs_engine).cloned());
    *report = loader.report;
    let Loader { tables, children, .. } = loader;
    Compiled { tables, children, library: None, engine_reason, is_strict: AtomicBool::new(false) }
}

impl<'a> Loader<'a> {
    fn run_passes(&mut self, root: Element<'a>) {
        self.check_grammar(root);
        if let Err(span) = self.add_states(root) {
            return self
                .report
                .error(span, format!("the chart has more than {} states", limits::STATES));
        }
        if self.is_scxml() {
            self.declare_names(root);
        }
        for node in self.tables.all() {
            if self.is_scxml() {
                self.add_content(node);
            }
            self.add_transitions(node);
            self.add_initial(node);
        }
        if self.is_scxml() {
            self.choose_evaluator(root);
            self.add_clues();
        }
        if !self.report.has_errors() {
            self.link_events();
            self.lay_out();
            self.lint();
        }
    }

    /// Compiles an `<scxml>` inside an `<invoke>`. Gives its place among the children.
    pub(super) fn add_child(&mut self, root: Element<'a>) -> usize {
        let tables = empty_tables(self.family, self.tables.file.clone(), &self.tables.path, root);
        let compiled = compile_element(self.family, tables, &mut self.report, root);
        self.children.push(Chart(Arc::new(compiled)));
        self.children.len() - 1
    }
}
