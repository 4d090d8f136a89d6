//! What the game does to bodies.

use foeman_base::{AgentId, Name};
use foeman_cast::Trigger;
use foeman_crowd::{BodyId, WhiskerHit, WhiskerId};
use foeman_scene::{Event, Message, ReportedActivity, Scene, Stimulus};
use glam::{DVec2, DVec3};

use super::Simulation;
use crate::error::{self, Accepted, WorldError};

impl Simulation {
    /// An agent's running behavior, and whom that is aimed at.
    pub(crate) fn running(&self, id: AgentId) -> Option<(&Name, Option<AgentId>)> {
        let running = self.scene.conduct.activities.get(id)?.running?;
        let kind = self.scene.cast.at(self.scene.agents.get(id)?.personality?);
        let target =
            if running.behavior == kind.obeying() { self.minds.foe(id) } else { running.target };
        Some((&kind.behaviors[running.behavior].name, target))
    }

    pub(crate) fn agent_of(&self, body: BodyId) -> Option<AgentId> {
        self.scene.agents.owner(body).filter(|&id| self.scene.agents.get(id).is_some())
    }

    pub(crate) fn set_game_moves_it(&mut self, id: AgentId, game_moves_it: bool) -> Accepted<()> {
        let body = self.body_of(id)?;
        let def =
            self.scene.me(id).ok_or(WorldError::NoMind)?.personality.body_moved_by(game_moves_it);
        if self.agent(id)?.game_moves_it != game_moves_it {
            self.scene.crowd.redefine(&mut self.scene.level, body, &def)?;
            self.agent_mut(id)?.game_moves_it = game_moves_it;
        }
        Ok(())
    }

    pub(crate) fn set_level_of_detail(&mut self, distance: f64, interval: f64) -> Accepted<()> {
        Ok(self.scene.crowd.set_level_of_detail(distance, interval)?)
    }

    pub(crate) fn report(&mut self, id: AgentId, at: DVec3) -> Accepted<()> {
        let body = self.body_of(id)?;
        self.scene.crowd.report(&self.scene.level, body, at)?;
        Ok(())
    }

    pub(crate) fn report_facing(&mut self, id: AgentId, facing: DVec2) -> Accepted<()> {
        error::point("facing", facing.extend(0.0))?;
        self.body_of(id)?;
        let player = self.agent_mut(id)?;
        if player.personality.is_some() {
            return Err(WorldError::NotAPlayer);
        }
        player.reported_facing = facing.try_normalize().or(player.reported_facing);
        Ok(())
    }

    pub(crate) fn report_crouch(&mut self, id: AgentId, height: f64) -> Accepted<()> {
        error::not_negative("height", height)?;
        self.body_of(id)?;
        let player = self.agent_mut(id)?;
        if player.personality.is_some() {
            return Err(WorldError::NotAPlayer);
        }
        player.crouch = height as f32;
        Ok(())
    }

    pub(crate) fn report_activity(&mut self, agent: AgentId, activity: &str) -> Accepted<()> {
        self.body_of(agent)?;
        let Scene { cast, agents, now, .. } = &mut self.scene;
        let known = &cast.symbols().activities;
        let name = known.get(activity).cloned();
        if name.is_none() && !activity.is_empty() {
            return Err(WorldError::unknown("activity", activity, known));
        }
        if agents.activity_of(agent).map(|it| &it.name) != name.as_ref() {
            agents.activities.retain(|it| it.agent != agent);
            if let Some(name) = name {
                let stimulus = Stimulus::new(Trigger::TargetDid, Some(agent)).named(&name);
                agents.activities.push(ReportedActivity { agent, name, since: *now });
                self.stimulate_hunters(stimulus, |known| known.visible);
            }
        }
        Ok(())
    }

    pub(crate) fn teleport(&mut self, id: AgentId, at: DVec3) -> Accepted<()> {
        let body = self.body_of(id)?;
        self.scene.crowd.teleport(&self.scene.level, body, at)?;
        self.leave_link(id);
        self.tell(id, Message::Teleported);
        Ok(())
    }

    pub(crate) fn knock_back(&mut self, id: AgentId, velocity: DVec2) -> Accepted<()> {
        let body = self.body_of(id)?;
        self.scene.crowd.knock_back(body, velocity)?;
        Ok(())
    }

    pub(crate) fn finish_link(&mut self, id: AgentId) -> Accepted<()> {
        let body = self.body_of(id)?;
        self.scene.crowd.finish_link(&self.scene.level, body)?;
        self.leave_link(id);
        self.deliver();
        Ok(())
    }

    pub(crate) fn answer_whisker(
        &mut self,
        ray: WhiskerId,
        hit: Option<WhiskerHit>,
    ) -> Accepted<()> {
        self.scene.crowd.answer_ray(ray, hit)?;
        Ok(())
    }

    pub(crate) fn keep_rays(&mut self) {
        if !self.scene.crowd.rays().is_empty() || !self.sight_lines.is_empty() {
            self.scene.crowd.keep_rays();
        }
    }

    pub(super) fn leave_link(&mut self, agent: AgentId) {
        if let Some(link) = self.scene.agents.slots[agent].link.take() {
            self.events.push(Event::LinkEnded { agent, link });
            self.buffers.inbox.post(agent, Message::Freed);
        }
    }
}
