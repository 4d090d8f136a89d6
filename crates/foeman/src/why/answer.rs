//! What one agent is doing, and every reason for it.

use foeman_base::{AgentId, Name};
use foeman_cast::Cast;
use foeman_minds::{Sighting, Thought};
use glam::DVec3;
use serde::Serialize;
use serde_json::{Value as Json, json};

use super::movement::Movement;
use super::names::Names;

/// How many earlier thinks an answer from a recording lists.
pub(crate) const EARLIER: usize = 8;

/// What one agent is doing at one moment, and every reason for it.
///
/// It displays as plain sentences. [`World::why`](crate::World::why) and
/// [`Recording::why`](crate::Recording::why) give one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Why {
    /// Whom it is about.
    pub agent: AgentId,
    /// The moment that was asked about.
    pub time: f64,
    /// None for a player.
    pub personality: Option<Name>,
    /// What it was doing then.
    pub doing: Doing,
    /// Its last think; none if it has not thought, or has no behaviors.
    pub thought: Option<Thought>,
    /// The thinks before that one, oldest first.
    pub earlier: Vec<Thought>,
    /// What its body was doing, then the body that this waits for, and so on.
    pub movement: Vec<(AgentId, Movement)>,
    pub(crate) names: Names,
    /// As they were at `time`, if a world could be asked; else as in the last think.
    pub(crate) sightings: Vec<Sighting>,
    /// None if a recording's cast no longer compiles.
    pub(crate) cast: Option<Cast>,
}

/// What an agent is about.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Doing {
    /// The running behavior.
    pub behavior: Option<Name>,
    /// Whom that is aimed at.
    pub target: Option<AgentId>,
    /// Where the game's move order leads, which outranks any behavior.
    pub order: Option<DVec3>,
}

impl Why {
    /// The name of anyone whom the answer mentions.
    pub fn name_of(&self, agent: AgentId) -> &str {
        self.names.of(agent)
    }

    /// The whole answer, with names in place of handles. The last think's fields are at the top.
    pub fn to_json(&self) -> Json {
        let brief = |it: &Thought| {
            let Thought { time, behavior, target, previous, scores, .. } = it;
            json!({ "time": time, "behavior": behavior, "target": target, "previous": previous, "held": scores.held })
        };
        let link = |(agent, movement): &(AgentId, Movement)| {
            let mut link = json!(movement);
            link["agent"] = json!(agent);
            link
        };
        let last = self.thought.as_ref();
        let mut answer = json!({
            "agent": self.agent,
            "time": self.time,
            "personality": self.personality,
            "doing": self.doing,
            "thought_at": last.map(|it| it.time),
            "behavior": last.map(|it| &it.behavior),
            "target": last.map(|it| it.target),
            "previous": last.map(|it| &it.previous),
            "winner": last.map(|it| &it.scores.winner),
            "held": last.map(|it| it.scores.held),
            "options": last.map_or(&[][..], |it| &it.scores.options),
            "health_share": last.map(|it| it.health_share),
            "phase": last.map(|it| &it.phase),
            "knew": last.map_or(&[][..], |it| &it.knew),
            "heard": last.map(|it| it.heard.map(|at| at.to_array())),
            "disturbances": last.map_or(&[][..], |it| &it.disturbances),
            "sightings": self.sightings,
            "directives": last.map_or(&[][..], |it| &it.directives),
            "difficulties": last.map_or(&[][..], |it| &it.difficulties),
            "evading": last.map(|it| it.evading),
            "far_interval": last.map(|it| it.far_interval),
            "reactions": last.map_or(&[][..], |it| &it.reactions),
            "stats": last.map_or(&[][..], |it| &it.stats),
            "step": last.map(|it| &it.step),
            "crouched": last.map(|it| it.is_crouched),
            "movement": self.movement.iter().map(link).collect::<Json>(),
            "earlier": self.earlier.iter().map(brief).collect::<Json>(),
        });
        self.names.put_in(&mut answer);
        answer
    }
}
