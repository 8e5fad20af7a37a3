//! Compiles a file of either dialect to [`Tables`], in passes that all report to one list.

mod content;
mod decode;
mod expressions;
mod grammar;
mod layout;
mod lint;
mod report;
mod states;
mod targets;
mod transitions;
mod xml;

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use report::{Report, Span};
use xml::Element;

use crate::tables::Tables;
use crate::{Dialect, EventKey, LoadError, limits};

struct Loader<'a> {
    tables: Tables,
    report: Report<'a>,
    /// That of the document element.
    namespace: Option<&'a str>,
    /// By node.
    elements: Vec<Element<'a>>,
    /// By transition.
    transition_spans: Vec<Span>,
    /// The events that the chart raises, or sends with no `target` or `type`.
    own_events: Vec<(EventKey, Span)>,
    /// What refers to these ids is not judged, since either state could be meant.
    repeated_ids: HashSet<&'a str>,
    /// How many transitions so far have each source, event and target.
    transition_twins: HashMap<String, usize>,
    /// The namespaces of custom actions, each stored once.
    namespaces: HashSet<Arc<str>>,
}

/// Reads a file, but never much more than the limit.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>, LoadError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| LoadError::of_io(&path.to_string_lossy(), "cannot be read", error))?;
    Ok(bytes)
}

/// With a `previous` version, each name that it knows keeps its key.
pub(crate) fn compile(
    file: &str,
    bytes: &[u8],
    previous: Option<&Tables>,
) -> Result<Tables, LoadError> {
    if bytes.len() > limits::FILE_BYTES {
        let message = format!("the file is larger than {} MiB", limits::FILE_BYTES >> 20);
        return Err(LoadError::of_file(file, message));
    }
    let decoded = decode::decode(bytes).map_err(|message| LoadError::of_file(file, message))?;
    let mut tables = Tables { file: file.into(), ..Tables::default() };
    let mut report = Report::new(tables.file.clone(), &decoded.text);
    if let Some(at) = decoded.guessed_at {
        report.warn(at..at, "this is not UTF-8, so the file was read as Latin-1");
    }
    let document = match xml::parse(&decoded.text) {
        Ok(document) => document,
        Err((span, message)) => return Err(report.fail(span, message)),
    };
    let root = document.root_element();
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
    let loader = Loader {
        tables,
        report,
        namespace: root.tag_name().namespace(),
        elements: Vec::new(),
        transition_spans: Vec::new(),
        own_events: Vec::new(),
        repeated_ids: HashSet::new(),
        transition_twins: HashMap::new(),
        namespaces: HashSet::new(),
    };
    loader.compile(root)
}

impl<'a> Loader<'a> {
    fn compile(mut self, root: Element<'a>) -> Result<Tables, LoadError> {
        self.check_grammar(root);
        if let Err(span) = self.add_states(root) {
            let message = format!("the chart has more than {} states", limits::STATES);
            return Err(self.report.fail(span, message));
        }
        if self.is_scxml() {
            self.declare_data(root);
        }
        for node in self.tables.all() {
            if self.is_scxml() {
                self.add_content(node);
            }
            self.add_transitions(node);
            self.add_initial(node);
        }
        if !self.report.has_errors() {
            self.link_events();
            self.lay_out();
            self.lint();
        }
        self.tables.warnings = self.report.finish()?;
        Ok(self.tables)
    }

    fn is_scxml(&self) -> bool {
        self.tables.dialect == Dialect::Scxml
    }
}
