//! The choices of directors and squads, each with its reason.

mod stored;
mod words;

use foeman_base::{AgentId, Name, SpawnTicket, SquadId};
use foeman_cast::{Factor, Formation, Pace};
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// A choice of a director or a squad. [`Ruling::describe`] puts it in words.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Ruling {
    /// What was chosen.
    #[serde(flatten)]
    pub act: Act,
    /// Why.
    pub reason: Reason,
    /// The director's name; none for a lane or a summon, and for a squad that the game formed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub director: Option<Name>,
}

/// What a director or a squad chose to do.
#[derive(Clone, Debug, PartialEq, Serialize, strum::IntoStaticStr, strum::VariantNames)]
#[serde(tag = "event", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Act {
    /// A director that has a zone starts or takes up its work.
    ZoneWoke,
    /// It stops spawning and choosing tactics.
    ZoneSlept,
    /// An agent has come under this director from another.
    HandedOver { agent: AgentId },
    /// The pacing has moved on.
    PaceChanged { pace: Pace },

    /// A wave begins, with this many of each personality. `round` counts from 1.
    WaveStarted { wave: Name, round: u32, spawns: Vec<(Name, u32)> },
    /// All of a wave have come, and have died or been written off.
    WaveCleared { wave: Name, round: u32 },
    /// A wave has more to spawn, and waits.
    WaveHeld { wave: Name },
    /// A wave stops waiting for a member that is shut in or lost. The member stays in the world.
    WrittenOff { agent: AgentId, wave: Name },
    /// One that was written off counts again.
    Rejoined { agent: AgentId, wave: Name },
    /// A straggler is brought back. An [`Event::Relocated`](crate::Event::Relocated) follows.
    Recycled { agent: AgentId },
    /// The last wave is cleared.
    WavesFinished,
    /// A spawn point will not do for a personality. This is said again only if the reason changes.
    SpawnPointRejected { at: DVec3, personality: Name },
    /// No spawn point will do. The director keeps trying.
    NoSpawnPoint { wave: Name, personality: Name },
    /// The game is to call `World::answer_spawn` with `ticket`.
    SpawnProposed { ticket: SpawnTicket, wave: Name, personality: Name, at: DVec3 },
    /// The agent of the [`Event::Spawned`](crate::Event::Spawned) just before belongs to a wave.
    Entered { agent: AgentId, wave: Name, personality: Name },
    /// One of a wave cannot be spawned at all, and is left out.
    SpawnAbandoned { wave: Name, personality: Name },
    /// A dead agent that a director spawned, or that was summoned, has been removed with its handle.
    Removed { agent: AgentId },
    /// A drop table chose the item of the [`Event::Dropped`](crate::Event::Dropped) just before.
    DropChosen { agent: AgentId, table: Name, item: Name },

    /// An objective is worth having. `subject` is the body that it is about.
    ObjectiveOpened { objective: Name, subject: Option<AgentId> },
    /// It no longer is.
    ObjectiveClosed { objective: Name, subject: Option<AgentId> },
    /// An agent has another objective, or none.
    ObjectiveGiven { agent: AgentId, objective: Option<Name>, subject: Option<AgentId> },

    /// A herd is broken up. Those of its `members` who are not `pursuers` are sent round.
    HerdDispersed { target: AgentId, members: Vec<AgentId>, pursuers: Vec<AgentId> },

    /// A tactic begins.
    TacticStarted { tactic: Name, target: AgentId, members: Vec<AgentId> },
    /// It goes on to a later phase.
    TacticPhase { tactic: Name, phase: Name },
    /// It is over.
    TacticEnded { tactic: Name },

    /// An agent has a new command.
    Commanded { agent: AgentId, by: Issuer, to: Verb, target: Option<AgentId> },
    /// It has none any more.
    Dismissed { agent: AgentId, by: Issuer },

    /// An agent may attack, until `TokenReturned`.
    TokenGranted { agent: AgentId, target: AgentId, kind: Name },
    /// Its turn is over.
    TokenReturned { agent: AgentId, target: AgentId, kind: Name },
    /// An agent has to wait for its turn.
    TokenAwaited { agent: AgentId, target: AgentId, kind: Name },

    /// An agent's allies keep out of its way to a target, until that way is opened for another or
    /// no longer needed.
    LaneOpened { agent: AgentId, target: AgentId },

    /// A squad is formed. Its leader comes first.
    SquadFormed { squad: SquadId, members: Vec<AgentId> },
    /// An agent joins a squad.
    SquadJoined { squad: SquadId, agent: AgentId },
    /// An agent is no longer of a squad.
    SquadLeft { squad: SquadId, agent: AgentId },
    /// An agent takes over a squad.
    LeaderChanged { squad: SquadId, agent: AgentId },
    /// A squad, or the part of a tactic, that `agent` leads takes another shape.
    FormationChanged { agent: AgentId, formation: Formation },
    /// A squad breaks its formation to fight.
    SquadEngaged { squad: SquadId, target: AgentId },
    /// A squad's march is over.
    SquadHalted { squad: SquadId },
    /// A squad is no more.
    SquadDisbanded { squad: SquadId },
}

