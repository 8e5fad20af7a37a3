//! A step by table look-up, for a chart whose states fit in one word and whose inputs fit in another.
//!
//! Each way from a transition through pseudo-states is a *route*, with one bit. Routes are in order
//! of priority, so a basic state's move is the lowest bit left after a few `&`. What a move exits
//! and enters is worked out at load. The planner takes any step that these tables do not cover.

use std::iter;

use hfsm::{Kind, Outcome};

use super::guard;
use crate::memory::Memory;
use crate::tables::{Tables, Trigger};

type Routes = u128;

const MOST_ROUTES: usize = Routes::BITS as usize;

pub(crate) struct Shortcut {
    /// For each byte of the inputs and each value of it, the routes that it does not rule out.
    allowed: Box<[[Routes; 256]]>,
    /// By basic state, the routes that start from it or above it.
    offered: Box<[Routes; 64]>,
    /// The routes with a condition that must be evaluated too.
    unsure: Routes,
    routes: Vec<Route>,
    /// By basic state and then route. `None` is for the planner.
    effects: Vec<Option<Effect>>,
    basic_states: u64,
    /// The states with a history or a generated event.
    eventful: u64,
    events: u64,
}

struct Route {
    transitions: Vec<usize>,
    /// A state that resolves with no choice, or `None` where only the planner can go on.
    end: Option<usize>,
}

#[derive(Clone, Copy)]
struct Effect {
    /// All that lies below the scope.
    replaced: u64,
    entered: u64,
    has_event: bool,
}

fn members(mut set: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let member = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        member
    })
}

fn set_of(members: impl Iterator<Item = usize>) -> u64 {
    members.fold(0, |set, member| set | 1 << member)
}

impl Shortcut {
    /// `is_fixed` tells which nodes resolve with no choice. `None` if the chart is too large.
    pub fn new(tables: &Tables, is_fixed: &[bool]) -> Option<Self> {
        let inputs = tables.layout.properties.end - tables.layout.events.start;
        if tables.nodes.len() > 64 || inputs > 64 {
            return None;
        }
        let (mut routes, mut tries) = (Vec::new(), 0);
        for (index, transition) in tables.transitions.iter().enumerate() {
            if tables.nodes[transition.source].kind.is_state() {
                add_routes(tables, is_fixed, vec![index], &mut routes, &mut tries)?;
            }
        }
        let those = |is_wanted: &dyn Fn(&Route) -> bool| {
            routes
                .iter()
                .rev()
                .fold(0, |set: Routes, route| set << 1 | Routes::from(is_wanted(route)))
        };
        let every = |route: &Route, holds: &dyn Fn(&guard::Guard) -> bool| {
            route.transitions.iter().all(|&transition| holds(&tables.guards[transition]))
        };
        let allowed_by = |byte: usize| {
            let (part, shift) = (0xFF << (8 * byte), 8 * byte);
            std::array::from_fn(|value| {
                those(&|route| every(route, &|guard| guard.allows(part, (value as u64) << shift)))
            })
        };
        let is_offered = |route: &Route, state| {
            tables.subtree(tables.transitions[route.transitions[0]].source).contains(&state)
        };
        let pairs = tables.all().flat_map(|state| routes.iter().map(move |route| (state, route)));
        let basic_states =
            set_of(tables.all().filter(|&node| tables.nodes[node].kind == Kind::Leaf));
        let effect = |(state, route)| {
            let is_possible = basic_states >> state & 1 == 1 && is_offered(route, state);
            is_possible.then(|| effect(tables, is_fixed, state, route))?
        };
        let is_eventful = |&node: &usize| {
            let row = &tables.nodes[node];
            row.history.is_some() || row.enter_event.is_some() || row.exit_event.is_some()
        };
        Some(Self {
            allowed: (0..inputs.div_ceil(8)).map(allowed_by).collect(),
            offered: Box::new(std::array::from_fn(|state| {
                those(&|route| is_offered(route, state))
            })),
            unsure: those(&|route| !every(route, &guard::Guard::is_complete)),
            effects: pairs.map(effect).collect(),
            basic_states,
            eventful: set_of(tables.all().filter(is_eventful)),
            events: set_of(0..tables.layout.events.len()),
            routes,
        })
    }

