//! Has the planner work out, at load, each move that the inputs alone decide.

use hfsm::Kind;

use super::known::EDITS;
use super::plan::Planner;
use super::scratch::Scratch;
use crate::bits::Bits;
use crate::guard::Guard;
use crate::memory::Memory;
use crate::routes::{Edit, Plan, Route, Routes};
use crate::tables::Tables;

/// A transition with more ways through pseudo-states is planned in each step.
const MOST_WAYS: usize = 32;

/// The routes of a chart may have this many parts for each node and transition, and as many as a
/// chart of this many more could. That keeps loading linear. Any other moves are planned in each step.
const PARTS_EACH: usize = 64;
const FREE: usize = 4096;

/// The transitions that a route takes.
type Way = Vec<usize>;

pub(crate) fn plan_routes(tables: &Tables) -> Routes {
    let ways: Vec<_> =
        (0..tables.transitions.len()).map(|first| ways_from(tables, first)).collect();
    let mut room = PARTS_EACH * (FREE + tables.nodes.len() + tables.transitions.len());
    let (mut routes, mut memory) = (Routes::default(), Memory::new(tables));
    let ones = vec![u64::MAX; tables.layout.state_words];
    for node in tables.all() {
        if tables.nodes[node].kind != Kind::Leaf {
            routes.push(None, false);
            continue;
        }
        // All that may be active with it.
        let chain: Vec<_> = tables.chain(node).collect();
        let parallel = chain.iter().rfind(|&&it| tables.nodes[it].kind == Kind::Orthogonal);
        let beside = tables.subtree(*parallel.unwrap_or(&node));
        memory.bits.add_from(&ones, beside.clone());
        for &state in &chain {
            memory.bits.add(state);
        }

        let mut own = Vec::new();
        let offered =
            chain.iter().rev().flat_map(|&state| &ways[tables.nodes[state].transitions.clone()]);
        for way in offered.flatten() {
            if room == 0 {
                own.push((Guard::ALWAYS, Route { unsure: Box::default(), plan: None }));
                break;
            }
            own.push(route(tables, &mut memory, node, way, &mut room));
        }
        own.push((
            Guard::ALWAYS,
            Route { unsure: Box::default(), plan: Some(padded(Plan::default())) },
        ));
        routes.push(Some(own), parallel.is_none());
        memory.bits.remove_all(beside);
        for &state in &chain {
            memory.bits.put(state, false);
        }
    }
    routes
}

/// In order of priority. Each ends at a state or a history, or else is just the first transition.
fn ways_from(tables: &Tables, first: usize) -> Vec<Way> {
    let (mut ways, mut rest) = (Vec::new(), vec![vec![first]]);
    for _ in 0..2 * MOST_WAYS {
        let Some(way) = rest.pop() else { return ways };
        let mut node = tables.transitions[way[way.len() - 1]].targets[0];
        while tables.nodes[node].kind == Kind::Composite {
            node = tables.nodes[node].initial[0];
        }
        let onward = tables.nodes[node].transitions.clone();
        if tables.nodes[node].kind != Kind::Pseudo || onward.is_empty() {
            ways.push(way);
        } else if onward.len() > MOST_WAYS
            || way.iter().any(|&it| tables.transitions[it].source == node)
        {
            break;
        } else {
            rest.extend(onward.rev().map(|next| [&way[..], &[next]].concat()));
        }
    }
    vec![vec![first]]
}

fn route(
    tables: &Tables,
    memory: &mut Memory,
    basic: usize,
    way: &[usize],
    room: &mut usize,
) -> (Guard, Route) {
    let mut guard = Guard::ALWAYS;
    // A condition that can fail must be reached, and reported, even if the way beyond it is blocked.
    for &transition in way {
        if guard.is_complete {
            guard = guard.and(tables.guards[transition]);
        }
    }
    let unsure = if guard.is_complete { Box::default() } else { way.into() };
    Scratch::lend(tables, |scratch| {
        let scope = Planner::new(tables, memory, scratch).plan_alone(basic, way);
        *room =
            room.saturating_sub(8 + way.len() + scratch.destinations.len() + scratch.words().len());
        let plan = scope.map(|scope| Plan {
            scope: tables.subtree(scope),
            ..scratch.finish(tables, true).clone()
        });
        let plan = plan.filter(|plan| plan.edits.len() <= EDITS).map(padded);
        (guard, Route { unsure, plan })
    })
}

/// With an edit in every plan, a step takes the same branches whether it moves or not.
fn padded(mut plan: Plan) -> Plan {
    if plan.edits.is_empty() {
        plan.edits.push(Edit { word: 0, exited: 0, entered: 0 });
    }
    plan
}
