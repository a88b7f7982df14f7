//! Asking for memory before it is needed. No result depends on it.
//!
//! A large crowd doesn't fit the caches, and a miss takes as long as choosing a move. Misses that are asked for
//! together overlap, and then take a tenth of that each. So agents are taken in batches, a pointer's depth at a time.

pub use prefetch_index::prefetch_index;

/// Enough items for the first to have arrived when the last has been asked for.
pub const BATCH: usize = 32;
const CACHE_LINE: usize = 64;

/// Asks for the cache line on which a value begins.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    prefetch_index(std::slice::from_ref(value), 0);
}

/// Asks for the lines on which these values begin, and the one on which the last ends.
#[inline(always)]
pub fn prefetch_all<T>(values: &[T]) {
    let step = (CACHE_LINE / size_of::<T>()).max(1);
    (0..values.len()).step_by(step).chain([values.len()]).for_each(|index| prefetch_index(values, index));
}
