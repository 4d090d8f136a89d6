//! Twitching from side to side, or back and forth.

use std::collections::VecDeque;

use foeman::DVec2;
use glam::Vec3Swizzles;

use super::{Issues, Mistake, Step, issues::Symptom};

const VIBRATION: Symptom = Symptom {
    kind: Mistake::FlipFlop,
    cure: "two pulls take turns to win: commit to a side or a target for half a second at least",
};

/// The least swing that is seen, in degrees and in radii.
const SWING_DEGREES: f64 = 12.0;
const SWING_RADII: f64 = 0.15;
/// Seconds within which its swings back are counted.
const WITHIN: f64 = 2.0;

#[derive(Default)]
pub(super) struct Vibration {
    facing: Reversals,
    place: Reversals,
}

#[derive(Default)]
struct Reversals {
    /// The movement since the last that was large enough to be seen, and that one.
    pending: DVec2,
    last: DVec2,
    times: VecDeque<f64>,
}

impl Vibration {
    pub(super) fn watch(&mut self, step: &Step, time: f64, issues: &mut Issues) {
        let moved = (step.me.at - step.from).xz() / (SWING_RADII * step.radius);
        let turned = DVec2::X * (step.turn / SWING_DEGREES);
        let reversals = issues.thresholds.flip_flop_reversals;
        let swings = [
            (self.facing.add(turned, time, reversals), "twitches from side to side"),
            (self.place.add(moved, time, reversals), "jerks back and forth"),
        ];
        for (since, what) in swings {
            let Some(since) = since else { continue };
            let evidence = format!("{what}, {reversals} times in {:.1} s", time - since);
            issues.add(VIBRATION.seen(step.me.who, [since, time], step.me.at, evidence));
        }
    }
}

impl Reversals {
    /// Takes a movement in least swings. If it is vibrating, gives the time since when.
    fn add(&mut self, movement: DVec2, time: f64, reversals: usize) -> Option<f64> {
        self.pending += movement;
        if self.pending.length_squared() < 1.0 {
            return None;
        }
        let swing = std::mem::take(&mut self.pending).normalize();
        if std::mem::replace(&mut self.last, swing).dot(swing) > -0.5 {
            return None;
        }
        self.times.push_back(time);
        let full = self.times.len() == reversals;
        self.times.pop_front_if(|_| full).filter(|first| time - first <= WITHIN)
    }
}
