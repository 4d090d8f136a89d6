//! Finds the common mistakes of game AI in a run, from the sandbox or from any game's pose log.
//!
//! Lengths are counted in each body's radius, so that the game's units make no difference.

mod blank;
mod fight;
mod finding;
mod flip_flop;
mod frame;
mod grid;
mod inspector;
mod issues;
mod lockstep;
mod milling;
mod overshoot;
mod refusals;
mod searches;
mod stall;
mod tally;
mod turning;
mod vibration;
mod waves;

use std::cell::OnceCell;

use foeman::{DVec2, DVec3, Level, Name};
use glam::Vec3Swizzles;

pub(crate) use finding::verdict;
pub use finding::{Finding, Findings};
use frame::Frame;
pub(crate) use frame::{Motion, Sample, Subject};
pub use inspector::Inspector;
use issues::Issues;
pub(crate) use tally::Tally;

use crate::{Mistake, scenario::Thresholds};

/// Seconds of absence after which a subject is watched afresh.
const LONGEST_GAP: f64 = 2.0;
/// A step of more radii than this, at several times the top speed, is a teleport.
const TELEPORT_RADII: f64 = 8.0;
const TELEPORT_SPEEDS: f64 = 4.0;
/// Radii from a goal within which a body has reached it, however fine its `arrival`.
const REACHED_RADII: f64 = 1.25;
/// Radii a second below which a body stands.
const STANDING: f64 = 0.5;

pub(crate) struct Detectors {
    tick_rate: f64,
    subjects: Vec<Subject>,
    places: Vec<usize>,
    watches: Vec<Option<Watch>>,
    stalls: stall::Stalls,
    milling: milling::Milling,
    lockstep: lockstep::Lockstep,
    issues: Issues,
}

/// What the detectors remember of one agent.
#[derive(Default)]
struct Watch {
    time: f64,
    at: DVec3,
    facing: Option<DVec2>,
    behavior: Option<Name>,
    goal: Option<DVec3>,
    bound_for: Option<DVec3>,
    target: Option<usize>,
    watches: Option<DVec3>,
    has_arrived: bool,
    turning: turning::Turning,
    overshoot: overshoot::Overshoot,
    flip_flop: flip_flop::FlipFlop,
    vibration: vibration::Vibration,
    blank: blank::Blank,
    idle_moves: lockstep::IdleMoves,
}

/// What an agent did since it was last seen.
struct Step<'a> {
    me: &'a Sample<'a>,
    radius: f64,
    seconds: f64,
    from: DVec3,
    /// Degrees to the right.
    turn: f64,
    /// The behavior that it left, if it changed. Having none counts as one.
    left: Option<Option<Name>>,
    has_new_goal: bool,
    /// It has another target, or is bound for or watches another place.
    has_new_aim: bool,
    /// Its goal, until it has got there.
    open_goal: Option<DVec3>,
}

impl Step<'_> {
    fn length(&self) -> f64 {
        self.me.at.xz().distance(self.from.xz())
    }

    fn is_standing(&self) -> bool {
        self.length() < STANDING * self.radius * self.seconds
    }
}

impl Detectors {
    pub(crate) fn new(tick_rate: f64, thresholds: Thresholds) -> Self {
        let (subjects, places, watches, stalls, milling, lockstep) = Default::default();
        let issues = Issues::new(thresholds);
        Self { tick_rate, subjects, places, watches, stalls, milling, lockstep, issues }
    }

    /// Gives the number by which samples name it.
    pub(crate) fn add(&mut self, subject: Subject) -> usize {
        self.subjects.push(subject);
        self.places.push(usize::MAX);
        self.watches.push(None);
        self.subjects.len() - 1
    }

    /// Adds one in place of another that is gone for good, so that a long run takes no more room
    /// than a short one. One whom a finding names keeps its number.
    pub(crate) fn replace(&mut self, gone: usize, subject: Subject) -> usize {
        self.stalls.forget(gone, &mut self.issues);
        if self.issues.names(gone) {
            return self.add(subject);
        }
        self.milling.forget(gone);
        (self.subjects[gone], self.watches[gone]) = (subject, None);
        gone
    }

    /// Ticks come in rising order, and may be skipped.
    pub(crate) fn watch(&mut self, tick: u64, level: &Level, samples: &[Sample]) {
        samples.iter().zip(0..).for_each(|(sample, place)| self.places[sample.who] = place);
        let (time, subjects, places) = (tick as f64 / self.tick_rate, &self.subjects, &self.places);
        let frame = &Frame { tick, time, level, subjects, samples, places, grid: OnceCell::new() };
        let issues = &mut self.issues;

        for me in samples.iter().filter(|me| !frame.subject(me).is_player) {
            let watch = self.watches[me.who].get_or_insert_with(|| Watch::begin(me, time));
            let Some(step) = &watch.step(me, frame) else {
                self.stalls.restart(me, time, issues);
                continue;
            };
            let began_to_turn = watch.turning.watch(step, frame, issues);
            watch.overshoot.watch(step, frame, issues);
            watch.flip_flop.watch(step, time, issues);
            watch.vibration.watch(step, time, issues);
            watch.blank.watch(step, frame, issues);
            self.lockstep.watch(&mut watch.idle_moves, step, began_to_turn, tick);
            self.stalls.watch(step, frame, issues);
            self.milling.watch(step, time);
        }
        self.lockstep.judge(frame, issues);
        self.stalls.judge(frame, issues);
        self.milling.judge(frame, issues);
    }

