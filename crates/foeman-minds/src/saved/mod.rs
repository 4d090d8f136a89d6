//! The portable save format of a mind, readable by later releases. A field may be added, with a
//! default, but none may be renamed or change its meaning.

mod check;
mod describe;
mod restore;

use std::collections::BTreeMap;

use foeman_scene::Cause;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// A time on the world's clock; none for something that never happened.
pub type SavedMoment = Option<f64>;

/// Bounds loaded times, in seconds either side of 0. No game runs this long.
const FURTHEST_MOMENT: f64 = 1e15;

pub fn saved_moment(time: f64) -> SavedMoment {
    time.is_finite().then_some(time)
}

/// A moment may lie before the world began: a mind lets a memory lapse by backdating it.
pub fn restored_moment(moment: SavedMoment) -> f64 {
    moment.map_or(f64::NEG_INFINITY, |time| time.clamp(-FURTHEST_MOMENT, FURTHEST_MOMENT))
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedMind {
    phase: Option<String>,
    action: Option<SavedAction>,
    /// The weapon and the target of an attack whose blow has not fallen.
    wind_up: Option<(String, u64)>,
    targets: Vec<SavedTarget>,
    /// The position and time of the first disturbance, which may be all that a save has of them.
    noise: Option<(DVec3, f64)>,
    /// The cause, position, time and weight of each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    disturbances: Vec<(Cause, DVec3, f64, f64)>,
    /// Each target's handle, the meter, where it was glimpsed, and whether that is suspicious.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    suspicions: Vec<(u64, f64, DVec3, bool)>,
    /// The serials of the clues that it has found.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    found: Vec<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    wary_since: SavedMoment,
    alarmed_at: SavedMoment,
    /// For each behavior: when it last ended and failed, and its failures in a row.
    history: BTreeMap<String, (SavedMoment, SavedMoment, u32)>,
    weapons: BTreeMap<String, SavedWeapon>,
    /// How many game-run behaviors the agent has requested.
    actions_asked: u32,
    /// The last patrol leg. It only fixes the direction; the leg to resume is found by position.
    #[serde(default)]
    patrol_leg: Option<u32>,
    /// For each reaction that has fired: its index, its event and the time.
    #[serde(default)]
    reactions: Vec<(usize, String, f64)>,
    /// For each body: the time at which its attitudes were these.
    #[serde(default)]
    attitudes: Vec<(u64, f64, BTreeMap<String, f64>)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedAction {
    behavior: String,
    target: Option<u64>,
    ally: Option<u64>,
    object: Option<u64>,
    started_at: f64,
    score: f64,
    step: usize,
    /// The game has been told that this step of a sequence began, and not that it ended.
    is_step_open: bool,
    /// The serial number of the game-run behavior that the agent waits for.
    asked: Option<u32>,
    is_over: bool,
    /// When the `seconds` of the whole sequence run out, and those of the running step.
    #[serde(default)]
    ends_at: SavedMoment,
    #[serde(default)]
    step_ends_at: SavedMoment,
    #[serde(default)]
    patrol: Option<SavedPatrol>,
    /// No step has been found yet.
    #[serde(default)]
    is_new: bool,
    #[serde(default)]
    is_reaction: bool,
    /// For each group that the step lies within, the outermost first, and for the step: its rounds that
    /// are over, a bit for each option that it has tried, and when its `seconds` run out.
    #[serde(default)]
    groups: Vec<(u32, u32, SavedMoment)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedPatrol {
    /// The point that the agent is heading for or pausing at.
    point: DVec3,
    legs_begun: u32,
    pauses_until: SavedMoment,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedTarget {
    id: u64,
    at: DVec3,
    known_at: f64,
    visible: bool,
    lost: bool,
    hurt_me_at: SavedMoment,
    #[serde(default)]
    seen_since: SavedMoment,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedWeapon {
    spent: u32,
    spent_since_reload: u32,
    used_at: SavedMoment,
    ready_at: SavedMoment,
    reloaded_at: SavedMoment,
}
