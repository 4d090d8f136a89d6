//! The ways in which things end, and the reasons why.

use foeman_crowd::Outcome;
use serde::{Deserialize, Serialize};

/// How a move order ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum OrderOutcome {
    /// The agent stopped within its arrival distance of the goal.
    Arrived,
    /// It stopped as near as it could get.
    Partial,
    /// Something was in the way, and there was no other way round.
    Blocked,
    /// The agent or its goal is far from any ground.
    OffMesh,
    /// The game cancelled or replaced it, or the agent died or was removed.
    Cancelled,
}

impl OrderOutcome {
    #[doc(hidden)]
    pub fn of(trip: Outcome) -> Self {
        match trip {
            Outcome::Arrived => Self::Arrived,
            Outcome::Partial => Self::Partial,
            Outcome::Blocked { .. } => Self::Blocked,
            Outcome::OffMesh => Self::OffMesh,
            _ => Self::Cancelled,
        }
    }
}

/// How a behavior, or a step of a sequence, ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// It did what it set out to do, or its time ran out.
    Finished,
    /// It could not be done, and is not tried again at once.
    Failed(Failure),
    /// Another option won.
    Outscored,
    /// Its target, ally or object is dead, gone or forgotten.
    SubjectGone,
    /// The game gave a move order.
    Ordered,
    /// A blow staggered the agent.
    Staggered,
    /// It does not belong to the agent's new phase.
    PhaseChanged,
    /// A new cast no longer has it, or has it with other types.
    Edited,
    /// The agent was killed or removed.
    AgentGone,
    /// A reaction started a behavior.
    Reacted,
}

/// Why a behavior could not be done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Failure {
    /// No way leads near enough.
    Unreachable,
    /// A body, a door or the game's physics is in the way.
    Blocked,
    /// The target was not where the agent believed.
    TargetLost,
    /// There is no cover, escape or room to move into.
    NoPlace,
    /// Another agent has reserved the object, or is already raising the alarm.
    Taken,
    /// What it starts from is missing: a route, a noise or a danger.
    NothingToDo,
    /// The rules keep refusing its attack.
    Refused(Refusal),
    /// The game said so.
    Game,
    /// A `require` does not hold.
    Unmet,
}

/// Why the rules refused an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Refusal {
    /// The target is beyond the weapon's range.
    OutOfRange,
    /// A wall, a floor or a shut door is between them.
    OutOfSight,
    /// The target is outside the weapon's cone.
    NotFacing,
    /// An ally is in the line of fire or in the blast.
    AllyInLine,
    /// The weapon is empty.
    NoAmmo,
    /// The weapon is cooling down or reloading.
    NotReady,
    /// The target is dead, gone or not to be attacked.
    NotTargetable,
    /// The attacker was staggered, given an order, edited, killed or removed.
    Interrupted,
    /// The attacker would be caught in its own blast.
    OwnBlast,
    /// The target is in sight, but a wall or a ceiling is in the arc of the shot.
    Obstructed,
}

/// Harm that an agent keeps out of, whatever its behavior.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Hazard {
    /// A shell of its own side is about to come down.
    Blast,
    /// Ground that its personality avoids.
    Ground,
    /// The shape of an ally's blow.
    Swing,
}

/// How an agent learnt of a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Sense {
    /// It saw it.
    Sight,
    /// It heard a noise from a target that it already knew.
    Hearing,
    /// It was hurt by it.
    Damage,
    /// An ally's alarm, or the game, told it.
    Told,
}

/// How far an agent has noticed a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Awareness {
    /// It has not, or no longer.
    Unaware,
    /// It has glimpsed something, which `investigate` looks into.
    Suspicious,
    /// It knows the target, and scores behaviors for it.
    Sure,
}
