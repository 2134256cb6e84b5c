//! Sorting by y, every frame, with no allocation.

/// A number that rises as `y` falls, so that sorting by it goes from the far to the near.
#[inline(always)]
pub(super) fn depth_key(y: f32) -> u32 {
    // Adding zero makes the two zeros one.
    let bits = (y + 0.0).to_bits();
    if bits >> 31 == 0 { !bits & (u32::MAX >> 1) } else { bits }
}

const DIGIT_BITS: usize = 11;
const DIGITS: usize = 1 << DIGIT_BITS;

/// A stable sort by key. For 100,000 pairs it is several times faster than comparing them.
pub(super) fn radix_sort<T: Copy>(pairs: &mut Vec<(u32, T)>, spare: &mut Vec<(u32, T)>) {
    // The standard stable sort works on the stack up to this length.
    if pairs.len() <= 256 {
        return pairs.sort_by_key(|pair| pair.0);
    }
    let digit = |key: u32, place: usize| (key >> (place * DIGIT_BITS)) as usize % DIGITS;
    let mut counts = [[0_u32; DIGITS]; 3];
    for &(key, _) in pairs.iter() {
        for (place, counts) in counts.iter_mut().enumerate() {
            counts[digit(key, place)] += 1;
        }
    }
    spare.resize(pairs.len(), pairs[0]);
    for (place, starts) in counts.iter_mut().enumerate() {
        let mut total = 0;
        for start in starts.iter_mut() {
            total += std::mem::replace(start, total);
        }
        for &pair in pairs.iter() {
            let next = &mut starts[digit(pair.0, place)];
            spare[*next as usize] = pair;
            *next += 1;
        }
        std::mem::swap(pairs, spare);
    }
}
