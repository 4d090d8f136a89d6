//! What a skill adds to a bot's way of moving: it takes time to react, picks targets, defends itself
//! and heals.

use foeman::{AgentId, DVec2, DVec3, Event, WorldError};
use foeman_base::Rng;

use super::{Sight, cover::Cover, targets::Targets, threats::Threats};
use crate::sandbox::game::{Defence, Game};
use crate::sandbox::{Figure, GameEvent, Happening};
use crate::scenario::{Skill, players::PlayerRole};

// Each pair is a novice's number and an expert's.
/// Seconds from seeing something to acting on it. People take about 0.25 s for a simple choice.
const REACTION: [f64; 2] = [0.6, 0.2];
/// The chance that it notices an attack that begins in its view; half of that behind it.
const ATTENTION: [f64; 2] = [0.3, 0.95];
/// The share of its weapon's accuracy that it achieves.
const AIM: [f64; 2] = [0.7, 1.0];
/// The share of its health at which it wants to heal.
const HEALS_AT: [f64; 2] = [0.2, 0.5];
/// The chance that it thinks of cover, each time that it looks about under fire.
const USES_COVER: [f64; 2] = [0.02, 0.9];

/// One reaction differs from another by this share.
const REACTION_SPREAD: f64 = 0.25;
/// Seconds before a blow at which it raises its guard.
const GUARD_LEAD: f64 = 0.25;
/// The share of its speed that it has while it blocks or heals.
const ENCUMBERED: f64 = 0.5;
/// Of its full health: what a use of `heal` gives by default.
const HEALING: f64 = 0.4;
/// Seconds for which it waits for a safe moment to heal.
const HEALS_WITHIN: f64 = 2.5;
/// It hides while its next shot is more than this many seconds off.
const LONG_RELOAD: f64 = 1.2;
/// Keeps its random numbers apart from the game's and the agents'.
const RNG_STREAM: u64 = 0x73_6b69_6c6c;

pub(in crate::sandbox) struct SkilledPlay<'a> {
    id: AgentId,
    role: &'a PlayerRole,
    pub(super) skill: Skill,
    rng: Rng,
    pub(in crate::sandbox) targets: Targets,
    threats: Threats,
    cover: Cover,
    action: Option<(Action, f64)>,
    /// What the world was last told that it is doing.
    reported: Option<Action>,
    /// It will be clear of every attack that it knows of before that lands.
    is_escaping: bool,
    next_dodge: f64,
    next_block: f64,
    heals_left: u32,
    wants_to_heal_since: Option<f64>,
}

/// What it does in place of attacking, until some time.
#[derive(Clone, Copy, PartialEq)]
enum Action {
    Dodging(DVec2),
    Blocking,
    Healing,
}

/// How it moves in one tick, in place of its bot's way.
pub(super) enum Override {
    /// A share of its speed, in some direction.
    Walk(DVec2),
    /// A velocity, which it has at once.
    Dash(DVec2),
    Reach(DVec3),
}

impl<'a> SkilledPlay<'a> {
    /// None for a player without a skill.
    pub(in crate::sandbox) fn new(id: AgentId, role: &'a PlayerRole, seed: u64) -> Option<Self> {
        Some(Self {
            id,
            role,
            skill: role.skill()?,
            rng: Rng::new(seed).keyed(RNG_STREAM).keyed(id.index() as u64),
            targets: Targets::default(),
            threats: Threats::default(),
            cover: Cover::default(),
            action: None,
            reported: None,
            is_escaping: false,
            next_dodge: 0.0,
            next_block: 0.0,
            heals_left: role.heal.map_or(0, |it| it.uses),
            wants_to_heal_since: None,
        })
    }

    /// The share of its weapon's accuracy that it has; none while it cannot attack.
    pub(in crate::sandbox) fn aim(&self) -> Option<f64> {
        self.action.is_none().then(|| self.skill.between(AIM))
    }

    /// The share of its speed that it has.
    pub(super) fn pace(&self) -> f64 {
        if self.action.is_some() { ENCUMBERED } else { 1.0 }
    }

    fn reaction(&mut self) -> f64 {
        self.skill.between(REACTION) * self.rng.around_one(REACTION_SPREAD)
    }

