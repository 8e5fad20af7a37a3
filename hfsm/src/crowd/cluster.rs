//! A rough radix sort, in place, for where a full sort would cost more than it saves.

const DIGIT_BITS: u32 = 6;
const BUCKETS: usize = 1 << DIGIT_BITS;

/// So many items lie close enough for the cache, in any order.
const FEW: usize = 256;

/// Brings together the items whose keys are near each other, judging by the keys' lowest `bits`.
pub fn cluster<T>(items: &mut [T], bits: u32, key: &impl Fn(&T) -> u32) {
    if items.len() <= FEW || bits == 0 {
        return;
    }
    let shift = bits.saturating_sub(DIGIT_BITS);
    let bucket_of = |item: &T| (key(item) >> shift) as usize % BUCKETS;

    let mut ends = [0; BUCKETS];
    for item in &*items {
        ends[bucket_of(item)] += 1;
    }
    let (mut starts, mut total) = ([0; BUCKETS], 0);
    for (start, end) in starts.iter_mut().zip(&mut ends) {
        *start = total;
        total += *end;
        *end = total;
    }

    // Each swap puts one item in its bucket for good. The other waits for the next round.
    let mut filled = starts;
    while filled != ends {
        for bucket in 0..BUCKETS {
            for position in filled[bucket]..ends[bucket] {
                let home = &mut filled[bucket_of(&items[position])];
                items.swap(position, *home);
                *home += 1;
            }
        }
    }
    for (start, end) in starts.into_iter().zip(ends) {
        cluster(&mut items[start..end], shift, key);
    }
}
