//! Agents that keep moving and never get nearer: a jam that churns, or one that paces to and fro.

use foeman::{
    DVec3,
    nav::{Path, PathStatus, Query, Search},
};

use super::{Frame, Issues, Mistake, Sample, Step, issues::Symptom, stall::DEADLOCK};
use crate::words::figure;

const PACING: Symptom = Symptom {
    kind: Mistake::FlipFlop,
    cure: "it keeps changing its route: hold to one until another is clearly better",
};

/// Seconds between measurements of the way that is left.
const CHECK_INTERVAL: f64 = 1.5;
/// It mills when it walks this many radii in `milling_seconds`, and nobody near it gets on.
const WALKED: f64 = 20.0;
/// Radii by which it must beat its nearest approach. A jam shifts its members by less.
const GAIN: f64 = 8.0;
/// One that is too slow for that gets on if this share of its steps leads one way.
const STEADY: f64 = 0.8;
/// Radii within which others are part of its trouble. One that strays so far is going round.
const AROUND: f64 = 30.0;
/// Radii from a goal within which another body takes the room there.
const AT_GOAL: f64 = 4.0;

#[derive(Default)]
pub(super) struct Milling {
    /// By subject.
    records: Vec<Record>,
    next_check: f64,
    search: Search,
    path: Path,
}

#[derive(Clone, Copy, Default)]
struct Record {
    open_goal: Option<DVec3>,
    /// Where and when it last got nearer than ever, and how far it has walked since.
    at: DVec3,
    since: f64,
    walked: f64,
    /// The least distance to its goal in a straight line, and on foot.
    straight: f64,
    on_foot: Option<f64>,
}

impl Milling {
    pub(super) fn watch(&mut self, step: &Step, time: f64) {
        let me = step.me;
        self.records.resize(self.records.len().max(me.who + 1), Record::default());
        let record = &mut self.records[me.who];
        if step.has_new_goal || record.open_goal.is_some() != step.open_goal.is_some() {
            let straight = step.open_goal.map_or(0.0, |goal| goal.distance(me.at));
            *record = Record { straight, on_foot: None, ..record.renewed(me, time) };
        }
        record.open_goal = step.open_goal;
        record.walked += step.length();
    }

    pub(super) fn judge(&mut self, frame: &Frame, issues: &mut Issues) {
        if frame.time < self.next_check {
            return;
        }
        self.next_check = frame.time + CHECK_INTERVAL;
        self.records.resize(frame.subjects.len(), Record::default());
        frame.samples.iter().for_each(|me| self.measure(me, frame));
        let patience = issues.thresholds.milling_seconds;
        for me in frame.samples {
            let record = self.records[me.who];
            let Some(symptom) = record.on_foot.and_then(|_| self.symptom(me, frame, patience))
            else {
                continue;
            };
            let evidence = format!(
                "mills about for a distance of {}, and gets no nearer its goal",
                figure(record.walked)
            );
            issues.add(symptom.seen(me.who, [record.since, frame.time], record.at, evidence));
        }
    }

    pub(super) fn forget(&mut self, who: usize) {
        if let Some(record) = self.records.get_mut(who) {
            *record = Record::default();
        }
    }

    fn measure(&mut self, me: &Sample, frame: &Frame) {
        let (record, radius) = (&mut self.records[me.who], frame.radius(me));
        let Some(goal) = record.open_goal else { return };
        let straight = goal.distance(me.at);
        if straight < record.straight - GAIN * radius || me.at.distance(record.at) > AROUND * radius
        {
            let straight = straight.min(record.straight);
            *record = Record { straight, on_foot: None, ..record.renewed(me, frame.time) };
            return;
        }
        let Some((surface, from)) = frame.footing(me, me.at) else { return };
        let query = Query::new(from, goal, &frame.subject(me).access);
        self.search.find(surface, &query, &mut self.path);
        let on_foot = (self.path.status == PathStatus::Complete).then(|| self.path.length());
        match (on_foot, record.on_foot) {
            (Some(_), None) => record.on_foot = on_foot,
            (Some(now), Some(least)) if now > least - GAIN * radius => {}
            _ => *record = Record { on_foot, ..record.renewed(me, frame.time) },
        }
    }

    fn symptom(&self, me: &Sample, frame: &Frame, patience: f64) -> Option<Symptom> {
        let (record, radius) = (&self.records[me.who], frame.radius(me));
        let is_stale = |record: &Record| frame.time - record.since >= patience;
        let has_come_back = record.walked > WALKED * radius + me.at.distance(record.at);
        let goal = record.open_goal.filter(|_| is_stale(record) && has_come_back)?;
        let gets_on = |other: &Sample| {
            let its = &self.records[other.who];
            let is_steady = other.at.distance(its.at) > radius + STEADY * its.walked;
            !is_stale(its) || its.open_goal.is_some() && is_steady
        };
        let mut is_alone = true;
        for other in frame.near(record.at, AROUND * radius).filter(|other| other.who != me.who) {
            let takes_the_room = frame.distance(other, goal) < AT_GOAL * radius
                && self.records[other.who].open_goal.is_none();
            if frame.subject(other).is_player || takes_the_room || gets_on(other) {
                return None;
            }
            is_alone &= frame.distance(other, record.at) > AROUND * radius / 2.0;
        }
        // Near its goal it is orbiting or overshooting, which has a detector of its own.
        let is_far = record.straight > AT_GOAL * radius;
        is_far.then_some(if is_alone { PACING } else { DEADLOCK })
    }
}

impl Record {
    fn renewed(self, me: &Sample, time: f64) -> Self {
        Self { at: me.at, since: time, walked: 0.0, ..self }
    }
}
