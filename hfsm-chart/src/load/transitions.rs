use super::loader::Loader;
use super::xml::{self, Attribute, Element, attribute};
use crate::content::Located;
use crate::keys::TransitionKey;
use crate::tables::{Transition, Trigger};

impl<'a> Loader<'a> {
    pub fn add_transitions(&mut self, node: usize) {
        let element = self.elements[node];
        let first = self.tables.transitions.len();
        let mut declared = self.children_named(element, "transition");
        if self.is_scxml() && self.tables.is_history(node) {
            declared = self.only_child(element, "transition").into_iter().collect();
        }
        for &transition in &declared {
            self.add_transition(node, transition);
        }
        self.tables.nodes[node].transitions = first..self.tables.transitions.len();
        if !self.is_scxml() {
            self.check_priorities(&declared);
        }
    }

    fn add_transition(&mut self, source: usize, element: Element<'a>) {
        let is_default = self.is_scxml() && self.tables.is_history(source);
        let target = if is_default {
            self.check_unconditional(element, "history");
            self.required(element, "target")
        } else if self.is_scxml() {
            attribute(element, "target")
        } else {
            let [_, destination] = self.either(element, ["target", "destination"]);
            destination.or_else(|| self.required(element, "target"))
        };
        let targets = target.as_ref().map(|names| self.targets(names)).unwrap_or_default();
        if is_default && let Some(names) = &target {
            self.check_inside("default", &targets, self.tables.nodes[source].parent, names);
        }

        let (event, cond) = (attribute(element, "event"), self.condition_of(element));
        let text = |found: &Option<Attribute<'a>>| found.as_ref().map_or("", |found| found.value);
        let place = self.place(element, "transition");
        let transition = Transition {
            source,
            targets,
            trigger: event.as_ref().map_or(Trigger::Eventless, |event| self.trigger(event)),
            condition: cond.as_ref().map(|cond| Located { place, item: self.condition(cond) }),
            is_internal: self.is_scxml() && self.choice(element, "type", ["external", "internal"]),
            body: if self.is_scxml() { self.block(element) } else { Box::default() },
            key: self
                .transition_key([self.tables.id(source), text(&event), text(&target)].join("\0")),
            line: place.line,
            event_text: text(&event).into(),
            condition_text: text(&cond).into(),
        };
        self.tables.transitions.push(transition);
        self.notes.transition_spans.push(xml::span(element));
    }

    /// Some editors' samples spell the attribute out.
    fn condition_of(&mut self, transition: Element<'a>) -> Option<Attribute<'a>> {
        let [cond, condition] = self.either(transition, ["cond", "condition"]);
        if let Some(condition) = &condition {
            self.report.warn(condition.span.clone(), "`condition` is read as `cond`");
        }
        cond.or(condition)
    }

    /// The condition is no part of the name, so that tuning it keeps the subscribers.
    fn transition_key(&mut self, name: String) -> TransitionKey {
        let twins = self.notes.transition_twins.get(&name).map_or(0, |earlier| earlier + 1);
        let key = self.tables.transition_names.intern(&format!("{name}\0{twins}"));
        self.notes.transition_twins.insert(name, twins);
        self.tables.transition_names.key(key)
    }

    fn trigger(&mut self, event: &Attribute<'a>) -> Trigger {
        if !self.is_scxml() {
            return Trigger::Events([self.event_key(event.value, event)].into());
        }
        let mut keys = Vec::new();
        for descriptor in event.value.split_whitespace() {
            match descriptor.strip_suffix(".*").unwrap_or(descriptor).trim_end_matches('.') {
                "*" | "" => return Trigger::AnyEvent,
                prefix => keys.push(self.event_key(prefix, event)),
            }
        }
        Trigger::Events(keys.into())
    }

    pub fn event_key(&mut self, name: &str, from: &Attribute<'a>) -> usize {
        self.check_length(name, &from.span);
        self.tables.events.intern(name)
    }

    pub fn check_unconditional(&mut self, transition: Element<'a>, owner: &str) {
        for name in ["event", "cond", "condition"] {
            if let Some(found) = attribute(transition, name) {
                let message = format!("the transition of <{owner}> cannot have `{name}`");
                self.report.error(found.span, message);
            }
        }
    }

    fn check_priorities(&mut self, transitions: &[Element<'a>]) {
        let mut highest = f64::NEG_INFINITY;
        for priority in transitions.iter().filter_map(|&element| attribute(element, "priority")) {
            match priority.value.parse::<f64>() {
                Ok(number) if number >= highest => highest = number,
                _ => self.report.warn(
                    priority.span,
                    "`priority` disagrees with the order in the file, which is what counts",
                ),
            }
        }
    }
}
