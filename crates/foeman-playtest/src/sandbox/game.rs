//! What every part of the sandbox shares: the world, the clock, and the rules of damage.

use std::collections::{BTreeMap, BTreeSet};

use foeman::{
    AgentId, Body, DVec3, Event, Hurt, Name, ObjectId, Settings, World, WorldError, crowd::Trip,
};
use foeman_base::Rng;

use super::{Clock, GameEvent, Happening, Roster, Scenery};
use crate::{
    Scenario,
    scenario::{Setup, cues::Harm},
    stage::fixtures::DoorPosition,
};

/// Keeps the game's random numbers apart from the agents' own, which start from the same seed.
const RNG_STREAM: u64 = 0x73_616e_6462_6f78;

/// The shares of its height and of its speed that a crouched player has.
pub(super) const CROUCH: f64 = 0.55;
pub(super) const CREEP: f64 = 0.5;

pub(super) struct Game {
    pub(super) world: World,
    pub(super) roster: Roster,
    pub(super) happenings: Vec<Happening>,
    pub(super) scenery: Scenery,
    pub(super) clock: Clock,
    pub(super) lamps: Vec<(Name, ObjectId)>,
    /// The players of whom any agent has been sure.
    pub(super) caught: BTreeSet<AgentId>,
    /// Of this tick.
    pub(super) wounds: Vec<Wound>,
    pub(super) moved_doors: Vec<(Name, DoorPosition)>,
    defences: BTreeMap<AgentId, Defence>,
    rng: Rng,
}

/// What a player is doing against attacks.
#[derive(Clone, Copy)]
pub(super) enum Defence {
    /// It stops this share of the damage of attackers in front of it.
    Block(f64),
    /// Every attack misses it.
    Dodge,
}

/// What a hit did.
pub(crate) struct Wound {
    pub(crate) by: Option<AgentId>,
    pub(crate) target: AgentId,
    pub(crate) weapon: Name,
    /// No more than the health that it had, unless it cannot die.
    pub(crate) lost: f64,
    pub(crate) is_fatal: bool,
    pub(super) stagger: f64,
}

/// Who deals harm, and with what.
#[derive(Clone)]
pub(super) struct Blow {
    pub(super) by: Option<AgentId>,
    pub(super) weapon: Name,
    pub(super) harm: Harm,
    pub(super) accuracy: f64,
}

impl Game {
    pub(super) fn new(scenario: &Scenario) -> Self {
        Self::with_seed(scenario, scenario.seed)
    }

    pub(super) fn with_seed(scenario: &Scenario, seed: u64) -> Self {
        let settings = Settings::default().with_seed(seed);
        Self {
            world: World::new(scenario.stage().level().clone(), scenario.cast().clone(), settings),
            roster: Roster::default(),
            happenings: Vec::new(),
            scenery: Scenery::new(scenario),
            clock: Clock { tick: 0, rate: scenario.tick_rate() },
            lamps: Vec::new(),
            caught: BTreeSet::new(),
            wounds: Vec::new(),
            moved_doors: Vec::new(),
            defences: BTreeMap::new(),
            rng: Rng::new(seed).keyed(RNG_STREAM),
        }
    }

    pub(super) fn set_up(&mut self, setup: &Setup) -> Result<(), WorldError> {
        for (team, other, is_hostile) in &setup.relations {
            self.world.set_hostile(team, other, *is_hostile)?;
        }
        for object in &setup.objects {
            self.world.add_object(object)?;
        }
        setup.ambient_light.iter().try_for_each(|&light| self.world.set_ambient_light(light))?;
        for (name, at, radius) in &setup.lamps {
            self.lamps.push((name.clone(), self.world.add_lamp(*at, *radius)?));
        }
        if let Some((distance, interval)) = setup.level_of_detail {
            self.world.set_level_of_detail(distance, interval)?;
        }
        setup.facts.iter().try_for_each(|(fact, value)| self.world.set_fact(fact, *value))
    }

    pub(super) fn forget_last_tick(&mut self) {
        self.happenings.clear();
        self.wounds.clear();
        self.moved_doors.clear();
    }

    pub(super) fn is_alive(&self, id: AgentId) -> bool {
        self.world.is_alive(id)
    }

    /// A body at its full height, by which it finds its way even while it is crouched.
    pub(super) fn standing_body(&self, id: AgentId) -> Result<Body, WorldError> {
        let mut body = self.world.body(id)?;
        body.height = self.roster.find(id).map_or(body.height, |figure| figure.height);
        Ok(body)
    }

