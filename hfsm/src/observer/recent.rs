use core::fmt;

use crate::{Callback, Observer, Record, StateId, StateInfo, Tree};

/// An observer that keeps the last `N` switches, for a crash report. `N` must be at least 1.
///
/// A switch is noted before its callbacks run, so after a panic in `enter` or `leave` the newest
/// is the one that failed. It holds ids, not names, and so suits a tree of any lifetime.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Recent<const N: usize> {
    ring: [Option<Switch>; N],
    newest: usize,
    calls: u32,
}

/// One switch, as [`Recent`] keeps it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Switch {
    /// Which of the owner's calls made it, counted from 1. The count wraps.
    pub call: u32,
    /// The outermost state that left; `None` when the machine was entered.
    pub from: Option<StateId>,
    /// The outermost state that entered; `None` when the machine was left.
    pub to: Option<StateId>,
    /// The last state that entered: `to`, or one below it.
    pub reached: Option<StateId>,
}

impl<const N: usize> Recent<N> {
    /// A ring with nothing in it.
    #[must_use]
    pub const fn new() -> Self {
        const { assert!(N > 0, "`Recent` needs room for at least one switch") };
        Self { ring: [None; N], newest: 0, calls: 0 }
    }

    /// The switches, oldest first.
    #[must_use]
    pub fn switches(&self) -> impl DoubleEndedIterator<Item = Switch> {
        let (newer, older) = self.ring.split_at(self.newest + 1);
        older.iter().chain(newer).flatten().copied()
    }

    /// Shows a line for each switch, oldest first, with the names from `tree`, such as
    /// `call 7: Walking -> Air (Falling)`. An id that is not in `tree` shows as `?`.
    #[must_use]
    pub fn display(&self, tree: Tree<'_>) -> impl fmt::Display {
        Named { recent: self, tree }
    }
}

impl<const N: usize> Default for Recent<N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const N: usize> Observer for Recent<N> {
    #[inline]
    fn observe(&mut self, record: &Record<'_>) {
        match *record {
            Record::Begin { .. } => self.calls = self.calls.wrapping_add(1),
            Record::Switch { from, to } => {
                let (from, to) = (from.map(StateInfo::id), to.map(StateInfo::id));
                self.newest = (self.newest + 1) % N;
                self.ring[self.newest] = Some(Switch { call: self.calls, from, to, reached: to });
            }
            Record::Callback { state, callback: Callback::Enter } => {
                if let Some(switch) = &mut self.ring[self.newest] {
                    switch.reached = Some(state.id());
                }
            }
            _ => {}
        }
    }
}

struct Named<'a, 't, const N: usize> {
    recent: &'a Recent<N>,
    tree: Tree<'t>,
}

impl<const N: usize> fmt::Display for Named<'_, '_, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |id: Option<StateId>| {
            id.map_or("(outside)", |id| self.tree.get(id).map_or("?", StateInfo::name))
        };
        let mut line_break = "";
        for Switch { call, from, to, reached } in self.recent.switches() {
            write!(f, "{line_break}call {call}: {} -> {}", name(from), name(to))?;
            if reached != to {
                write!(f, " ({})", name(reached))?;
            }
            line_break = "\n";
        }
        Ok(())
    }
}
