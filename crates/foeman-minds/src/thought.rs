//! The record of one think, for debugging and replays.

use foeman_base::{AgentId, Name};
use foeman_cast::{Reading, Scored, Scores, Setback};
use foeman_scene::{Disturbance, Hazard};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::sighting::Sighting;

/// One think, as it happened: what the agent knew, how it scored each option, and what came of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thought {
    /// Who thought.
    pub agent: AgentId,
    /// When.
    pub time: f64,
    /// What it was doing afterwards; none if something kept it from starting anything.
    pub behavior: Option<Name>,
    /// Whom that is aimed at.
    pub target: Option<AgentId>,
    /// What it was doing before; none if that had ended.
    pub previous: Option<Name>,
    /// Whether it started `behavior`, as against going on with it.
    pub is_change: bool,
    /// Every option with every factor, and what held it.
    pub scores: Scores,
    /// The targets that it had in mind.
    pub knew: Vec<Belief>,
    /// The place of the most pressing of its `disturbances`.
    pub heard: Option<DVec3>,
    /// Its health, as a share of what it began with.
    pub health_share: f64,
    /// None if its personality has no phases.
    pub phase: Option<Name>,
    /// What was asked of it from above, the director first.
    pub directives: Vec<Directive>,
    /// What had got it nowhere lately, oldest first.
    #[serde(default)]
    pub difficulties: Vec<Difficulty>,
    /// The harm that it was keeping out of, whatever its behavior.
    #[serde(default)]
    pub evading: Option<Hazard>,
    /// The seconds between its updates, if the level of detail had it far from every player.
    #[serde(default)]
    pub far_interval: Option<f64>,
    /// Its reactions that had fired in the last 3 s, in the order in which they are written.
    #[serde(default)]
    pub reactions: Vec<Reacted>,
    /// The stats that its own reactions, steps and drift change.
    #[serde(default)]
    pub stats: Vec<Reading>,
    /// The step of a sequence that it kept to, counted from 0, and that step's type.
    #[serde(default)]
    pub step: Option<(usize, Name)>,
    /// Whether it was crouched.
    #[serde(default)]
    pub is_crouched: bool,
    /// The noises, glimpses and finds that it had in mind, the most pressing first.
    #[serde(default)]
    pub disturbances: Vec<Disturbance>,
    /// If it notices by degrees, or there is darkness: why it saw each player nearby and each target
    /// that it suspected, or did not.
    #[serde(default)]
    pub sightings: Vec<Sighting>,
}

/// A reaction that has fired, as `Event::Reacted` told.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reacted {
    /// Its place under `[[on]]`, counted from 0.
    pub reaction: usize,
    /// The event.
    pub to: Name,
    /// The behavior that it starts.
    pub starts: Option<Name>,
    /// Seconds since it last fired.
    pub age: f64,
}

/// A behavior that has got an agent nowhere, as `Event::GotNowhere` told.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difficulty {
    /// Its name.
    pub behavior: Name,
    /// Whom it was aimed at.
    pub target: Option<AgentId>,
    /// What went wrong.
    pub setback: Setback,
    /// How many times running.
    pub times: u32,
    /// Seconds since the last.
    pub age: f64,
}

/// What an agent believed about a target when it thought.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Belief {
    /// The target.
    pub agent: AgentId,
    /// Where it was believed to be.
    pub at: DVec3,
    /// How far off that was.
    pub distance: f64,
    /// Whether it was in sight.
    pub visible: bool,
    /// Whether the agent had looked there for it, in vain.
    pub lost: bool,
    /// Seconds since it was seen, heard or felt.
    pub age: f64,
}

impl Thought {
    /// The option that scored best, whether or not the agent was free to take it.
    pub fn best(&self) -> Option<&Scored> {
        self.best_of(self.scores.winner.as_ref()?)
    }

    /// The best option of one behavior.
    pub fn best_of(&self, behavior: &str) -> Option<&Scored> {
        let merit = |it: &Scored| (it.ruled_out.is_none(), it.total(), it.momentum);
        let options = self.scores.options.iter().filter(|option| option.behavior == behavior);
        options.reduce(|best, next| if merit(next) > merit(best) { next } else { best })
    }
}

/// One link of the chain from the director down to an agent. It is in words, so that any release
/// can tell it from a recording; `World::duty` has the same as typed values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Directive {
    /// `objective`, `squad`, `command`, `token`, `token_awaited`, `making_way` or `written_off`.
    pub kind: Name,
    /// The director's name; for a squad its name; for a command, words for who gave it.
    pub by: Name,
    /// The objective's name, the squad's formation, the command's verb, the kind of attack, or the
    /// wave.
    pub what: Name,
    /// The target, the squad's leader, or the ally that it makes way for.
    pub about: Option<AgentId>,
    /// The reason that was given for it.
    pub because: Option<Name>,
}

/// Which thinks are recorded. Recording never changes what they decide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum TraceLevel {
    #[default]
    None,
    /// Thinks that start a behavior.
    Changes,
    All,
}

impl TraceLevel {
    #[inline]
    pub fn covers(self, is_change: bool) -> bool {
        self >= if is_change { Self::Changes } else { Self::All }
    }
}
