//! Where the map has been edited. Elsewhere a planned move is still possible, and the guard needn't ask the map.

use fixedbitset::FixedBitSet;

use crate::planning::motion::{Frame, PAGE_BITS, Site, Step};

/// The pages that hold an edited node, or a cell next to one.
pub struct EditedPages(FixedBitSet);

impl EditedPages {
    pub fn none(frame: Frame) -> Self {
        Self(FixedBitSet::with_capacity(frame.pages()))
    }

    /// For a world whose past edits aren't known.
    pub fn mark_all(&mut self) {
        self.0.insert_range(..);
    }

    pub fn mark(&mut self, frame: Frame, site: Site) {
        let (x, y) = frame.xy(site);
        let around = (-1..=1).flat_map(|dy| (-1..=1).filter_map(move |dx| frame.at(x + dx, y + dy)));
        self.0.extend(around.map(|site| (site >> PAGE_BITS) as usize));
    }

    /// Whether an edit may have changed what a plain mover's step depends on: its ends and the corners it passes.
    #[inline]
    pub fn touch(&self, step: Step) -> bool {
        [step.from(), step.to()].into_iter().any(|site| self.0.contains((site >> PAGE_BITS) as usize))
    }
}
