//! Places each row in the tree, and rejects those that can make no sense there.

use quote::ToTokens;
use syn::{Error, Result};

use crate::model::{Kind, Machine, PlacedRow, Relation};
use crate::table::{Block, Goal, Move, Row, Trigger};
use crate::{label, types, validate};

/// The rows of `blocks`, in their order, and an error for each that is wrong.
pub fn place(machine: &Machine, blocks: &[Block]) -> (Vec<PlacedRow>, Vec<Error>) {
    let (mut placed, mut errors) = (Vec::new(), Vec::new());
    for block in blocks {
        let found = block.sources.iter().map(|source| validate::find_state(machine, source));
        let (sources, unknown): (Vec<_>, Vec<_>) = found.partition(Result::is_ok);
        errors.extend(unknown.into_iter().filter_map(Result::err));
        for row in &block.rows {
            // A row of several states gives its error once.
            let result = sources.iter().flatten().try_for_each(|&source| {
                placed.push(place_one(machine, source, row, &placed)?);
                Ok(())
            });
            errors.extend(result.err());
        }
    }
    (placed, errors)
}

fn place_one(
    machine: &Machine,
    source: usize,
    row: &Row,
    earlier: &[PlacedRow],
) -> Result<PlacedRow> {
    let fault = |span, message: &str| Err(Error::new(span, message));
    let target = match &row.goal {
        Some(Goal::Move(to)) => {
            let target = validate::find_state(machine, &to.target)?;
            let relation = relation(machine, source, target, to);
            check_move(machine, row, to, [source, target], relation)?;
            Some((target, relation))
        }
        Some(Goal::Defer(span)) if row.pattern().is_none() => {
            return fault(*span, "only an event can be deferred: start this row with its pattern");
        }
        Some(Goal::Defer(span)) if machine.options.defer.is_none() => {
            return fault(*span, "the machine has no room for deferred events: add `defer = 4`");
        }
        Some(Goal::Raise(span, _)) if machine.options.queue.is_none() => {
            return fault(*span, "without a queue nothing can be raised: add `queue = 4`");
        }
        _ => None,
    };
    if earlier.iter().any(|first| first.source == source && hides(first, row)) {
        return fault(
            row.span,
            "an earlier row of this state hides this one: remove it, or give that a condition",
        );
    }
    Ok(PlacedRow { source, target, row: row.clone() })
}

/// Patterns are left to the compiler, which knows their types.
fn hides(first: &PlacedRow, later: &Row) -> bool {
    let always_leaves = matches!(first.target, Some((_, Relation::Apart)));
    first.row.condition.is_none()
        && match (&first.row.trigger, &later.trigger) {
            (Trigger::Polled, Trigger::Polled) => always_leaves || first.target.is_none(),
            (Trigger::After(one), Trigger::After(other)) => {
                always_leaves && label::of(one) == label::of(other)
            }
            _ => false,
        }
}

fn relation(machine: &Machine, source: usize, target: usize, to: &Move) -> Relation {
    let is_child = machine.nodes[target].parent == Some(source)
        && machine.nodes[source].kind == Kind::Composite;
    if source == target {
        Relation::Same
    } else if is_child && to.external.or(to.resume).is_none() {
        Relation::Child
    } else if machine.contains(source, target) {
        Relation::Below
    } else if machine.contains(target, source) {
        Relation::Above
    } else if machine.nodes[machine.common_head(source, target)].kind == Kind::Orthogonal {
        Relation::Beside
    } else {
        Relation::Apart
    }
}

fn check_move(
    machine: &Machine,
    row: &Row,
    to: &Move,
    [source, target]: [usize; 2],
    relation: Relation,
) -> Result<()> {
    let is_active = matches!(relation, Relation::Same | Relation::Above);
    let stays = relation == Relation::Above && to.external.is_none();
    let source_stays = matches!(relation, Relation::Beside | Relation::Child)
        || relation == Relation::Below && to.external.is_none();
    let name = types::spell(&to.target);
    let state =
        row.action.as_ref().and_then(|action| label::mention(action.to_token_stream(), "state"));
    let (span, message) = match (to.external, to.resume, &to.value, state) {
        _ if is_active && matches!(row.trigger, Trigger::Polled) => (
            row.span,
            format!(
                "a polled row does not apply while its target is active, and `{name}` always is here: use an event, or `reenter` in `transition`"
            ),
        ),
        (Some(span), ..)
            if !matches!(relation, Relation::Above | Relation::Below | Relation::Same) =>
        {
            (span, "`external` is for a target above or below this state: remove it".to_owned())
        }
        (Some(_), Some(span), ..) => {
            (span, "an `external` move starts afresh: remove `resume`".to_owned())
        }
        (_, Some(span), ..) if is_active => {
            (span, format!("`{name}` is active here, so there is nothing to resume: remove this"))
        }
        (_, _, Some(value), _) if to.is_built && !machine.is_scoped(target) => {
            let message = format!(
                "`{name}` is not scoped, so a row cannot build it: list it in `scoped(..)`, or give a payload by `with`"
            );
            return Err(Error::new_spanned(value, message));
        }
        (_, _, Some(value), _) if !machine.takes_payload(target) => {
            let message =
                format!("`{name}` takes no payload: declare its type in `payloads({name}: Type)`");
            return Err(Error::new_spanned(value, message));
        }
        (_, _, Some(value), _) if stays => {
            let message = format!(
                "`{name}` stays active in this move, and so gets no value: write `external {name}`"
            );
            return Err(Error::new_spanned(value, message));
        }
        (.., Some(state)) if machine.is_scoped(source) && !source_stays => (
            state.span(),
            "this state is scoped, and its value is gone when `then` runs: use it in `leave`"
                .to_owned(),
        ),
        _ => return Ok(()),
    };
    Err(Error::new(span, message))
}
