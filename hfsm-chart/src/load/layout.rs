//! The last tables of a chart that has no errors.

use hfsm::Kind;

use super::loader::Loader;
use crate::bits::{Sparse, words_for};
use crate::guard::Guard;
use crate::sync::plan_routes;
use crate::tables::{Layout, Node, ROOT, Tables, Transition, Trigger};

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
        let assigned = properties.end..properties.end + if is_scxml { properties.len() } else { 0 };
        let invoked = assigned.end..assigned.end + tables.invokes.len();
        let mut bits = invoked.end;
        for node in tables.all() {
            let parent = tables.nodes[node].parent;
            if tables.is_history(node) && tables.nodes[parent].history.is_none() {
                tables.nodes[parent].history = Some(bits - parent);
                bits += tables.subtree(parent).len();
            }
        }
        let mut event_bits = Sparse::default();
        events.clone().for_each(|bit| event_bits.push(bit));
        tables.layout = Layout {
            state_words,
            events,
            event_bits,
            properties,
            assigned,
            invoked,
            words: words_for(bits),
        };
        describe_tree(tables);
        if !is_scxml {
            prepare_steps(tables);
        }
    }
}

/// Works out all that a synchronous step can know beforehand.
fn prepare_steps(tables: &mut Tables) {
    let guard = |row: &Transition| {
        let event = if let Trigger::Events(events) = &row.trigger { events.first() } else { None };
        let condition = row.condition.as_ref().map(|condition| &condition.item.expr);
        Guard::new(event.map(|&it| tables.event_bit(it)), condition, tables.layout.properties.start)
    };
    tables.guards = tables.transitions.iter().map(guard).collect();
    let is_eventful = |node: &Node| node.history.or(node.enter_event).or(node.exit_event).is_some();
    tables.is_eventful = tables.nodes.iter().any(is_eventful);
    let is_fixed = resolves_without_choice(tables);
    tables.regions_always_resolve =
        tables.all().all(|node| tables.nodes[node].kind != Kind::Orthogonal || is_fixed[node]);
    tables.routes = plan_routes(tables);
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

    tables.sources_by_event = vec![Sparse::default(); tables.events.len()];
    for Transition { source, trigger, .. } in &tables.transitions {
        match trigger {
            Trigger::Eventless => tables.eventless_sources.push(*source),
            Trigger::AnyEvent => tables.wildcard_sources.push(*source),
            Trigger::Events(events) => {
                events.iter().for_each(|&it| tables.sources_by_event[it].push(*source));
            }
        }
    }
}

#[expect(clippy::cast_possible_truncation, reason = "the limits on states and on the file's size")]
fn describe_tree(tables: &mut Tables) {
    let mut text = String::new();
    let rows = tables.nodes.iter().enumerate().map(|(index, node)| {
        text.push_str(tables.id(index));
        hfsm::TreeRow::new(node.kind, node.parent as u16, node.end as u16, text.len() as u32)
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
