//! Picks the transitions of a microstep.

use std::iter;

use hfsm::Kind;

use super::Interpreter;
use crate::bits::Bits;
use crate::tables::{ROOT, Tables, Trigger};
use crate::{EventKey, Host};

#[derive(Clone, Copy)]
pub(crate) struct Selected {
    pub transition: usize,
    /// The state below which it exits and enters; `None` if it has no target.
    pub domain: Option<usize>,
}

/// The most exact key that matches the event in hand, if any does.
#[derive(Clone, Copy)]
pub(super) struct Matcher(pub Option<EventKey>);

fn is_triggered(tables: &Tables, trigger: &Trigger, event: Option<Matcher>) -> bool {
    match (trigger, event) {
        (Trigger::Eventless, None) | (Trigger::AnyEvent, Some(_)) => true,
        (Trigger::Events(wanted), Some(Matcher(key))) => {
            iter::successors(key, |key| tables.event_prefixes[key.index()])
                .any(|prefix| wanted.contains(&prefix))
        }
        _ => false,
    }
}

impl<H: Host + ?Sized> Interpreter<'_, '_, H> {
    /// Fills `selected` for an event, or for none. True if there is a transition to take.
    pub(super) fn select(&mut self, event: Option<Matcher>) -> bool {
        let tables = self.tables;
        self.scratch.selected.clear();
        self.scratch.marks[..tables.layout.state_words].fill(0);
        let mut from = ROOT;
        while let Some(state) = self.run.memory.bits.first_in(from..tables.nodes.len()) {
            from = state + 1;
            if tables.nodes[state].kind == Kind::Leaf
                && let Some(transition) = self.search_upwards(state, event)
            {
                self.add_unless_preempted(transition);
            }
        }
        !self.scratch.selected.is_empty()
    }

    fn search_upwards(&mut self, atomic: usize, event: Option<Matcher>) -> Option<usize> {
        let tables = self.tables;
        for state in tables.chain(atomic) {
            // An earlier search has been here, and has selected whatever there is to find.
            if self.scratch.marks.has(state) {
                break;
            }
            self.scratch.marks.add(state);
            for index in tables.nodes[state].transitions.clone() {
                let transition = &tables.transitions[index];
                if is_triggered(tables, &transition.trigger, event)
                    && transition.condition.as_ref().is_none_or(|condition| self.holds(condition))
                {
                    return Some(index);
                }
            }
        }
        None
    }

    fn add_unless_preempted(&mut self, transition: usize) {
        let tables = self.tables;
        let domain = self.domain(transition);
        let selected = &mut self.scratch.selected;
        if let Some(domain) = domain {
            // Exit sets meet when one domain holds the other. The kept domains are apart and in
            // document order, so the rivals are the last of them.
            let overlaps = |other: usize| {
                tables.subtree(domain).contains(&other) || tables.subtree(other).contains(&domain)
            };
            let source = tables.transitions[transition].source;
            let with_targets = selected.iter().enumerate().filter(|kept| kept.1.domain.is_some());
            let mut loser = None;
            for (place, rival) in with_targets.rev() {
                if !rival.domain.is_some_and(overlaps) {
                    break;
                }
                if !tables.below(tables.transitions[rival.transition].source).contains(&source) {
                    return;
                }
                // Two kept sources cannot both hold this one, as their domains are apart.
                loser = Some(place);
            }
            if let Some(place) = loser {
                selected.remove(place);
            }
        }
        selected.push(Selected { transition, domain });
    }

    fn domain(&mut self, transition: usize) -> Option<usize> {
        let tables = self.tables;
        let transition = &tables.transitions[transition];
        self.scratch.destinations.clear();
        for &target in &transition.targets {
            self.add_effective_targets(target, false);
        }
        let targets = &self.scratch.destinations;
        let (first, last) = (*targets.iter().min()?, *targets.iter().max()?);
        let candidates = tables.chain(transition.source).skip(usize::from(!transition.is_internal));
        let mut candidates =
            candidates.filter(|&state| tables.nodes[state].kind == Kind::Composite);
        let holds_targets = |&state: &usize| state < first && last < tables.nodes[state].end;
        Some(candidates.find(holds_targets).unwrap_or(ROOT))
    }

    /// Adds `target` to the destinations, or what it stands for if it is a history. With
    /// `marks_defaults`, a history that takes its default transition is added to the marks.
    pub(super) fn add_effective_targets(&mut self, target: usize, marks_defaults: bool) {
        let tables = self.tables;
        if !tables.is_history(target) {
            self.scratch.destinations.push(target);
        } else if self.run.memory.remembers(tables, target) {
            let recall = |from| self.run.memory.recall(tables, target, from);
            self.scratch.destinations.extend(iter::successors(recall(ROOT), |at| recall(at + 1)));
        } else {
            if marks_defaults {
                self.scratch.marks.add(target);
            }
            for &default in &tables.nodes[target].initial {
                self.add_effective_targets(default, marks_defaults);
            }
        }
    }
}
