//! What the world tells the game after a step.

use foeman_base::{ActionId, AgentId, Name, ObjectId, OrderId, Rng};
use foeman_cast::{Assets, Clip, Parameters, Setback};
use foeman_crowd::LinkKind;
use foeman_nav::LinkId;
use glam::DVec3;
use serde::Serialize;
use strum::VariantNames;

use crate::attack::{Attack, AttackOnPlace};
use crate::outcome::{Awareness, Ending, Hazard, OrderOutcome, Refusal, Sense};
use crate::ruling::{Act, Ruling};
use crate::telegraph::Telegraph;

/// Something that happened in a step, or in a call since the step before.
///
/// Whatever starts ends exactly once: an order, a behavior, a step of a sequence, a wind-up and
/// a link each have their ending, also when the agent dies or is removed.
#[derive(Clone, Debug, PartialEq, Serialize, strum::IntoStaticStr, strum::VariantNames)]
#[serde(tag = "event", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// An agent has joined the world, with its personality's assets. Players get no such event.
    Spawned {
        agent: AgentId,
        #[serde(skip_serializing_if = "Assets::is_empty")]
        assets: Assets,
    },
    /// The game has killed an agent or a player.
    Died { agent: AgentId },
    /// The game has put an agent or a player to sleep.
    Slept { agent: AgentId },
    /// The game has woken one.
    Woke { agent: AgentId },
    /// The game has given one a new life.
    Revived { agent: AgentId },
    /// A dead agent leaves an item.
    Dropped { agent: AgentId, item: Name, at: DVec3 },
    /// A move order is over. `blocker` is the body that was in the way, if one was.
    OrderEnded { agent: AgentId, order: OrderId, outcome: OrderOutcome, blocker: Option<AgentId> },
    /// An agent has chosen a behavior.
    BehaviorStarted {
        agent: AgentId,
        behavior: Name,
        target: Option<AgentId>,
        #[serde(skip_serializing_if = "Assets::is_empty")]
        assets: Assets,
    },
    /// A behavior is over. If it was one of the game's own, the game should stop it.
    BehaviorEnded { agent: AgentId, behavior: Name, ending: Ending },
    /// A sequence has begun a step, counted from 0, of the type `kind`.
    StepStarted {
        agent: AgentId,
        behavior: Name,
        step: usize,
        kind: Name,
        #[serde(skip_serializing_if = "Assets::is_empty")]
        assets: Assets,
    },
    /// A step of a sequence is over.
    StepEnded { agent: AgentId, behavior: Name, step: usize, ending: Ending },
    /// The game is to carry out a behavior of its own type `kind`, and then call
    /// `World::finish_behavior` with `action`. `seconds` is the length that the type was declared
    /// with, for tools that have no game.
    GameBehavior {
        agent: AgentId,
        action: ActionId,
        kind: Name,
        target: Option<AgentId>,
        parameters: Parameters,
        seconds: f64,
    },
    /// The trip that one of the game's own behaviors wished for with `World::wish` is over.
    GameTripEnded { agent: AgentId, action: ActionId, outcome: OrderOutcome },
    /// The game is to break off one of its own behaviors that it has not finished.
    GameBehaviorCancelled { agent: AgentId, action: ActionId },
    /// An attack has begun, and its blow comes in `seconds`: the time to telegraph its `shape`. A
    /// `Swing` or an `AttackRefused` follows.
    WindUp {
        agent: AgentId,
        target: AgentId,
        weapon: Name,
        seconds: f64,
        shape: Telegraph,
        #[serde(skip_serializing_if = "Assets::is_empty")]
        assets: Assets,
    },
    /// An attacker has stopped turning and following, so its blow will fall on `shape` in `seconds`.
    Committed { agent: AgentId, target: AgentId, weapon: Name, seconds: f64, shape: Telegraph },
    /// A blow falls, or a shot is fired. An `Attack` follows for each body that it meets, and with
    /// `missed` there is none.
    Swing { agent: AgentId, target: AgentId, weapon: Name, missed: bool },
    /// A blow that the rules allow.
    Attack(Attack),
    /// A shot at the place where an unseen target was last known. In logs it is an `attack` with no
    /// `target`.
    #[serde(rename = "attack")]
    #[strum(serialize = "attack")]
    AttackOnPlace(AttackOnPlace),
    /// The rules have refused to start an attack, or to let its blow fall.
    AttackRefused { agent: AgentId, target: AgentId, weapon: Name, reason: Refusal },
    /// An agent has begun to hold its fire, because `ally` is in the line or the blast.
    HeldFire { agent: AgentId, target: AgentId, weapon: Name, ally: AgentId },
    /// A magazine is empty, and will be full in `seconds`.
    Reloading { agent: AgentId, weapon: Name, seconds: f64 },
    /// A blow has interrupted an agent for `seconds`.
    Staggered {
        agent: AgentId,
        seconds: f64,
        #[serde(skip_serializing_if = "Assets::is_empty")]
        assets: Assets,
    },
    /// The game is to play a clip at `rate`, from `phase` (0 to 1) on.
    Animation { agent: AgentId, clip: Name, rate: f64, phase: f64, looping: bool },
    /// An agent has a new target in mind.
    Noticed { agent: AgentId, target: AgentId, sense: Sense },
    /// It no longer has: the memory faded, or the target is dead, gone or not to be attacked.
    Forgot { agent: AgentId, target: AgentId },
    /// An agent's awareness of a target has come to a new state.
    Awareness { agent: AgentId, target: AgentId, state: Awareness },
    /// An agent has heard a noise. It seemed to come `from` its `source`, or from the last corner or
    /// doorway on its way. `target` is its maker, if the agent knows that one.
    Heard { agent: AgentId, from: DVec3, source: DVec3, loudness: f64, target: Option<AgentId> },
    /// An agent has come upon evidence: the `body` of an ally, whose `kind` is `body`, or an `object`.
    Found {
        agent: AgentId,
        #[serde(skip_serializing_if = "Option::is_none")]
        body: Option<AgentId>,
        #[serde(skip_serializing_if = "Option::is_none")]
        object: Option<ObjectId>,
        kind: Name,
        at: DVec3,
    },
    /// An agent has told its allies within `radius` of a target.
    Alarm { agent: AgentId, target: AgentId, at: DVec3, radius: f64 },
    /// An agent that knows of no target has told its allies within `radius` of a noise `about` a
    /// place.
    NoiseAlarm { agent: AgentId, at: DVec3, radius: f64, about: DVec3 },
    /// An agent has noticed that a behavior gets it nowhere, for this many `times` running. It
    /// tries another way, or another behavior.
    GotNowhere {
        agent: AgentId,
        behavior: Name,
        target: Option<AgentId>,
        setback: Setback,
        times: u32,
    },
    /// An agent has begun to keep out of harm. Its behavior goes on afterwards.
    Evading { agent: AgentId, hazard: Hazard },
    /// An agent has entered a later phase.
    PhaseChanged {
        agent: AgentId,
        phase: Name,
        #[serde(skip_serializing_if = "Assets::is_empty")]
        assets: Assets,
    },
    /// An agent has reached an object and starts to use it, for `seconds`.
    ObjectUsed { agent: AgentId, object: ObjectId, seconds: f64 },
    /// An agent has thrown itself on a dangerous object. The game decides what the blast does.
    Smothered { agent: AgentId, object: ObjectId },
    /// A body has stopped gaining on its route, and is looking for a way on.
    Stuck { agent: AgentId, blocker: Option<AgentId> },
    /// An agent has set off along a link. With no `kind`, the game is to play the jump or climb, and then
    /// call `World::finish_link`. One with a `kind` was found from the level, and needs no answer.
    LinkStarted {
        agent: AgentId,
        #[serde(skip)]
        link: LinkId,
        from: DVec3,
        to: DVec3,
        #[serde(skip_serializing_if = "Option::is_none")]
        kind: Option<LinkKind>,
    },
    /// An agent is off a link.
    LinkEnded {
        agent: AgentId,
        #[serde(skip)]
        link: LinkId,
    },
    /// One of an agent's reactions, counted from 0, has fired at the event `to`.
    Reacted { agent: AgentId, reaction: usize, to: Name, other: Option<AgentId> },
    /// An agent speaks a line.
    Said {
        agent: AgentId,
        line: Name,
        target: Option<AgentId>,
        at: DVec3,
        #[serde(skip_serializing_if = "Assets::is_empty")]
        assets: Assets,
    },
    /// An agent has sent a signal to the directors and to its allies nearby.
    Signalled { agent: AgentId, signal: Name, at: DVec3 },
    /// An agent has crouched or stood up, and is now of this `height`.
    Stance { agent: AgentId, stance: Stance, height: f64 },
    /// The agent of the `Spawned` just before was called by this one.
    Summoned { agent: AgentId, summon: AgentId },
    /// An agent that had fallen behind has been put at this place. A game that moves its body itself
    /// is to put it there too.
    Relocated { agent: AgentId, at: DVec3 },
    /// An agent's own reaction or drift has taken the last of its health. Killing it is up to the game.
    OutOfHealth { agent: AgentId },
    /// A director or a squad has made a choice. It serializes under the name of its act.
    #[serde(untagged)]
    Ruled(Ruling),
}