    /// Takes in the attacks that began in the tick just played.
    pub(in crate::sandbox) fn learn(&mut self, game: &Game) {
        let Ok(me) = game.world.body(self.id) else { return };
        for event in game.happenings.iter().filter_map(Happening::of_world) {
            self.threats.note(event, game);
            let &Event::WindUp { agent, target, ref weapon, seconds, shape, .. } = event else {
                continue;
            };
            let kind = game.world.personality_of(agent).ok().flatten();
            let weapon = kind.and_then(|kind| kind.weapons.iter().find(|it| it.name == *weapon));
            let Some(weapon) = weapon.filter(|_| game.world.is_hostile(agent, self.id)) else {
                continue;
            };
            if target != self.id && !weapon.is_shaped() || !game.world.can_see(self.id, agent) {
                continue;
            }
            let now = game.clock.time();
            if weapon.is_ranged && target == self.id {
                self.cover.note_shooter(agent, now);
            }
            let in_view = self.role.has_in_view(me.facing, shape.at - me.at);
            if self.rng.chance(self.skill.between(ATTENTION) * if in_view { 1.0 } else { 0.5 }) {
                let reacts = now + self.reaction();
                self.threats.add(agent, weapon, [reacts, now + seconds]);
            }
        }
    }

    /// Before it moves: looks about, and ends what is over.
    pub(in crate::sandbox) fn look(&mut self, game: &mut Game) -> Result<(), WorldError> {
        let (now, me) = (game.clock.time(), game.world.body(self.id)?);
        let reaction = self.skill.between(REACTION);
        let notice = |rng: &mut Rng| now + reaction * rng.around_one(REACTION_SPREAD);
        self.targets.look((self.id, self.role), self.skill, &mut self.rng, notice, game)?;
        self.threats.forget_the_past(game);
        self.is_escaping = false;

        let is_threatened = self.threats.next_hit(me.at, me.radius, game).is_some();
        let is_over = |&mut (action, until): &mut (Action, f64)| {
            game.clock.has_reached(until) || action == Action::Blocking && !is_threatened
        };
        match self.action.take_if(is_over) {
            Some((Action::Healing, _)) => self.heal(game)?,
            Some((Action::Blocking, _)) => {
                self.next_block = now + self.role.block.map_or(0.0, |it| it.cooldown);
            }
            _ => {}
        }
        let [health, full, amount] = self.health(game)?;
        let is_low = health <= full * self.skill.between(HEALS_AT);
        let is_worth_it = full - health >= amount || health <= full * HEALS_AT[0];
        let wants = self.heals_left > 0 && full > 0.0 && is_low && is_worth_it;
        self.wants_to_heal_since = wants.then(|| self.wants_to_heal_since.unwrap_or(now));
        Ok(())
    }

    /// Its health now and in full, and what healing adds.
    fn health(&self, game: &Game) -> Result<[f64; 3], WorldError> {
        let full = game.roster.find(self.id).map_or(0.0, |it| it.full_health);
        let amount = self.role.heal.and_then(|it| it.amount).unwrap_or(HEALING * full);
        Ok([game.world.stat(self.id, "health")?, full, amount])
    }

    fn heal(&mut self, game: &mut Game) -> Result<(), WorldError> {
        let [health, full, amount] = self.health(game)?;
        let gained = amount.min(full - health).max(0.0);
        self.heals_left -= 1;
        game.tell(GameEvent::Healed { agent: self.id, health: gained });
        game.world.set_stat(self.id, "health", health + gained)
    }

