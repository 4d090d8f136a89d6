//! The tables together, and the questions that minds and directors ask of them. A phase that reads
//! the scene cannot change it, so its work can be spread over threads.

mod ground;

use foeman_base::AgentId;
use foeman_cast::{Behavior, Cast, Personality, towards};
use foeman_crowd::Crowd;
use foeman_nav::Level;
use glam::{DVec2, DVec3};

use crate::agents::{Agent, Agents};
use crate::answer_log::AnswerLog;
use crate::body_state::{BodyState, EYES, LazyBodyState};
use crate::clock::is_due;
use crate::conduct::{Claim, Conduct, Loadout, Running};
use crate::evidence::Evidence;
use crate::game::Game;
use crate::lighting::Lighting;
use crate::not_cloned::NotCloned;
use crate::objects::Objects;
use crate::targets::Targets;
use crate::teams::Teams;
use crate::telegraph::Telegraph;

pub use self::ground::*;

#[derive(Clone)]
pub struct Scene {
    pub level: Level,
    pub crowd: Crowd,
    pub cast: Cast,
    pub agents: Agents,
    pub teams: Teams,
    pub targets: NotCloned<Targets>,
    pub objects: Objects,
    pub lighting: Lighting,
    pub evidence: Evidence,
    pub conduct: Conduct,
    pub game: Game,
    pub answer_log: NotCloned<AnswerLog>,

    /// The game casts the lines of sight.
    pub game_sight: bool,
    /// The time at the end of the step that is running, or that ran last.
    pub now: f64,
}

/// A view of a living agent that has a personality.
pub struct AgentView<'a> {
    pub id: AgentId,
    pub agent: &'a Agent,
    pub personality: &'a Personality,
    pub body: LazyBodyState<'a>,
    conduct: &'a Conduct,
}

impl<'a> AgentView<'a> {
    #[inline]
    pub fn running(&self) -> Option<Running> {
        self.conduct.activities.get(self.id)?.running
    }

    #[inline]
    pub fn behavior(&self) -> Option<&'a Behavior> {
        Some(&self.personality.behaviors[self.running()?.behavior])
    }

    #[inline]
    pub fn loadout(&self) -> &'a Loadout {
        static NONE: Loadout = Loadout::NONE;
        self.conduct.loadouts.get(self.id).unwrap_or(&NONE)
    }

    pub fn claim(&self) -> Option<Claim> {
        self.conduct.claims.of(self.id)
    }

    /// This agent as it would be if it stood at `at`, facing the point `faces`.
    pub fn as_if_at(&self, at: DVec3, faces: DVec3) -> Self {
        let facing = towards(at, faces, self.body.facing);
        Self { body: self.body.replaced(BodyState { at, facing, ..*self.body }), ..*self }
    }

    /// Where the agent's eyes would be if it stood over this point of the ground.
    pub fn eyes_at(&self, ground: DVec3) -> DVec3 {
        ground + DVec3::Y * (self.cruising_altitude() + EYES * self.personality.body.height)
    }

    /// The same if it were as low as it can get.
    pub fn lowest_eyes_at(&self, ground: DVec3) -> DVec3 {
        let height = self.personality.crouch.unwrap_or(self.personality.body.height);
        ground + DVec3::Y * (self.cruising_altitude() + EYES * height)
    }

    /// The ground that its attack threatens, if one is under way.
    pub fn telegraph(&self, now: f64) -> Option<Telegraph> {
        let swing = self.loadout().swing?;
        let weapon = &self.personality.weapons[swing.weapon];
        let left = weapon
            .commitment
            .map_or(1.0, |seconds| ((swing.lands_at - now) / seconds).clamp(0.0, 1.0));
        let lunge = if swing.blows == 0 { left * weapon.lunge } else { 0.0 };
        Some(Telegraph { lunge, ..Telegraph::of(weapon, self.body.at, self.body.facing) })
    }

    /// Whether the agent is carrying out a command.
    pub fn is_obeying(&self) -> bool {
        self.running().is_some_and(|it| it.behavior == self.personality.obeying())
    }

    /// Whether the agent's running behavior gives way to a command.
    pub fn would_yield(&self) -> bool {
        self.behavior().is_none_or(|behavior| behavior.yields)
    }

    pub fn cruising_altitude(&self) -> f64 {
        self.personality.cruising_altitude()
    }
}