/// Why a director or a squad did something. Distances are in the game's units.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// It had the best score, which is the product of these factors and any weight.
    Scored { score: f64, factors: Vec<Factor> },
    /// The game said so.
    Game,
    /// Its time had come, or had run out, after this many seconds.
    Time { seconds: f64 },
    /// This signal was sent.
    Signal { signal: Name },
    /// This formula was above 0.
    Condition { formula: Name },
    /// This many were left of those who came before.
    Cleared { left: usize },
    /// The one whom it was about is dead, gone or not to be attacked.
    Gone,
    /// This body is in the zone.
    InZone { agent: AgentId },
    /// No player is in the zone.
    ZoneEmpty,
    /// The highest intensity among the players reached this.
    Intensity { intensity: f64 },

    /// As many are alive as may be.
    AtCap { alive: usize },
    /// The pacing lets no threats come.
    Paced { pace: Pace },
    /// The point is inside a wall, or far from any floor.
    InWall,
    /// A body of this radius does not fit there.
    TooNarrow { radius: f64 },
    /// No way leads from there to the goal, or to any player.
    Unreachable,
    /// Bodies stand on all of the ground there.
    Occupied,
    /// A player is only this far away.
    TooNear { distance: f64 },
    /// The game refused, or did not answer in time.
    Refused,
    /// All of this many points were rejected.
    AllRejected { points: usize },
    /// The world refused, in these words.
    Failed { error: Name },

    /// The objective's weight is this.
    Weight { weight: f64 },
    /// After a change, the objective was due this share of the agents, and the agent suits it so.
    Suited { suitability: f64, share: f64, after: Change },
    /// The agent suits no objective that has room for it.
    Unsuited,
    /// This many pursue in a bunch, this far from their target.
    Trailing { count: usize, distance: f64 },
    /// It was on the edge of its herd, this far from the middle line.
    Outer { offset: f64 },
    /// It flies, and was this near the middle line of its herd.
    Central { offset: f64 },
    /// It plays this role, in this phase.
    Part { role: Name, phase: Name },
    /// Its leader passed the command on.
    Passed { leader: AgentId },
    /// What gave the command no longer needs the agent.
    Lapsed,
    /// They have got to their places.
    Arrived,
    /// Only this many are left.
    Losses { left: usize },

    /// Of this many who wanted the token, its wait counted most, or as much and it was nearest.
    NextInLine { waited: f64, distance: f64, rivals: usize },
    /// These hold all the tokens.
    AllTaken { holders: usize },
    /// Its blow has fallen.
    Struck,
    /// Its attack was refused or broken off.
    Missed,
    /// It has turned to something else.
    Withdrew,

    /// It was this near.
    Near { distance: f64 },
    /// It had this score as a leader, the best of those left.
    Merit { score: f64 },
    /// It was this far from its place, and not gaining.
    Straggled { gap: f64 },
    /// The way is only `room` wide, and the formation needs `width`.
    Narrow { room: f64, width: f64 },
    /// All of them are on ground that is wide enough.
    Wide,

    /// Allies that it goes before stood between it and its target.
    CrowdedOut,
    /// For this many seconds it has been out of the fight, and no way joins it to a player.
    ShutIn { seconds: f64 },
    /// For this many seconds it has neither fought, nor made for a player, nor been in plain view.
    Lost { seconds: f64 },
    /// It is in the fight again.
    Engaged,
    /// The nearest player was this far off, and none could see it.
    FarBehind { distance: f64 },
}

/// What made a director share out its objectives again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Change {
    /// Agents came, died, or joined or left squads.
    Agents,
    /// An objective opened or closed.
    Objectives,
    /// The weights moved.
    Weights,
    /// Only who suits what.
    Suitability,
}

/// Who gives a command. One that is listed earlier outranks those after it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Issuer {
    /// The running tactic of this name.
    Tactic(Name),
    /// The breaking up of a herd.
    Herd,
    /// The agent's squad.
    Squad(SquadId),
    /// The objective of this name.
    Objective(Name),
}

/// What a command asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verb {
    /// To make for a target, and fight it in the agent's own way.
    Attack,
    /// To take a place round something, and watch outwards.
    Guard,
    /// To go at the head of a formation.
    Lead,
    /// To keep a place in a formation.
    Follow,
    /// To go wide round a target, and get ahead of it.
    Loop,
    /// To rush at a target or past it. A flyer comes down on it from above.
    Dart,
    /// To come together at a point.
    Gather,
    /// To circle a point.
    Mill,
    /// To keep still.
    Hold,
    /// To go round to one side of a target.
    Flank,
    /// To take a place in a ring round a target.
    Surround,
    /// To draw off from a target.
    Retreat,
    /// To run one of its own behaviors.
    Perform,
}
