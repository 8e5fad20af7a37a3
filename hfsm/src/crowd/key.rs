//! Turns changes of public state into changes of one constraint's groups.

use std::vec::Vec;

use super::groups::{Change, Move, SHARDS, shard_of};
use super::id::EntityId;

/// A run of rows, with their public state on either side of their turns.
pub struct Proposals<'a, P> {
    /// The number of the first of them.
    pub first: usize,
    /// For a reactive kind, those that stepped.
    pub woken: Option<&'a [u32]>,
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

impl<P: PartialEq, F: Fn(&P) -> Option<u64> + Send + Sync> Key<P> for F {
    fn of(&self, public: &P) -> Option<u64> {
        self(public)
    }

    fn fill_bins(
        &self,
        proposals: &Proposals<'_, P>,
        is_unique: bool,
        bins: &mut [Vec<Change>; SHARDS],
        empty: Empty<'_>,
    ) {
        match proposals.woken {
            None => fill(self, proposals, 0..proposals.ids.len(), is_unique, bins, empty),
            Some(woken) => {
                let rows = woken.iter().map(|&row| row as usize - proposals.first);
                fill(self, proposals, rows, is_unique, bins, empty);
            }
        }
    }
}

#[inline(always)]
fn fill<P: PartialEq>(
    key: &impl Fn(&P) -> Option<u64>,
    &Proposals { ids, before, after, .. }: &Proposals<'_, P>,
    rows: impl Iterator<Item = usize>,
    is_unique: bool,
    bins: &mut [Vec<Change>; SHARDS],
    empty: Empty<'_>,
) {
    // With one length, a row's bounds are checked once.
    let (before, after) = (&before[..ids.len()], &after[..ids.len()]);
    for row in rows {
        // Equal states can have different keys, such as the bits of 0.0 and -0.0.
        let keys = [key(&before[row]), key(&after[row])];
        if keys[0] != keys[1] || !is_unique && before[row] != after[row] {
            changes(ids[row].index, keys, is_unique, |it| add(it, bins, empty));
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
