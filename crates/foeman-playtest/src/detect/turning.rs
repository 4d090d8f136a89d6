//! Turning the long way round, and spinning on the spot.

use foeman::DVec3;
use glam::Vec3Swizzles;

use super::{Frame, Issues, Mistake, Motion, Step, issues::Symptom};

const LONG_TURN: Symptom = Symptom {
    kind: Mistake::LongTurn,
    cure: "choose the side by the sign of the cross product of facing and aim, not by subtracting angles",
};
const SPIN: Symptom = Symptom {
    kind: Mistake::Overshoot,
    cure: "it aims at a point that it stands on or cannot turn into: widen the arrival distance, and slow down to turn",
};

/// Degrees a second below which it is not turning.
const SLOWEST: f64 = 15.0;
/// Seconds that a turn may pause, as it does when a game turns less often than it logs.
const LONGEST_PAUSE: f64 = 0.12;
/// One that sets off as it turns must turn a little further, to aim from where it then is.
const ARC_ALLOWANCE: f64 = 45.0;
/// Degrees a second above which turning round and round is not looking about.
const SPIN_RATE: f64 = 150.0;
/// Radii within which no bend of its route can account for a turn, within which it spins on the
/// spot, and within which it runs a turning circle.
const PIVOT: f64 = 1.0;
const SPOT: f64 = 2.5;
const CIRCLE: f64 = 12.0;
/// A gap of this many radii to another body gives it reason to turn any way: moving, and standing.
const JOSTLED: f64 = 2.5;
const HEMMED_IN: f64 = 0.5;
/// The cosine within which it looks at its target: 45 degrees.
const WATCHING: f64 = std::f64::consts::FRAC_1_SQRT_2;

#[derive(Default)]
pub(super) struct Turning(Option<Sweep>);

/// An unbroken turn to one side.
struct Sweep {
    during: [f64; 2],
    start: DVec3,
    degrees: f64,
    /// The farthest that it got from the start, in radii.
    extent: f64,
    /// Seconds for which it kept its target before it.
    watching: f64,
    has_errand: bool,
    /// It had somewhere to go or somebody to face, and so was not just looking about.
    has_purpose: bool,
    is_jostled: bool,
}

impl Turning {
    /// Says whether a turn has just begun.
    pub(super) fn watch(&mut self, step: &Step, frame: &Frame, issues: &mut Issues) -> bool {
        // In a side view a body flips, and so has no way round to choose.
        let is_turning = step.turn.abs() >= SLOWEST * step.seconds && !frame.level.is_side_view();
        let has_new_aim = step.has_new_goal || step.has_new_aim || step.left.is_some();
        let is_over = |sweep: &mut Sweep| match is_turning {
            true => has_new_aim || sweep.degrees * step.turn < 0.0,
            false => has_new_aim || frame.time - sweep.during[1] > LONGEST_PAUSE,
        };
        if let Some(sweep) = self.0.take_if(is_over) {
            sweep.judge_length(step, frame, issues);
        }
        let begins = is_turning && self.0.is_none();
        if is_turning {
            let sweep = self.0.get_or_insert_with(|| Sweep::begin(step, frame.time));
            sweep.extend(step, frame, issues.thresholds.long_turn_degrees);
            sweep.judge_spin(step, issues);
        }
        begins
    }
}

impl Sweep {
    fn begin(step: &Step, time: f64) -> Self {
        Self {
            during: [time - step.seconds, time],
            start: step.from,
            degrees: 0.0,
            extent: 0.0,
            watching: 0.0,
            has_errand: false,
            has_purpose: false,
            is_jostled: false,
        }
    }

    fn extend(&mut self, step: &Step, frame: &Frame, long_turn: f64) {
        let me = step.me;
        let aim = frame.target_of(me).and_then(|target| (target.at - me.at).xz().try_normalize());
        let is_watching =
            aim.zip(me.facing).is_some_and(|(aim, facing)| aim.dot(facing) > WATCHING);
        self.during[1] = frame.time;
        self.degrees += step.turn;
        self.extent = self.extent.max(me.at.distance(self.start) / step.radius);
        self.watching += if is_watching { step.seconds } else { 0.0 };
        self.has_errand |= step.open_goal.is_some();
        self.has_purpose |=
            self.has_errand || is_watching || matches!(me.motion, Motion::Planning | Motion::Going);
        let gap = if self.extent > HEMMED_IN { JOSTLED } else { HEMMED_IN };
        self.is_jostled = self.is_jostled
            || matches!(me.motion, Motion::MakingWay | Motion::WaitingFor(_))
            || self.degrees.abs() > long_turn / 2.0 && frame.neighbours(me, gap).next().is_some();
    }

    fn seconds(&self) -> f64 {
        self.during[1] - self.during[0]
    }

    fn is_excused(&self) -> bool {
        self.is_jostled || self.watching > self.seconds() / 2.0
    }

    fn judge_spin(&self, step: &Step, issues: &mut Issues) {
        let (degrees, seconds) = (self.degrees.abs(), self.seconds());
        let is_aimless = self.has_errand || degrees > SPIN_RATE * seconds;
        if degrees >= issues.thresholds.overshoot_degrees
            && self.extent <= SPOT
            && is_aimless
            && !self.is_excused()
        {
            let evidence = format!("spins on the spot, {degrees:.0} degrees in {seconds:.1} s");
            issues.add(SPIN.seen(step.me.who, self.during, self.start, evidence));
        }
    }

    fn judge_length(&self, step: &Step, frame: &Frame, issues: &mut Issues) {
        let degrees = self.degrees.abs();
        let least = issues.thresholds.long_turn_degrees + ARC_ALLOWANCE * self.extent.min(1.0);
        let is_long = (least..issues.thresholds.overshoot_degrees).contains(&degrees);
        let had_room =
            || self.has_errand && self.extent <= CIRCLE && self.is_in_the_open(step, frame);
        if is_long && self.has_purpose && !self.is_excused() && (self.extent <= PIVOT || had_room())
        {
            let short = (degrees - 360.0).abs();
            let evidence = format!("turns {degrees:.0} degrees where {short:.0} would do");
            issues.add(LONG_TURN.seen(step.me.who, self.during, self.start, evidence));
        }
    }

    /// Whether it could have walked straight to where the turn ended, with no wall or costly ground
    /// to go round.
    fn is_in_the_open(&self, step: &Step, frame: &Frame) -> bool {
        frame.footing(step.me, self.start).is_some_and(|(surface, start)| {
            let ray = surface.ray(start, step.me.at.xz(), &frame.subject(step.me).access);
            let is_plain = ray.wall.is_none() && ray.extra_cost == 0.0;
            is_plain && frame.distance(step.me, ray.end.point()).is_finite()
        })
    }
}
