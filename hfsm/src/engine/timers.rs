//! Lets overdue timers fire in the order of their deadlines, however late the call comes.

use super::dispatch::Dispatch;
use super::unwind::OnPanic;
use crate::Outcome;
use crate::rules::Parts;
use crate::timer_poll::{Found, Pass, Round};

/// Goes round the timers for a survey, and if any of them has business, again to let it act.
///
/// Of those that are overdue only the earliest may ask, since a later request does not replace one that
/// leaves more states. `refusals` are those of the settling whose verdict this is.
pub fn poll_timers<M: Dispatch<C>, C: ?Sized>(
    parts: &mut Parts<M>,
    pass: Pass,
    refusals: u32,
    context: &mut C,
) -> Found {
    let mut round = Round::survey(pass, refusals);
    M::poll_regions(parts, &mut round, context);
    if round.found.any_overdue {
        act(parts, &mut round, context);
    }
    round.found
}

#[cold]
fn act<M: Dispatch<C>, C: ?Sized>(parts: &mut Parts<M>, round: &mut Round, context: &mut C) {
    (round.surveys, round.head) = (false, (0, 0));
    let guarded = OnPanic::<M, false>(parts);
    M::poll_regions(guarded.0, round, context);
    guarded.disarm();
}

/// Settles the moves of the timers that have fired in `pass`. Then those that they came before fire in
/// turn, as long as their states stay.
#[cold]
pub fn settle_timers<M: Dispatch<C>, C: ?Sized>(
    parts: &mut Parts<M>,
    pass: Pass,
    context: &mut C,
) -> Outcome {
    let mut outcome = Outcome::NONE;
    loop {
        outcome |= M::settle_requests(parts, context);
        if !poll_timers(parts, pass.next(), 0, context).fired {
            return outcome;
        }
    }
}