    /// What would be found if the run ended here.
    pub(crate) fn findings(&self) -> Findings {
        let mut issues = self.issues.clone();
        self.stalls.report_all(&mut issues);
        issues.close(&self.subjects)
    }
}

impl Watch {
    fn begin(me: &Sample, time: f64) -> Self {
        let Sample { at, facing, goal, target, .. } = *me;
        Self { time, at, facing, behavior: me.behavior.cloned(), goal, target, ..Self::default() }
    }

    /// None when it has only just appeared, or was moved other than by walking.
    fn step<'a>(&mut self, me: &'a Sample<'a>, frame: &Frame) -> Option<Step<'a>> {
        let (subject, seconds) = (frame.subject(me), frame.time - self.time);
        let radius = subject.size.radius;
        let differ = |old: Option<DVec3>, new: Option<DVec3>| match old.zip(new) {
            Some((old, new)) => old.distance(new) > radius,
            None => old != new,
        };
        let has_new_goal = differ(self.goal, me.goal);
        let is_there =
            |goal| frame.distance(me, goal) <= subject.arrival.max(REACHED_RADII * radius);
        let has_arrived = self.has_arrived && !has_new_goal || me.goal.is_some_and(is_there);

        let longest = (TELEPORT_RADII * radius).max(TELEPORT_SPEEDS * subject.top_speed * seconds);
        let is_continuous =
            seconds > 0.0 && seconds <= LONGEST_GAP && self.at.distance(me.at) <= longest;
        if !is_continuous || me.motion == Motion::Carried {
            *self = Self { has_arrived, ..Self::begin(me, frame.time) };
            return None;
        }
        let turn = self.facing.zip(me.facing).filter(|(old, new)| old != new);
        let has_changed = self.behavior.as_ref() != me.behavior;
        let step = Step {
            me,
            radius,
            seconds,
            from: self.at,
            turn: turn.map_or(0.0, |(old, new)| degrees_between(old, new)),
            left: has_changed.then(|| std::mem::replace(&mut self.behavior, me.behavior.cloned())),
            has_new_goal,
            has_new_aim: differ(std::mem::replace(&mut self.watches, me.watches), me.watches)
                || self.target != me.target
                || differ(self.bound_for, me.bound_for),
            open_goal: me.goal.filter(|_| !has_arrived),
        };
        (self.time, self.at, self.facing, self.bound_for) =
            (frame.time, me.at, me.facing, me.bound_for);
        (self.goal, self.target, self.has_arrived) = (me.goal, me.target, has_arrived);
        Some(step)
    }
}

/// From -180 to 180, positive to the right.
fn degrees_between(from: DVec2, to: DVec2) -> f64 {
    libm::atan2(from.perp_dot(to), from.dot(to)).to_degrees()
}

#[cfg(test)]
mod tests {
    use foeman::{Plan, crowd::BodyDef};

    use super::*;

    #[test]
    fn waiting_for_a_route_is_no_mistake_though_standing_with_one_is() {
        let room = [[0.0, 0.0], [20.0, 0.0], [20.0, 20.0], [0.0, 20.0]].map(DVec2::from);
        let mut level = Level::from_plan(&Plan::new([room])).unwrap();
        let subject = || Subject::new("a0".into(), &BodyDef::default());
        level.prepare(subject().size).unwrap();
        let kinds = |x, motion| {
            let mut detectors = Detectors::new(30.0, Thresholds::default());
            let me = Sample {
                who: detectors.add(subject()),
                at: DVec3::new(x, 0.0, 10.0),
                facing: Some(DVec2::NEG_X),
                behavior: None,
                goal: Some(DVec3::new(15.0, 0.0, 10.0)),
                bound_for: None,
                target: None,
                knows_a_target: false,
                watches: None,
                motion,
            };
            (0..300).for_each(|tick| detectors.watch(tick, &level, &[me]));
            detectors.findings().list.iter().map(|finding| finding.kind).collect::<Vec<_>>()
        };
        for (x, mistake) in [(0.45, Mistake::Moonwalking), (5.0, Mistake::DoingNothing)] {
            assert_eq!(
                (kinds(x, Motion::Planning), kinds(x, Motion::Going)),
                (vec![], vec![mistake])
            );
        }
    }
}
