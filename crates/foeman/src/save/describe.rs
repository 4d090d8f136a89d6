//! From a world to its document. Each pattern here names every field, so a new one does not compile
//! until it is either saved or listed as starting afresh.

use std::collections::BTreeMap;

use foeman_base::{AgentId, Name, ObjectId};
use foeman_minds::saved_moment;
use foeman_nav::LinkId;
use foeman_scene::{Agent, Clue, Home, Object, Scene, Subject};

use super::document::{Document, SavedAgent, SavedBody, SavedObject};
use crate::sim::{Settings, Simulation};

pub(super) fn document(sim: &Simulation) -> Document {
    #[rustfmt::skip]
    let Simulation {
        scene, directors, random, orders_given,
        settings: Settings { seed, thinks_per_step, search_budget, game_sight, world_number },
        minds: _, absent: _, // Each with its agent.
        blueprints: _, // In a frame of its own.
        duties: _, held_up: _, sight_lines: _, counters: _,
        events: _, thoughts: _, added_or_renamed: _, buffers: _,
    } = sim;
    #[rustfmt::skip]
    let Scene {
        cast, agents, teams, objects, lighting, evidence, game, now,
        crowd: _, conduct: _, // Each body and weapon with its agent.
        level: _, // In a frame of its own.
        game_sight: _, targets: _, answer_log: _,
    } = scene;
    let clues: BTreeMap<_, _> = evidence.all().iter().map(|clue| (clue.subject, clue)).collect();
    let facts = cast.symbols().facts.iter().zip(&game.facts);
    let object = |(id, &Object { ref kind, at, users, danger, .. }): (ObjectId, &Object)| {
        let lamp =
            lighting.lamps.iter().find(|it| it.object == id).map(|it| (it.radius, it.is_lit));
        let clue = clues.get(&Subject::Object(id)).map(|it| (it.serial, it.weight));
        SavedObject { id: id.to_bits(), kind: kind.to_string(), at, users, danger, lamp, clue }
    };
    Document {
        time: *now,
        seed: *seed,
        thinks_per_step: *thinks_per_step,
        search_budget: *search_budget,
        game_sight: *game_sight,
        world_number: *world_number,
        level_of_detail: scene.crowd.level_of_detail(),
        random: random.state(),
        orders_given: *orders_given,
        facts: facts.filter_map(|((name, _), value)| Some((name.to_string(), (*value)?))).collect(),
        relations: teams.rulings().map(|(a, b, is)| (a.to_string(), b.to_string(), is)).collect(),
        objects: objects.all().map(object).collect(),
        light: Some(lighting.ambient),
        clues: evidence.serial,
        agents: agents
            .slots
            .iter()
            .map(|(id, it)| agent(sim, id, it, clues.get(&Subject::Body(id)).copied()))
            .collect(),
        direction: directors.save(),
        free_objects: objects.vacant().iter().map(|id| id.to_bits()).collect(),
        free_agents: agents.slots.vacant().iter().map(|id| id.to_bits()).collect(),
    }
}

fn agent(sim: &Simulation, id: AgentId, agent: &Agent, corpse: Option<&Clue>) -> SavedAgent {
    #[rustfmt::skip]
    let Agent {
        personality, link, staggered_until, crouch, full_health, order, team, is_targetable,
        game_moves_it, reported_facing, hurt_at, tags, name, home: Home { at, facing, route },
        body: _, hostile: _, health_share: _, are_wounds_attributed: _, random: _,
    } = agent;
    let scene = &sim.scene;
    let (kind, team) = (personality.map(|it| scene.cast.at(it)), scene.teams.name(*team));
    let written = |stat: &str| kind.map_or(0.0, |kind| kind.stat(stat));
    let stats = scene.cast.symbols().stats.iter().zip(scene.agents.stats.row(id));
    let stats = stats.filter(|(name, value)| **value != written(name));
    let body = scene.living(id).map(|(_, body)| SavedBody {
        // A jump is not kept, so the body is put where that ends.
        at: agent.body.and_then(|it| scene.crowd.landing(it)).unwrap_or(body.at),
        facing: body.facing,
        is_facing_reported: reported_facing.is_some(),
        radius: body.radius,
        height: agent
            .body
            .and_then(|it| scene.crowd.outward(it))
            .map_or(body.height, |it| it.height),
        crouch: *crouch,
        game_moves_it: *game_moves_it,
        order: order.map(|it| (it.id.to_bits(), it.trip.goal(), it.trip.distance())),
        link: link.map(LinkId::to_bits),
    });
    SavedAgent {
        id: id.to_bits(),
        name: name.as_ref().map(Name::to_string),
        personality: kind.map(|kind| kind.name.to_string()),
        team: kind.is_none_or(|kind| kind.team != *team).then(|| team.to_string()),
        tags: tags.iter().filter(|_| kind.is_none()).map(Name::to_string).collect(),
        targetable: *is_targetable,
        stats: stats.map(|(name, value)| (name.to_string(), *value)).collect(),
        full_health: *full_health,
        written_health: written("health"),
        hurt_at: saved_moment(*hurt_at),
        staggered_until: saved_moment(*staggered_until),
        home: (*at, *facing),
        patrol: route.to_vec(),
        game_moved_it: body.is_none() && *game_moves_it,
        body,
        mind: sim.minds.save(id, scene),
        absence: sim.absent.get(&id).cloned(),
        light: scene.lighting.reported(id),
        corpse: corpse.map(|it| (it.serial, it.at)),
        activity: scene.agents.activity_of(id).map(|it| (it.name.to_string(), it.since)),
        summoned: scene
            .agents
            .summons
            .iter()
            .find(|it| it.agent == id)
            .map(|it| (it.by.to_bits(), it.removed_at)),
    }
}
