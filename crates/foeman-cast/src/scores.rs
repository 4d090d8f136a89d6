//! The scores of one decision, and why options were ruled out.

use std::fmt;

use foeman_base::{AgentId, Name, ObjectId, unbounded};
use serde::{Deserialize, Serialize};

/// Every option of one decision, and which won.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    /// The best option's behavior; none if all score zero, which leaves the fallback.
    pub winner: Option<Name>,
    /// Each behavior as written, once for each target, ally and object that it could be about.
    pub options: Vec<Scored>,
    /// Why a living agent has not changed to the winner yet.
    pub held: Option<Held>,
    /// From [`Cast::score`](crate::Cast::score): the inputs that were read but not given.
    pub assumed: Vec<(String, f64)>,
}

/// One option: a behavior, and whom or what it would be about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scored {
    /// Its name.
    pub behavior: Name,
    /// The target that it was scored for.
    pub target: Option<AgentId>,
    /// The ally that it was scored for.
    pub ally: Option<AgentId>,
    /// The object that it was scored for.
    pub object: Option<ObjectId>,
    /// Its factors times its weight, or 0 if it is ruled out. Noise and momentum are not in it.
    pub score: f64,
    /// A higher rank that scores at all wins.
    pub rank: i32,
    /// As written.
    pub weight: f64,
    /// What luck multiplies the score by.
    pub noise: f64,
    /// What being the running choice multiplies it by.
    pub momentum: f64,
    /// Its formulas with their values.
    pub factors: Vec<Factor>,
    /// Why it cannot be chosen, whatever its factors.
    pub ruled_out: Option<RuledOut>,
}

/// One formula of a score.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Factor {
    /// As written.
    pub formula: Name,
    /// From 0 to 1, before any compensation.
    pub value: f64,
    /// The inputs that it read.
    pub inputs: Vec<Reading>,
}

/// An input of a formula, with its value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// As written, such as `target.distance`.
    pub input: Name,
    /// What it was.
    #[serde(serialize_with = "unbounded")]
    pub value: f64,
}

impl Scored {
    /// What options of one rank are compared by: the score with its noise and momentum.
    pub fn total(&self) -> f64 {
        self.score * self.noise * self.momentum
    }
}

impl Factor {
    /// The value of an input, if the formula reads it.
    pub fn input(&self, name: &str) -> Option<f64> {
        self.inputs.iter().find(|reading| reading.input == name).map(|reading| reading.value)
    }

    /// One that foeman adds, and that reads no input.
    #[doc(hidden)]
    pub fn fixed(words: &str, value: f64) -> Self {
        Self { formula: words.into(), value, inputs: Vec::new() }
    }
}

/// Why an option cannot be chosen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RuledOut {
    /// It does not belong to the present phase.
    Phase,
    /// Its cooldown has this many seconds to run.
    Cooldown(f64),
    /// It failed, and may be tried again in this many seconds.
    Failed(f64),
    /// It was outscored, and may win back in this many seconds.
    JustLeft(f64),
    /// No target is known.
    NoTarget,
    /// No ally that fits is near.
    NoAlly,
    /// No object of its kind is near and free.
    NoObject,
    /// Its weapon is empty.
    NoAmmo,
    /// It has no route to patrol.
    NoRoute,
    /// No noise is remembered.
    NoNoise,
    /// No danger is seen.
    NoDanger,
    /// No place passes its filters and scores above zero.
    NoPlace,
    /// The target is not where it was last known to be.
    TargetLost,
    /// What it would bring about already holds.
    Needless,
    /// The weapon's range is less than the two bodies' radii.
    TooShort,
    /// It yields to the agent's command.
    Commanded,
    /// It is the agent's command, and what wins does not yield to it.
    Disobeyed,
    /// It has got nowhere lately, and there is another way to attack.
    GotNowhere(Setback),
    /// Where it leads, the behavior that last turned the agent back would do so again.
    WouldTurnBack,
    /// As many of its summons are alive as may be.
    AtMost,
    /// In a turn-based game: its cooldown has this many turns to run, with this one.
    Resting(u32),
}

impl fmt::Display for RuledOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Phase => f.write_str("it does not belong to this phase"),
            Self::Cooldown(left) => write!(f, "its cooldown has {left:.1} s to run"),
            Self::Failed(left) => write!(f, "it failed, and is not tried for {left:.1} s more"),
            Self::JustLeft(left) => {
                write!(f, "it was just left, and is barred for {left:.1} s more")
            }
            Self::NoTarget => f.write_str("no target is known"),
            Self::NoAlly => f.write_str("no fitting ally is near"),
            Self::NoObject => f.write_str("no such object is near and free"),
            Self::NoAmmo => f.write_str("its weapon is empty"),
            Self::NoRoute => f.write_str("it has no route"),
            Self::NoNoise => f.write_str("no noise is remembered"),
            Self::NoDanger => f.write_str("no danger is seen"),
            Self::NoPlace => f.write_str("no place will do"),
            Self::TargetLost => f.write_str("the target is lost"),
            Self::TooShort => f.write_str("the bodies would touch before its weapon was in range"),
            Self::Commanded => f.write_str("it yields to a command"),
            Self::Disobeyed => f.write_str("what wins does not yield to this command"),
            Self::GotNowhere(setback) => write!(f, "{setback}, and there is another way to attack"),
            Self::WouldTurnBack => f.write_str("it would only be turned back again"),
            Self::AtMost => f.write_str("as many of its summons are alive as may be"),
            Self::Resting(1) => f.write_str("its cooldown ends after this turn"),
            Self::Resting(turns) => write!(f, "its cooldown has {turns} turns to run"),
            Self::Needless => f.write_str("there is nothing for it to do"),
        }
    }
}

/// What keeps an agent from changing its behavior.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Held {
    /// The running behavior's `interrupt_after` has this many seconds to run.
    InterruptTime(f64),
    /// An attack is under way.
    Attacking,
    /// It is staggered for this many seconds more.
    Staggered(f64),
    /// It is following a move order.
    Ordered,
    /// It is in the middle of a jump or climb.
    OnLink,
    /// It has thrown itself at a danger.
    Diving,
    /// A reaction started the running behavior, and that commits.
    Reacting,
}

impl fmt::Display for Held {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InterruptTime(left) => {
                write!(f, "the running behavior's `interrupt_after` had {left:.2} s to run")
            }
            Self::Attacking => f.write_str("an attack was under way"),
            Self::Staggered(left) => write!(f, "it was staggered for {left:.2} s more"),
            Self::Ordered => f.write_str("the game's move order outranks its behaviors"),
            Self::OnLink => f.write_str("it was in the middle of a jump or climb"),
            Self::Reacting => f.write_str("a reaction had started another behavior"),
            Self::Diving => f.write_str("it had thrown itself at a danger"),
        }
    }
}

/// How a behavior has got nowhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Setback {
    /// Several attacks in a row have done no harm.
    Missing,
    /// A target on the move has stayed out of reach.
    OutOfReach,
    /// The agent came back to a target only to be turned away again.
    Looping,
    /// There was no way to its target, ally or object, or no chance to attack.
    Blocked,
    /// A sequence ended with steps left undone.
    Unfinished,
}

impl fmt::Display for Setback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Missing => "its attacks were doing no harm",
            Self::OutOfReach => "the target was staying out of reach",
            Self::Looping => "it was being turned back each time",
            Self::Blocked => "it found no way there, or no chance to attack",
            Self::Unfinished => "it could not finish its steps",
        })
    }
}
