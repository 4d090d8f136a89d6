//! Hot reload: applies a new cast to living agents.

use std::collections::BTreeSet;

use foeman_base::{AgentId, Name};
use foeman_cast::{Cast, CastEdit, HEALTH, Personality, StepMoves, means_the_same};
use foeman_scene::{Activity, Agent, TokenRequest};

use super::Simulation;
use crate::error::{Accepted, WorldError};

impl Simulation {
    /// Without `thinks_soon`, each agent reacts to the edit at its next scheduled think.
    pub(crate) fn swap_cast(&mut self, cast: Cast, thinks_soon: bool) -> Accepted<()> {
        let old = self.scene.cast.clone();
        let successor = |index: usize| cast.index_of(&old.at(index).name);
        self.make_ready_for(&cast)?;

        if means_the_same(&old, &cast) {
            self.scene.cast = cast;
            return Ok(());
        }
        let steps = StepMoves::between(&old, &cast);
        let edit = CastEdit { steps, old: old.clone(), new: cast.clone() };
        let agents: Vec<AgentId> = self.scene.agents.slots.keys().collect();
        for &id in &agents {
            self.ask_minds(|minds, scene, duties, out| {
                minds.prepare_for_edit(id, &edit, scene, duties, out)
            });
        }
        self.scene.game = self.scene.game.renumbered(old.symbols(), cast.symbols());
        self.scene.cast = cast.clone();
        let old_stats = std::mem::take(&mut self.scene.agents.stats);
        for &id in &agents {
            let agent = &mut self.scene.agents.slots[id];
            let was = agent.personality.map(|index| old.at(index));
            agent.personality = agent.personality.and_then(successor);
            let kinds = was.zip(agent.personality.map(|index| cast.at(index)));
            let (stats, full_health) =
                carry_stats((agent, old_stats.row(id)), [&old, &cast], kinds);
            self.scene.agents.set_stats(id, &stats, full_health);
            kinds.and_then(|(was, is)| self.carry_conduct(id, was, is));
        }
        self.prepare_for_directors();
        let living =
            self.scene.agents.slots.iter().filter_map(|(_, it)| it.body.and(it.personality));
        living
            .collect::<BTreeSet<_>>()
            .into_iter()
            .for_each(|index| self.prepare_for_summons(index));
        agents.into_iter().try_for_each(|id| self.adopt(id, &edit, thinks_soon))
    }

    /// Remaps an agent's weapons and duty. Its mind republishes its activity on adopting the edit.
    fn carry_conduct(&mut self, id: AgentId, old: &Personality, new: &Personality) -> Option<()> {
        self.scene.conduct.loadouts.get_mut(id)?.rearm(&old.weapons, &new.weapons);
        self.scene.conduct.activities.insert(id, Activity::default());
        self.duties.take(id, |duty| {
            let request = duty.token_request.take()?;
            duty.token_request =
                Some(TokenRequest { want: request.want.carried(old, new)?, ..request });
            Some(())
        })
    }

    /// Does all that can fail, before anything has changed.
    fn make_ready_for(&mut self, cast: &Cast) -> Accepted<()> {
        let living = self.scene.agents.slots.iter().filter(|&(id, _)| !self.is_dead(id));
        let in_use: BTreeSet<usize> = living.filter_map(|it| it.1.personality).collect();
        let scene = &mut self.scene;
        let (mut teams, mut kinds) = (scene.teams.clone(), Vec::new());
        for name in in_use.into_iter().map(|index| &scene.cast.at(index).name) {
            let new =
                cast.personality(name).ok_or_else(|| WorldError::PersonalityInUse(name.clone()))?;
            teams.number(&new.team)?;
            teams.register(new.hostile_to.as_deref())?;
            kinds.push(new);
        }
        scene.level.all_or_none(|level| kinds.iter().try_for_each(|it| it.prepare(level)))?;
        scene.teams = teams;
        Ok(())
    }

    fn adopt(&mut self, id: AgentId, edit: &CastEdit, thinks_soon: bool) -> Accepted<()> {
        let scene = &mut self.scene;
        let agent = &mut scene.agents.slots[id];
        let (Some(body), Some(new)) =
            (agent.body, agent.personality.map(|index| edit.new.at(index)))
        else {
            return Ok(());
        };
        let Some(old) = edit.old.personality(&new.name) else { return Ok(()) };
        agent.tags = new.tags.clone();
        self.events.extend(agent.take_stance(id, new, agent.is_crouched()));

        if new.body != old.body {
            let def = new.body_moved_by(agent.game_moves_it);
            scene.crowd.redefine(&mut scene.level, body, &def)?;
        }
        // An agent that the game moved to another team stays there.
        if *scene.teams.name(agent.team) == old.team && new.team != old.team {
            let team = scene.teams.number(&new.team)?;
            scene.change_team(id, team);
        }
        scene.settle_hostility(id);
        if new.own_behaviors().is_empty() {
            self.take_mind(id);
        } else if self.scene.has_mind(id) {
            self.ask_minds(|minds, scene, duties, out| {
                minds.adopt_edit(id, (edit, thinks_soon), scene, duties, out)
            });
        } else {
            self.give_mind(id);
        }
        Ok(())
    }
}

/// An agent's stats in the new cast's order, and its full health. `kinds` is its personality before
/// and after.
fn carry_stats(
    (agent, stats): (&Agent, &[f64]),
    [old, new]: [&Cast; 2],
    kinds: Option<(&Personality, &Personality)>,
) -> (Vec<f64>, f64) {
    let carry = |name: &Name| {
        let held = old.symbols().stat(name).map_or(0.0, |index| stats[index]);
        kinds.filter(|(was, _)| was.stat(name) == held).map_or(held, |(_, is)| is.stat(name))
    };
    let mut stats: Vec<f64> = new.symbols().stats.iter().map(carry).collect();
    let mut full_health = agent.full_health;
    if let Some((_, is)) = kinds.filter(|(was, is)| was.stat("health") != is.stat("health")) {
        full_health = is.stat("health");
        stats[HEALTH] = agent.health_share * full_health;
    }
    (stats, full_health)
}
