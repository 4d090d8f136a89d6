//! Where bodies are, and what the game does to them.

use foeman::{Pose, Status, World};

use super::FoemanWorld;
use crate::abi::*;
use crate::ids::FoemanAgentId;
use crate::vectors::{FoemanVec2, FoemanVec3};

/// What a body is doing.
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default)]
pub enum FoemanMotion {
    /// It has nowhere to go.
    #[default]
    Resting = 0,
    /// It has no route yet.
    Planning = 1,
    /// It is on its way.
    Moving = 2,
    /// It waits for its turn at a choke point, or for room.
    Waiting = 3,
    /// It is getting out of the way.
    Yielding = 4,
    /// It stepped aside, and is going back to its place.
    Returning = 5,
    /// A pursuit is within its distance.
    There = 6,
    /// It cannot get on, and has stopped pushing.
    Blocked = 7,
    /// A pursuit has come as near as the level allows, which is not near enough.
    Unreachable = 8,
    /// The game is taking it along a link.
    OnLink = 9,
    /// It is far from any ground that it can stand on.
    OffMesh = 10,
    /// It is in a jump, a drop or a glide of its own.
    InAir = 11,
    /// It waits for a platform to come, or to get to where it steps off.
    AwaitingPlatform = 12,
}

/// A living agent or player.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FoemanPose {
    /// Who it is.
    pub agent: FoemanAgentId,
    /// Its feet.
    pub at: FoemanVec3,
    /// A unit vector on the ground.
    pub facing: FoemanVec2,
    /// How it moved in the last step.
    pub velocity: FoemanVec3,
    /// How the game should move it, if the game does.
    pub wanted_velocity: FoemanVec3,
    /// Half its width.
    pub radius: f64,
    /// From its feet.
    pub height: f64,
    /// How far a flyer is above the ground.
    pub altitude: f64,
    /// Its right of way as a relative mass, for a physics engine.
    pub mass: f64,
    /// How far through its clip it is, from 0 to 1, if a gait moves it.
    pub stride_phase: f64,
    /// How fast to play that clip so that the feet keep to the ground.
    pub stride_rate: f64,
    /// What to multiply that clip's root motion by.
    pub stride_scale: f64,
    /// Whom its behavior is aimed at.
    pub target: FoemanAgentId,
    /// The body that it waits for, yields to or is blocked by.
    pub blocker: FoemanAgentId,
    /// The running behavior.
    pub behavior: FoemanName,
    /// What its body is doing.
    pub motion: FoemanMotion,
    /// For a game with its own gravity: the speed upwards in the step in which it takes off, else 0.
    pub jump: f64,
    /// It means to fall through the one-way floor that it is on.
    pub drop: bool,
    /// It holds a ladder or flies, so the game's gravity does not act on it.
    pub climbs: bool,
}

impl Growable for FoemanPose {
    const FIRST_SIZE: usize = std::mem::offset_of!(FoemanPose, jump);
}

/// Where a player, a body that the game moves, or a body on a link really is.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FoemanReport {
    /// Who it is.
    pub agent: FoemanAgentId,
    /// Its feet.
    pub at: FoemanVec3,
    /// The way that a player looks. Until one is given, it looks the way that it moves.
    pub facing: FoemanVec2,
}

impl Growable for FoemanReport {}

