//! The events and intents that minds emit. A mind changes nothing but itself and an outbox.

use foeman_base::AgentId;
use foeman_cast::Trigger;
use foeman_crowd::{Facing, Steering, Trip};
use foeman_scene::{
    Activity, AgentView, Broadcast, Claim, Claimant, Event, Refusal, SightLine, Stimulus,
};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::thought::Thought;

#[derive(Clone, Debug, Default)]
pub struct Outbox {
    pub(crate) events: Vec<Event>,
    /// Agents that cancel their attack in progress.
    pub(crate) break_offs: Vec<AgentId>,
    pub(crate) attacks: Vec<AttackIntent>,
    pub(crate) intents: Vec<(AgentId, Intent)>,
    pub(crate) moves: Vec<(AgentId, MoveIntent)>,
    pub(crate) broadcasts: Vec<Broadcast>,
    /// Lines that agents would speak: each a [`Event::Said`].
    pub(crate) lines: Vec<(Claimant, Event)>,
    pub requests: Vec<Request>,
    /// What only a mind can tell that it has sensed, for its reactions.
    pub stimuli: Vec<(AgentId, Stimulus)>,
    pub sight_lines: Vec<SightLine>,
    pub thoughts: Vec<Thought>,
}

impl Outbox {
    pub(crate) fn stimulate(
        &mut self,
        me: &AgentView<'_>,
        trigger: Trigger,
        other: Option<AgentId>,
    ) {
        if me.personality.triggers.has(trigger) {
            self.stimuli.push((me.id, Stimulus::new(trigger, other)));
        }
    }

    /// Cancels an agent's attack in progress, and any lunge with it.
    pub(crate) fn break_off(&mut self, me: &AgentView<'_>) {
        self.break_offs.push(me.id);
        if me.loadout().swing.is_some_and(|swing| swing.is_committed()) {
            self.moves.push((me.id, MoveIntent::Lunge(DVec2::ZERO, 0.0)));
        }
    }
}

/// A request to start a wind-up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AttackIntent {
    pub(crate) agent: AgentId,
    pub(crate) weapon: usize,
    pub(crate) target: AgentId,
    /// Where an unseen target was last known and its height then, for an attack on that place.
    pub(crate) place: Option<(DVec3, f64)>,
    pub(crate) precision: Precision,
    /// The gate fills this in: the attacker's feet and the direction of its blow.
    pub(crate) verdict: Result<(DVec3, DVec2), Refusal>,
}

/// The values of a weapon's formulas for one blow.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Precision {
    pub(crate) accuracy: f64,
    /// The tangent of the greatest error of aim.
    pub(crate) spread: f64,
}

/// What a mind wants done that only the world can do, at the end of the tick.
#[derive(Clone, Copy, Debug)]
pub enum Request {
    /// `target` is one in the summoner's sight, of which the summon is told.
    Summon {
        by: AgentId,
        personality: usize,
        at: DVec3,
        target: Option<AgentId>,
    },
    Relocate(AgentId, DVec3),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Intent {
    /// Publish what the agent is doing.
    Show(Activity),
    /// Land the blow that is due, once the bodies have moved.
    Strike {
        sees_target: bool,
        precision: Precision,
    },
    /// Stop tracking the target. A shot will go to this point.
    Commit(DVec3),
    Crouch(bool),
    SetStat(usize, f64),
    /// Add this to a stat.
    Drift(usize, f64),
    /// The agent would attack, but knows that the gate would refuse.
    HoldFire,
    Claim(Claim, Claimant),
    Release,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum MoveIntent {
    Move(Motion),
    Face(Facing),
    Pace(f64),
    Altitude(Option<f64>),
    /// A velocity, and its seconds.
    Lunge(DVec2, f64),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Motion {
    #[default]
    Stop,
    Go(Trip),
    Steer(Steering),
}
