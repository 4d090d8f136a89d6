//! Everyone's pose at one moment.

use foeman_base::{AgentId, Name, mix};
use foeman_scene::{Agent, BodyState};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::sim::Simulation;
use crate::why::{Doing, Movement};

/// A facing is stored as two whole numbers, of which this stands for 1.
const UNIT: f64 = i16::MAX as f64;

/// An agent or player as a recording shows it. Its position is good to about seven digits of its
/// distance from the first body.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RecordedPose {
    /// Who it is.
    pub agent: AgentId,
    /// Its feet.
    pub at: DVec3,
    /// A unit vector on the ground.
    pub facing: DVec2,
    /// Its health, as a share of what it began with, to within 1%.
    pub health_share: f64,
    /// Its behavior and its order.
    pub doing: Doing,
    /// What its body is doing.
    pub movement: Movement,
}

/// The poses of one moment as they are stored.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredPoses {
    pub(crate) origin: DVec3,
    pub(crate) rows: Vec<StoredPose>,
    /// The exact poses' [`digest`], if these were taken right after a step.
    pub(crate) digest: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredPose {
    pub(crate) agent: AgentId,
    pub(crate) offset: [f32; 3],
    pub(crate) facing: [i16; 2],
    pub(crate) health_percent: u8,
    /// The behavior and its target.
    pub(crate) doing: Option<(Name, Option<AgentId>)>,
    pub(crate) order: Option<DVec3>,
    pub(crate) movement: Movement,
}

fn living(sim: &Simulation) -> impl Iterator<Item = (AgentId, (&Agent, BodyState))> {
    sim.scene.agents.slots.keys().filter_map(|id| Some((id, sim.scene.living(id)?)))
}

/// A hash of the exact bits of every pose.
pub(crate) fn digest(sim: &Simulation) -> u64 {
    let numbers =
        living(sim).flat_map(|(_, (_, it))| [it.at.x, it.at.y, it.at.z, it.facing.x, it.facing.y]);
    numbers.map(f64::to_bits).fold(0, mix)
}

impl StoredPoses {
    pub(super) fn of(sim: &Simulation, is_after_step: bool) -> Self {
        let origin = living(sim).next().map_or(DVec3::ZERO, |(_, (_, it))| it.at);
        let rows = living(sim).map(|(id, (agent, body))| StoredPose {
            agent: id,
            offset: (body.at - origin).as_vec3().to_array(),
            facing: body.facing.to_array().map(|part| (part * UNIT) as i16),
            health_percent: (100.0 * agent.health_share).ceil() as u8,
            doing: sim.running(id).map(|(behavior, target)| (behavior.clone(), target)),
            order: agent.order.map(|order| order.trip.goal()),
            movement: sim.movement_of(id, body.status),
        });
        Self { origin, rows: rows.collect(), digest: is_after_step.then(|| digest(sim)) }
    }

    pub(crate) fn into_poses(self) -> Vec<RecordedPose> {
        let pose = |it: StoredPose| {
            let (behavior, target) = it.doing.unzip();
            RecordedPose {
                agent: it.agent,
                at: self.origin + DVec3::from(it.offset.map(f64::from)),
                facing: DVec2::from(it.facing.map(f64::from)).normalize_or(DVec2::X),
                health_share: f64::from(it.health_percent) / 100.0,
                doing: Doing { behavior, target: target.flatten(), order: it.order },
                movement: it.movement,
            }
        };
        self.rows.into_iter().map(pose).collect()
    }
}
