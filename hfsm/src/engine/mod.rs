//! What happens in an owner's call, around the walks that the macro writes.
//!
//! The walks that every step takes are generated: a `match` for each region. This module has what is
//! the same for every tree, and the rare walks, which read the tables instead. Each module imports
//! only from those listed before it:
//!
//! 1. `asking`, `deferring`, `explain`, `handles`, `rows`, `hooks` and `dispatch`: how one callback is run, and what the macro implements.
//! 2. `choose`, `complete` and `late`: the rare walks.
//! 3. `unwind`, `timers`, `settle`, `turn` and `calls`: from one settling up to a whole call.
//! 4. `direct`, `read` and `restore`.

mod asking;
mod calls;
mod choose;
mod complete;
mod deferring;
mod direct;
mod dispatch;
mod explain;
mod handles;
mod hooks;
mod late;
mod read;
mod restore;
mod rows;
mod settle;
mod timers;
mod turn;
mod unwind;

pub use calls::{apply, enter, leave, react, update};
pub use dispatch::Dispatch;
#[cfg(feature = "crowd")]
pub use read::deadlines;
pub use read::{graph, next_due};
pub use restore::{go_to, restoring};

/// What generated code calls.
pub mod exports {
    pub use super::asking::Asking;
    pub use super::calls::{react, update};
    pub use super::choose::{choose, select};
    pub use super::deferring::{Lanes, put_aside};
    pub use super::direct::{
        InPlace, end_in_place, is_clear, journey_of, no_answers, react_directly, switching,
    };
    pub use super::dispatch::{Dispatch, notify};
    pub use super::explain::{NoDebug, Shown, tried};
    pub use super::handles::{announce, control, guard, moving, scope, stops};
    pub use super::hooks::{Hook, PostLeave, PreEnter, PreLeaveGuard, PreReact};
    pub use super::hooks::{PollTimers, PreSubstitute, PreTransition, PreUpdate, Visit};
    pub use super::rows::{
        RowTimer, calls_as, held_action, hold_action, moved, takes_action, time_out, timer_poll,
    };
    pub use super::settle::{Settled, begin_switch, settle};
    pub use super::turn::{next_follow_up, react_turn, update_turn};
}
