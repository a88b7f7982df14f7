//! The nodes that wait to be expanded, most promising first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Ties;
use super::steps::Step;
use crate::map::NodeId;

/// Holds nodes as the steps that reached them, ordered by their cost plus an estimate of the rest.
pub(super) trait Frontier {
    /// Whether nodes leave in exact order. If not, one that has left may be reached more cheaply later.
    const EXACT: bool;

    fn push(&mut self, step: Step, estimate: f64);

    fn pop(&mut self) -> Option<Step>;

    /// Takes a node that may be more promising than the last to leave, if there is one.
    fn pop_rival(&mut self) -> Option<Step>;
}

/// The total, the tie-break, then the step's end, start and cost. The bits of floats that aren't negative sort
/// as they do.
type Entry = (u64, u64, NodeId, NodeId, u64);

/// A binary heap, for any costs.
#[derive(Default)]
pub(super) struct Heap {
    entries: BinaryHeap<Reverse<Entry>>,
    ties: Ties,
    pushes: u64,
}

impl Heap {
    pub fn breaking(&mut self, ties: Ties) -> &mut Self {
        self.ties = ties;
        self
    }

    pub fn drain(&mut self) -> impl Iterator<Item = NodeId> {
        self.entries.drain().map(|entry| entry.0.2)
    }
}

impl Frontier for Heap {
    const EXACT: bool = true;

    #[inline]
    fn push(&mut self, step: Step, estimate: f64) {
        let Step { from, to, cost } = step;
        self.pushes += 1;
        let tie = match self.ties {
            Ties::Newest => !self.pushes,
            Ties::Oldest => self.pushes,
            Ties::NearGoal => !cost.to_bits(),
            Ties::NearStart => cost.to_bits(),
        };
        self.entries.push(Reverse(((cost + estimate).to_bits(), tie, to, from, cost.to_bits())));
    }

    #[inline]
    fn pop(&mut self) -> Option<Step> {
        self.entries.pop().map(|Reverse((_, _, to, from, cost))| Step {
            from,
            to,
            cost: f64::from_bits(cost),
        })
    }

    fn pop_rival(&mut self) -> Option<Step> {
        None
    }
}

/// As many buckets as `Buckets::filled` has bits.
const RING: usize = 64;
/// The buckets for one unit of cost. One step raises a total by at most 2√2, which must fit in the ring.
const BUCKETS_PER_UNIT: f64 = 16.0;

/// A ring of stacks (Dial 1969), for steps of 1 or √2 and an estimate that changes by no more than the step.
pub(super) struct Buckets {
    ring: Box<[Vec<Step>; RING]>,
    /// A bit for each bucket that may hold something.
    filled: u64,
    /// The bucket that the last node left.
    current: usize,
}

impl Default for Buckets {
    fn default() -> Self {
        Self { ring: Box::new([const { Vec::new() }; RING]), filled: 0, current: 0 }
    }
}

impl Buckets {
    pub fn drain(&mut self) -> impl Iterator<Item = NodeId> {
        let filled = std::mem::take(&mut self.filled);
        let buckets = self.ring.iter_mut().enumerate().filter(move |(index, _)| filled >> index & 1 == 1);
        buckets.flat_map(|(_, bucket)| bucket.drain(..)).map(|step| step.to)
    }
}

impl Frontier for Buckets {
    const EXACT: bool = false;

    #[inline(always)]
    fn push(&mut self, step: Step, estimate: f64) {
        // Adding 2^52 leaves the nearest whole number in the low bits, faster than a checked cast.
        let index =
            ((step.cost + estimate) * BUCKETS_PER_UNIT + (1u64 << 52) as f64).to_bits() as usize % RING;
        self.ring[index].push(step);
        self.filled |= 1 << index;
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Step> {
        loop {
            if let Some(entry) = self.pop_rival() {
                return Some(entry);
            }
            self.filled &= !(1 << self.current);
            if self.filled == 0 {
                return None;
            }
            let ahead = self.filled.rotate_right(self.current as u32).trailing_zeros();
            self.current = (self.current + ahead as usize) % RING;
        }
    }

    #[inline(always)]
    fn pop_rival(&mut self) -> Option<Step> {
        self.ring[self.current % RING].pop()
    }
}