    pub(super) fn crouch(&mut self, id: AgentId, height: f64) -> Result<(), WorldError> {
        self.world.report_crouch(id, height)?;
        if let Some(figure) = self.roster.find_mut(id) {
            figure.crouch = (height > 0.0).then_some(height);
        }
        Ok(())
    }

    pub(super) fn set_crouched(
        &mut self,
        id: AgentId,
        is_crouched: bool,
    ) -> Result<(), WorldError> {
        if self.world.is_crouched(id) == is_crouched {
            return Ok(());
        }
        let height = self.standing_body(id)?.height;
        self.crouch(id, if is_crouched { CROUCH * height } else { 0.0 })
    }

    pub(super) fn tell(&mut self, event: GameEvent) {
        // Only an event that is not JSON is refused.
        self.world.record_event(&event).ok();
        self.happenings.push(Happening::Game(event));
    }

    pub(super) fn order(&mut self, id: AgentId, goal: DVec3) -> Result<(), WorldError> {
        self.world.order(id, Trip::to(goal))?;
        if let Some(figure) = self.roster.find_mut(id) {
            figure.send(goal);
        }
        Ok(())
    }

    pub(super) fn defend(&mut self, id: AgentId, defence: Option<Defence>) {
        match defence {
            Some(defence) => self.defences.insert(id, defence),
            None => self.defences.remove(&id),
        };
    }

    /// The share of an attacker's blow that its target's defence stops, if that meets it.
    fn stopped_share(&mut self, target: AgentId, by: AgentId) -> Option<f64> {
        let Defence::Block(share) = *self.defences.get(&target)? else { return Some(1.0) };
        let body = self.world.body(target).ok()?;
        let offset = self.roster.find(by)?.at - body.at;
        (offset.x * body.facing.x + offset.z * body.facing.y > 0.0).then(|| {
            self.tell(GameEvent::Blocked { agent: target, target: by });
            share
        })
    }

    /// Rolls for accuracy, takes armor off the damage, and kills a target whose health runs out.
    pub(super) fn strike(&mut self, target: AgentId, blow: &Blow) -> Result<(), WorldError> {
        if !self.rng.chance(blow.accuracy) || !self.is_alive(target) {
            return self.miss(target, blow);
        }
        let stopped = blow.by.and_then(|by| self.stopped_share(target, by));
        if stopped == Some(1.0) {
            return self.miss(target, blow);
        }
        let stat = |name| self.world.stat(target, name).unwrap_or(0.0);
        let (health, damage) = (stat("health"), (blow.harm.damage - stat("armor")).max(0.0));
        let damage = damage * (1.0 - stopped.unwrap_or(0.0));
        let stagger = if stopped.is_some() { 0.0 } else { blow.harm.stagger };
        self.tell(GameEvent::Hit { agent: blow.by, target, weapon: blow.weapon.clone(), damage });
        self.world.hurt(target, &Hurt::new(damage).by(blow.by).with_stagger(stagger))?;
        let is_mortal =
            health > 0.0 || self.roster.find(target).is_some_and(|f| f.full_health > 0.0);
        let is_fatal = is_mortal && damage >= health;
        let (by, weapon, lost) =
            (blow.by, blow.weapon.clone(), if is_fatal { health.max(0.0) } else { damage });
        self.wounds.push(Wound { by, target, weapon, lost, is_fatal, stagger });
        if is_fatal {
            self.world.kill(target)?;
        }
        Ok(())
    }

    pub(super) fn miss(&mut self, target: AgentId, blow: &Blow) -> Result<(), WorldError> {
        let Some(agent) = blow.by else { return Ok(()) };
        self.tell(GameEvent::Missed { agent, target, weapon: blow.weapon.clone() });
        if self.is_alive(agent) { self.world.miss(agent, target) } else { Ok(()) }
    }

    /// Does what an event leaves to the game, other than an attack.
    pub(super) fn answer(&mut self, event: &Event) -> Result<(), WorldError> {
        match *event {
            Event::OutOfHealth { agent } if self.is_alive(agent) => self.world.kill(agent)?,
            Event::Noticed { target, .. }
                if self.roster.find(target).is_some_and(|it| it.personality.is_none()) =>
            {
                self.caught.insert(target);
            }
            Event::Swing { agent, target, ref weapon, missed: true } => {
                self.tell(GameEvent::Missed { agent, target, weapon: weapon.clone() });
            }
            _ => {}
        }
        Ok(())
    }
}
