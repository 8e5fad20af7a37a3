//! Works out the tables.

use hfsm::Kind;

use super::{Effect, Route, Routes, Shortcut, members};
use crate::tables::Tables;

const MOST_ROUTES: usize = Routes::BITS as usize;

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
        let is_sure = |route: &Route| {
            route.transitions.iter().all(|&transition| tables.guards[transition].is_complete())
        };
        // A condition that can fail must be reached, and reported, even if the way beyond it is blocked.
        let allows = |route: &Route, part, value| {
            let mut guards = route.transitions.iter().map(|&transition| &tables.guards[transition]);
            let decisive = guards.find(|guard| !guard.allows(part, value) || !guard.is_complete());
            decisive.is_none_or(|guard| guard.allows(part, value))
        };
        let allowed_by = |byte: usize| {
            let (part, shift) = (0xFF << (8 * byte), 8 * byte);
            std::array::from_fn(|value| {
                those(&|route| allows(route, part, (value as u64) << shift))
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
            unsure: those(&|route| !is_sure(route)),
            effects: pairs.map(effect).collect(),
            basic_states,
            eventful: set_of(tables.all().filter(is_eventful)),
            events: set_of(0..tables.layout.events.len()),
            routes,
        })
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
    let has_event = tables.transitions[route.transitions[0]].has_event();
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
