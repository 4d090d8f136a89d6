//! Validation of a mind's loaded state. Every index that a tick trusts is checked here.

use foeman_base::{Decoded, require};
use foeman_cast::{Personality, limits};

use super::FURTHEST_MOMENT;
use crate::mind::{Choice, MOST_SETBACKS, Mind, Retreat};

/// Bounds loaded counters: no real one gets this high, and one below it cannot overflow.
const MOST: u32 = u32::MAX / 2;

impl Mind {
    pub(crate) fn check(&self, kind: &Personality, now: f64) -> Decoded<()> {
        let fits = |Choice { behavior, focus }: Choice| {
            let needs = kind.behaviors.get(behavior)?.needs;
            let lacks = needs.target && focus.target.is_none()
                || needs.ally && focus.ally.is_none()
                || needs.object && focus.object.is_none();
            (!lacks).then(|| &kind.behaviors[behavior])
        };
        if let Some(action) = self.action {
            let is_sound = fits(action.choice).is_some_and(|it| action.step < it.steps.len());
            require(is_sound && action.started_at.is_finite(), "behavior")?;
        }
        require(
            self.left.is_none_or(|left| left.choice.behavior < kind.behaviors.len()),
            "behavior",
        )?;
        let setbacks = &self.troubles.setbacks.0;
        require(
            setbacks.len() <= MOST_SETBACKS && setbacks.iter().all(|it| fits(it.choice).is_some()),
            "setback",
        )?;
        let is_sound = |it: Retreat| {
            it.by.behavior < kind.own_behaviors().len()
                && [it.by].into_iter().chain(it.came_back_by).all(|it| fits(it).is_some())
        };
        require(self.troubles.retreat.is_none_or(is_sound), "retreat")?;
        let count = kind.behaviors.len();
        let mut failed = self.troubles.failures.0.iter().map(|it| usize::from(it.0));
        require(self.ended_at.len() == count && failed.all(|it| it < count), "history")?;
        require(self.extras.as_ref().is_none_or(|it| it.is_sound(kind)), "reaction")?;
        require(self.phase < kind.phases.len().max(1), "phase")?;

        let (memory, progress) = (&self.memory, &self.progress);
        require(self.want.is_none_or(|want| want.weapon < kind.weapons.len()), "weapon")?;
        let is_past = |time: f64| (-FURTHEST_MOMENT..=now).contains(&time);
        let remembers = memory.targets.len() <= limits::KNOWN_TARGETS
            && memory.stats.len() == memory.targets.len() * kind.watched.len()
            && memory
                .targets
                .iter()
                .all(|it| is_past(it.known_at) && (it.radius + it.height).is_finite())
            && memory
                .disturbances
                .all()
                .iter()
                .all(|it| is_past(it.time) && (0.0..=1.0).contains(&it.weight))
            && memory
                .suspicions
                .iter()
                .all(|it| is_past(it.time) && (it.level + it.rate).is_finite());
        require(remembers, "memory")?;
        let counts =
            [progress.count, progress.misses, progress.blanks, progress.refusals, progress.attacks];
        let is_small = counts.into_iter().chain([self.actions_asked]).all(|count| count < MOST);
        let is_in_range = progress.variation.abs() <= 1.0 && progress.side.abs() <= 1.0;
        require(is_small && is_in_range && self.patrol_leg < Some(MOST), "progress")
    }
}