fn describe(world: &World, pose: Pose<'_>) -> Result<FoemanPose> {
    let (body, controls) = (world.body(pose.agent)?, world.controls(pose.agent)?);
    let (motion, blocker) = match body.status {
        Status::Resting => (FoemanMotion::Resting, None),
        Status::Planning => (FoemanMotion::Planning, None),
        Status::Waiting { on } => (FoemanMotion::Waiting, Some(on)),
        Status::Yielding { to } => (FoemanMotion::Yielding, Some(to)),
        Status::Returning => (FoemanMotion::Returning, None),
        Status::There => (FoemanMotion::There, None),
        Status::Blocked { by } => (FoemanMotion::Blocked, by),
        Status::Unreachable => (FoemanMotion::Unreachable, None),
        Status::OnLink => (FoemanMotion::OnLink, None),
        Status::InAir => (FoemanMotion::InAir, None),
        Status::AwaitingPlatform => (FoemanMotion::AwaitingPlatform, None),
        Status::OffMesh => (FoemanMotion::OffMesh, None),
        _ => (FoemanMotion::Moving, None),
    };
    let [stride_phase, stride_rate, stride_scale] =
        body.stride.map_or([0.0; 3], |it| [it.phase, it.rate, it.scale]);
    Ok(FoemanPose {
        agent: pose.agent.into(),
        at: pose.at.into(),
        facing: pose.facing.into(),
        velocity: pose.velocity.into(),
        wanted_velocity: body.wanted_velocity.into(),
        radius: body.radius,
        height: body.height,
        altitude: body.altitude,
        mass: body.mass,
        stride_phase,
        stride_rate,
        stride_scale,
        target: pose.target.into(),
        blocker: blocker.and_then(|body| world.agent_of(body)).into(),
        behavior: FoemanName::of(pose.behavior.map_or("", |name| name)),
        motion,
        jump: controls.jump,
        drop: controls.drop,
        climbs: controls.climb.is_some(),
    })
}

/// Every living agent and player, as of the last step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_poses(
    world: FoemanWorld,
    poses: *mut FoemanPose,
    item_size: usize,
    capacity: usize,
    count: *mut usize,
) -> FoemanStatus {
    call(|| {
        let list = List::new(poses, item_size, capacity, count)?;
        world.read(|world| list.fill(world.poses().flat_map(|pose| describe(world, pose))))
    })
}

/// The same for the present frame of `foeman_world_advance`: between the last two steps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_smooth_poses(
    world: FoemanWorld,
    poses: *mut FoemanPose,
    item_size: usize,
    capacity: usize,
    count: *mut usize,
) -> FoemanStatus {
    call(|| {
        let list = List::new(poses, item_size, capacity, count)?;
        world.host(|host| {
            list.fill(host.pacer.poses(&host.world).flat_map(|pose| describe(&host.world, pose)))
        })
    })
}

/// One living agent or player.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_pose(
    world: FoemanWorld,
    agent: FoemanAgentId,
    pose: *mut FoemanPose,
    pose_size: usize,
) -> FoemanStatus {
    answer_grown(pose, pose_size, || world.read(|world| describe(world, world.pose(agent.into())?)))
}

/// The living whose feet are within `radius` of a point, as for a blast.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_near(
    world: FoemanWorld,
    at: FoemanVec3,
    radius: f64,
    agents: *mut FoemanAgentId,
    item_size: usize,
    capacity: usize,
    count: *mut usize,
) -> FoemanStatus {
    call(|| {
        let (list, mut near) = (List::new(agents, item_size, capacity, count)?, Vec::new());
        world.read(|world| Ok(world.near(at.into(), radius, |agent| near.push(agent.into()))?))?;
        list.fill(near)
    })
}

/// The corners that an agent has still to pass, with its goal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_route_ahead(
    world: FoemanWorld,
    agent: FoemanAgentId,
    corners: *mut FoemanVec3,
    item_size: usize,
    capacity: usize,
    count: *mut usize,
) -> FoemanStatus {
    call(|| {
        let list = List::new(corners, item_size, capacity, count)?;
        world.read(|world| list.fill(world.route_ahead(agent.into())?.map(Into::into)))
    })
}

/// Whether the game's physics moves an agent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_game_moves_it(
    world: FoemanWorld,
    agent: FoemanAgentId,
    game_moves_it: *mut bool,
) -> FoemanStatus {
    answer(game_moves_it, || world.read(|world| Ok(world.game_moves_it(agent.into())?)))
}

/// Reports many bodies. All are tried, and the first failure is given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_report_all(
    world: FoemanWorld,
    reports: *const FoemanReport,
    item_size: usize,
    count: usize,
) -> FoemanStatus {
    call(|| {
        world.change(|world| {
            for_each((reports, item_size, count), "reports", |it| {
                world.report(it.agent.into(), it.at.into())?;
                Ok(given(it.facing)
                    .map_or(Ok(()), |facing| world.report_facing(it.agent.into(), facing.into()))?)
            })
        })
    })
}
