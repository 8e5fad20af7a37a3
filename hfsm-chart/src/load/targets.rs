//! Resolves the names of targets, and finds where each state starts.

use hfsm::Kind;

use super::loader::Loader;
use super::xml::{self, Attribute, attribute};
use crate::tables::ROOT;

impl<'a> Loader<'a> {
    /// The states that an attribute names. Those that do not exist are reported and left out.
    pub fn targets(&mut self, names: &Attribute<'a>) -> Box<[usize]> {
        let split = if self.is_scxml() { char::is_whitespace } else { |_| false };
        let mut targets = Vec::new();
        for name in names.value.split(split).filter(|name| !name.is_empty()) {
            match self.tables.find_by_any_name(name) {
                _ if self.notes.repeated_ids.contains(name) => {}
                Some(target) => targets.push(target),
                None => {
                    let hint = self.report.suggest(name, self.tables.states.words());
                    self.report.error(names.span.clone(), format!("no state `{name}`{hint}"));
                }
            }
        }
        self.check_compatible(&targets, names);
        targets.into()
    }

    fn check_compatible(&mut self, targets: &[usize], names: &Attribute<'a>) {
        let tables = &self.tables;
        // A history may lead anywhere in its parent.
        let reach =
            |node: usize| if tables.is_history(node) { tables.nodes[node].parent } else { node };
        let mut sorted = targets.to_vec();
        sorted.sort_by_key(|&node| (reach(node), node));
        let clash = sorted.windows(2).find(|pair| {
            let common = tables.common_ancestor(reach(pair[0]), reach(pair[1]));
            if common == reach(pair[0]) {
                tables.is_history(pair[0])
            } else {
                tables.nodes[common].kind != Kind::Orthogonal
            }
        });
        if let Some(&[first, second]) = clash {
            let (first, second) = (tables.id(first), tables.id(second));
            let message = format!("`{first}` and `{second}` are not in different parallel regions");
            self.report.error(names.span.clone(), message);
        }
    }

    /// Reports those of `targets` that do not lie below `state`.
    pub fn check_inside(
        &mut self,
        what: &str,
        targets: &[usize],
        state: usize,
        at: &Attribute<'a>,
    ) {
        for &target in targets {
            let tables = &self.tables;
            if !tables.below(state).contains(&target) && tables.nodes[target].kind != Kind::Pseudo {
                let (target, state) = (tables.id(target), tables.id(state));
                let message = format!("{what} state `{target}` is not inside `{state}`");
                self.report.error(at.span.clone(), message);
            }
        }
    }

    pub fn add_initial(&mut self, node: usize) {
        let element = self.elements[node];
        if self.tables.is_history(node) {
            return self.add_history_default(node);
        }
        if self.is_scxml()
            && xml::name(element) == "parallel"
            && let Some(names) = attribute(element, "initial")
        {
            let regions = self.targets(&names);
            if regions.iter().all(|&region| self.tables.nodes[region].parent == node) {
                self.report
                    .warn(names.span, "<parallel> enters every region, so `initial` is ignored");
            } else {
                self.report
                    .error(names.span, "<parallel> has no `initial`; give one to the region");
            }
        }
        if !matches!(xml::name(element), "state" | "scxml") {
            return;
        }
        let mut initial = Box::default();
        if let Some(names) = self.initial_attribute(node) {
            initial = self.targets(&names);
            self.check_inside("initial", &initial, node, &names);
            if self.tables.nodes[node].kind == Kind::Leaf && !self.report.has_errors() {
                self.report.warn(names.span, "a state with no sub-states has no initial one");
            }
        }
        if initial.is_empty() {
            initial = self.tables.sub_states(node).take(1).collect();
        }
        self.tables.nodes[node].initial = initial;
    }

    fn initial_attribute(&mut self, node: usize) -> Option<Attribute<'a>> {
        let element = self.elements[node];
        if !self.is_scxml() {
            let [initial, default] = self.either(element, ["initial", "default"]);
            return initial.or(default);
        }
        let written = attribute(element, "initial");
        let Some(initial) = self.only_child(element, "initial") else { return written };
        if written.is_some() {
            self.report.error(xml::span(initial), "`initial` and <initial> exclude each other");
        }
        let Some(transition) = self.only_child(initial, "transition") else {
            self.report.warn(xml::span(initial), "<initial> has no <transition>, so it is ignored");
            return written;
        };
        self.check_unconditional(transition, "initial");
        self.tables.contents[node].on_initial = self.block(transition);
        self.required(transition, "target")
    }

    fn add_history_default(&mut self, history: usize) {
        let tables = &self.tables;
        let parent = tables.nodes[history].parent;
        let is_sibling_history =
            |&node: &usize| tables.is_history(node) && tables.nodes[node].parent == parent;
        let declared = tables.transitions[tables.nodes[history].transitions.clone()].first();
        let declared = declared.filter(|_| self.is_scxml()).map(|first| first.targets.clone());
        let of_parent = &tables.nodes[parent].initial;
        let default: Box<[usize]> = match (declared, tables.nodes[parent].kind) {
            (Some(targets), _) => targets,
            (None, Kind::Leaf) => [parent].into(),
            (None, Kind::Orthogonal) => tables.sub_states(parent).collect(),
            _ if of_parent.iter().any(is_sibling_history) => {
                tables.sub_states(parent).take(1).collect()
            }
            _ => of_parent.clone(),
        };
        let span = self.span_of(history);
        if default.iter().any(is_sibling_history) {
            self.report.error(span, "a history cannot default to a history of the same state");
        } else if tables.nodes[parent].kind == Kind::Leaf && parent != ROOT {
            let message = format!("`{}` has no sub-states to remember", tables.id(parent));
            self.report.warn(span, message);
        }
        self.tables.nodes[history].initial = default;
    }
}
