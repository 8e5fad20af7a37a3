use crate::ExecutionError;
use crate::bits::Bits;
use crate::content::Located;
use crate::expr::{Evaluator, Expr, Unary};
use crate::memory::Memory;
use crate::tables::{Tables, Transition, Trigger};

/// A transition's event and condition as a test of one word of an instance's bits.
#[derive(Clone, Copy)]
pub(crate) struct Guard {
    word: usize,
    mask: u64,
    wanted: u64,
    /// If not, the test only rules transitions out, and the condition must be evaluated too.
    is_complete: bool,
}

impl Guard {
    pub fn new(tables: &Tables, transition: &Transition) -> Self {
        let mut guard = Self { word: 0, mask: 0, wanted: 0, is_complete: true };
        if let Trigger::Events(events) = &transition.trigger {
            guard.require(tables.event_bit(events[0]), true);
        }
        if let Some(condition) = &transition.condition {
            guard.add(tables, &condition.item, true);
        }
        guard
    }

    fn add(&mut self, tables: &Tables, expr: &Expr, truth: bool) {
        match (expr, truth) {
            (Expr::Property(property), _) => self.require(tables.property_bit(*property), truth),
            (Expr::Unary(Unary::Not, inner), _) => self.add(tables, inner, !truth),
            (Expr::All(terms), true) | (Expr::Any(terms), false) => {
                for term in terms {
                    self.add(tables, term, truth);
                }
            }
            _ => self.is_complete = false,
        }
    }

    fn require(&mut self, bit: usize, truth: bool) {
        let (word, mask) = (bit / 64, 1 << (bit % 64));
        if self.mask != 0 && (self.word != word || self.mask & mask != 0) {
            self.is_complete = false;
            return;
        }
        self.word = word;
        self.mask |= mask;
        self.wanted |= if truth { mask } else { 0 };
    }

    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Whether it can hold when `part` of its word has this value.
    pub fn allows(&self, part: u64, value: u64) -> bool {
        value & self.mask & part == self.wanted & part
    }

    #[inline]
    pub fn may_hold(&self, bits: &[u64]) -> bool {
        bits[self.word] & self.mask == self.wanted
    }
}

/// Whether the transition's event is pending and its condition holds. The first term that fails
/// leaves its `error`.
#[inline]
pub(super) fn holds(
    tables: &Tables,
    memory: &mut Memory,
    transition: usize,
    error: &mut Option<ExecutionError>,
) -> bool {
    let guard = &tables.guards[transition];
    guard.may_hold(&memory.bits)
        && (guard.is_complete || evaluate(tables, memory, transition, error))
}

fn evaluate(
    tables: &Tables,
    memory: &mut Memory,
    transition: usize,
    error: &mut Option<ExecutionError>,
) -> bool {
    let Some(Located { place, item }) = &tables.transitions[transition].condition else {
        return true;
    };
    is_true(&mut Evaluator { tables, memory }, item, &mut |reason| {
        error.get_or_insert(ExecutionError { file: tables.file.clone(), place: *place, reason });
    })
}

/// Answers from bits where it can. A term that fails is false.
fn is_true(evaluator: &mut Evaluator<'_>, expr: &Expr, fail: &mut impl FnMut(String)) -> bool {
    match expr {
        Expr::Property(key) => evaluator.memory.bits.has(evaluator.tables.property_bit(*key)),
        Expr::Unary(Unary::Not, inner) => !is_true(evaluator, inner, fail),
        Expr::All(terms) => terms.iter().all(|term| is_true(evaluator, term, fail)),
        Expr::Any(terms) => terms.iter().any(|term| is_true(evaluator, term, fail)),
        _ => evaluator.value(expr).map_err(fail).is_ok_and(|value| value.is_truthy()),
    }
}