    /// Danger comes before cover, and cover before the way that its bot wants to go.
    pub(super) fn steer(&mut self, sight: &Sight<'_>, reload: f64) -> Option<Override> {
        let (now, dodge) = (sight.game.clock.time(), self.role.dodge);
        let dash = |way: DVec2| dodge.map(|it| Override::Dash(way * it.distance / it.seconds));
        if let Some((Action::Dodging(way), _)) = self.action {
            return dash(way);
        }
        if let Some((_, lands)) =
            self.threats.next_hit(sight.here.point(), sight.radius, sight.game)
        {
            let reach =
                self.role.speed * self.pace() * (lands - now - super::REFLEX / 2.0).max(0.0);
            if let (way, true) = self.threats.way_out(sight, reach) {
                self.is_escaping = true;
                return Some(Override::Walk(way));
            }
            let is_ready = now >= self.next_dodge && self.action.is_none();
            if let Some(dodge) = dodge.filter(|it| is_ready && lands - now < it.seconds) {
                let reach = dodge.distance * (lands - now) / dodge.seconds;
                let (way, is_clear) = self.threats.way_out(sight, reach);
                if is_clear || dodge.invulnerable {
                    self.action = Some((Action::Dodging(way), now + dodge.seconds));
                    self.next_dodge = now + dodge.seconds + dodge.cooldown;
                    return dash(way);
                }
            }
        }
        let hides = self.wants_to_heal_since.is_some() || reload > LONG_RELOAD;
        let target = self.targets.chosen.and_then(|id| sight.game.roster.find(id));
        let aim = target.zip(self.role.weapon).map(|(it, weapon): (&Figure, _)| (it, weapon.range));
        let thinks_of_it = || self.rng.chance(self.skill.between(USES_COVER));
        self.cover.place(sight, self.id, hides, aim, thinks_of_it).map(Override::Reach)
    }

    /// The step, or none of it if that would take it into an attack that it is clear of.
    pub(super) fn keep_clear(&self, sight: &Sight<'_>, wanted: DVec2) -> DVec2 {
        let (here, ahead) = (sight.here.point(), wanted * self.role.speed * super::REFLEX);
        let is_hit = |at| self.threats.next_hit(at, sight.radius, sight.game).is_some();
        let enters = !is_hit(here) && is_hit(here + DVec3::new(ahead.x, 0.0, ahead.y));
        if enters { DVec2::ZERO } else { wanted }
    }

    /// After it has moved: blocks or heals, and tells the game. Gives the place that it has to face.
    pub(in crate::sandbox) fn act(&mut self, game: &mut Game) -> Result<Option<DVec3>, WorldError> {
        let (now, me) = (game.clock.time(), game.world.body(self.id)?);
        let hit = self.threats.next_hit(me.at, me.radius, game);
        let is_due = hit.is_some_and(|(_, lands)| lands - now <= GUARD_LEAD) && !self.is_escaping;
        let block = self.role.block.filter(|_| is_due && now >= self.next_block);
        let waited = self.wants_to_heal_since.map(|since| now - since);
        let is_safe = hit.is_none() && !self.cover.is_on_its_way(me.at, me.radius);
        let patience = if is_safe { self.skill.between(REACTION) } else { HEALS_WITHIN };
        let heal = self.role.heal.filter(|_| waited.is_some_and(|waited| waited >= patience));
        self.action = (self.action)
            .or(heal.map(|it| (Action::Healing, now + it.seconds)))
            .or(block.map(|it| (Action::Blocking, now + it.seconds)));
        self.report(game)?;
        let attacker = hit.filter(|_| self.reported == Some(Action::Blocking)).map(|it| it.0);
        Ok(attacker.or(self.targets.chosen).and_then(|id| game.roster.find(id)).map(|it| it.at))
    }

    /// Gives up what it is doing, because the user has taken over.
    pub(in crate::sandbox) fn stop(&mut self, game: &mut Game) -> Result<(), WorldError> {
        self.action = None;
        self.report(game)
    }

    fn report(&mut self, game: &mut Game) -> Result<(), WorldError> {
        let action = self.action.map(|(action, _)| action);
        if std::mem::replace(&mut self.reported, action) == action {
            return Ok(());
        }
        let (activity, defence) = match action {
            Some(Action::Dodging(_)) => {
                game.tell(GameEvent::Dodged { agent: self.id });
                ("dodging", self.role.dodge.filter(|it| it.invulnerable).map(|_| Defence::Dodge))
            }
            Some(Action::Blocking) => {
                ("blocking", self.role.block.map(|it| Defence::Block(it.share)))
            }
            Some(Action::Healing) => ("healing", None),
            None => ("", None),
        };
        game.defend(self.id, defence);
        game.world.report_activity(self.id, activity)
    }
}
