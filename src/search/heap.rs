//! The nodes that wait to be expanded, most promising first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Ties;
use super::steps::Step;
use crate::map::NodeId;

/// The total, the tie-break, then the step's end, start and cost. The bits of floats that aren't negative sort
/// as they do.
type Entry = (u64, u64, NodeId, NodeId, u64);

/// Holds nodes as the steps that reached them, ordered by their cost plus an estimate of the rest.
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

    #[inline]
    pub fn push(&mut self, step: Step, estimate: f64) {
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
    pub fn pop(&mut self) -> Option<Step> {
        self.entries.pop().map(|Reverse((_, _, to, from, cost))| Step {
            from,
            to,
            cost: f64::from_bits(cost),
        })
    }
}
