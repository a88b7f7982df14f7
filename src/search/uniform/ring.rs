//! A frontier as a ring of stacks (Dial 1969), for totals that only rise, and by little.

/// As many buckets as `Ring::filled` has bits.
const BUCKETS: usize = 64;

/// The stacks, which keep their memory between searches.
pub struct Buckets<T>(Box<[Vec<T>; BUCKETS]>);

impl<T> Default for Buckets<T> {
    fn default() -> Self {
        Self(Box::new([const { Vec::new() }; BUCKETS]))
    }
}

/// One search's use of the buckets. No entry may lie 64 buckets or more ahead of the current one.
pub struct Ring<'a, T> {
    buckets: &'a mut [Vec<T>; BUCKETS],
    /// A bit for each bucket that may hold something.
    filled: u64,
    current: usize,
}

impl<'a, T> Ring<'a, T> {
    pub fn new(buckets: &'a mut Buckets<T>) -> Self {
        buckets.0.iter_mut().for_each(Vec::clear);
        Self { buckets: &mut buckets.0, filled: 0, current: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, entry: T, bucket: u64) {
        let index = bucket as usize % BUCKETS;
        self.buckets[index].push(entry);
        self.filled |= 1 << index;
    }

    /// The newest entry of the current bucket.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        self.buckets[self.current % BUCKETS].pop()
    }

    /// Goes on from an emptied bucket to the next that holds something, if there is one.
    #[inline(always)]
    pub fn turn(&mut self) -> bool {
        self.filled &= !(1 << self.current);
        let ahead = self.filled.rotate_right(self.current as u32).trailing_zeros();
        self.current = (self.current + ahead as usize) % BUCKETS;
        self.filled != 0
    }
}
