//! Detects attacks that do no harm, from the game's wound reports or else from where shots go.

use foeman_base::AgentId;
use foeman_cast::{Setback, flat};
use foeman_scene::{Event, Scene, is_due};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::Mind;
use super::pursuit::Pursuit;
use crate::me::Me;

/// Consecutive harmless attacks that make a setback: at least `FEWEST`, and enough that a weapon of
/// that `accuracy` would miss them all by luck with a probability under `BY_CHANCE`.
const FEWEST: f64 = 4.0;
const BY_CHANCE: f64 = 0.005;

/// The attack whose result is being watched. One at a time is a fair sample.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct TrackedAttack {
    arrives_at: f64,
    aim: DVec3,
    area: f64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Misses {
    /// The weapon and target that the count is for.
    of: Option<(usize, AgentId)>,
    in_a_row: u32,
    watched: Option<TrackedAttack>,
}

impl Misses {
    pub(crate) const NONE: Self = Self { of: None, in_a_row: 0, watched: None };
}

fn patience(accuracy: f64) -> f64 {
    FEWEST.max(libm::log(BY_CHANCE) / libm::log1p(-accuracy))
}

impl Mind {
    /// An attack has been made, which shows that the agent can get to its target.
    pub(crate) fn note_attack(
        &mut self,
        me: &Me<'_>,
        (weapon, target): (usize, AgentId),
        (aim, arrives_at, accuracy): (Option<DVec3>, f64, f64),
        now: f64,
        events: &mut Vec<Event>,
    ) {
        self.memory.pursuit = Pursuit::NONE;
        self.troubles.retreat = None;
        let Some(action) = &mut self.action else { return };
        action.has_attacked = true;
        let (choice, def) = (action.choice, &me.personality.weapons[weapon]);
        self.troubles.failures.note_success(choice.behavior);
        self.troubles.setbacks.clear(choice, &[Setback::OutOfReach, Setback::Blocked]);
        let Some(aim) = aim else { return };
        if self.memory.misses.of != Some((weapon, target)) {
            self.memory.misses = Misses { of: Some((weapon, target)), ..Misses::NONE };
        }
        // A weapon without damage is for some effect that only the game knows.
        if def.damage > 0.0 && f64::from(self.memory.misses.in_a_row) >= patience(accuracy) {
            (self.memory.misses.in_a_row, self.progress.is_missing) = (0, true);
            self.note_setback(me, choice, Setback::Missing, now, events);
        }

        self.memory.misses.watched.get_or_insert(TrackedAttack { arrives_at, aim, area: def.area });
    }

    #[inline]
    pub(crate) fn watch_attack(&mut self, me: &Me<'_>, scene: &Scene) {
        let Some(shot) = self.memory.misses.watched.take_if(|it| is_due(it.arrives_at, scene.now))
        else {
            return;
        };
        let Some((_, target)) = self.memory.misses.of else { return };
        let seems_to_hit = self.memory.get(target).is_some_and(|known| {
            let (off, line) = (known.position(scene.now) - shot.aim, shot.aim - me.body.at);
            let miss = match shot.area > 0.0 {
                true => flat(off).length() - shot.area,
                false => flat(line).normalize_or_zero().perp_dot(flat(off)).abs(),
            };
            // A blow that lands at once is judged a tick later, when its target has moved on.
            miss <= 2.0 * known.radius
        });
        // If the game reports wounds, the attack counts as a miss until it does so.
        let are_wounds_reported =
            scene.agents.get(target).is_some_and(|it| it.are_wounds_attributed);
        self.memory.misses.in_a_row = match seems_to_hit && !are_wounds_reported {
            true => 0,
            false => self.memory.misses.in_a_row.saturating_add(1),
        };
    }

    /// The game has reported that the agent did damage.
    pub(crate) fn note_hit(&mut self) {
        (self.memory.misses.in_a_row, self.memory.misses.watched) = (0, None);
    }
}
