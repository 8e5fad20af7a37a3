//! Whether a transition's event is pending and its condition holds.

use crate::bits::Bits;
use crate::content::Located;
use crate::errors::ExecutionError;
use crate::eval::Evaluator;
use crate::expr::{Expr, Unary};

/// The first term that fails leaves its `error`.
#[inline]
pub(super) fn holds(
    evaluator: &mut Evaluator<'_>,
    transition: usize,
    error: &mut Option<Box<ExecutionError>>,
) -> bool {
    let tables = evaluator.tables;
    let guard = &tables.guards[transition];
    if guard.is_complete || !guard.may_hold(&evaluator.memory.bits) {
        return guard.may_hold(&evaluator.memory.bits);
    }
    tables.transitions[transition].condition.as_ref().is_none_or(|Located { place, item }| {
        is_true(evaluator, &item.expr, &mut |reason| {
            error.get_or_insert(Box::new(ExecutionError {
                file: tables.file.clone(),
                place: *place,
                reason,
            }));
        })
    })
}

/// Answers from bits where it can. A term that fails is false.
fn is_true(evaluator: &mut Evaluator<'_>, expr: &Expr, fail: &mut impl FnMut(String)) -> bool {
    match expr {
        Expr::Property(key) => evaluator.memory.bits.has(evaluator.tables.property_bit(*key)),
        Expr::Unary(Unary::Not, inner) => !is_true(evaluator, inner, fail),
        Expr::All(terms) => terms.iter().all(|term| is_true(evaluator, term, fail)),
        Expr::Any(terms) => terms.iter().any(|term| is_true(evaluator, term, fail)),
        _ => evaluator.evaluate(expr).map_err(fail).is_ok_and(|value| value.is_truthy()),
    }
}
