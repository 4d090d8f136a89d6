//! The enemies that a bot has had time to notice, and the one that it attacks.

use foeman::{AgentId, WorldError};
use foeman_base::Rng;

use super::ALERT;
use crate::sandbox::{Figure, game::Game};
use crate::scenario::Skill;
use crate::scenario::players::{PlayerRole, Weapon};

/// Seconds between looks about, and between choices of a target that is still there.
const GLANCE: f64 = 0.1;
const COMMITMENT: f64 = 1.0;
/// An enemy that is after it, and near enough to strike, counts this many times.
const URGENCY: f64 = 2.0;

#[derive(Default)]
pub(in crate::sandbox) struct Targets {
    /// Those in sight, each with the time from which the bot can act on it.
    in_sight: Vec<(AgentId, f64)>,
    pub(in crate::sandbox) chosen: Option<AgentId>,
    next_glance: f64,
    next_choice: f64,
}

impl Targets {
    pub(in crate::sandbox) fn knows(&self, id: AgentId, now: f64) -> bool {
        self.in_sight.iter().any(|&(seen, from)| seen == id && now >= from)
    }

    /// `notice` gives the time from which it can act on one that comes into sight now.
    pub(super) fn look(
        &mut self,
        (id, role): (AgentId, &PlayerRole),
        skill: Skill,
        rng: &mut Rng,
        notice: impl Fn(&mut Rng) -> f64,
        game: &Game,
    ) -> Result<(), WorldError> {
        if !game.clock.has_reached(self.next_glance) {
            return Ok(());
        }
        let (now, me) = (game.clock.time(), game.world.body(id)?);
        self.next_glance = now + GLANCE;
        let range = role.weapon.map_or(0.0, |it| it.range);
        let distance = |it: &Figure| it.at.distance(me.at);
        let is_seen = |it: &&Figure| {
            distance(it) <= range.max(ALERT * me.radius)
                && game.world.is_hostile(id, it.id)
                && game.world.can_see(id, it.id)
        };
        let since = |id| self.in_sight.iter().find(|it| it.0 == id).map(|it| it.1);
        let seen = game.roster.present().filter(is_seen);
        self.in_sight =
            seen.map(|it| (it.id, since(it.id).unwrap_or_else(|| notice(rng)))).collect();

        let known = self.in_sight.iter().filter(|it| now >= it.1);
        let known = known.filter_map(|it| game.roster.find(it.0));
        let options = known.filter(|it| it.personality.is_some() && distance(it) <= range);
        let Some(weapon) = &role.weapon else { return Ok(()) };
        if now >= self.next_choice || options.clone().all(|it| Some(it.id) != self.chosen) {
            let is_deliberate = rng.chance(skill.level());
            let worth = |it: &Figure| {
                if is_deliberate { priority(it, id, distance(it), weapon, game) } else { 0.0 }
            };
            let order = |a: &&Figure, b: &&Figure| {
                worth(b).total_cmp(&worth(a)).then(distance(a).total_cmp(&distance(b)))
            };
            (self.chosen, self.next_choice) =
                (options.min_by(order).map(|it| it.id), now + COMMITMENT);
        }
        Ok(())
    }
}

/// The damage a second that an enemy can do, for each hit that it takes to kill it.
fn priority(enemy: &Figure, me: AgentId, distance: f64, weapon: &Weapon, game: &Game) -> f64 {
    let stat = |name| game.world.stat(enemy.id, name).unwrap_or(0.0);
    let hits = (stat("health") / (weapon.damage - stat("armor")).max(0.0)).ceil().max(1.0);
    let kind = game.world.personality_of(enemy.id).ok().flatten();
    let rates = kind.into_iter().flat_map(|kind| &kind.weapons).map(|it| {
        let is_urgent = enemy.target == Some(me) && distance <= it.range;
        let seconds = (it.windup + it.cooldown).max(game.clock.tick_seconds());
        it.damage * f64::from(it.burst) / seconds * if is_urgent { URGENCY } else { 1.0 }
    });
    rates.fold(0.0, f64::max) / hits
}
