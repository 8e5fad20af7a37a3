//! Warns of states that nothing enters, transitions that never fire and events that nothing takes.
//! It warns only when sure.

use std::collections::{HashMap, HashSet};

use hfsm::Kind;

use super::layout::resolves_without_choice;
use super::loader::Loader;
use crate::expr::Expr;
use crate::tables::{ROOT, Tables, Transition, Trigger};

/// What a transition waits for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Cue {
    Nothing,
    AnyEvent,
    Event(usize),
}

fn cues(transition: &Transition) -> Vec<Cue> {
    match &transition.trigger {
        Trigger::Eventless => vec![Cue::Nothing],
        Trigger::AnyEvent => vec![Cue::AnyEvent],
        Trigger::Events(keys) => keys.iter().copied().map(Cue::Event).collect(),
    }
}

/// The truth of the condition, if it is always the same.
fn fixed_truth(transition: &Transition) -> Option<bool> {
    match transition.condition.as_ref().map(|condition| &condition.item.expr) {
        None => Some(true),
        Some(Expr::Constant(value)) => Some(value.is_truthy()),
        Some(_) => None,
    }
}

impl Loader<'_> {
    pub fn lint(&mut self) {
        let is_dead = self.find_dead_transitions();
        let is_reached = reachable(&self.tables, &is_dead);
        for node in self.tables.all() {
            let tables = &self.tables;
            if !is_reached[node] && is_reached[tables.nodes[node].parent] {
                let message = format!("`{}` is unreachable: nothing leads to it", tables.id(node));
                self.report.warn(self.span_of(node), message);
            }
        }
        self.check_generated_events();
        // An invoked chart may take what is forwarded to it.
        if !self.tables.invokes.iter().any(|invoke| invoke.forwards) {
            self.check_own_events();
        }
    }

    fn check_own_events(&mut self) {
        let tables = &self.tables;
        let awaited: HashSet<_> = tables.transitions.iter().flat_map(cues).collect();
        for (key, span) in &self.notes.own_events {
            if !wider_cues(tables, true, Cue::Event(*key)).iter().any(|cue| awaited.contains(cue)) {
                let name = tables.events.name(*key);
                let taken = tables.events.iter().filter(|row| awaited.contains(&Cue::Event(row.0)));
                let hint = self.report.suggest(name, taken.map(|(_, name)| name));
                self.report.warn(span.clone(), format!("no transition takes `{name}`{hint}"));
            }
        }
    }

    fn find_dead_transitions(&mut self) -> Vec<bool> {
        let (is_scxml, tables) = (self.is_scxml(), &self.tables);
        let is_fixed = if is_scxml { Vec::new() } else { resolves_without_choice(tables) };
        // For each cue, the last transition that is sure to be enabled by it.
        let mut winners = HashMap::<Cue, usize>::new();
        let mut is_dead = Vec::new();
        for (index, transition) in tables.transitions.iter().enumerate() {
            let source = transition.source;
            let outranks = |winner: &usize| {
                let other = tables.transitions[*winner].source;
                let reaches_down = !is_scxml && tables.nodes[source].kind.is_state();
                other == source || reaches_down && tables.below(other).contains(&source)
            };
            let hidden_by = |cue| {
                let mut wider = wider_cues(tables, is_scxml, cue).into_iter();
                wider.find_map(|cue| winners.get(&cue).copied().filter(outranks))
            };
            let winner = cues(transition).into_iter().map(hidden_by).collect::<Option<Vec<_>>>();
            let reason = match (fixed_truth(transition), winner) {
                (Some(false), _) => Some("its condition is always false".to_owned()),
                (_, Some(winners)) => {
                    let (line, _) =
                        self.report.position(self.notes.transition_spans[winners[0]].start);
                    Some(format!("the one on line {line} always wins"))
                }
                _ => None,
            };
            is_dead.push(reason.is_some());
            if let Some(reason) = reason {
                let span = self.notes.transition_spans[index].clone();
                self.report.warn(span, format!("this transition can never fire: {reason}"));
            } else if fixed_truth(transition) == Some(true)
                && (is_scxml || tables.regions_always_resolve && is_fixed[transition.targets[0]])
            {
                winners.extend(cues(transition).into_iter().map(|cue| (cue, index)));
            }
        }
        is_dead
    }

    /// Warns of a transition that waits for a generated event of a state that does not exist.
    fn check_generated_events(&mut self) {
        let (is_scxml, tables) = (self.is_scxml(), &self.tables);
        let starts: &[&str] = if is_scxml { &["done.state."] } else { &["enter.", "exit."] };
        for (transition, span) in tables.transitions.iter().zip(&self.notes.transition_spans) {
            let Trigger::Events(keys) = &transition.trigger else { continue };
            for name in keys.iter().map(|key| tables.events.name(*key)) {
                let Some(state) = starts.iter().find_map(|start| name.strip_prefix(start)) else {
                    continue;
                };
                let hint = if is_scxml {
                    match tables.find(state) {
                        Some(node) if tables.nodes[node].done_event.is_some() => continue,
                        Some(_) => format!("; `{state}` has no <final>"),
                        None => self.report.suggest(state, tables.states.words()),
                    }
                } else if tables.find_by_full_name(state).is_some() {
                    continue;
                } else {
                    let last = tables.find(state.rsplit('.').next().unwrap_or(state));
                    last.map(|node| {
                        format!("; the state's full name is `{}`", full_name(tables, node))
                    })
                    .unwrap_or_default()
                };
                self.report.warn(span.clone(), format!("no state raises `{name}`{hint}"));
            }
        }
    }
}

fn full_name(tables: &Tables, node: usize) -> String {
    let mut ids: Vec<_> = tables.chain(node).map(|above| tables.id(above)).collect();
    ids.reverse();
    ids.join(".")
}

/// The cues that are present whenever `cue` is.
fn wider_cues(tables: &Tables, is_scxml: bool, cue: Cue) -> Vec<Cue> {
    match cue {
        Cue::Event(key) if is_scxml => {
            tables.matches_of(Some(key)).map(Cue::Event).chain([Cue::AnyEvent]).collect()
        }
        Cue::Event(_) => vec![cue, Cue::Nothing],
        _ => vec![cue],
    }
}

fn reachable(tables: &Tables, is_dead: &[bool]) -> Vec<bool> {
    let mut is_reached = vec![false; tables.nodes.len()];
    let mut is_targeted = is_reached.clone();
    let mut targets = vec![ROOT];
    while let Some(target) = targets.pop() {
        if std::mem::replace(&mut is_targeted[target], true) {
            continue;
        }
        targets.extend(&tables.nodes[target].initial);
        for node in tables.chain(target) {
            if std::mem::replace(&mut is_reached[node], true) {
                break;
            }
            if tables.nodes[node].kind == Kind::Orthogonal {
                targets.extend(tables.sub_states(node));
            }
            for index in tables.nodes[node].transitions.clone().filter(|&index| !is_dead[index]) {
                targets.extend(&tables.transitions[index].targets);
            }
        }
    }
    is_reached
}
