//! An array over the map's vertices or edges that takes memory only where it has been written to.

use serde::{Deserialize, Serialize};

use super::prefetch::prefetch_index;

/// The entries that are allocated together. It is a cache line of edge costs.
pub const ROW: usize = 32;

/// Every index can be read. Rows that were never written share one of usual values, which stays in the cache.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Sparse<T> {
    /// Where each row is in `rows`, of which the first is the usual one.
    places: Vec<u32>,
    rows: Vec<[T; ROW]>,
}

impl<T: Copy + Default> Default for Sparse<T> {
    fn default() -> Self {
        Self::new([T::default(); ROW])
    }
}

impl<T: Copy + Default> Sparse<T> {
    pub fn new(usual: [T; ROW]) -> Self {
        Self { places: Vec::new(), rows: vec![usual] }
    }

    #[inline(always)]
    fn place(&self, index: usize) -> usize {
        self.places.get(index / ROW).map_or(0, |&place| place as usize)
    }

    /// The row that has an index.
    #[inline(always)]
    pub fn row(&self, index: usize) -> &[T; ROW] {
        &self.rows[self.place(index)]
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> T {
        self.row(index)[index % ROW]
    }

    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        prefetch_index(self.row(index), index % ROW);
    }

    #[inline(always)]
    pub fn get_mut(&mut self, index: usize) -> &mut T {
        let place = match self.place(index) {
            0 => self.allocate(index / ROW),
            place => place,
        };
        &mut self.rows[place][index % ROW]
    }

    /// Allocates nothing for a usual value.
    #[inline(always)]
    pub fn set(&mut self, index: usize, value: T)
    where
        T: PartialEq,
    {
        if self.place(index) != 0 || self.rows[0][index % ROW] != value {
            *self.get_mut(index) = value;
        }
    }

    #[cold]
    fn allocate(&mut self, row: usize) -> usize {
        self.places.resize(self.places.len().max(row + 1), 0);
        self.places[row] = self.rows.len() as u32;
        self.rows.push(self.rows[0]);
        self.rows.len() - 1
    }

    /// Whether it has never been written to.
    pub fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    /// Whether an array that was read from a snapshot has all the rows that it names.
    pub fn is_whole(&self) -> bool {
        self.places.iter().chain([&0]).all(|&place| (place as usize) < self.rows.len())
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.places[..]) + size_of_val(&self.rows[..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_unusual_value_takes_memory_and_its_neighbours_stay_usual() {
        let mut sparse = Sparse::new(std::array::from_fn(|index| index as u16));
        let empty = sparse.memory();
        sparse.set(5 * ROW + 3, 3);
        assert_eq!(sparse.memory(), empty);
        sparse.set(5 * ROW + 3, 99);
        assert!(sparse.memory() > empty);
        assert_eq!([3, 5 * ROW + 3, 5 * ROW + 4, usize::MAX].map(|index| sparse.get(index)), [3, 99, 4, 31]);
    }
}
