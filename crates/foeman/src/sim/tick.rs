//! One tick, phase by phase. `docs/architecture.md` has a diagram.

use foeman_base::AgentId;
use foeman_crowd::{CrowdEvent, GaitClip, Outcome};
use foeman_director::Request;
use foeman_minds::{Minds, Request as MindRequest};
use foeman_scene::{Event, Message, OrderOutcome};
use glam::DVec3;

use super::Simulation;
use super::spawn::Spawn;
use crate::error::Accepted;

impl Simulation {
    pub(crate) fn tick(&mut self, seconds: f64) -> Accepted<()> {
        let first_of_tick = self.events.len();
        self.scene.now += seconds;
        self.scene.crowd.reindex();
        if !self.scene.crowd.keeps_rays() {
            self.sight_lines.clear();
        }
        self.resume_orders();

        self.ask_directors(|directors, context| directors.update(seconds, context));

        let first_event = self.events.len();
        let (thinks, waiting) = self.minds.schedule(self.scene.now, self.settings.thinks_per_step);
        self.counters.thinks += thinks as u64;
        self.counters.thinks_waiting = waiting as u64;
        self.scene.index_targets(u64::MAX);
        self.minds.tick(&self.scene, &self.duties, &mut self.buffers.outboxes);

        (0..self.buffers.outboxes.len()).for_each(|run| self.admit(Some(run)));
        self.directors.hear_alarms(&self.events[first_event..], &self.duties, self.scene.now);

        self.scene.crowd.step(&self.scene.level, seconds)?;
        for index in 0..self.scene.crowd.events().len() {
            self.pass_on(self.scene.crowd.events()[index]);
        }

        self.buffers.gate.land_blows(&mut self.scene, &mut self.events, &mut self.buffers.inbox);
        self.deliver();
        if self.minds.has_searches() {
            self.ask_minds(Minds::direct_searches);
        }

        self.grant_requests();
        self.react_since(first_of_tick);
        Ok(())
    }

    /// Turns a crowd event into events for the game and messages for minds. Anything caused by a
    /// call, such as a cancelled trip, has already been reported by that call.
    fn pass_on(&mut self, event: CrowdEvent) -> Option<()> {
        let living = |body| self.agent_of(body).filter(|&agent| self.body_of(agent).is_ok());
        match event {
            CrowdEvent::TripEnded { body, trip, outcome, .. } => {
                let agent = living(body)?;
                let order = self.scene.agents.get(agent)?.order;
                if order.is_none_or(|order| order.running != Some(trip)) {
                    self.buffers.inbox.post(agent, Message::TripEnded(trip, outcome));
                    return None;
                }
                let blocked = if let Outcome::Blocked { by } = outcome { Some(by) } else { None };
                let blocker = blocked.flatten().and_then(|by| self.agent_of(by));
                self.end_order(agent, OrderOutcome::of(outcome), blocker);
                if blocked.is_some() {
                    self.buffers.inbox.post(agent, Message::Blocked);
                }
            }
            CrowdEvent::Stuck { body, by, .. } => {
                let agent = living(body)?;
                self.events
                    .push(Event::Stuck { agent, blocker: by.and_then(|by| self.agent_of(by)) });
                self.buffers.inbox.post(agent, Message::Blocked);
            }
            CrowdEvent::Clip { body, stride, .. } => {
                let me = self.scene.me(self.agent_of(body)?)?;
                let clip = me.personality.gait_clips.as_ref()?.name(stride.clip).clone();
                let (rate, phase, looping) =
                    (stride.rate, stride.phase, stride.clip == GaitClip::Walk);
                self.events.push(Event::Animation { agent: me.id, clip, rate, phase, looping });
            }
            CrowdEvent::LinkStarted { body, link, kind, from, to, .. } => {
                let agent = living(body)?;
                self.scene.agents.slots[agent].link = Some(link);
                self.events.push(Event::LinkStarted { agent, link, from, to, kind });
            }
            CrowdEvent::LinkEnded { body, .. } => self.leave_link(living(body)?),
            _ => {}
        }
        Some(())
    }

    /// Adds, moves and removes the agents that directors and minds asked for, now that no phase is running.
    fn grant_requests(&mut self) {
        for request in std::mem::take(&mut self.directors.requests) {
            match request {
                Request::Remove(id) => drop(self.remove(id)),
                Request::Relocate(id, at) => self.relocate(id, at),
                Request::Spawn { director, entrance, game_moves_it } => {
                    let spawn =
                        Spawn::new(&entrance.personality, entrance.at).with_facing(entrance.facing);
                    let spawned = self
                        .spawn(&spawn.with_game_moves_it(game_moves_it))
                        .map_err(|error| error.to_string());
                    self.ask_directors(|directors, context| {
                        directors.answer(director, entrance, spawned, context)
                    });
                }
            }
        }
        for request in std::mem::take(&mut self.buffers.requests) {
            match request {
                MindRequest::Summon { by, personality, at, target } => {
                    self.summon(by, personality, at, target);
                }
                MindRequest::Relocate(id, at) => self.relocate(id, at),
            }
        }
        self.remove_dead_summons();
    }

    fn relocate(&mut self, agent: AgentId, ground: DVec3) {
        let at = ground + DVec3::Y * self.scene.me(agent).map_or(0.0, |me| me.cruising_altitude());
        if self.teleport(agent, at).is_ok() {
            self.events.push(Event::Relocated { agent, at });
        }
    }
}