    /// Makes a step that no host hears of. Gives `None`, with nothing changed, if it cannot.
    #[inline]
    pub fn step(&self, tables: &Tables, memory: &mut Memory) -> Option<Outcome> {
        let [active, inputs] = *memory.bits.first_chunk()?;
        let bytes = self.allowed.iter().zip(inputs.to_le_bytes());
        let enabled = bytes.fold(Routes::MAX, |all, (table, byte)| all & table[usize::from(byte)]);

        let (mut claimed, mut replaced, mut entered, mut with_event) = (0, 0, 0, 0);
        for basic in members(active & self.basic_states) {
            let mut routes = enabled & self.offered[basic % 64];
            if routes & self.unsure != 0 {
                routes = self.without_false_leaders(routes, tables, memory);
            }
            if routes == 0 {
                continue;
            }
            let effect =
                self.effects[basic * self.routes.len() + routes.trailing_zeros() as usize]?;
            // Scopes are nested or apart, so a move wins exactly if it reaches past earlier ones.
            let claim = effect.replaced | 1 << basic;
            if claim & !claimed != 0 {
                claimed |= claim;
                replaced |= effect.replaced;
                entered = entered & !claim | effect.entered;
                with_event = with_event & !claim | u64::from(effect.has_event) << basic;
            }
        }

        memory.bits[1] = inputs & !self.events;
        if (active & replaced | entered) & self.eventful != 0 {
            self.note_changes(active & replaced, entered, tables, memory);
        }
        memory.bits[0] = active & !replaced | entered;
        Some(Outcome::CHANGED.when(entered != 0) | Outcome::HANDLED.when(with_event != 0))
    }

    fn without_false_leaders(
        &self,
        mut routes: Routes,
        tables: &Tables,
        memory: &mut Memory,
    ) -> Routes {
        while let Some(route) = self.routes.get(routes.trailing_zeros() as usize) {
            if route.transitions.iter().all(|&transition| guard::holds(tables, memory, transition))
            {
                break;
            }
            routes &= routes - 1;
        }
        routes
    }

    fn note_changes(&self, exited: u64, entered: u64, tables: &Tables, memory: &mut Memory) {
        members(exited & self.eventful).for_each(|state| super::note_exit(tables, memory, state));
        members(entered & self.eventful).for_each(|state| super::note_entry(tables, memory, state));
    }
}

/// Adds each route that starts with `way`, in order of priority. `None` if there are too many.
fn add_routes(
    tables: &Tables,
    is_fixed: &[bool],
    way: Vec<usize>,
    routes: &mut Vec<Route>,
    tries: &mut usize,
) -> Option<()> {
    *tries += 1;
    if routes.len() == MOST_ROUTES || *tries > 4 * MOST_ROUTES {
        return None;
    }
    let mut node = tables.transitions[*way.last()?].targets[0];
    while tables.nodes[node].kind == Kind::Composite {
        node = tables.nodes[node].initial[0];
    }
    if tables.nodes[node].kind != Kind::Pseudo {
        routes.push(Route { transitions: way, end: is_fixed[node].then_some(node) });
    } else if way.iter().all(|&passed| tables.transitions[passed].source != node) {
        for next in tables.nodes[node].transitions.clone() {
            add_routes(tables, is_fixed, [&way[..], &[next]].concat(), routes, tries)?;
        }
    }
    Some(())
}

fn effect(tables: &Tables, is_fixed: &[bool], basic: usize, route: &Route) -> Option<Effect> {
    let destinations = resolve(tables, route.end?);
    let scope = members(destinations).fold(basic, |all, one| tables.common_ancestor(all, one));
    if tables.nodes[scope].kind == Kind::Orthogonal {
        return None;
    }
    let below_scope = |state| set_of(tables.chain(state).take_while(|&node| node != scope));
    let with_ancestors = |states| members(states).fold(0, |set, state| set | below_scope(state));
    let mut entered = with_ancestors(destinations);
    for node in tables.below(scope) {
        let parent = tables.nodes[node].parent;
        let is_region =
            tables.nodes[parent].kind == Kind::Orthogonal && tables.nodes[node].kind.is_state();
        if is_region && entered >> parent & 1 == 1 && entered >> node & 1 == 0 {
            entered |= with_ancestors(is_fixed[node].then(|| resolve(tables, node))?);
        }
    }
    let has_event = !matches!(tables.transitions[route.transitions[0]].trigger, Trigger::Eventless);
    Some(Effect { replaced: set_of(tables.below(scope)), entered, has_event })
}

/// The basic states of a node that resolves with no choice.
fn resolve(tables: &Tables, node: usize) -> u64 {
    match tables.nodes[node].kind {
        Kind::Composite => resolve(tables, tables.nodes[node].initial[0]),
        Kind::Orthogonal => {
            tables.sub_states(node).fold(0, |set, region| set | resolve(tables, region))
        }
        _ => 1 << node,
    }
}
