//! Adding agents, and removing anybody.

use foeman_base::{AgentId, Name, Rng};
use foeman_cast::Personality;
use foeman_scene::{
    Activity, Agent, AgentView, Conduct, Ending, Event, Home, Loadout, Message, OrderOutcome,
    Scene, Subject,
};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::{Absence, Simulation};
use crate::error::{self, Accepted, WorldError};

/// Random starting places tried in the hope of one that nobody stands on.
const START_TRIES: usize = 8;

/// An agent to be added. Write `Spawn::new("orc", at).with_facing(facing)`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Spawn {
    /// Its name in the cast.
    pub personality: Name,
    /// Its feet. This is also its home, which `guard` and `wander` keep to.
    pub at: DVec3,
    /// The way that it looks, along the ground.
    pub facing: DVec2,
    /// Its side, if not its personality's.
    pub team: Option<Name>,
    /// The points of its patrol.
    pub route: Vec<DVec3>,
    /// The game's physics moves it by [`Body::wanted_velocity`](crate::Body::wanted_velocity), and
    /// [reports](crate::World::report) where it went.
    pub game_moves_it: bool,
}

impl Spawn {
    /// An agent that faces +X and that foeman moves.
    pub fn new(personality: impl Into<Name>, at: DVec3) -> Self {
        let (personality, route) = (personality.into(), Vec::new());
        Self { personality, at, facing: DVec2::X, team: None, route, game_moves_it: false }
    }

    foeman_base::setters! {
        with_facing(facing: DVec2);
        with_team(team: impl Into<Name>) => Some(team.into());
        with_route(route: impl IntoIterator<Item = DVec3>) => route.into_iter().collect();
        with_game_moves_it(game_moves_it: bool);
    }
}

impl Simulation {
    pub(crate) fn spawn(&mut self, spawn: &Spawn) -> Accepted<AgentId> {
        self.add_agent(spawn, true)
    }

    /// Only with `may_move` does its personality's `[start]` count.
    pub(super) fn add_agent(&mut self, spawn: &Spawn, may_move: bool) -> Accepted<AgentId> {
        let cast = self.scene.cast.clone();
        let index = self.personality_index(&spawn.personality)?;
        let (personality, scene) = (cast.at(index), &mut self.scene);
        spawn.route.iter().try_for_each(|&point| error::point("route", point))?;
        let (team, hostile_to) =
            (spawn.team.as_ref().unwrap_or(&personality.team), personality.hostile_to.as_deref());
        scene.teams.check_room(hostile_to.into_iter().flatten().chain([team]))?;

        let def = personality.body_moved_by(spawn.game_moves_it);
        let body = scene.level.all_or_none(|level| {
            // It may start anywhere on its route, so it cannot wait for its surface.
            if personality.start.on_route {
                personality.prepare(level)?;
            }
            scene.crowd.add(level, &def, spawn.at, spawn.facing)
        })?;
        let team = scene.teams.number(team)?;
        scene.teams.register(hostile_to)?;
        let stats: Vec<f64> =
            cast.symbols().stats.iter().map(|stat| personality.stat(stat)).collect();
        let random = self.random.split();
        let facing = spawn.facing.normalize_or(DVec2::X);
        let agent = Agent {
            personality: Some(index),
            game_moves_it: spawn.game_moves_it,
            home: Home { at: spawn.at, facing, route: spawn.route[..].into() },
            ..Agent::new(Some(body), team, personality.tags.clone(), random)
        };
        let id = self.enroll(agent, &stats);
        if may_move {
            self.vary_start(id);
        }
        self.give_mind(id);
        self.events
            .push(Event::Spawned { agent: id, assets: personality.assets.choose(random, 0) });
        Ok(id)
    }

    pub(crate) fn prepare(&mut self, personality: &str) -> Accepted<()> {
        let index = self.personality_index(personality)?;
        self.scene.cast.at(index).prepare(&mut self.scene.level)?;
        self.prepare_for_summons(index);
        if self.scene.cast.at(index).heeds_disturbances() {
            self.sound_surface().map(|id| self.scene.level.surface(id));
        }
        Ok(())
    }

    pub(crate) fn remove(&mut self, id: AgentId) -> Accepted<()> {
        let is_alive = self.agent(id)?.body.is_some();
        if is_alive {
            self.retire(id)?;
        } else {
            self.scene.evidence.take(Subject::Body(id));
        }
        self.scene.lighting.report(id, None);
        self.absent.remove(&id);
        self.scene.agents.slots.remove(id);
        self.scene.agents.summons.retain(|it| it.agent != id);
        Ok(())
    }

