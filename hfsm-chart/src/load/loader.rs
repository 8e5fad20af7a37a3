//! What the passes share.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::report::{Report, Span};
use super::sharing::Sharing;
use super::xml::Element;
use crate::chart::Chart;
use crate::content::Located;
use crate::dialect::Dialect;
use crate::library::Library;
use crate::script::SyntaxChecker;
use crate::tables::Tables;

/// What a chart shares with those that it invokes.
pub(super) struct Family<'a> {
    /// The file of the outermost.
    pub file: &'a str,
    pub library: &'a Library<Chart>,
    pub checker: SyntaxChecker,
    /// The paths of the charts that have been named in a `src`.
    pub invoked: RefCell<Vec<String>>,
}

pub(super) struct Loader<'a> {
    pub tables: Tables,
    pub report: Report<'a>,
    pub family: &'a Family<'a>,
    /// That of the document element.
    pub namespace: Option<&'a str>,
    /// By node.
    pub elements: Vec<Element<'a>>,
    pub children: Vec<Chart>,
    pub notes: Notes<'a>,
}

/// What one pass keeps for a later one.
#[derive(Default)]
pub(super) struct Notes<'a> {
    /// By transition.
    pub transition_spans: Vec<Span>,
    /// The events that the chart raises, or sends with no `target`, `type` or data.
    pub own_events: Vec<(usize, Span)>,
    /// What refers to these ids is not judged, since either state could be meant.
    pub repeated_ids: HashSet<&'a str>,
    /// How many transitions so far have each source, event and target.
    pub transition_twins: HashMap<String, usize>,
    /// The namespaces of custom actions, each stored once.
    pub namespaces: HashSet<Arc<str>>,
    /// By property.
    pub data_digests: HashMap<usize, u64>,

    /// The first thing that the built-in evaluator cannot run.
    pub engine_need: Option<(Span, String)>,
    /// A custom action's attribute that it could not run, if the host took that for an expression.
    pub engine_wish: Option<(Span, String)>,
    /// Each use of one of its extensions, with what to write instead.
    pub extensions: Vec<(Span, String)>,
    pub sharing: Sharing,
    /// The text of each `<script>`, by where it starts.
    pub script_texts: HashMap<usize, Arc<str>>,
    /// Any of them may be a name that a script declares.
    pub script_words: HashSet<String>,
    pub top_level_scripts: Vec<Located<Arc<str>>>,
    pub other_sources: Vec<Arc<str>>,
}

impl Loader<'_> {
    pub fn is_scxml(&self) -> bool {
        self.tables.dialect == Dialect::Scxml
    }
}
