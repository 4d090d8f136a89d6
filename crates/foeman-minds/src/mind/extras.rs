//! What a mind keeps for reactions, drift, attitudes, nested steps and evidence, if it uses any.

use foeman_base::AgentId;
use foeman_cast::{Personality, limits};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Extras {
    /// Up to when its stats have drifted.
    pub(crate) drifted_at: Option<f64>,
    /// When each reaction last fired. Those past the end never have.
    pub(crate) fired_at: Vec<f64>,
    pub(crate) attitudes: Vec<HeldAttitudes>,
    pub(crate) frames: Frames,
    /// The serials of the clues that it has found, in order.
    pub(crate) found: Vec<u64>,
}

/// The state of each node that the running step lies within, and of its own, by depth.
pub(crate) type Frames = [Frame; limits::NESTING + 1];

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Frame {
    /// Rounds that are over.
    pub(crate) rounds: u32,
    /// A bit for each option of a choice that has been picked in this round.
    pub(crate) tried: u32,
    /// When a group's `seconds` run out.
    pub(crate) deadline: Option<f64>,
}

/// Each of a personality's attitudes to one body, as they were at `time`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct HeldAttitudes {
    pub(crate) target: AgentId,
    pub(crate) time: f64,
    pub(crate) values: Vec<f64>,
}

impl HeldAttitudes {
    pub(crate) fn value(&self, kind: &Personality, attitude: usize, now: f64) -> f64 {
        let (value, faded) =
            (self.values[attitude], kind.attitudes[attitude].1.fades * (now - self.time));
        (value.abs() - faded).max(0.0).copysign(value)
    }

    fn strength(&self, kind: &Personality, now: f64) -> f64 {
        (0..self.values.len()).map(|attitude| self.value(kind, attitude, now).abs()).sum()
    }
}

impl Extras {
    pub(crate) fn fired_at(&self, reaction: usize) -> f64 {
        self.fired_at.get(reaction).copied().unwrap_or(f64::NEG_INFINITY)
    }

    pub(crate) fn note_firing(&mut self, reaction: usize, time: f64) {
        self.fired_at.resize(self.fired_at.len().max(reaction + 1), f64::NEG_INFINITY);
        self.fired_at[reaction] = time;
    }

    pub(crate) fn attitude(
        &self,
        kind: &Personality,
        (target, attitude): (AgentId, usize),
        now: f64,
    ) -> f64 {
        self.attitudes
            .iter()
            .find(|it| it.target == target)
            .map_or(0.0, |it| it.value(kind, attitude, now))
    }

    pub(crate) fn set_attitude(
        &mut self,
        kind: &Personality,
        (target, attitude): (AgentId, usize),
        value: f64,
        now: f64,
    ) {
        let mut values: Vec<_> =
            (0..kind.attitudes.len()).map(|it| self.attitude(kind, (target, it), now)).collect();
        values[attitude] = value.clamp(-limits::MAGNITUDE, limits::MAGNITUDE);
        self.attitudes.retain(|it| it.target != target && it.strength(kind, now) > 0.0);
        if self.attitudes.len() >= limits::ATTITUDES {
            self.attitudes.sort_by(|a, b| b.strength(kind, now).total_cmp(&a.strength(kind, now)));
            self.attitudes.pop();
        }
        self.attitudes.push(HeldAttitudes { target, time: now, values });
    }

    /// Keeps attitudes by name, and the cooldown of a reaction that is still in its place.
    pub(crate) fn adopt(&mut self, old: &Personality, new: &Personality) {
        let is_same = |index: usize| {
            new.reactions.get(index).is_some_and(|it| it.trigger == old.reactions[index].trigger)
        };
        self.fired_at
            .truncate((0..self.fired_at.len()).take_while(|&index| is_same(index)).count());
        for HeldAttitudes { values, .. } in &mut self.attitudes {
            let carried = |(name, _): &(foeman_base::Name, _)| {
                foeman_cast::position(&old.attitudes, name).map_or(0.0, |was| values[was])
            };
            *values = new.attitudes.iter().map(carried).collect();
        }
        self.drifted_at = self.drifted_at.filter(|_| !new.per_second.is_empty());
    }

    /// Whether state from a save fits a personality.
    pub(crate) fn is_sound(&self, kind: &Personality) -> bool {
        self.fired_at.len() <= kind.reactions.len()
            && self.attitudes.len() <= limits::ATTITUDES
            && self
                .attitudes
                .iter()
                .all(|it| it.values.len() == kind.attitudes.len() && it.time.is_finite())
    }
}
