//! Mistakes that only the sum of all runs can show, since one run may be unlucky: a weapon that
//! never does harm, and a behavior that never wins.

mod behaviors;
mod weapons;

use foeman::{DVec3, Name};

use super::{Finding, Findings, Mistake, issues::Symptom};
use crate::scenario::Thresholds;
pub(super) use behaviors::Behaviors;
pub(super) use weapons::Weapons;

/// The counts of one run, or of several.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    pub(super) behaviors: Behaviors,
    pub(super) weapons: Weapons,
}

/// The first agent in which a mistake showed, which its finding names.
#[derive(Clone, Debug)]
struct FirstCase {
    /// The run's number among those that were added up.
    run: usize,
    agent: Name,
    during: [f64; 2],
    at: DVec3,
}

impl Tally {
    /// Counts in a later run.
    pub(crate) fn add(&mut self, other: Self, run: usize) {
        self.behaviors.add(other.behaviors, run);
        self.weapons.add(other.weapons, run);
    }

    /// Enters each mistake once, in the first run that shows it, and takes out of every run the
    /// findings that it explains.
    pub(crate) fn judge(&self, runs: &mut [&mut Findings], thresholds: &Thresholds) {
        let losers = self.behaviors.findings(thresholds.never_wins_seconds);
        for (run, finding, explains) in
            losers.chain(self.weapons.findings(thresholds.harmless_weapon_hits))
        {
            let is_explained = |it: &Finding| {
                explains && it.kind == Mistake::NoProgress && it.personality == finding.personality
            };
            runs.iter_mut().for_each(|findings| findings.list.retain(|it| !is_explained(it)));
            runs[run].insert(finding);
        }
    }
}

impl FirstCase {
    fn new(agent: &Name, at: DVec3, time: f64) -> Self {
        Self { run: 0, agent: agent.clone(), during: [time; 2], at }
    }

    /// Keeps the first case, and lengthens its time while the mistake shows in it again.
    fn update(first_case: &mut Option<Self>, agent: &Name, at: DVec3, time: f64) {
        let first_case = first_case.get_or_insert_with(|| Self::new(agent, at, time));
        if first_case.agent == *agent {
            first_case.during[1] = time;
        }
    }

    fn merge(first_case: &mut Option<Self>, later: Option<Self>, run: usize) {
        *first_case = first_case.take().or(later.map(|later| Self { run, ..later }));
    }

    fn finding(&self, symptom: Symptom, personality: &Name, evidence: String) -> Finding {
        Finding {
            kind: symptom.kind,
            agent: self.agent.clone(),
            personality: Some(personality.clone()),
            others: Vec::new(),
            from: self.during[0],
            to: self.during[1],
            at: self.at,
            evidence,
            cure: symptom.cure,
        }
    }
}
