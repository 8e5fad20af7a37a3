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
#[inline(never)]
pub fn poll_timers<M: Dispatch<C>, C: ?Sized>(
    parts: &mut Parts<M>,
    pass: Pass,
    refusals: u32,
    context: &mut C,
) -> Found {
    #[inline(never)]
    fn go_round<M: Dispatch<C>, C: ?Sized>(
        parts: &mut Parts<M>,
        round: &mut Round,
        context: &mut C,
    ) {
        M::poll_regions(parts, round, context);
    }

    let mut round = Round::survey(pass, refusals);
    go_round(parts, &mut round, context);
    if round.found.any_overdue {
        (round.surveys, round.head) = (false, (0, 0));
        go_round(parts, &mut round, context);
    }
    round.found
}

/// Fires the timers of `pass` and settles, and then those that they came before, as long as their states
/// stay. Also tells whether a `MinDuration` that has refused a move has ended.
#[inline(never)]
pub fn fire_timers<M: Dispatch<C>, C: ?Sized>(
    parts: &mut Parts<M>,
    mut pass: Pass,
    context: &mut C,
) -> (Outcome, bool) {
    let (mut outcome, mut any_released) = (Outcome::NONE, false);
    loop {
        let guarded = OnPanic::<M, false>(parts);
        let Found { fired, released, .. } = poll_timers(guarded.0, pass, 0, context);
        guarded.disarm();
        any_released |= released;
        if !fired {
            return (outcome, any_released);
        }
        outcome |= M::settle_requests(parts, context);
        pass = pass.next();
    }
}