impl Event {
    /// Its name in logs and in other languages, such as `wind_up`. A ruling goes by its act.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Ruled(ruling) => (&ruling.act).into(),
            other => other.into(),
        }
    }

    /// Every name that [`kind`](Self::kind) can give.
    #[doc(hidden)]
    pub fn kinds() -> impl Iterator<Item = &'static str> {
        Self::VARIANTS.iter().chain(Act::VARIANTS).copied().filter(|&kind| kind != "ruled")
    }

    /// The agent that acts, or that it befalls; none for a ruling that is not about one.
    pub fn agent(&self) -> Option<AgentId> {
        match self {
            Self::Spawned { agent, .. }
            | Self::Died { agent, .. }
            | Self::Slept { agent }
            | Self::Woke { agent }
            | Self::Revived { agent }
            | Self::Dropped { agent, .. }
            | Self::OrderEnded { agent, .. }
            | Self::BehaviorStarted { agent, .. }
            | Self::BehaviorEnded { agent, .. }
            | Self::StepStarted { agent, .. }
            | Self::StepEnded { agent, .. }
            | Self::GameBehavior { agent, .. }
            | Self::GameTripEnded { agent, .. }
            | Self::GameBehaviorCancelled { agent, .. }
            | Self::WindUp { agent, .. }
            | Self::AttackRefused { agent, .. }
            | Self::HeldFire { agent, .. }
            | Self::Reloading { agent, .. }
            | Self::Staggered { agent, .. }
            | Self::Animation { agent, .. }
            | Self::Noticed { agent, .. }
            | Self::Forgot { agent, .. }
            | Self::Awareness { agent, .. }
            | Self::Heard { agent, .. }
            | Self::Found { agent, .. }
            | Self::Alarm { agent, .. }
            | Self::NoiseAlarm { agent, .. }
            | Self::GotNowhere { agent, .. }
            | Self::Evading { agent, .. }
            | Self::PhaseChanged { agent, .. }
            | Self::ObjectUsed { agent, .. }
            | Self::Smothered { agent, .. }
            | Self::Stuck { agent, .. }
            | Self::Committed { agent, .. }
            | Self::Swing { agent, .. }
            | Self::Reacted { agent, .. }
            | Self::Said { agent, .. }
            | Self::Signalled { agent, .. }
            | Self::Stance { agent, .. }
            | Self::Summoned { agent, .. }
            | Self::Relocated { agent, .. }
            | Self::OutOfHealth { agent, .. }
            | Self::LinkStarted { agent, .. }
            | Self::LinkEnded { agent, .. } => Some(*agent),
            Self::Attack(blow) => Some(blow.agent),
            Self::AttackOnPlace(shot) => Some(shot.agent),
            Self::Ruled(ruling) => ruling.act.agent(),
        }
    }

    /// The agent or player that it is aimed at, or that was noticed or forgotten.
    pub fn target(&self) -> Option<AgentId> {
        match self {
            Self::WindUp { target, .. }
            | Self::Committed { target, .. }
            | Self::Swing { target, .. }
            | Self::AttackRefused { target, .. }
            | Self::HeldFire { target, .. }
            | Self::Noticed { target, .. }
            | Self::Forgot { target, .. }
            | Self::Awareness { target, .. }
            | Self::Alarm { target, .. } => Some(*target),
            Self::BehaviorStarted { target, .. }
            | Self::GameBehavior { target, .. }
            | Self::Said { target, .. }
            | Self::Heard { target, .. }
            | Self::GotNowhere { target, .. } => *target,
            Self::Attack(blow) => Some(blow.target),
            _ => None,
        }
    }
}

/// How a body holds itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Stance {
    /// At its full height.
    Standing,
    /// At the height of its `crouch`.
    Crouched,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Playback {
    /// A one-off clip, such as a swing or a flinch.
    Once,
    /// The first clip of a behavior, or the first after a one-off clip.
    First,
    /// Following on from the end of another.
    Next,
}

impl Playback {
    /// The event that plays a clip, and the seconds until that runs out, if they are known.
    pub fn play(self, clip: &Clip, agent: AgentId, random: &mut Rng) -> (Event, Option<f64>) {
        let rate = random.around_one(clip.rate_variability);
        let looping = clip.loops && self != Self::Once;
        let phase = if looping && self == Self::First { random.share() } else { 0.0 };
        let event = Event::Animation { agent, clip: clip.name.clone(), rate, phase, looping };
        (event, clip.seconds.map(|seconds| seconds * (1.0 - phase) / rate))
    }
}
