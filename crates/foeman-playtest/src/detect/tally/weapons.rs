//! A weapon that is used and never does harm.

use std::collections::BTreeMap;

use foeman::{Attack, Name};

use super::FirstCase;
use crate::{
    Figure,
    detect::{Finding, Mistake, issues::Symptom},
    words::{count, figure},
};

/// Attacks that prove a cause in which luck has no part.
const CERTAIN: u64 = 3;
/// A lower accuracy counts as this, so that 40 attacks in vain are always enough.
const LEAST_ACCURACY: f64 = 0.25;
/// Seconds of flight beyond which a shot is too slow to be waited for.
const LONGEST_FLIGHT: f64 = 5.0;

/// By personality and weapon.
#[derive(Clone, Debug, Default)]
pub(in crate::detect) struct Weapons(BTreeMap<(Name, Name), Record>);

#[derive(Clone, Debug, Default)]
struct Record {
    first_case: Option<FirstCase>,
    attacks: u64,
    expected_hits: f64,
    /// Blows that struck an enemy and did no damage, and shots too slow to be waited for.
    absorbed: u64,
    slow: u64,
    /// Swings that met nobody.
    dodged: u64,
    has_harmed: bool,
    /// The highest among its attacks.
    damage: f64,
    accuracy: f64,
}

impl Weapons {
    /// A shot that is fired too late to land in the `seconds_left` of the run is not counted.
    pub(in crate::detect) fn attack(
        &mut self,
        by: &Figure,
        blow: &Attack,
        time: f64,
        seconds_left: f64,
    ) {
        let flight = blow.shot.map_or(0.0, |shot| shot.seconds);
        let is_counted = flight.min(LONGEST_FLIGHT) <= seconds_left;
        let Some(record) = self.record(by, &blow.weapon).filter(|_| is_counted) else { return };
        FirstCase::update(&mut record.first_case, &by.name, by.at, time);
        record.attacks += 1;
        record.expected_hits += blow.accuracy.max(LEAST_ACCURACY);
        record.slow += u64::from(flight > LONGEST_FLIGHT);
        // Staggering is all that a weapon without damage is meant to do.
        record.has_harmed |= blow.damage == 0.0 && blow.stagger > 0.0;
        record.damage = record.damage.max(blow.damage);
        record.accuracy = record.accuracy.max(blow.accuracy);
    }

    /// A swing has met nobody.
    pub(in crate::detect) fn dodge(&mut self, by: &Figure, weapon: &Name, time: f64) {
        if let Some(record) = self.record(by, weapon) {
            FirstCase::update(&mut record.first_case, &by.name, by.at, time);
            (record.attacks, record.dodged) = (record.attacks + 1, record.dodged + 1);
            record.expected_hits += LEAST_ACCURACY;
        }
    }

    /// A blow has struck an enemy, for `damage` after armor.
    pub(in crate::detect) fn hit(&mut self, by: &Figure, weapon: &Name, damage: f64) {
        if let Some(record) = self.record(by, weapon) {
            record.has_harmed |= damage > 0.0;
            record.absorbed += u64::from(damage == 0.0);
        }
    }

    fn record(&mut self, by: &Figure, weapon: &Name) -> Option<&mut Record> {
        Some(self.0.entry((by.personality.clone()?, weapon.clone())).or_default())
    }

    pub(super) fn add(&mut self, other: Self, run: usize) {
        for (key, more) in other.0 {
            let record = self.0.entry(key).or_default();
            FirstCase::merge(&mut record.first_case, more.first_case, run);
            record.attacks += more.attacks;
            record.expected_hits += more.expected_hits;
            record.absorbed += more.absorbed;
            record.slow += more.slow;
            record.dodged += more.dodged;
            record.has_harmed |= more.has_harmed;
            record.damage = record.damage.max(more.damage);
            record.accuracy = record.accuracy.max(more.accuracy);
        }
    }

    /// Each with its run, and whether it explains its personality's lack of progress.
    pub(super) fn findings(&self, least_hits: f64) -> impl Iterator<Item = (usize, Finding, bool)> {
        self.0.iter().filter_map(move |((personality, weapon), record)| {
            let (first_case, (cause, cure)) =
                (record.first_case.as_ref()?, record.cause(least_hits)?);
            let attacks = count(record.attacks, "attack");
            let evidence =
                format!("does no harm with {personality}'s {weapon} in {attacks}: {cause}");
            let symptom = Symptom { kind: Mistake::HarmlessWeapon, cure };
            Some((first_case.run, first_case.finding(symptom, personality, evidence), true))
        })
    }
}

impl Record {
    /// Why it is harmless and what would help, if that is proven. Luck explains 10 expected hits
    /// without one once in 20,000 times.
    fn cause(&self, least_hits: f64) -> Option<(String, &'static str)> {
        Some(if self.has_harmed || self.attacks < CERTAIN {
            return None;
        } else if self.dodged == self.attacks {
            let cure = "raise `track_until`, or give it more `lunge`, `range` or `cone`";
            (self.expected_hits >= least_hits).then(|| ("each is dodged".to_owned(), cure))?
        } else if self.damage == 0.0 {
            ("its damage is 0".to_owned(), "give the weapon some `damage`")
        } else if self.accuracy == 0.0 {
            ("its accuracy is 0".to_owned(), "raise the weapon's `accuracy`")
        } else if self.absorbed >= CERTAIN {
            (
                format!("armor stops all of its {} damage", figure(self.damage)),
                "raise `damage` above the target's `armor`, or add the factor `weapon.damage > target.armor` and another way to fight",
            )
        } else if self.slow == self.attacks {
            let cure = "raise `projectile.speed`, which is in the game's units a second";
            (format!("each shot takes over {LONGEST_FLIGHT} s to arrive"), cure)
        } else if self.expected_hits >= least_hits {
            (
                "they miss".to_owned(),
                "raise `accuracy`, `projectile.speed` or `projectile.lead`, or let it fight from nearer",
            )
        } else {
            return None;
        })
    }
}
