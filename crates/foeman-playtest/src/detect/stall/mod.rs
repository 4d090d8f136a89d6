//! An agent that has somewhere to go and gets no nearer: it pushes at a wall, is part of a
//! deadlock, does nothing, or waits with good reason.

mod jam;
mod way;

use foeman::{DVec2, DVec3, nav::Search};
use glam::Vec3Swizzles;

use super::{Frame, Issues, Mistake, Motion, Sample, Step, issues::Symptom};
use crate::{scenario::Thresholds, words::figure};
use way::Way;

/// Seconds between judgements.
const CHECK_INTERVAL: f64 = 0.5;
/// Seconds without gain after which it has stalled, and within which it counts as getting on.
const STALLED_AFTER: f64 = 1.0;
const FLOWS_FOR: f64 = 3.0;
/// Radii that are a gain along its way; in any direction; and so far that it has other plans.
const GAIN: f64 = 0.5;
const MOVE: f64 = 1.0;
const DETOUR: f64 = 5.0;
/// Radii a second of movement that show it to be walking on the spot.
const WALKING_IN_PLACE: f64 = 0.05;

/// What is wrong, if anything.
#[derive(Clone, Copy, PartialEq)]
enum Fault {
    Deadlock,
    Moonwalking,
    Standing,
}

#[derive(Default)]
pub(super) struct Stalls {
    /// By subject.
    all: Vec<Stall>,
    next_check: f64,
    search: Search,
}

#[derive(Default)]
struct Stall {
    /// Where and when it last gained, or began to try.
    anchor: DVec3,
    since: f64,
    gained: Option<f64>,
    /// Where it is trying to go, if that is known.
    aim: Option<DVec3>,
    is_trying: bool,
    /// Found once it has stalled.
    way: Option<Way>,
    /// Its facing, or the way that it last moved if it has none or is watching something.
    heading: DVec2,
    /// The length of its steps since the last check.
    walked: f64,
    record: Option<FaultRecord>,
}

/// The faults seen during one stall. A jam shifts, so the fault that was seen most is the one reported.
struct FaultRecord {
    during: [f64; 2],
    at: DVec3,
    left: Option<f64>,
    /// Seconds at fault less seconds excused: now, and at most.
    at_fault: f64,
    worst: f64,
    /// The number of checks that found each fault.
    checks: [u32; 3],
}

impl Stalls {
    pub(super) fn restart(&mut self, me: &Sample, time: f64, issues: &mut Issues) {
        self.all.resize_with(self.all.len().max(me.who + 1), Stall::default);
        let stall = &mut self.all[me.who];
        stall.restart(me, time, issues);
        (stall.is_trying, stall.gained) = (false, (me.motion == Motion::Carried).then_some(time));
    }

    pub(super) fn watch(&mut self, step: &Step, frame: &Frame, issues: &mut Issues) {
        let (me, stall) = (step.me, &mut self.all[step.me.who]);
        let says_so = matches!(
            me.motion,
            Motion::Planning | Motion::Going | Motion::MakingWay | Motion::WaitingFor(_)
        );
        let can_move = frame.subject(me).top_speed * FLOWS_FOR > step.radius;
        let is_trying = can_move && (step.open_goal.is_some() || says_so);
        if is_trying != stall.is_trying || step.has_new_goal {
            stall.restart(me, frame.time - step.seconds, issues);
        }
        stall.is_trying = is_trying;
        stall.aim =
            step.open_goal.or(me.bound_for).or_else(|| frame.target_of(me).map(|target| target.at));
        stall.walked += step.length();

        let moved = (me.at - stall.anchor).xz() / step.radius;
        let has_gained = match stall.way.as_ref().filter(|_| step.open_goal.is_some()) {
            _ if frame.is_aloft(me) => me.at.distance(stall.anchor) / step.radius > MOVE,
            Some(way) => moved.dot(way.direction) > GAIN || moved.length() > DETOUR,
            None => moved.length() > MOVE,
        };
        if has_gained {
            stall.restart(me, frame.time, issues);
            (stall.gained, stall.heading) = (Some(frame.time), moved.normalize_or(stall.heading));
        }
        // One that watches something may go any way, whichever way it faces.
        let walks = || (me.at - step.from).xz().try_normalize();
        let heading = if me.watches.is_some() { walks() } else { me.facing };
        stall.heading = heading.unwrap_or(stall.heading);
    }

    pub(super) fn judge(&mut self, frame: &Frame, issues: &mut Issues) {
        if frame.time < self.next_check {
            return;
        }
        let seconds = (frame.time - (self.next_check - CHECK_INTERVAL)).min(super::LONGEST_GAP);
        self.next_check = frame.time + CHECK_INTERVAL;
        self.all.resize_with(frame.subjects.len(), Stall::default);
        for me in frame.samples {
            let stall = &mut self.all[me.who];
            let is_stale = stall.way.as_ref().is_none_or(|way| way.is_stale(me, frame));
            if stall.is_stalled(me, frame.time) && is_stale {
                stall.way = Some(Way::find(me, stall.aim, stall.heading, frame, &mut self.search));
            }
        }
        let faults = jam::faults(&self.all, frame, WALKING_IN_PLACE * seconds);
        for (me, fault) in frame.samples.iter().zip(faults) {
            self.all[me.who].record(me, fault, [seconds, frame.time], &issues.thresholds);
        }
        let gone = self.all.iter_mut().enumerate().filter(|(who, _)| frame.find(*who).is_none());
        gone.for_each(|(who, stall)| stall.close(who, issues));
    }

