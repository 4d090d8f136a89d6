//! Everyone's pose at one moment.

use foeman_pack::{Pack, Reader, Unpacked, Writer, mix};
use glam::{DVec2, DVec3};

use crate::scene::Posture;
use crate::{AgentId, Doing, Movement, World};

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

impl RecordedPose {
    /// The same of a world as it stands, to the last bit; none for the dead.
    #[doc(hidden)]
    pub fn of(world: &World, agent: AgentId) -> Option<Self> {
        let (pose, (state, _)) = (world.pose(agent).ok()?, world.scene.living(agent)?);
        let order = state.order.map(|order| order.trip.goal());
        let doing = Doing { behavior: pose.behavior.cloned(), target: pose.target, order };
        let (health_share, movement) = (state.health_share(), world.movement(agent));
        Some(Self { agent, at: pose.at, facing: pose.facing, health_share, doing, movement })
    }
}

fn with_body(digest: u64, body: &Posture) -> u64 {
    let numbers = [body.at.x, body.at.y, body.at.z, body.facing.x, body.facing.y];
    numbers.into_iter().map(f64::to_bits).fold(digest, mix)
}

/// Of the exact bits of every pose.
pub(super) fn digest(world: &World) -> u64 {
    let bodies = world.agents().filter_map(|id| world.scene.living(id));
    bodies.fold(0, |digest, (_, body)| with_body(digest, &body))
}

/// Writes a point, the poses from there in a section, and their digest if they are as a step left them.
pub(super) fn write(world: &World, is_after_step: bool, out: &mut Writer) {
    let scene = &world.scene;
    let living = || world.agents().filter_map(|id| Some((id, scene.living(id)?)));
    let (origin, mut digest) = (living().next().map_or(DVec3::ZERO, |(_, (_, it))| it.at), 0);
    origin.pack(out);
    out.section(|out| {
        for (id, (agent, body)) in living() {
            digest = with_body(digest, &body);
            id.pack(out);
            for offset in (body.at - origin).to_array() {
                out.raw(&(offset as f32).to_le_bytes());
            }
            for part in body.facing.to_array() {
                out.raw(&((part * UNIT) as i16).to_le_bytes());
            }
            out.raw(&[(100.0 * agent.health_share()).ceil() as u8]);
            let doing = world.running(id, agent);
            doing.is_some().pack(out);
            if let Some((behavior, target)) = doing {
                behavior.pack(out);
                target.pack(out);
            }
            agent.order.map(|order| order.trip.goal()).pack(out);
            world.movement_of(id, body.status).pack(out);
        }
    });
    is_after_step.then_some(digest).pack(out);
}

pub(super) fn read(input: &mut Reader<'_>) -> Unpacked<(Vec<RecordedPose>, Option<u64>)> {
    let (origin, mut poses): (DVec3, _) = (input.read()?, Vec::new());
    let mut list = input.inner()?;
    while !list.rest().is_empty() {
        let agent = list.read()?;
        let mut offset = || list.array().map(|bytes| f64::from(f32::from_le_bytes(bytes)));
        let at = origin + DVec3::new(offset()?, offset()?, offset()?);
        let mut part = || list.array().map(|bytes| f64::from(i16::from_le_bytes(bytes)));
        let facing = DVec2::new(part()?, part()?).normalize_or(DVec2::X);
        let [percent] = list.array()?;
        let (behavior, target) = list.read::<Option<_>>()?.unzip();
        let doing = Doing { behavior, target: Option::flatten(target), order: list.read()? };
        let (health_share, movement) = (f64::from(percent) / 100.0, list.read()?);
        poses.push(RecordedPose { agent, at, facing, health_share, doing, movement });
    }
    Ok((poses, input.read()?))
}
