//! Finds the plans for a step among those that were made at load. Each function gives `None` if the
//! planner is needed: for a move with no plan, or to report a condition that fails.

use super::conditions::holds;
use crate::bits::members_of;
use crate::eval::Evaluator;
use crate::memory::Memory;
use crate::routes::{Plan, Route};
use crate::tables::Tables;

/// The most moves in one step, and edits in all their plans, that there is room for on the stack.
pub(super) const MOVES: usize = 16;
pub(super) const EDITS: usize = 32;

/// The plan of an active basic state. It is an empty one if the state has no move.
#[expect(clippy::inline_always, reason = "it is most of a step, and has two callers")]
#[inline(always)]
pub(super) fn plan_of<'a>(
    tables: &'a Tables,
    memory: &mut Memory,
    basic: usize,
) -> Option<&'a Plan> {
    let mut routes = tables.routes.of(basic);
    loop {
        let route = routes.next(&memory.bits)?;
        if route.unsure.is_empty() || is_open(tables, memory, route)? {
            return route.plan.as_ref();
        }
    }
}

#[inline(never)]
fn is_open(tables: &Tables, memory: &mut Memory, route: &Route) -> Option<bool> {
    let (mut evaluator, mut error) = (Evaluator { tables, memory, work: &mut 0 }, None);
    let is_open =
        route.unsure.iter().all(|&transition| holds(&mut evaluator, transition, &mut error));
    error.is_none().then_some(is_open)
}

/// Puts the plans of the moves that are kept into `kept`, in document order, and gives their number.
#[inline]
pub(super) fn keep_plans<'a>(
    tables: &'a Tables,
    memory: &mut Memory,
    kept: &mut [&'a Plan; MOVES],
) -> Option<usize> {
    let (mut count, mut edits) = (0, 0);
    for (word, basic_states) in tables.routes.basic_states().iter().enumerate() {
        for basic in members_of(word, memory.bits[word] & basic_states) {
            let plan = plan_of(tables, memory, basic)?;
            // Scopes are nested or apart. The wider move wins, and of two equal ones the first.
            let covers = |last: &&Plan| last.scope.contains(&plan.scope.start);
            if plan.passed.is_empty() || kept[..count].last().is_some_and(covers) {
                continue;
            }
            while kept[..count].last().is_some_and(|last| plan.scope.contains(&last.scope.start)) {
                count -= 1;
            }
            *kept.get_mut(count)? = plan;
            (count, edits) = (count + 1, edits + plan.edits.len());
        }
    }
    (edits <= EDITS).then_some(count)
}
