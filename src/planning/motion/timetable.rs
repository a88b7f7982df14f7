//! Sites that are taken at known ticks.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Frame, Mover, Site, Step, Tick};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Timetable {
    /// Each site's spans are in order, and neither overlap nor touch.
    spans: BTreeMap<Site, Vec<Range<Tick>>>,
}

impl Timetable {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    /// Makes `site` taken, or free, during `ticks`.
    pub fn set(&mut self, site: Site, ticks: Range<Tick>, taken: bool) {
        let spans = self.spans.entry(site).or_default();
        let first = spans.partition_point(|span| span.end < ticks.start);
        let last = spans.partition_point(|span| span.start <= ticks.end);
        let (mut start, mut end) = (ticks.start, ticks.end);
        for span in &spans[first..last] {
            (start, end) = (start.min(span.start), end.max(span.end));
        }
        let pieces = if taken { [start..end, end..end] } else { [start..ticks.start, ticks.end..end] };
        spans.splice(first..last, pieces.into_iter().filter(|piece| !piece.is_empty()));
        if spans.is_empty() {
            self.spans.remove(&site);
        }
    }

    pub fn forget_before(&mut self, tick: Tick) {
        self.spans.retain(|_, spans| {
            spans.drain(..spans.partition_point(|span| span.end <= tick));
            !spans.is_empty()
        });
    }

    pub fn iter(&self) -> impl Iterator<Item = (Site, Range<Tick>)> {
        self.spans.iter().flat_map(|(&site, spans)| spans.iter().map(move |span| (site, span.clone())))
    }

    pub fn takes(&self, site: Site, ticks: Range<Tick>) -> bool {
        self.spans.get(&site).is_some_and(|spans| {
            let next = spans.get(spans.partition_point(|span| span.end <= ticks.start));
            next.is_some_and(|span| span.start < ticks.end)
        })
    }

    /// Whether a step that ends at `tick`, or the rest of its move, holds a site while it is taken.
    #[inline]
    pub fn bars(&self, frame: Frame, mover: &Mover, step: Step, tick: Tick) -> bool {
        let mut barred = false;
        if !self.is_empty() {
            let end = tick + 1 + Tick::from(step.ticks_left());
            mover.claims(frame, step, |site| barred = barred || self.takes(site, tick..end));
        }
        barred
    }
}
