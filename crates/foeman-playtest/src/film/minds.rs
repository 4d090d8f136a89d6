//! What agents think, sense and plan, in the terms of the replay page.

use foeman::{AgentId, Held, Scored, Scores, World};

use super::Actors;
use crate::replay::{Choice, Decision, Factor, Insight};

pub(super) fn decision<'a>(scores: &'a Scores, actors: &Actors) -> Decision<'a> {
    Decision {
        options: scores.options.iter().map(|option| choice(option, actors)).collect(),
        winner: scores.winner.as_deref().unwrap_or_default(),
        held: scores.held.map(|held: Held| format!("{held:?}")).unwrap_or_default(),
    }
}

fn choice<'a>(option: &'a Scored, actors: &Actors) -> Choice<'a> {
    let factor = |factor: &'a foeman::Factor| Factor {
        formula: &factor.formula,
        value: factor.value,
        inputs: Vec::new(),
    };
    Choice {
        behavior: &option.behavior,
        target: option.target.or(option.ally).and_then(|id| actors.get(&id).copied()),
        score: option.score,
        rank: option.rank,
        weight: option.weight,
        noise: option.noise,
        momentum: option.momentum,
        ruled_out: option.ruled_out.map(|why| why.to_string()).unwrap_or_default(),
        factors: option.factors.iter().map(factor).collect(),
    }
}

/// Nothing for a player.
pub(super) fn insight(world: &World, id: AgentId, actors: &Actors) -> Option<Insight> {
    let known = world.known(id).ok()?.filter_map(|known| {
        Some((*actors.get(&known.agent)?, Some(known.at).filter(|_| !known.visible)))
    });
    Some(Insight {
        known: known.collect(),
        route: world.route_ahead(id).ok()?.collect(),
        ..Insight::default()
    })
}