impl Scene {
    #[inline(always)]
    pub fn me(&self, id: AgentId) -> Option<AgentView<'_>> {
        let agent = self.agents.get(id)?;
        let body = LazyBodyState::new(agent, &self.crowd)?;
        let personality = self.cast.at(agent.personality?);
        Some(AgentView { id, agent, personality, body, conduct: &self.conduct })
    }

    #[inline(always)]
    pub fn living(&self, id: AgentId) -> Option<(&Agent, BodyState)> {
        let agent = self.agents.get(id)?;
        Some((agent, BodyState::of(agent, &self.crowd)?))
    }

    /// Prefetches the agents that a loop will reach soon. `ahead(n)` is the agent `n` places on.
    #[inline]
    pub fn fetch_ahead(&self, ahead: impl Fn(usize) -> Option<AgentId>) {
        if let Some(later) = ahead(4) {
            self.fetch_agent(later, Agent::THINKING_PART);
        }
        if let Some(soon) = ahead(2) {
            self.fetch_body(soon, false);
        }
    }

    /// Prefetches the first `bytes` of an agent's record.
    #[inline]
    pub fn fetch_agent(&self, id: AgentId, bytes: usize) {
        foeman_nav::fetch::lines(self.agents.slots.memory_from(id), bytes.div_ceil(64) + 1);
    }

    /// Prefetches an agent's body, to be read or, with `is_for_order`, given an order.
    #[inline]
    pub fn fetch_body(&self, id: AgentId, is_for_order: bool) {
        if let Some(body) = self.agents.get(id).and_then(|agent| agent.body) {
            self.crowd.fetch(body, is_for_order);
        }
    }

    /// Whether `target` is alive, may be attacked, and is on a team that `agent` is hostile to.
    #[inline]
    pub fn can_target(&self, agent: &Agent, target: AgentId) -> bool {
        self.agents.get(target).is_some_and(|it| it.can_be_targeted() && agent.is_hostile_to(it))
    }

    /// Whether the world holds no danger, no evidence, and nobody for whom any agent looks.
    pub fn has_nothing_to_see(&self) -> bool {
        self.targets.groups(u64::MAX).next().is_none()
            && self.objects.dangers().next().is_none()
            && self.evidence.all().is_empty()
    }

    /// The least seconds between an agent's updates, if the level of detail has it far from every player.
    #[inline]
    pub fn far_interval(&self, id: AgentId) -> Option<f64> {
        let (_, interval) = self.crowd.level_of_detail();
        (interval > 0.0 && self.crowd.is_far(self.agents.get(id)?.body?)).then_some(interval)
    }

    /// Recomputes which teams an agent targets.
    pub fn settle_hostility(&mut self, id: AgentId) {
        let agent = &mut self.agents.slots[id];
        let listed = agent.personality.and_then(|index| self.cast.at(index).hostile_to.as_deref());
        agent.hostile = self.teams.hostility(agent.team, listed);
        if agent.personality.is_some() {
            self.teams.note_hostility(agent.team, agent.hostile);
        }
    }

    pub fn change_team(&mut self, id: AgentId, team: u8) {
        self.teams.leave(std::mem::replace(&mut self.agents.slots[id].team, team), id);
        self.teams.join(team, id);
        self.settle_hostility(id);
    }

    /// Whether the level leaves a line between two points open.
    pub fn is_clear(&self, from: DVec3, to: DVec3) -> bool {
        self.level.ray(from, to).is_none()
    }

    /// From 0 to 1.
    pub fn light_at(&self, point: DVec3) -> f64 {
        self.lighting.at(&self.level, point, self.cast.units_per_meter())
    }

    /// The game's figure for a body, or else the light at its eyes.
    pub fn light_on(&self, id: AgentId, eyes: DVec3) -> f64 {
        self.lighting.reported(id).unwrap_or_else(|| self.light_at(eyes))
    }

    /// Visits the living whose centres are within `radius`, with their distance.
    pub fn around(
        &self,
        at: DVec3,
        radius: f64,
        visit: impl FnMut(AgentId, &Agent, &BodyState, f64),
    ) {
        self.around_if(at, radius, |_, _| true, visit);
    }

    /// Like [`Self::around`], but skips without reading any body whose ground position and radius
    /// fail `passes`.
    pub fn around_if(
        &self,
        at: DVec3,
        radius: f64,
        passes: impl Fn(DVec2, f64) -> bool,
        mut visit: impl FnMut(AgentId, &Agent, &BodyState, f64),
    ) {
        self.crowd.near_with(at, radius, |body, place, size| {
            if passes(place, size)
                && let Some(id) = self.agents.owner(body)
                && let Some((agent, body)) = self.living(id)
                && let distance = body.at.distance(at)
                && distance <= radius
            {
                visit(id, agent, &body, distance);
            }
        });
    }

    /// Visits the rest of an agent's team within `radius` of a point.
    pub fn allies(
        &self,
        me: &AgentView<'_>,
        at: DVec3,
        radius: f64,
        mut visit: impl FnMut(AgentId, &Agent, &BodyState, f64),
    ) {
        self.around(at, radius, |id, agent, body, distance| {
            if id != me.id && agent.team == me.agent.team {
                visit(id, agent, body, distance);
            }
        });
    }

    /// Whether an agent is alive and has behaviors.
    #[inline]
    pub fn has_mind(&self, id: AgentId) -> bool {
        self.conduct.activities.get(id).is_some()
    }

    /// The target of an agent's running behavior.
    #[inline]
    pub fn target_of(&self, id: AgentId) -> Option<AgentId> {
        self.conduct.activities.get(id)?.target()
    }

    /// Whether a body is doing something: by the game's word, or else as its own state shows.
    pub fn is_doing(&self, id: AgentId, activity: &str) -> bool {
        let shows_it = |it: AgentView<'_>| match activity {
            "attacking" => it.loadout().is_swinging(),
            "reloading" => (0..it.loadout().weapons.len())
                .any(|weapon| it.loadout().is_reloading(weapon, self.now)),
            "staggered" => !is_due(it.agent.staggered_until, self.now),
            _ => it.running().zip(it.behavior()).is_some_and(|(running, behavior)| {
                behavior.name == activity || behavior.steps[running.step].kind == activity
            }),
        };
        self.agents.activity_of(id).is_some_and(|it| it.name == activity)
            || self.me(id).is_some_and(shows_it)
    }

    /// Whether an agent runs a behavior that has a weapon.
    pub fn is_armed(&self, id: AgentId) -> bool {
        self.me(id).and_then(|me| me.behavior()).is_some_and(|behavior| behavior.weapon.is_some())
    }

    /// Rebuilds the spatial index of these teams' members, for the sight checks that follow.
    pub fn index_targets(&mut self, teams: u64) {
        self.targets.rebuild(teams, &self.teams, &self.agents, &self.crowd);
    }

    /// The value of a declared fact, by its number.
    pub fn fact(&self, index: usize) -> f64 {
        self.game.facts[index].unwrap_or(self.cast.symbols().facts[index].1)
    }

    /// Calls a declared function by index: the game's code, a recorded answer, or the stand-in.
    pub fn call(&self, index: usize, arguments: &[f64]) -> f64 {
        let (name, stand_in) = &self.cast.symbols().functions[index];
        let bound = self.game.functions[index].as_ref().map(|it| it(arguments));
        self.answer_log.function(name, arguments, bound).unwrap_or_else(|| stand_in.call(arguments))
    }
}
