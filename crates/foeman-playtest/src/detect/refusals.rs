//! Attacks that the rules refuse again and again.

use foeman::{DVec3, Refusal};

use super::{Issues, Mistake, issues::Symptom};

/// Refusals are in a row with no blow between them, and each within this many seconds of the last.
const WITHIN: f64 = 6.0;
/// Fewer seconds of them than this are a passing hindrance.
const SHORTEST: f64 = 5.0;

#[derive(Default)]
pub(super) struct Refusals {
    count: u32,
    during: [f64; 2],
}

impl Refusals {
    pub(super) fn add(
        &mut self,
        (who, at): (usize, DVec3),
        weapon: &str,
        reason: Refusal,
        time: f64,
        issues: &mut Issues,
    ) {
        let (why, cure) = match reason {
            Refusal::OutOfRange => (
                "out of range",
                "its target leaves during the wind-up: shorten `windup`, or raise the weapon's `range` or the agent's speed",
            ),
            Refusal::OutOfSight => (
                "out of sight",
                "shorten `windup`, or add a behavior that closes in while `target.visible` is 0",
            ),
            Refusal::NotFacing => {
                ("not facing its target", "widen the weapon's `cone`, or let the agent turn faster")
            }
            Refusal::AllyInLine => {
                ("an ally in the line", "let it move to a clear line, or set `hold_fire = false`")
            }
            Refusal::NoAmmo => ("no ammo", "add the factor `weapon.ammo > 0` to its score"),
            _ => return,
        };
        if self.count == 0 || time - self.during[1] > WITHIN {
            *self = Self { count: 0, during: [time; 2] };
        }
        (self.count, self.during[1]) = (self.count + 1, time);
        if self.count >= issues.thresholds.refused_attacks && time - self.during[0] >= SHORTEST {
            let evidence = format!("has {weapon} refused {} times in a row: {why}", self.count);
            let symptom = Symptom { kind: Mistake::RefusedAttacks, cure };
            issues.add(symptom.seen(who, self.during, at, evidence));
        }
    }
}
