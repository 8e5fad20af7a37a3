//! Picks the transitions of a microstep.

use std::iter;

use hfsm::Kind;

use super::interpreter::Interpreter;
use super::scratch::Selected;
use crate::bits::Bits;
use crate::host::Host;
use crate::tables::{ROOT, Tables, Trigger};

/// The most exact of the chart's events that matches the one in hand, if any does.
#[derive(Clone, Copy)]
pub(super) struct Matcher(pub Option<usize>);

fn is_triggered(tables: &Tables, trigger: &Trigger, event: Option<Matcher>) -> bool {
    match (trigger, event) {
        (Trigger::Eventless, None) | (Trigger::AnyEvent, Some(_)) => true,
        (Trigger::Events(wanted), Some(Matcher(key))) => {
            tables.matches_of(key).any(|prefix| wanted.contains(&prefix))
        }
        _ => false,
    }
}

impl<H: Host + ?Sized> Interpreter<'_, '_, H> {
    /// Fills `selected` for an event, or for none. True if there is a transition to take.
    #[inline]
    pub(super) fn select(&mut self, event: Option<Matcher>) -> bool {
        let (tables, active) = (self.tables, &*self.run.memory.bits);
        let named = tables.matches_of(event.and_then(|event| event.0));
        let general =
            if event.is_some() { &tables.wildcard_sources } else { &tables.eventless_sources };
        let mut sets = named.map(|event| &tables.sources_by_event[event]).chain([general]);
        if !sets.any(|set| set.meets(active)) {
            return false;
        }
        self.select_among_sources(event);
        !self.scratch.selected.is_empty()
    }

    fn select_among_sources(&mut self, event: Option<Matcher>) {
        let (tables, active) = (self.tables, &*self.run.memory.bits);
        let scratch = &mut *self.scratch;
        scratch.selected.clear();
        let words = tables.layout.state_words;
        for (mark, source) in scratch.marks[..words].iter_mut().zip(&mut scratch.sources) {
            (*mark, *source) = (0, 0);
        }
        let general =
            if event.is_some() { &tables.wildcard_sources } else { &tables.eventless_sources };
        general.add_common(active, &mut scratch.sources);
        for named in tables.matches_of(event.and_then(|event| event.0)) {
            tables.sources_by_event[named].add_common(active, &mut scratch.sources);
        }

        let mut from = self.scratch.sources.first_in(tables.all()).unwrap_or(ROOT);
        while let Some(state) = self.run.memory.bits.first_in(from..tables.nodes.len()) {
            from = state + 1;
            if tables.nodes[state].kind != Kind::Leaf {
                continue;
            }
            match self.search_upwards(state, event) {
                Ok(transition) => self.add_unless_preempted(transition),
                // Only a new source can give the other atomic states in there anything.
                Err(searched) => {
                    let rest = from..tables.nodes[searched].end;
                    from = self.scratch.sources.first_in(rest.clone()).unwrap_or(rest.end);
                }
            }
        }
    }

    /// Gives a transition, or else the state at which the search has ended.
    fn search_upwards(&mut self, atomic: usize, event: Option<Matcher>) -> Result<usize, usize> {
        let tables = self.tables;
        for state in tables.chain(atomic) {
            // An earlier search has been here, and has selected whatever there is to find.
            if self.scratch.marks.has(state) {
                return Err(state);
            }
            self.scratch.marks.add(state);
            for index in tables.nodes[state].transitions.clone() {
                let transition = &tables.transitions[index];
                if is_triggered(tables, &transition.trigger, event)
                    && transition.condition.as_ref().is_none_or(|condition| {
                        let holds = self.holds(condition);
                        self.run.explain_condition(index, holds);
                        holds
                    })
                {
                    return Ok(index);
                }
            }
        }
        Err(ROOT)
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
