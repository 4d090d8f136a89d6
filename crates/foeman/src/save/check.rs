//! Validation of loaded working state. A checksum shows only that a file has not changed since it
//! was written, so every index and handle that the step trusts is checked here.

use foeman_base::{AgentId, Damage, Decoded, require};
use foeman_cast::limits;
use foeman_scene::{Activity, Agent, Running, Scene};

use crate::sim::Simulation;

pub(super) fn tables(sim: &Simulation) -> Decoded<()> {
    let Scene { level, crowd, agents, teams, objects, .. } = &sim.scene;
    crowd.check_loaded(level)?;
    require(teams.count() <= limits::TEAMS, "number of teams")?;
    let mut members = teams.members(u64::MAX).flatten();
    require(members.all(|&id| sim.body_of(id).is_ok()), "member of a team")?;
    require(objects.is_sound(), "object")?;
    require((0.0..=1.0).contains(&sim.scene.lighting.ambient), "light")?;
    require(
        sim.scene.evidence.all().iter().all(|it| (0.0..=1.0).contains(&it.weight)),
        "evidence",
    )?;
    require(sim.counters.thinks.max(sim.counters.events_dropped) < u64::MAX / 2, "count")?;
    agents.slots.iter().try_for_each(|(id, it)| agent(id, it, &sim.scene))?;
    sim.scene.conduct.activities.iter().try_for_each(|(id, it)| conduct(id, it, sim))?;
    require(sim.scene.conduct.loadouts.iter().all(|(id, _)| sim.scene.has_mind(id)), "weapon")?;
    sim.minds.check(&sim.scene)?;
    require(sim.directors.is_sound(), "director")
}

fn agent(id: AgentId, agent: &Agent, scene: &Scene) -> Decoded<()> {
    let personalities = scene.cast.personalities().len();
    require(agent.personality.is_none_or(|it| it < personalities), "personality")?;
    require(usize::from(agent.team) < scene.teams.count(), "team")?;
    let has_stats = scene.agents.stats.is_sound(id, scene.cast.symbols().stats.len());
    require(has_stats && agent.full_health.is_finite() && !agent.health_share.is_nan(), "stat")?;
    require((0.0..=1e12).contains(&agent.crouch), "stance")?;
    let Some(body) = agent.body else { return require(agent.order.is_none(), "order") };
    require(scene.crowd.body(body).is_ok() && scene.agents.owner(body) == Some(id), "body")?;
    require(agent.order.is_none_or(|order| order.trip.distance().is_finite()), "order")
}

fn conduct(id: AgentId, activity: &Activity, sim: &Simulation) -> Decoded<()> {
    let kind = sim.scene.me(id).ok_or(Damage::Impossible("mind"))?.personality;
    let fits =
        |it: Running| kind.behaviors.get(it.behavior).is_some_and(|own| it.step < own.steps.len());
    require(activity.running.is_none_or(fits), "behavior")?;
    let mut wants =
        sim.duties.get(id).token_request.iter().map(|request| request.want).chain(activity.want);
    let is_armed =
        sim.scene.conduct.loadouts.get(id).is_some_and(|loadout| loadout.is_sound(&kind.weapons));
    require(is_armed && wants.all(|want| want.weapon < kind.weapons.len()), "weapon")
}
