//! Agents that others call, from their coming to their removal.

use foeman_base::AgentId;
use foeman_cast::{limits, towards};
use foeman_scene::{Act, Event, Message, Reason, Ruling, Summoned, is_due};
use glam::DVec3;

use super::{Simulation, Spawn};

/// Seconds from the death of a summon to its removal.
const REMOVED_AFTER: f64 = 5.0;

impl Simulation {
    /// None if the place has been taken in this tick, or the world is full.
    pub(super) fn summon(
        &mut self,
        by: AgentId,
        personality: usize,
        at: DVec3,
        target: Option<AgentId>,
    ) -> Option<()> {
        let (scene, kind) = (&self.scene, self.scene.cast.at(personality));
        let me = scene.me(by).filter(|_| {
            scene.agents.summons.len() < limits::SUMMONS && scene.has_room_for(kind, at)
        })?;
        let seen = target.and_then(|it| scene.living(it));
        let facing = seen.map_or(me.body.facing, |(_, body)| towards(at, body.at, me.body.facing));
        let spawn = Spawn::new(&kind.name, at)
            .with_facing(facing)
            .with_team(scene.teams.name(me.agent.team));
        let summon =
            self.add_agent(&spawn.with_game_moves_it(me.agent.game_moves_it), false).ok()?;
        self.scene.agents.summons.push(Summoned { agent: summon, by, removed_at: None });
        self.events.push(Event::Summoned { agent: by, summon });
        target.map(|target| self.tell(summon, Message::Revealed(target)))
    }

    /// Builds the surfaces for all that a personality can summon, and that those can.
    pub(super) fn prepare_for_summons(&mut self, personality: usize) {
        let cast = self.scene.cast.clone();
        let called = |index: usize| cast.at(index).summons().filter_map(|name| cast.index_of(name));
        let (mut to_do, mut done): (Vec<_>, _) = (called(personality).collect(), Vec::new());
        while let Some(index) = to_do.pop() {
            if !done.contains(&index) {
                done.push(index);
                // One that does not fit the level finds no place when it is called.
                cast.at(index).prepare(&mut self.scene.level).ok();
                to_do.extend(called(index));
            }
        }
    }

    pub(super) fn note_death_of_summon(&mut self, id: AgentId) {
        let summon = self.scene.agents.summons.iter_mut().find(|it| it.agent == id);
        summon.into_iter().for_each(|it| it.removed_at = Some(self.scene.now + REMOVED_AFTER));
    }

    pub(super) fn remove_dead_summons(&mut self) {
        let now = self.scene.now;
        let is_over = |it: &Summoned| it.removed_at.is_some_and(|time| is_due(time, now));
        while let Some(index) = self.scene.agents.summons.iter().position(is_over) {
            let agent = self.scene.agents.summons.remove(index).agent;
            let (act, reason) = (Act::Removed { agent }, Reason::Time { seconds: REMOVED_AFTER });
            self.events.push(Event::Ruled(Ruling { act, reason, director: None }));
            self.remove(agent).ok();
        }
    }
}
