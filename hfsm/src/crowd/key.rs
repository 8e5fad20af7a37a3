//! Turns changes of public state into changes of one constraint's groups.

use std::vec::Vec;

use super::groups::{Change, Move, SHARDS, shard_of};
use super::id::EntityId;

/// The rows whose public state their turns have changed, and the arrays that they index.
pub struct Proposals<'a, P> {
    pub rows: &'a [u32],
    pub ids: &'a [EntityId],
    pub before: &'a [P],
    pub after: &'a [P],
}

/// Takes the changes out of a shard's full bin.
pub type Empty<'a> = &'a dyn Fn(usize, &mut Vec<Change>);

/// The user's function, with the loop that calls it.
pub trait Key<P>: Send + Sync {
    fn of(&self, public: &P) -> Option<u64>;

    fn fill_bins(
        &self,
        proposals: &Proposals<'_, P>,
        is_unique: bool,
        bins: &mut [Vec<Change>; SHARDS],
        empty: Empty<'_>,
    );
}

impl<P, F: Fn(&P) -> Option<u64> + Send + Sync> Key<P> for F {
    fn of(&self, public: &P) -> Option<u64> {
        self(public)
    }

    fn fill_bins(
        &self,
        &Proposals { rows, ids, before, after }: &Proposals<'_, P>,
        is_unique: bool,
        bins: &mut [Vec<Change>; SHARDS],
        empty: Empty<'_>,
    ) {
        // With one length, a row's bounds are checked once.
        let (before, after) = (&before[..ids.len()], &after[..ids.len()]);
        for row in rows.iter().map(|&row| row as usize) {
            let (index, keys) = (ids[row].index, [self(&before[row]), self(&after[row])]);
            changes(index, keys, is_unique, |it| add(it, bins, empty));
        }
    }
}

#[inline(always)]
pub fn add(change: Change, bins: &mut [Vec<Change>; SHARDS], empty: Empty<'_>) {
    let shard = shard_of(change.key);
    if bins[shard].len() == bins[shard].capacity() {
        empty(shard, &mut bins[shard]);
    }
    bins[shard].push(change);
}

/// Those of an entity that goes from one key to another.
#[inline(always)]
pub fn changes(
    index: u32,
    [old, new]: [Option<u64>; 2],
    is_unique: bool,
    mut each: impl FnMut(Change),
) {
    let mut tell = |key: Option<u64>, moves| {
        if let Some(key) = key {
            each(Change { key, index, moves });
        }
    };
    if old != new {
        tell(old, Move::Leaves);
        tell(new, Move::Joins);
    } else if !is_unique {
        tell(new, Move::Stays);
    }
}
