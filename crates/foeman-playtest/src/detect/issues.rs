//! Turns what the detectors see into one finding for each cause.

use std::collections::BTreeMap;

use foeman::DVec3;

use super::{Finding, Findings, Mistake, frame::Subject};
use crate::{limits::MAX_FINDINGS, scenario::Thresholds};

/// Seconds within which a mistake that comes again is still the same one.
const SAME_WITHIN: f64 = 3.0;
/// Seconds by which a finding reaches further when it explains another.
const EXPLAINS_WITHIN: f64 = 1.0;
/// Radii within which deadlocks at one time are one jam.
const JAM_RADII: f64 = 40.0;

/// A kind of mistake as one detector sees it, with what would help.
#[derive(Clone, Copy)]
pub(super) struct Symptom {
    pub(super) kind: Mistake,
    pub(super) cure: &'static str,
}

#[derive(Clone)]
pub(super) struct Entry {
    pub(super) symptom: Symptom,
    pub(super) who: usize,
    pub(super) others: Vec<usize>,
    pub(super) during: [f64; 2],
    pub(super) at: DVec3,
    pub(super) evidence: String,
}

#[derive(Clone, Default)]
pub(super) struct Issues {
    /// What a detector must see before it adds an entry.
    pub(super) thresholds: Thresholds,
    entries: Vec<Entry>,
    latest: BTreeMap<(usize, Mistake), usize>,
    omitted: u64,
}

impl Symptom {
    pub(super) fn seen(self, who: usize, during: [f64; 2], at: DVec3, evidence: String) -> Entry {
        Entry { symptom: self, who, others: Vec::new(), during, at, evidence }
    }
}

impl Issues {
    pub(super) fn new(thresholds: Thresholds) -> Self {
        Self { thresholds, ..Self::default() }
    }

    pub(super) fn add(&mut self, entry: Entry) {
        let key = (entry.who, entry.symptom.kind);
        let latest = self.latest.get(&key).map(|&index| &mut self.entries[index]);
        if let Some(latest) = latest.filter(|it| entry.during[0] <= it.during[1] + SAME_WITHIN) {
            latest.during[1] = latest.during[1].max(entry.during[1]);
        } else if self.entries.len() < MAX_FINDINGS {
            self.latest.insert(key, self.entries.len());
            self.entries.push(entry);
        } else {
            self.omitted += 1;
        }
    }

    /// The same for a mistake whose evidence grows as it goes on.
    pub(super) fn revise(&mut self, entry: Entry) {
        let latest = self.latest.get(&(entry.who, entry.symptom.kind));
        let latest = latest.map(|&index| &mut self.entries[index]);
        if let Some(latest) = latest.filter(|it| it.during[0] == entry.during[0]) {
            (latest.symptom, latest.evidence) = (entry.symptom, entry.evidence.clone());
        }
        self.add(entry);
    }

    pub(super) fn names(&self, who: usize) -> bool {
        self.entries.iter().any(|entry| entry.who == who || entry.others.contains(&who))
    }

    pub(super) fn close(mut self, subjects: &[Subject]) -> Findings {
        self.entries.sort_by_key(|entry| entry.who);
        let own = self.entries.chunk_by(|a, b| a.who == b.who);
        let explained = own.flat_map(|own| own.iter().map(|it| it.is_explained_by(own)));
        let mut explained = explained.collect::<Vec<_>>().into_iter();
        self.entries.retain(|_| explained.next() == Some(false));
        self.entries.sort_by(|a, b| a.during[0].total_cmp(&b.during[0]));

        let mut kept: Vec<Entry> = Vec::new();
        for entry in self.entries {
            let reach = JAM_RADII * subjects[entry.who].size.radius;
            match kept.iter_mut().rev().find(|jam| jam.is_same_jam(&entry, reach)) {
                Some(jam) => jam.absorb(entry),
                None => kept.push(entry),
            }
        }
        let list = kept.into_iter().map(|entry| entry.into_finding(subjects)).collect();
        Findings { list, omitted: self.omitted, allowed: 0 }
    }
}

impl Entry {
    /// Whether more specific kinds together last for half of it or more.
    fn is_explained_by(&self, own: &[Self]) -> bool {
        let overlaps = own.iter().filter(|it| it.symptom.kind < self.symptom.kind).map(|it| {
            let from = (it.during[0] - EXPLAINS_WITHIN).max(self.during[0]);
            (it.during[1] + EXPLAINS_WITHIN).min(self.during[1]) - from
        });
        let covered = overlaps.filter(|&seconds| seconds >= 0.0).reduce(|sum, more| sum + more);
        covered.is_some_and(|seconds| 2.0 * seconds >= self.during[1] - self.during[0])
    }

    fn is_same_jam(&self, later: &Self, reach: f64) -> bool {
        [self, later].iter().all(|entry| entry.symptom.kind == Mistake::Deadlock)
            && later.during[0] <= self.during[1] + SAME_WITHIN
            && later.at.distance(self.at) <= reach
    }

    fn absorb(&mut self, other: Self) {
        self.during[1] = self.during[1].max(other.during[1]);
        self.others.extend(other.others.into_iter().chain([other.who]));
    }

    fn into_finding(mut self, subjects: &[Subject]) -> Finding {
        self.others.retain(|&other| other != self.who);
        self.others.sort_unstable();
        self.others.dedup();
        Finding {
            kind: self.symptom.kind,
            agent: subjects[self.who].name.clone(),
            personality: subjects[self.who].personality.clone(),
            others: self.others.iter().map(|&other| subjects[other].name.clone()).collect(),
            from: self.during[0],
            to: self.during[1],
            at: self.at,
            evidence: self.evidence,
            cure: self.symptom.cure,
        }
    }
}
