//! A priority queue for small integer keys (Dial 1969), last in first out among equals.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;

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
    /// Each value pushed since the last reset, with the next entry of its bucket.
    entries: Vec<(u32, u32)>,
    /// The keys and entries that lie past the last bucket.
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
        self.base = first.saturating_sub(SLACK);
    }

    /// Every value pushed since the last reset.
    pub fn pushed(&self) -> impl ExactSizeIterator<Item = u32> {
        self.entries.iter().map(|entry| entry.0)
    }

    #[inline(always)]
    pub fn push(&mut self, key: u32, value: u32) {
        let next = self.link(key, self.entries.len() as u32);
        self.entries.push((value, next));
    }

    /// Makes `entry` the newest of its key, and returns the one that was.
    #[inline(always)]
    fn link(&mut self, key: u32, entry: u32) -> u32 {
        let bucket = key.saturating_sub(self.base) as usize;
        if bucket >= BUCKETS {
            self.push_far(key, entry);
            return END;
        }
        let (word, bit) = (bucket / 64, 1 << (bucket % 64));
        let head = std::mem::replace(&mut self.heads[bucket], entry);
        let next = select_unpredictable(self.used_buckets[word] & bit == 0, END, head);
        self.used_buckets[word] |= bit;
        self.used_words |= 1 << word;
        next
    }

    #[cold]
    fn push_far(&mut self, key: u32, entry: u32) {
        self.far.push((Reverse(key), entry));
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<u32> {
        let bucket = self.lowest_bucket()?;
        let (value, next) = self.entries[self.heads[bucket] as usize];
        self.heads[bucket] = next;
        self.free_lowest(bucket, next == END);
        Some(value)
    }

    /// Takes all the values of the lowest key. Unlike [`Self::pop`], no visit has to wait for the one before it.
    #[inline(always)]
    pub fn pop_lowest(&mut self, mut visit: impl FnMut(u32)) -> Option<()> {
        let bucket = self.lowest_bucket()?;
        let mut entry = self.heads[bucket];
        self.free_lowest(bucket, true);
        while let Some(&(value, next)) = self.entries.get(entry as usize) {
            visit(value);
            entry = next;
        }
        Some(())
    }

    #[inline(always)]
    fn lowest_bucket(&mut self) -> Option<usize> {
        if self.used_words == 0 {
            self.move_buckets_up()?;
        }
        let word = self.used_words.trailing_zeros() as usize % WORDS;
        Some(word * 64 + self.used_buckets[word].trailing_zeros() as usize % 64)
    }

    /// Written without branches: whether a bucket runs empty is hard to predict.
    #[inline(always)]
    fn free_lowest(&mut self, bucket: usize, is_empty: bool) {
        let bits = &mut self.used_buckets[bucket / 64];
        *bits &= *bits - u64::from(is_empty);
        self.used_words &= self.used_words - u64::from(*bits == 0);
    }

    #[cold]
    fn move_buckets_up(&mut self) -> Option<()> {
        self.base = self.far.peek()?.0.0.saturating_sub(SLACK);
        while let Some(&(Reverse(key), entry)) = self.far.peek()
            && key - self.base < BUCKETS as u32
        {
            self.far.pop();
            self.entries[entry as usize].1 = self.link(key, entry);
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
    fn a_whole_key_comes_out_at_once() {
        let mut queue = Queue::default();
        [(9, 1), (7, 2), (1 << 20, 3), (7, 4)].into_iter().for_each(|(key, value)| queue.push(key, value));
        let buckets = std::iter::from_fn(|| {
            let mut values = Vec::new();
            queue.pop_lowest(|value| values.push(value)).map(|()| values)
        });
        assert_eq!(buckets.collect::<Vec<_>>(), [vec![4, 2], vec![1], vec![3]]);
    }

    #[test]
    fn the_newest_of_equal_keys_comes_first() {
        let mut queue = Queue::default();
        (1..=3).for_each(|value| queue.push(7, value));
        assert_eq!([queue.pop(), queue.pop(), queue.pop(), queue.pop()], [Some(3), Some(2), Some(1), None]);
    }
}