    pub(super) fn forget(&mut self, who: usize, issues: &mut Issues) {
        if let Some(stall) = self.all.get_mut(who) {
            std::mem::take(stall).close(who, issues);
        }
    }

    /// Reports the stalls that are still going on.
    pub(super) fn report_all(&self, issues: &mut Issues) {
        self.all.iter().enumerate().for_each(|(who, stall)| stall.report(who, issues));
    }
}

impl Stall {
    fn restart(&mut self, me: &Sample, time: f64, issues: &mut Issues) {
        self.close(me.who, issues);
        (self.anchor, self.since, self.way) = (me.at, time, None);
    }

    /// One that waits for its route has not stalled, however long the queue of searches is.
    fn is_stalled(&self, me: &Sample, time: f64) -> bool {
        self.is_trying && me.motion != Motion::Planning && time - self.since >= STALLED_AFTER
    }

    fn is_flowing(&self, time: f64) -> bool {
        self.gained.is_some_and(|gained| time - gained < FLOWS_FOR)
    }

    fn record(
        &mut self,
        me: &Sample,
        fault: Option<Fault>,
        [seconds, time]: [f64; 2],
        thresholds: &Thresholds,
    ) {
        self.walked = 0.0;
        let Some(fault) = fault else {
            if let Some(record) = &mut self.record {
                record.at_fault = (record.at_fault - seconds).max(0.0);
            }
            self.record
                .take_if(|record| record.at_fault == 0.0 && !record.is_confirmed(thresholds));
            return;
        };
        let record = self.record.get_or_insert_with(|| FaultRecord {
            during: [self.since.max(time - STALLED_AFTER - seconds), time],
            at: me.at,
            left: self.way.as_ref().and_then(|way| way.length),
            at_fault: 0.0,
            worst: 0.0,
            checks: [0; 3],
        });
        record.during[1] = time;
        record.at_fault += seconds;
        record.worst = record.worst.max(record.at_fault);
        record.checks[fault as usize] += 1;
    }

    fn close(&mut self, who: usize, issues: &mut Issues) {
        self.report(who, issues);
        self.record = None;
    }

    fn report(&self, who: usize, issues: &mut Issues) {
        let Some(record) = self.record.as_ref().filter(|it| it.is_confirmed(&issues.thresholds))
        else {
            return;
        };
        let (symptom, what) = record.fault().symptom();
        let left = record.left.map(|left| format!(", with {} still to go", figure(left)));
        let evidence = format!("{what}{}", left.unwrap_or_default());
        issues.add(symptom.seen(who, record.during, record.at, evidence));
    }
}

impl FaultRecord {
    fn fault(&self) -> Fault {
        let faults = [Fault::Standing, Fault::Moonwalking, Fault::Deadlock];
        let commonest = faults.into_iter().max_by_key(|&fault| self.checks[fault as usize]);
        commonest.unwrap_or(Fault::Standing)
    }

    fn is_confirmed(&self, thresholds: &Thresholds) -> bool {
        self.worst >= self.fault().patience(thresholds)
    }
}

impl Fault {
    /// Seconds for which a stalled agent may show this fault before it is reported. By its first
    /// check it has been at fault for one more interval.
    fn patience(self, thresholds: &Thresholds) -> f64 {
        let seconds = match self {
            Self::Deadlock => thresholds.deadlock_seconds,
            Self::Moonwalking => thresholds.moonwalking_seconds,
            Self::Standing => thresholds.doing_nothing_seconds,
        };
        seconds - CHECK_INTERVAL
    }

    fn symptom(self) -> (Symptom, &'static str) {
        match self {
            Self::Deadlock => (DEADLOCK, "is held up by others that are not getting on either"),
            Self::Moonwalking => (MOONWALKING, "faces a wall that it touches, and gets no further"),
            Self::Standing => (STANDING, "stands with nothing in its way"),
        }
    }
}

pub(super) const DEADLOCK: Symptom = Symptom {
    kind: Mistake::Deadlock,
    cure: "give one side right of way and have the other back out and wait clear of the gap, or widen the gap",
};
const MOONWALKING: Symptom = Symptom {
    kind: Mistake::Moonwalking,
    cure: "plan with the same shape that collides, and stop or plan again when a move is refused",
};
const STANDING: Symptom = Symptom {
    kind: Mistake::DoingNothing,
    cure: "see whether its path search fails or its order is dropped, and give it something to do in that case",
};
