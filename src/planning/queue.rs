//! A priority queue for small integer keys (Dial 1969), last in first out among equals.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const WORDS: usize = 64;
const BUCKETS: usize = WORDS * 64;
/// Buckets kept below the lowest key, since a weighted search's keys can fall.
const SLACK: u32 = BUCKETS as u32 / 4;
const END: u32 = u32::MAX;

pub struct Queue {
    /// The key of bucket 0. Lower keys go there too.
    base: u32,
    /// Each bucket's newest entry. Valid only where the bucket's bit is set.
    heads: Box<[u32; BUCKETS]>,
    used_buckets: [u64; WORDS],
    used_words: u64,
    /// A value, and the next entry of its bucket or of the free list.
    entries: Vec<(u32, u32)>,
    free: u32,
    /// Keys past the last bucket.
    far: BinaryHeap<(Reverse<u32>, u32)>,
}

impl Default for Queue {
    fn default() -> Self {
        Self {
            base: 0,
            heads: Box::new([END; BUCKETS]),
            used_buckets: [0; WORDS],
            used_words: 0,
            entries: Vec::new(),
            free: END,
            far: BinaryHeap::new(),
        }
    }
}

impl Queue {
    /// Empties the queue, for keys that begin at about `first`.
    pub fn reset(&mut self, first: u32) {
        while self.used_words != 0 {
            self.used_buckets[self.used_words.trailing_zeros() as usize % WORDS] = 0;
            self.used_words &= self.used_words - 1;
        }
        self.entries.clear();
        self.far.clear();
        (self.base, self.free) = (first.saturating_sub(SLACK), END);
    }

    #[inline(always)]
    pub fn push(&mut self, key: u32, value: u32) {
        let bucket = key.saturating_sub(self.base) as usize;
        if bucket >= BUCKETS {
            return self.push_far(key, value);
        }
        let (word, bit) = (bucket / 64, 1 << (bucket % 64));
        let next = if self.used_buckets[word] & bit == 0 { END } else { self.heads[bucket] };
        if let Some(entry) = self.entries.get_mut(self.free as usize) {
            self.heads[bucket] = self.free;
            self.free = std::mem::replace(entry, (value, next)).1;
        } else {
            self.heads[bucket] = self.entries.len() as u32;
            self.entries.push((value, next));
        }
        self.used_buckets[word] |= bit;
        self.used_words |= 1 << word;
    }

    #[cold]
    fn push_far(&mut self, key: u32, value: u32) {
        self.far.push((Reverse(key), value));
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<u32> {
        if self.used_words == 0 {
            self.move_buckets_up()?;
        }
        let word = self.used_words.trailing_zeros() as usize % WORDS;
        let bits = self.used_buckets[word];
        let bucket = word * 64 + bits.trailing_zeros() as usize % 64;
        let index = self.heads[bucket];
        let entry = &mut self.entries[index as usize];
        let next = std::mem::replace(&mut entry.1, self.free);
        (self.heads[bucket], self.free) = (next, index);
        // Written without branches: whether a bucket runs empty is hard to predict.
        self.used_buckets[word] = bits & (bits - u64::from(next == END));
        self.used_words &= self.used_words - u64::from(self.used_buckets[word] == 0);
        Some(entry.0)
    }

    #[cold]
    fn move_buckets_up(&mut self) -> Option<()> {
        self.base = self.far.peek()?.0.0.saturating_sub(SLACK);
        while let Some(&(Reverse(key), value)) = self.far.peek()
            && key - self.base < BUCKETS as u32
        {
            self.far.pop();
            self.push(key, value);
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::Queue;

    #[test]
    fn keys_come_out_in_order_however_far_apart() {
        let mut keys: Vec<u32> = (0..5000u32).map(|n| n.wrapping_mul(2_654_435_761) >> (n % 24)).collect();
        let mut queue = Queue::default();
        keys.iter().for_each(|&key| queue.push(key, key));
        keys.sort_unstable();
        assert_eq!(std::iter::from_fn(|| queue.pop()).collect::<Vec<_>>(), keys);
    }

    #[test]
    fn the_newest_of_equal_keys_comes_first() {
        let mut queue = Queue::default();
        (1..=3).for_each(|value| queue.push(7, value));
        assert_eq!([queue.pop(), queue.pop(), queue.pop(), queue.pop()], [Some(3), Some(2), Some(1), None]);
    }
}
