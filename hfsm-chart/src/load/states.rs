//! Numbers the states and gives each its name.

use std::collections::HashSet;
use std::path::Path;

use hfsm::Kind;

use super::loader::Loader;
use super::report::Span;
use super::xml::{self, Attribute, Element, attribute};
use crate::keys::StateKey;
use crate::limits;
use crate::tables::{Node, ROOT};

impl<'a> Loader<'a> {
    /// Fails with the place of the first state past the limit.
    pub fn add_states(&mut self, root: Element<'a>) -> Result<(), Span> {
        self.add_node(root, ROOT)?;
        self.name_nodes();
        if self.is_scxml() && self.tables.nodes.len() == 1 {
            self.report.error(xml::span(root), "the chart has no states");
        }
        let stem = Path::new(&*self.tables.file).file_stem().unwrap_or_default().to_string_lossy();
        let own_name = attribute(root, if self.is_scxml() { "name" } else { "id" });
        self.tables.name = own_name.map_or(&*stem, |name| name.value).to_owned();
        Ok(())
    }

    fn add_node(&mut self, element: Element<'a>, parent: usize) -> Result<(), Span> {
        let node = self.tables.nodes.len();
        if node > limits::STATES {
            return Err(xml::span(element));
        }
        self.elements.push(element);
        self.tables.nodes.push(Node {
            kind: Kind::Leaf,
            is_final: xml::name(element) == "final",
            parent,
            end: node + 1,
            transitions: 0..0,
            initial: Box::default(),
            history: None,
            key: StateKey::at(0, 0, 0),
            place: self.place(element, "state"),
            enter_event: None,
            exit_event: None,
            done_event: None,
        });
        for child in self.children(element) {
            if matches!(xml::name(child), "state" | "parallel" | "final" | "history" | "pseudo") {
                self.add_node(child, node)?;
            }
        }
        self.tables.nodes[node].end = self.tables.nodes.len();
        let has_sub_states = self.tables.sub_states(node).next().is_some();
        self.tables.nodes[node].kind = match xml::name(element) {
            "pseudo" => Kind::Pseudo,
            "history" if self.choice(element, "type", ["shallow", "deep"]) => Kind::DeepHistory,
            "history" => Kind::ShallowHistory,
            _ if !has_sub_states => Kind::Leaf,
            "parallel" => Kind::Orthogonal,
            _ => Kind::Composite,
        };
        Ok(())
    }

    fn name_nodes(&mut self) {
        let ids: Vec<_> = self.elements.iter().map(|&element| attribute(element, "id")).collect();
        let written: HashSet<_> = ids.iter().flatten().map(|id| id.value).collect();
        let mut unnamed = 0;
        for (node, id) in ids.into_iter().enumerate() {
            let element = self.elements[node];
            let key = if node == ROOT && self.is_scxml() {
                self.tables.states.intern("")
            } else if let Some(id) = id.filter(|id| self.is_new_id(id)) {
                self.tables.states.intern(id.value)
            } else {
                if !self.is_scxml() {
                    self.required(element, "id");
                }
                let made_up = loop {
                    unnamed += 1;
                    let name = format!("_{}{unnamed}", xml::name(element));
                    if !written.contains(name.as_str()) {
                        break name;
                    }
                };
                self.tables.states.intern(&made_up)
            };
            self.tables.nodes[node].key = self.tables.states.key(key);
            self.tables.nodes_by_key.resize(self.tables.states.len(), None);
            self.tables.nodes_by_key[key] = Some(node);
        }
    }

    fn is_new_id(&mut self, id: &Attribute<'a>) -> bool {
        if let Some(first) = self.tables.find(id.value) {
            let (line, _) = self.report.position(self.elements[first].range().start);
            let message = format!("id `{}` is used twice; the first is on line {line}", id.value);
            self.report.error(id.span.clone(), message);
            self.notes.repeated_ids.insert(id.value);
            return false;
        }
        if self.is_scxml() && id.value.contains(char::is_whitespace) {
            self.report.warn(id.span.clone(), "no `target` can name an id with a space in it");
        }
        self.check_length(id.value, &id.span)
    }

    /// Its id, or else its tag.
    pub fn span_of(&self, node: usize) -> Span {
        let element = self.elements[node];
        attribute(element, "id").map_or_else(|| xml::span(element), |id| id.span)
    }
}