    /// Ends all that a living agent is doing, and takes its mind and body away.
    pub(super) fn retire(&mut self, id: AgentId) -> Accepted<()> {
        let body = self.body_of(id)?;
        self.end_doings(id);
        if self.scene.agents.slots[id].personality.is_none() {
            let size = self.scene.crowd.outward(body).map(|it| (it.radius, it.height));
            self.absent.insert(id, Absence { is_dead: true, size, ..Absence::default() });
        }
        self.take_mind(id);
        self.scene.agents.activities.retain(|it| it.agent != id);
        let agent = &mut self.scene.agents.slots[id];
        agent.body = None;
        self.scene.teams.leave(agent.team, id);
        Ok(self.scene.crowd.remove(body)?)
    }

    pub(super) fn end_doings(&mut self, id: AgentId) {
        self.tell(id, Message::Interrupted(Ending::AgentGone));
        self.end_order(id, OrderOutcome::Cancelled, None);
        self.leave_link(id);
        self.deliver();
    }

    pub(super) fn personality_index(&self, name: &str) -> Accepted<usize> {
        let known = self.scene.cast.personalities().map(Personality::name);
        let index = self.scene.cast.index_of(name);
        index.ok_or_else(|| WorldError::unknown("personality", name, known))
    }

    pub(super) fn enroll(&mut self, agent: Agent, stats: &[f64]) -> AgentId {
        let team = agent.team;
        let id = self.scene.agents.insert(agent, stats, self.settings.world_number);
        self.scene.teams.join(team, id);
        self.directors.is_urgent = true;
        self.scene.settle_hostility(id);
        self.added_or_renamed.push(id);
        id
    }

    pub(crate) fn set_name(&mut self, id: AgentId, name: Name) -> Accepted<()> {
        self.agent_mut(id)?.name = Some(name);
        self.added_or_renamed.push(id);
        Ok(())
    }

    /// Adds an agent's rows to each table that goes with a mind. None if it has no behaviors.
    pub(crate) fn give_mind(&mut self, id: AgentId) -> Option<()> {
        let me = self.scene.me(id).filter(|me| !me.personality.own_behaviors().is_empty())?;
        self.minds.add(&me, self.random.split(), self.scene.now);
        let loadout = Loadout::new(&me.personality.weapons);
        self.scene.conduct.loadouts.insert(id, loadout);
        self.scene.conduct.activities.insert(id, Activity::default());
        self.prepare_for_summons(self.scene.agents.slots[id].personality?);
        Some(())
    }

    pub(super) fn take_mind(&mut self, id: AgentId) {
        let Conduct { activities, loadouts, claims, .. } = &mut self.scene.conduct;
        activities.remove(id);
        loadouts.remove(id);
        claims.release(id);
        self.duties.remove(id);
        self.minds.remove(id);
    }

    fn vary_start(&mut self, id: AgentId) -> Option<()> {
        let (scene, mut random) = (&mut self.scene, self.random.split());
        let me = scene.me(id)?;
        let is_free = |at: &DVec3| {
            let mut is_free = true;
            scene.around(*at, 3.0 * me.body.radius, |other, _, _, _| is_free &= other == id);
            is_free
        };
        let mut tries = (0..START_TRIES).filter_map(|_| starting_place(scene, &me, &mut random));
        let at = tries.find(is_free)?;
        let body = me.agent.body?;
        scene.crowd.teleport(&scene.level, body, at).ok()
    }
}

/// None if the personality starts where it is put.
fn starting_place(scene: &Scene, me: &AgentView<'_>, random: &mut Rng) -> Option<DVec3> {
    let (start, post) = (&me.personality.start, &me.agent.home);
    let steps = me.personality.behaviors.iter().flat_map(|behavior| &behavior.steps);
    let route = match &post.route[..] {
        _ if !start.on_route => &[],
        [] => {
            steps.map(|step| &step.traits.route[..]).find(|it| !it.is_empty()).unwrap_or_default()
        }
        own => own,
    };
    if route.is_empty() && start.scatter == 0.0 {
        return None;
    }
    let (ground, mut centre) = (scene.ground(me)?, post.at);
    if !route.is_empty() {
        let leg = random.index(route.len());
        let (from, to) = (route[leg], route[(leg + 1) % route.len()]);
        centre = ground.walk_from(from, from.lerp(to, random.share()))?;
    }
    ground.random_point(centre, start.scatter, random)
}
