//! The portable part of a save, as JSON. Anything in the cast is referred to by name. A field may
//! be added, with a default, but none may be renamed or change its meaning.
//!
//! Handles are stored as bits, points as `[x, y, z]`, and a time that never occurred is left out.

use std::collections::BTreeMap;

use foeman_director::SavedDirectors;
use foeman_minds::{SavedMind, SavedMoment};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

pub(super) type Handle = u64;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Document {
    pub(super) time: f64,
    pub(super) seed: u64,
    pub(super) thinks_per_step: usize,
    pub(super) search_budget: u64,
    pub(super) game_sight: bool,
    #[serde(default)]
    pub(super) world_number: u16,
    /// The distance and the interval.
    #[serde(default)]
    pub(super) level_of_detail: (f64, f64),
    pub(super) random: u64,
    pub(super) orders_given: u64,
    /// Only the facts that the game has set.
    pub(super) facts: BTreeMap<String, f64>,
    /// A team, another, and whether the game has set the first at war with the second.
    pub(super) relations: Vec<(String, String, bool)>,
    pub(super) objects: Vec<SavedObject>,
    /// The light everywhere; 1 if it is left out.
    #[serde(default)]
    pub(super) light: Option<f64>,
    /// The last serial that a clue was given.
    #[serde(default)]
    pub(super) clues: u64,
    pub(super) agents: Vec<SavedAgent>,
    pub(super) direction: SavedDirectors,
    /// The handles that empty slots will be given next, the last first.
    pub(super) free_objects: Vec<Handle>,
    pub(super) free_agents: Vec<Handle>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct SavedObject {
    pub(super) id: Handle,
    pub(super) kind: String,
    pub(super) at: DVec3,
    pub(super) users: usize,
    pub(super) danger: f64,
    /// A lamp's radius, and whether it is lit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) lamp: Option<(f64, bool)>,
    /// Its serial and weight as evidence.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) clue: Option<(u64, f64)>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct SavedAgent {
    pub(super) id: Handle,
    pub(super) name: Option<String>,
    /// None for a player.
    pub(super) personality: Option<String>,
    /// None if it is the personality's team.
    pub(super) team: Option<String>,
    /// Only for a player.
    pub(super) tags: Vec<String>,
    pub(super) targetable: bool,
    /// Only the stats that differ from the personality's.
    pub(super) stats: BTreeMap<String, f64>,
    pub(super) full_health: f64,
    /// The personality's health when saved. If that has been edited, health keeps its share.
    pub(super) written_health: f64,
    pub(super) hurt_at: SavedMoment,
    pub(super) staggered_until: SavedMoment,
    pub(super) home: (DVec3, DVec2),
    pub(super) patrol: Vec<DVec3>,
    /// None for the dead and for sleepers.
    pub(super) body: Option<SavedBody>,
    /// For one with no body: whether the game is to move the next that it gets.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) game_moved_it: bool,
    pub(super) mind: Option<SavedMind>,
    /// What the game has said that it is doing, and since when.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) activity: Option<(String, f64)>,
    /// Who summoned it, and when it is removed if it is dead.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) summoned: Option<(Handle, SavedMoment)>,
    /// The game's figure for the light on it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) light: Option<f64>,
    /// For the dead: its serial as evidence, and where it lies.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) corpse: Option<(u64, DVec3)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) absence: Option<crate::sim::Absence>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct SavedBody {
    pub(super) at: DVec3,
    pub(super) facing: DVec2,
    pub(super) is_facing_reported: bool,
    /// `radius` and `height` are used only for a player.
    pub(super) radius: f64,
    pub(super) height: f64,
    pub(super) game_moves_it: bool,
    /// The order's number, goal and arrival distance.
    pub(super) order: Option<(u64, DVec3, f64)>,
    pub(super) link: Option<u32>,
    /// Its height if it is crouched, or else 0.
    #[serde(default)]
    pub(super) crouch: f32,
}
