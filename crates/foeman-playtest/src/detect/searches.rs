//! Searching for the same route over and over.

use foeman::DVec3;

use super::{Issues, Mistake, Sample, issues::Symptom};

const WASTED_SEARCH: Symptom = Symptom {
    kind: Mistake::WastedSearch,
    cure: "keep a route until its goal or the level changes: settle on one goal, rather than swapping among several",
};

/// Seconds within which searches are counted that have no reason but the first.
const WITHIN: f64 = 5.0;
/// Radii that its aim must move to call for a new route.
const MOVED: f64 = 4.0;

/// What a search would be for, and how many there have been in all.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) time: f64,
    pub(super) aim: Option<DVec3>,
    pub(super) revision: u64,
    pub(super) searches: u64,
}

/// The tally at which counting began.
#[derive(Default)]
pub(super) struct Searches(Tally);

impl Searches {
    pub(super) fn watch(&mut self, me: &Sample, radius: f64, now: Tally, issues: &mut Issues) {
        let (first, count) = (self.0, now.searches.saturating_sub(self.0.searches));
        let is_same_aim =
            first.aim.zip(now.aim).is_some_and(|(a, b)| a.distance(b) <= MOVED * radius);
        if first.aim.is_none() || first.revision != now.revision || now.time - first.time > WITHIN {
            self.0 = now;
        } else if count >= issues.thresholds.wasted_searches && is_same_aim {
            let seconds = now.time - first.time;
            let evidence =
                format!("searches {count} times in {seconds:.1} s for a way to one place");
            issues.add(WASTED_SEARCH.seen(me.who, [first.time, now.time], me.at, evidence));
            self.0 = now;
        }
    }
}
