//! A step by table look-up, for a chart whose states fit in one word and whose inputs fit in another.
//!
//! Each way from a transition through pseudo-states is a *route*, with one bit. Routes are in order
//! of priority, so a basic state's move is the lowest bit left after a few `&`. What a move exits
//! and enters is worked out at load. The planner takes any step that these tables do not cover.

mod build;

use std::iter;

use hfsm::Outcome;

use super::guard;
use crate::memory::Memory;
use crate::run::Run;
use crate::tables::Tables;
use crate::{Action, Host};

type Routes = u128;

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

impl Shortcut {
    /// Makes a step that no observer sees. Gives `None`, with nothing changed, if it cannot.
    #[inline]
    pub fn step<H: Host + ?Sized>(&self, run: &mut Run<'_, H>) -> Option<Outcome> {
        let (tables, memory) = (run.tables, &mut *run.memory);
        let [active, inputs] = *memory.bits.first_chunk()?;
        let bytes = self.allowed.iter().zip(inputs.to_le_bytes());
        let enabled = bytes.fold(Routes::MAX, |all, (table, byte)| all & table[usize::from(byte)]);

        let (mut claimed, mut replaced, mut entered, mut with_event) = (0, 0, 0, 0);
        // The basic states whose moves are kept, and the route of each.
        let (mut moved, mut chosen) = (0, [0; 64]);
        for basic in members(active & self.basic_states) {
            let mut routes = enabled & self.offered[basic % 64];
            if routes & self.unsure != 0 {
                routes = self.without_false_leaders(routes, tables, memory)?;
            }
            if routes == 0 {
                continue;
            }
            let route = routes.trailing_zeros();
            let effect = self.effects[basic * self.routes.len() + route as usize]?;
            // Scopes are nested or apart, so a move wins exactly if it reaches past earlier ones.
            let claim = effect.replaced | 1 << basic;
            if claim & !claimed != 0 {
                claimed |= claim;
                moved = moved & !claim | 1 << basic;
                chosen[basic % 64] = route.to_le_bytes()[0];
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
        if run.host.wants_actions() {
            let taken = members(moved).map(|basic| &self.routes[usize::from(chosen[basic % 64])]);
            act(run, active & replaced, active & !replaced, taken, entered);
        }
        Some(Outcome::CHANGED.when(entered != 0) | Outcome::HANDLED.when(with_event != 0))
    }

    /// `None` if a condition fails, which is for the planner to report.
    fn without_false_leaders(
        &self,
        mut routes: Routes,
        tables: &Tables,
        memory: &mut Memory,
    ) -> Option<Routes> {
        let mut error = None;
        while let Some(route) = self.routes.get(routes.trailing_zeros() as usize) {
            if route
                .transitions
                .iter()
                .all(|&transition| guard::holds(tables, memory, transition, &mut error))
            {
                break;
            }
            routes &= routes - 1;
        }
        error.is_none().then_some(routes)
    }

    fn note_changes(&self, exited: u64, entered: u64, tables: &Tables, memory: &mut Memory) {
        members(exited & self.eventful).for_each(|state| super::note_exit(tables, memory, state));
        members(entered & self.eventful).for_each(|state| super::note_entry(tables, memory, state));
    }
}

/// Kept moves have scopes that are apart, so no two routes share a part.
#[inline]
fn act<'a, H: Host + ?Sized>(
    run: &mut Run<'_, H>,
    exited: u64,
    stayed: u64,
    taken: impl Iterator<Item = &'a Route>,
    entered: u64,
) {
    let tables = run.tables;
    let key = |node: usize| tables.nodes[node].key;
    members(exited.reverse_bits()).for_each(|from_top| run.act(Action::Leave(key(63 - from_top))));
    members(stayed).for_each(|state| run.act(Action::Stay(key(state))));
    for (place, &index) in taken.flat_map(|route| route.transitions.iter().enumerate()) {
        let transition = &tables.transitions[index];
        if place > 0 {
            run.act(Action::Pass(key(transition.source)));
        }
        run.act(Action::Take(transition.key));
    }
    members(entered).for_each(|state| run.act(Action::Enter(key(state))));
}
