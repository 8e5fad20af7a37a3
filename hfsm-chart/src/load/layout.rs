//! The last tables of a chart that has no errors.

use hfsm::Kind;

use super::Loader;
use crate::bits::words_for;
use crate::sync::{Guard, Shortcut};
use crate::tables::{Layout, ROOT, Tables};

impl Loader<'_> {
    /// Ties generated events to their states, and events to their prefixes.
    pub fn link_events(&mut self) {
        if self.is_scxml() {
            link_scxml_events(&mut self.tables);
            return;
        }
        let tables = &mut self.tables;
        for (key, name) in tables.events.iter() {
            let Some((verb, state)) = name.split_once('.') else { continue };
            match (verb, tables.find_by_full_name(state)) {
                ("enter", Some(node)) => tables.nodes[node].enter_event = Some(key),
                ("exit", Some(node)) => tables.nodes[node].exit_event = Some(key),
                _ => {}
            }
        }
    }

    pub fn lay_out(&mut self) {
        let is_scxml = self.is_scxml();
        let tables = &mut self.tables;
        let state_words = words_for(tables.nodes.len());
        let events =
            state_words * 64..state_words * 64 + if is_scxml { 0 } else { tables.events.len() };
        let properties = events.end..events.end + tables.properties.len();
        let mut bits = properties.end;
        for node in tables.all() {
            let parent = tables.nodes[node].parent;
            if tables.is_history(node) && tables.nodes[parent].history.is_none() {
                tables.nodes[parent].history = Some(bits - parent);
                bits += tables.subtree(parent).len();
            }
        }
        tables.layout = Layout { state_words, events, properties, words: words_for(bits) };
        describe_tree(tables);
        if !is_scxml {
            tables.guards = tables.transitions.iter().map(|row| Guard::new(tables, row)).collect();
            let is_fixed = resolves_without_choice(tables);
            tables.shortcut = Shortcut::new(tables, &is_fixed);
            tables.regions_always_resolve = tables
                .all()
                .all(|node| tables.nodes[node].kind != Kind::Orthogonal || is_fixed[node]);
        }
    }
}

fn link_scxml_events(tables: &mut Tables) {
    for node in tables.all().filter(|&node| node != ROOT) {
        let can_finish = tables.nodes[node].kind == Kind::Orthogonal
            || tables.sub_states(node).any(|child| tables.nodes[child].is_final);
        if can_finish {
            let name = format!("done.state.{}", tables.id(node));
            tables.nodes[node].done_event = Some(tables.events.intern(&name));
        }
    }
    let prefix = |index| tables.longest_event_prefix(tables.events.name(index).rsplit_once('.')?.0);
    tables.event_prefixes = (0..tables.events.len()).map(prefix).collect();
}

#[expect(clippy::cast_possible_truncation, reason = "the limits on states and on the file's size")]
fn describe_tree(tables: &mut Tables) {
    let mut text = String::new();
    let rows = tables.nodes.iter().enumerate().map(|(index, node)| {
        text.push_str(tables.id(index));
        hfsm::__private::node(node.kind, node.parent as u16, node.end as u16, text.len() as u32)
    });
    tables.tree_rows = rows.collect();
    tables.tree_text = text;
}

/// For each node, whether it leads down to basic states with no pseudo-state or history on the way.
pub(super) fn resolves_without_choice(tables: &Tables) -> Vec<bool> {
    let mut is_fixed = vec![false; tables.nodes.len()];
    for node in tables.all().rev() {
        is_fixed[node] = match tables.nodes[node].kind {
            Kind::Leaf => true,
            Kind::Composite => is_fixed[tables.nodes[node].initial[0]],
            Kind::Orthogonal => tables.sub_states(node).all(|region| is_fixed[region]),
            _ => false,
        };
    }
    is_fixed
}
