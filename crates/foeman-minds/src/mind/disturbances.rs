//! The places that an agent has reason to look into, the most pressing first.

use foeman_base::AgentId;
use foeman_cast::limits;
use foeman_scene::{Cause, Disturbance};
use serde::{Deserialize, Serialize};

/// Seconds after which one is half as pressing.
const HALF_LIFE: f64 = 4.0;

/// Metres within which two are one.
const SAME_PLACE: f64 = 2.0;
/// Evidence is kept in mind for this many times `senses.memory`.
const EVIDENCE_LASTS: f64 = 4.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Disturbances(Vec<Disturbance>);

fn urgency(it: &Disturbance, now: f64) -> f64 {
    it.weight / (1.0 + (now - it.time) / HALF_LIFE)
}

impl Disturbances {
    pub(super) const NONE: Self = Self(Vec::new());

    #[inline]
    pub(crate) fn all(&self) -> &[Disturbance] {
        &self.0
    }

    #[inline]
    pub(crate) fn first(&self) -> Option<&Disturbance> {
        self.0.first()
    }

    /// Says whether that calls for a think: nothing was pending, or something less alarming.
    pub(crate) fn add(&mut self, mut new: Disturbance, now: f64, meter: f64) -> bool {
        let is_urgent =
            self.first().is_none_or(|it| it.cause != new.cause && it.weight < new.weight);
        let is_near = |it: &Disturbance| it.at.distance(new.at) < SAME_PLACE * meter;
        self.0.retain(|it| !it.is_looked_into);
        let same = self.0.iter().position(|it| it.source.is_some() && it.source == new.source);
        match same.or_else(|| self.0.iter().position(is_near)) {
            Some(index) => {
                let old = self.0[index];
                if is_near(&old) && old.weight > new.weight && old.cause != new.cause {
                    new = Disturbance::new(old.cause, new.at, new.time, old.weight);
                }
                self.0[index] = new;
            }
            None => self.0.push(new),
        }
        self.rank(now);
        self.0.truncate(limits::DISTURBANCES);
        is_urgent
    }

    /// Takes them as they were saved.
    pub(crate) fn restore(&mut self, saved: impl Iterator<Item = Disturbance>) {
        self.0 = saved.take(limits::DISTURBANCES).collect();
    }

    fn rank(&mut self, now: f64) {
        self.0.sort_by(|a, b| urgency(b, now).total_cmp(&urgency(a, now)));
    }

    /// Marks the first as investigated. Later steps can still use it, until [`Self::settle`].
    pub(crate) fn look_into_first(&mut self) {
        self.0.iter_mut().take(1).for_each(|it| it.is_looked_into = true);
    }

    /// Marks the glimpse of a target that is now known.
    pub(crate) fn explain_glimpse(&mut self, target: AgentId) {
        let is_it = |it: &&mut Disturbance| it.cause == Cause::Glimpse && it.source == Some(target);
        self.0.iter_mut().filter(is_it).for_each(|it| it.is_looked_into = true);
    }

    #[inline]
    pub(crate) fn settle(&mut self, now: f64) {
        if !self.0.is_empty() {
            self.0.retain(|it| !it.is_looked_into);
            self.rank(now);
        }
    }

    /// Forgets the old ones, but with `keeps_first` not the first.
    #[inline]
    pub(crate) fn fade(&mut self, memory: f64, now: f64, mut keeps_first: bool) {
        let lasts = |it: &Disturbance| memory * if it.is_evidence() { EVIDENCE_LASTS } else { 1.0 };
        self.0.retain(|it| std::mem::take(&mut keeps_first) || now - it.time <= lasts(it));
    }
}
